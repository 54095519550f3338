// SPDX-License-Identifier: MIT
/* reverse: a name compiles back to its attr, and what it cannot say is reported. */
#include "attr.h"
#include "plans.h"
#include "text.h"

static void free_decoded(void *decoded)
{
	evc_decoded_free(decoded);
}

static const struct evc_decoded *decode(struct evc_target *target, const struct evc_attr *attr)
{
	struct evc_decoded *decoded = NULL;

	assert_ok(evc_decode(target, attr, diags, &decoded));
	at_test_end(free_decoded, decoded);
	return decoded;
}

static void assert_compiles_back(const char *machine, struct evc_target *target,
				 const struct evc_attr *attr)
{
	const char *name = decode(target, attr)->name;
	const struct evc_plan *plan = plan_of(target, name);
	const struct evc_event *event;
	size_t typed = 0, same = 0;

	for (size_t n = 0; (event = evc_plan_event(plan, n)); n++) {
		typed += event->output != EVC_NONE;
		same += event->attr && attr_selects_same(event->attr, attr);
	}
	ck_assert_msg(typed == 1 && same, "on %s, %s gives\n%s", machine, name, plan_text(plan));
}

static const char *const events[] = {
	"cycles,instructions:u,branch-misses:kpp,ref-cycles:G,cache-misses:HD",
	"faults,cs:k,task-clock:Ie,dummy:h",
	"L1-dcache-loads,LLC-store-misses:u,dTLB-load-misses,branch-loads",
	"r1a8,r0,rffffffffffffffff:u",
	"mem:0x1000,mem:0x1000/2:w:u,mem:0x1000:x",
	"tx-start,tx-commit,tx-abort,tx-conflict:u,tx-capacity,le-start,le-capacity",
	"1:99,0:99,3:0x999999,999:1",
	"software/config=2,config1=3,config2=4,config3=5/",
};

TEST_EACH(a_name_compiles_back_to_its_attr, events)
{
	const struct evc_event *event;
	const char *machine;

	for (size_t m = 0; (machine = evc_target_builtin(m)); m++) {
		struct evc_target *target = target_named(machine);
		const struct evc_plan *plan = plan_of(target, events[i]);

		for (size_t n = 0; (event = evc_plan_event(plan, n)); n++)
			if (event->attr)
				assert_compiles_back(machine, target, event->attr);
	}
}

static const struct {
	const char *machine;
	uint64_t type, config;
	const char *name;
} names[] = {
	{ "intel-skylakex", 1, 2, "page-faults" },
	{ "intel-skylakex", 4, 0x154, "transaction-abort-conflict" },
	{ "generic-tx", 6, 0x205, "elision-abort-capacity" },
	{ "s390-z15", 23, 0x8c, "TX_C_TEND" },
};

TEST_EACH(names_come_from_the_attr, names)
{
	struct evc_attr attr = { 0 };

	attr_set(&attr, ATTR_TYPE, names[i].type);
	attr_set(&attr, ATTR_CONFIG, names[i].config);
	ck_assert_str_eq(decode(target_named(names[i].machine), &attr)->name, names[i].name);
}

TEST(a_generic_transaction_out_of_range_is_labelled)
{
	struct evc_attr attr = { 0 };

	attr_set(&attr, ATTR_TYPE, 6);
	attr_set(&attr, ATTR_CONFIG, 0x302);
	ck_assert_pstr_eq(decode(target_named("generic-tx"), &attr)->label, "invalid-transaction");
	ck_assert_pstr_ne(decode(target_named("intel-skylakex"), &attr)->label,
			  "invalid-transaction");
}

TEST(what_no_syntax_can_say_is_reported)
{
	struct evc_attr attr = { 0 };
	const struct evc_decoded *decoded;

	attr_set(&attr, ATTR_SIGTRAP, 1);
	decoded = decode(target_named("intel-skylakex"), &attr);
	ck_assert_ptr_nonnull(decoded->unexpressed[0]);
	ck_assert_str_eq(decoded->unexpressed[0]->name, "sigtrap");
}

/* clang-format off */
static const struct {
	const char *machine, *typed, *name, *other;
} preferences[] = {
	{ "intel-skylakex", "1:3", "context-switches", "cs" },
	{ "intel-skylakex", "rc0:u", "cpu/instructions/u", "inst_retired.any:u" },
	{ "intel-skylakex", "r1cd/config1=16/", "mem_trans_retired.load_latency_gt_16", NULL },
	{ "intel-skylakex", "r1cd/config1=30/", "cpu/mem-loads,ldlat=30/", "cpu/event=0xcd,umask=1,ldlat=30/" },
	{ "intel-skylakex", "r1cd/config1=3,config3=9/", "cpu/mem-loads,config3=9/", NULL },
		{ "intel-skylakex", "r4f2", "l2_lines_out.useless_hwpf", "l2_lines_out.useless_pref" },
	{ "intel-alderlake", "cpu_atom/LLC-loads/", "cpu_atom/LLC-loads/", NULL },
	{ "intel-skylakex", "rfffe", "cpu/event=0xfe,umask=0xff/", NULL },
	{ "intel-skylakex", "r5300c0", "r5300c0", NULL },
	{ "intel-skylakex", "uncore_imc_1/event=4,umask=3/", "uncore_imc_1/cas_count_read/", NULL },
	{ "intel-skylakex", "kprobe/config2=0x1000/", "kprobe:0x1000", NULL },
	{ "intel-skylakex", "kprobe/config2=0x1000,retprobe/", "kretprobe:0x1000", NULL },
	{ "generic-tx", "6:0x302", "6:0x302", NULL },
};
/* clang-format on */

TEST_EACH(the_best_name_comes_first, preferences)
{
	struct evc_target *target = target_named(preferences[i].machine);
	const struct evc_plan *plan = plan_of(target, preferences[i].typed);
	const struct evc_decoded *decoded = decode(target, evc_plan_event(plan, 0)->attr);
	const char *const *other = decoded->other_names;

	ck_assert_str_eq(decoded->name, preferences[i].name);
	if (!preferences[i].other)
		return;
	while (*other && !equal(*other, preferences[i].other))
		other++;
	ck_assert_pstr_eq(*other, preferences[i].other);
}

static const struct {
	const char *typed;
	enum field set[4];
	const char *name, *unexpressed;
} omissions[] = {
	{ "faults",
	  { ATTR_EXCLUDE_USER, ATTR_EXCLUDE_KERNEL, ATTR_EXCLUDE_HV },
	  "page-faults",
	  "exclude_user exclude_kernel exclude_hv" },
	{ "faults:u",
	  { ATTR_EXCLUDE_HOST, ATTR_EXCLUDE_GUEST },
	  "page-faults:u",
	  "exclude_host exclude_guest" },
	{ "faults", { ATTR_BP_TYPE }, "page-faults", "bp_type" },
	{ "kprobe/retprobe/",
	  { ATTR_CONFIG1, ATTR_CONFIG2 },
	  "kprobe/retprobe=1/",
	  "config1 config2" },
	{ "uprobe//", { ATTR_CONFIG1 }, "uprobe//", "config1" },
};

TEST_EACH(what_a_name_leaves_out_is_listed, omissions)
{
	struct evc_target *target = target_named("intel-skylakex");
	struct evc_attr attr = *evc_plan_event(plan_of(target, omissions[i].typed), 0)->attr;
	struct text listed = { .arena = arena };
	const struct evc_decoded *decoded;

	for (const enum field *field = omissions[i].set; *field; field++)
		attr_set(&attr, *field, 1);
	decoded = decode(target, &attr);
	for (const struct evc_field *const *field = decoded->unexpressed; *field; field++) {
		text_separate(&listed, " ");
		text_add(&listed, (*field)->name);
	}
	ck_assert_str_eq(decoded->name, omissions[i].name);
	ck_assert_str_eq(text_string(&listed), omissions[i].unexpressed);
}

TEST(a_tracepoint_gets_its_name_unless_that_means_something_else)
{
	struct evc_target *target =
		target_named(file_with("/sys/bus/event_source/devices/tracepoint/type:2\n"
				       "/sys/kernel/tracing/events/sched/sched_switch/id:1\n"
				       "/sys/kernel/tracing/events/box/u/id:2\n"
				       "/sys/kernel/tracing/events/mem/touch/id:3\n"));
	static const char *const by_id[] = { "2:0x0", "sched:sched_switch", "box:u:", "2:0x3" };
	struct evc_attr attr = { 0 };

	attr_set(&attr, ATTR_TYPE, PERF_TYPE_TRACEPOINT);
	for (size_t id = 0; id < ARRAY_SIZE(by_id); id++) {
		attr_set(&attr, ATTR_CONFIG, id);
		ck_assert_str_eq(decode(target, &attr)->name, by_id[id]);
		assert_compiles_back("a snapshot", target, &attr);
	}
	ck_assert_pstr_eq(decode(target, &attr)->label, "mem:touch");
}
