// SPDX-License-Identifier: MIT
/*
 * Stands in for Arm's SPE and its driver: a PMU that writes the packets of a Neoverse N1 to an AUX
 * buffer. As there, a reader learns of them when the event stops or the watermark is reached.
 */
#include <linux/cpu.h>
#include <linux/hrtimer.h>
#include <linux/perf_event.h>
#include <linux/vmalloc.h>

#include <asm/irq_regs.h>

#define TICK_NS 500000
#define RECORD_BYTES 64
#define MIN_INTERVAL 1024

#define TS_ENABLE BIT_ULL(0)
#define PA_ENABLE BIT_ULL(1)
#define PCT_ENABLE BIT_ULL(2)
#define TYPE_FILTERS GENMASK_ULL(34, 32)
#define LOAD_FILTER BIT_ULL(33)
#define STORE_FILTER BIT_ULL(34)

enum {
	L1_HIT = BIT(1) | BIT(2) | BIT(4), /* retired; looked in L1D and in the TLB */
	L1_MISS = L1_HIT | BIT(3),
	LLC_HIT = L1_MISS | BIT(8),
	LLC_MISS = LLC_HIT | BIT(9) | BIT(5), /* with a walk of the page tables */
};

static const struct access {
	bool is_store;
	u8 source, latency;
	u16 events;
} accesses[] = {
	{ false, 0, 40, L1_HIT },    { false, 8, 60, L1_MISS }, { false, 0, 40, L1_HIT },
	{ false, 11, 100, LLC_HIT }, { true, 0, 35, L1_HIT },	{ false, 0, 40, L1_HIT },
	{ false, 8, 60, L1_MISS },   { false, 0, 40, L1_HIT },	{ false, 14, 250, LLC_MISS },
	{ true, 0, 35, L1_HIT },
};

struct buffer {
	u8 *base;
	size_t size;
};

static struct profiler {
	struct perf_output_handle handle; /* its `event` is NULL while nothing is written */
	size_t written;
	u64 ticks;
	struct hrtimer tick;
} profilers[NR_CPUS];

static bool wanted;

static u8 *put_packet(u8 *at, u8 header, u64 payload)
{
	size_t size = 1 << (header >> 4 & 3);

	*at++ = header;
	memcpy(at, &payload, size);
	return at + size;
}

/* Pads the record in front, so that one that is cut short lacks its end. */
static void write_record(u8 *to, const struct perf_event *event, const struct access *access,
			 struct pt_regs *regs)
{
	u64 non_secure = BIT_ULL(63), level = user_mode(regs) ? 0 : BIT_ULL(61);
	u64 address_bits = GENMASK_ULL(55, 0);
	u8 record[RECORD_BYTES], *at = record;

	at = put_packet(at, 0xb0, non_secure | level | (regs->ip & address_bits));
	at = put_packet(at, 0x49, access->is_store);
	at = put_packet(at, 0x52, access->events);
	at = put_packet(at, 0x98, access->latency);
	at = put_packet(at, 0xb2, regs->sp & address_bits);
	if (event->attr.config & PA_ENABLE)
		at = put_packet(at, 0xb3, non_secure | 0x40000000 | offset_in_page(regs->sp));
	if (!access->is_store)
		at = put_packet(at, 0x43, access->source);
	if (event->attr.config & TS_ENABLE)
		at = put_packet(at, 0x71, rdtsc());
	else
		*at++ = 1;
	memset(to, 0, RECORD_BYTES);
	memcpy(to + RECORD_BYTES - (at - record), record, at - record);
}

static bool passes_filters(const struct perf_event_attr *attr, const struct access *access)
{
	return access->latency >= (attr->config2 & 0xfff) &&
	       (access->events & attr->config1) == attr->config1 &&
	       (!(attr->config & TYPE_FILTERS) ||
		attr->config & (access->is_store ? STORE_FILTER : LOAD_FILTER));
}

static void begin_output(struct profiler *profiler, struct perf_event *event)
{
	profiler->written = 0;
	perf_aux_output_begin(&profiler->handle, event);
}

static void end_output(struct profiler *profiler, u64 flags)
{
	perf_aux_output_flag(&profiler->handle, flags);
	perf_aux_output_end(&profiler->handle, profiler->written);
}

static void write_access(struct profiler *profiler, const struct access *access,
			 struct pt_regs *regs)
{
	struct perf_output_handle *handle = &profiler->handle;
	struct buffer *buffer = perf_get_aux(handle);
	struct perf_event *event = handle->event;
	u64 head = handle->head + profiler->written;

	if (handle->size - profiler->written < RECORD_BYTES) {
		end_output(profiler, PERF_AUX_FLAG_TRUNCATED);
		return;
	}
	write_record(buffer->base + head % buffer->size, event, access, regs);
	profiler->written += RECORD_BYTES;
	head += RECORD_BYTES;
	if (head >= handle->wakeup || head % buffer->size == 0) {
		end_output(profiler, 0);
		begin_output(profiler, event);
	}
}

/* An interval that is too short costs a collision every 16 ticks, and a truncation every 64. */
static void lose_samples(struct profiler *profiler)
{
	struct perf_event *event = profiler->handle.event;

	if (event->attr.sample_period >= MIN_INTERVAL || ++profiler->ticks % 16)
		return;
	if (profiler->ticks % 64) {
		end_output(profiler, PERF_AUX_FLAG_COLLISION);
		begin_output(profiler, event);
	} else {
		end_output(profiler, PERF_AUX_FLAG_TRUNCATED);
	}
}

static enum hrtimer_restart tick(struct hrtimer *timer)
{
	struct profiler *profiler = container_of(timer, struct profiler, tick);
	struct perf_event *event = profiler->handle.event;
	struct pt_regs *regs = get_irq_regs();

	hrtimer_forward_now(timer, TICK_NS);
	if (!event || !regs ||
	    (user_mode(regs) ? event->attr.exclude_user : event->attr.exclude_kernel))
		return HRTIMER_RESTART;
	for (int i = 0; i < ARRAY_SIZE(accesses) && profiler->handle.event; i++)
		if (passes_filters(&event->attr, &accesses[i]))
			write_access(profiler, &accesses[i], regs);
	if (profiler->handle.event)
		lose_samples(profiler);
	return HRTIMER_RESTART;
}

static int event_init(struct perf_event *event)
{
	if (event->attr.type != event->pmu->type)
		return -ENOENT;
	if (event->attr.exclude_idle)
		return -EOPNOTSUPP;
	if (event->attr.freq)
		return -EINVAL;
	if (event->attr.config & (PA_ENABLE | PCT_ENABLE) && sysctl_perf_event_paranoid > 1 &&
	    !perfmon_capable())
		return -EACCES;
	return 0;
}

static void start(struct perf_event *event, int flags)
{
	begin_output(&profilers[smp_processor_id()], event);
}

static void stop(struct perf_event *event, int flags)
{
	struct profiler *profiler = &profilers[smp_processor_id()];

	if (profiler->handle.event)
		end_output(profiler, 0);
}

static int add(struct perf_event *event, int flags)
{
	if (flags & PERF_EF_START)
		start(event, flags);
	return 0;
}

static void read_nothing(struct perf_event *event)
{
}

static void *setup_aux(struct perf_event *event, void **pages, int count, bool snapshot)
{
	struct page **list __free(kfree) = kcalloc(count, sizeof(*list), GFP_KERNEL);
	struct buffer *buffer __free(kfree) = kzalloc(sizeof(*buffer), GFP_KERNEL);

	if (count < 2 || snapshot || !list || !buffer)
		return NULL;
	for (int i = 0; i < count; i++)
		list[i] = virt_to_page(pages[i]);
	buffer->base = vmap(list, count, VM_MAP, PAGE_KERNEL);
	buffer->size = count * PAGE_SIZE;
	return buffer->base ? no_free_ptr(buffer) : NULL;
}

static void free_aux(void *aux)
{
	vunmap(((struct buffer *)aux)->base);
	kfree(aux);
}

#define TEXT_FILE(file, text)                                                      \
	(&(struct perf_pmu_events_attr){                                           \
		.attr = { { .name = file, .mode = 0444 }, perf_event_sysfs_show }, \
		.event_str = text }                                                \
		  .attr.attr)

static struct attribute *formats[] = {
	TEXT_FILE("ts_enable", "config:0"),	  TEXT_FILE("pa_enable", "config:1"),
	TEXT_FILE("pct_enable", "config:2"),	  TEXT_FILE("jitter", "config:16"),
	TEXT_FILE("branch_filter", "config:32"),  TEXT_FILE("load_filter", "config:33"),
	TEXT_FILE("store_filter", "config:34"),	  TEXT_FILE("event_filter", "config1:0-63"),
	TEXT_FILE("min_latency", "config2:0-11"), NULL,
};
static struct attribute *caps[] = {
	TEXT_FILE("arch_inst", "0"),
	TEXT_FILE("count_size", "12"),
	TEXT_FILE("ernd", "1"),
	TEXT_FILE("min_interval", __stringify(MIN_INTERVAL)),
	NULL,
};
static struct attribute *cpus[] = { TEXT_FILE("cpumask", "0-7"), NULL };

static const struct attribute_group *groups[] = {
	&(struct attribute_group){ .name = "format", .attrs = formats },
	&(struct attribute_group){ .name = "caps", .attrs = caps },
	&(struct attribute_group){ .attrs = cpus },
	NULL,
};

static struct pmu pmu = {
	.capabilities = PERF_PMU_CAP_EXCLUSIVE | PERF_PMU_CAP_ITRACE,
	.task_ctx_nr = perf_sw_context,
	.attr_groups = groups,
	.event_init = event_init,
	.add = add,
	.del = stop,
	.start = start,
	.stop = stop,
	.read = read_nothing,
	.setup_aux = setup_aux,
	.free_aux = free_aux,
};

static ssize_t midr_el1_show(struct kobject *object, struct kobj_attribute *file, char *text)
{
	return sysfs_emit(text, "0x00000000413fd0c1\n");
}

static int start_ticking(unsigned int cpu)
{
	static struct kobj_attribute midr = __ATTR_RO(midr_el1);
	struct hrtimer *timer = &profilers[cpu].tick;
	struct kobject *regs;

	if (!timer->function) {
		regs = kobject_create_and_add("regs", &get_cpu_device(cpu)->kobj);
		if (sysfs_create_file(kobject_create_and_add("identification", regs), &midr.attr))
			return -ENOMEM;
	}
	hrtimer_init(timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	timer->function = tick;
	hrtimer_start(timer, TICK_NS, HRTIMER_MODE_REL_PINNED_HARD);
	return 0;
}

static int stop_ticking(unsigned int cpu)
{
	hrtimer_cancel(&profilers[cpu].tick);
	return 0;
}

static int __init take_option(char *value)
{
	wanted = true;
	return 1;
}
__setup("rig_spe", take_option);

static int __init register_spe(void)
{
	if (!wanted)
		return 0;
	cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "rig/spe:online", start_ticking, stop_ticking);
	return perf_pmu_register(&pmu, "arm_spe_0", -1);
}
late_initcall(register_spe);
