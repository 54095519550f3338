// SPDX-License-Identifier: MIT
/*
 * Turns what Arm's SPE writes to a ring's AUX buffer into ordinary samples, in the layout that the
 * kernel would use. A PERF_RECORD_AUX announces each piece, and context switches tell whose it is.
 */
#include "meter/page.h"
#include "pmu.h"
#include "sampler.h"
#include "spe_sources.h"

#define TS_ENABLE BIT(0)
#define PA_ENABLE BIT(1)
#define SAFE_INTERVAL 4096 /* the longest that Arm lets a CPU ask for */

#define SPE_FIELDS                                                                 \
	(TRAILER_FIELDS | PERF_SAMPLE_IP | PERF_SAMPLE_ADDR | PERF_SAMPLE_PERIOD | \
	 PERF_SAMPLE_WEIGHT | PERF_SAMPLE_DATA_SRC | PERF_SAMPLE_PHYS_ADDR)

bool is_spe(const struct evc_event *event)
{
	return event->flags & EVC_EVENT_AUX && after(event->pmu, "arm_spe");
}

void spe_adjust_attr(struct job *job, const struct evc_event *event, struct evc_attr *attr)
{
	uint64_t fields = attr_get(attr, ATTR_SAMPLE_TYPE);
	uint64_t config = attr_get(attr, ATTR_CONFIG) & ~PA_ENABLE;

	if (attr_get(attr, ATTR_FREQ))
		job_fail(job, EVC_CODE_BAD_SETTINGS, event->span,
			 "SPE cannot sample at a frequency\ngive a period");
	if (!attr_get(attr, ATTR_SAMPLE_PERIOD))
		attr_set(attr, ATTR_SAMPLE_PERIOD, SAFE_INTERVAL);
	if (fields & ~(uint64_t)SPE_FIELDS)
		job_warn(job, EVC_CODE_NO_DETAIL, event->span, "SPE's samples have no %s",
			 fields & PERF_SAMPLE_CALLCHAIN ? "callers"
							: "fields but those of the access itself");
	attr_set(attr, ATTR_SAMPLE_TYPE, fields & SPE_FIELDS);
	/* Samples are ordered by time. Physical addresses need privilege, even if they go unread.
	 */
	attr_set(attr, ATTR_CONFIG,
		 config | TS_ENABLE | (fields & PERF_SAMPLE_PHYS_ADDR ? PA_ENABLE : 0));
}

static bool read_clock(const struct ring *ring, struct spe_clock *clock)
{
	const volatile struct perf_event_mmap_page *page = (const void *)ring->control;
	uint32_t sequence;
	bool is_given;

	do {
		sequence = __atomic_load_n(&page->lock, __ATOMIC_ACQUIRE);
		*clock = (struct spe_clock){ .shift = page->time_shift % 64,
					     .mult = page->time_mult,
					     .zero = page->time_zero };
		if (page->cap_user_time_short) {
			clock->cycles = page->time_cycles;
			clock->mask = page->time_mask;
		}
		is_given = page->cap_user_time_zero;
		__atomic_thread_fence(__ATOMIC_ACQUIRE);
	} while (page->lock != sequence || sequence & 1);
	return is_given;
}

static struct spe_core core_of(struct evc_target *target, const struct evc_event *event, int cpu)
{
	const char *id = target_text(
		target, "/sys/devices/system/cpu/cpu%d/regs/identification/midr_el1", cpu);
	struct pmu *pmu = target_pmu(target, event->pmu);
	struct spe_core core = { 0 };
	uint64_t midr, events;

	if (is_number(id, &midr))
		core.sources = spe_sources_of(midr);
	if (pmu && is_number(pmu_file(pmu, "caps/event_filter"), &events))
		core.tells_snoops = events & SPE_SNOOPED_EVENT;
	return core;
}

void spe_prepare(struct opener *opener, struct evc_sampler *sampler)
{
	FOR_EACH(each, sampler->rings) {
		const struct evc_event *event = sampler->plan.events[each->streams.at[0]->source];
		struct spe_clock clock;

		if (!each->ring.aux)
			continue;
		if (!read_clock(&each->ring, &clock))
			job_fail_with(
				opener->job, EVC_UNAVAILABLE, EVC_CODE_NOT_SUPPORTED, event->span,
				"the kernel does not tell how SPE's timestamps map to its own "
				"clock, so the thread of a sample cannot be known");
		each->spe.decoder.core = core_of(opener->target, event, each->cpu);
		sampler->has_spe = true;
	}
}

/* Keeps the last switch up to that time, which tells who runs after it. */
static void forget_switches(struct spe_reader *reader, uint64_t time)
{
	size_t old = 0;

	while (old + 1 < reader->switches.count && reader->switches.at[old + 1].time <= time)
		old++;
	if (!old)
		return;
	reader->switches.count -= old;
	memmove(reader->switches.at, reader->switches.at + old,
		reader->switches.count * sizeof(*reader->switches.at));
}

/*
 * The task that was last switched in, or else the next to be switched out, or else the one that ran
 * when the piece ended. `*next` is the first switch after the previous sample.
 */
static const struct task_switch *task_at(const struct spe_reader *reader, size_t *next,
					 uint64_t time, const struct task_switch *at_end)
{
	const struct task_switch *switches = reader->switches.at;

	while (*next < reader->switches.count && switches[*next].time <= time)
		++*next;
	if (*next && !switches[*next - 1].is_out)
		return &switches[*next - 1];
	return *next < reader->switches.count ? &switches[*next] : at_end;
}

static uint64_t pair(uint32_t first, uint32_t second)
{
	uint64_t word;

	memcpy(&word, (uint32_t[]){ first, second }, sizeof(word));
	return word;
}

static void queue_sample(struct evc_sampler *sampler, const struct stream *stream,
			 const struct spe_sample *sample, const struct task_switch *task,
			 uint64_t time)
{
	const struct evc_attr *attr = sampler->sources[stream->source].view.attr;
	uint64_t fields = attr_get(attr, ATTR_SAMPLE_TYPE);
	const struct {
		uint64_t field, value;
	} layout[] = {
		{ PERF_SAMPLE_IDENTIFIER, stream->id },
		{ PERF_SAMPLE_IP, sample->ip },
		{ PERF_SAMPLE_TID, pair(task->pid, task->tid) },
		{ PERF_SAMPLE_TIME, time },
		{ PERF_SAMPLE_ADDR, sample->addr },
		{ PERF_SAMPLE_ID, stream->id },
		{ PERF_SAMPLE_STREAM_ID, stream->id },
		{ PERF_SAMPLE_CPU, pair(stream->cpu, 0) },
		{ PERF_SAMPLE_PERIOD, attr_get(attr, ATTR_SAMPLE_PERIOD) },
		{ PERF_SAMPLE_WEIGHT, sample->latency },
		{ PERF_SAMPLE_DATA_SRC, sample->data_src },
		{ PERF_SAMPLE_PHYS_ADDR, sample->phys_addr },
	};
	struct {
		struct perf_event_header header;
		uint64_t words[ARRAY_SIZE(layout)];
	} record;
	size_t count = 0;

	FOR_ARRAY(word, layout)
		if (fields & word->field)
			record.words[count++] = word->value;
	record.header = (struct perf_event_header){ EVC_RECORD_SAMPLE, sample->cpumode,
						    (1 + count) * sizeof(uint64_t) };
	ordered_events_push(&sampler->queue, time, &record, record.header.size)->event =
		stream->source;
}

static void queue_samples(struct evc_sampler *sampler, struct cpu_ring *each,
			  const struct stream *stream, const struct task_switch *at_end)
{
	struct spe_reader *reader = &each->spe;
	struct spe_sample sample;
	struct spe_clock clock;
	size_t next = 0;

	read_clock(&each->ring, &clock);
	while (spe_next(&reader->decoder, &sample)) {
		/* A stray timestamp must not disturb the order of all the other records. */
		uint64_t time = MIN(MAX(spe_time(&clock, sample.timestamp), reader->last_end),
				    at_end->time);

		queue_sample(sampler, stream, &sample, task_at(reader, &next, time, at_end), time);
	}
}

/* False if the record points outside of what the kernel has written. */
static bool read_piece(struct evc_sampler *sampler, struct cpu_ring *each,
		       const struct stream *stream, struct cursor body,
		       const struct task_switch *at_end)
{
	uint64_t offset = take64(&body), size = take64(&body), flags = take64(&body);
	struct spe_reader *reader = &each->spe;
	uint64_t damaged = reader->decoder.damaged, lost;
	struct ring *ring = &each->ring;

	if (!ring->aux || size > ring->aux_size)
		return false;
	for (uint64_t at = offset, part; at < offset + size; at += part) {
		size_t index = at & (ring->aux_size - 1);

		part = MIN(offset + size - at, ring->aux_size - index);
		spe_feed(&reader->decoder, ring->aux + index, part, at);
		queue_samples(sampler, each, stream, at_end);
	}
	spe_break(&reader->decoder);
	ring->aux_tail = MAX(ring->aux_tail, offset + size);
	reader->last_end = at_end->time;
	reader->is_truncated |= !!(flags & PERF_AUX_FLAG_TRUNCATED);
	forget_switches(reader, at_end->time);

	/* The hardware does not tell how many samples a collision or a truncation has cost. */
	lost = MAX(reader->decoder.damaged - damaged,
		   (uint64_t) !!(flags & (PERF_AUX_FLAG_TRUNCATED | PERF_AUX_FLAG_PARTIAL))) +
	       !!(flags & PERF_AUX_FLAG_COLLISION);
	if (lost)
		synthesize_lost_samples(sampler, stream, lost, at_end->time);
	return true;
}

bool is_for_spe(const struct evc_sampler *sampler, uint32_t type)
{
	return sampler->has_spe && (type == PERF_RECORD_AUX || type == PERF_RECORD_SWITCH ||
				    type == PERF_RECORD_SWITCH_CPU_WIDE);
}

bool spe_take_record(struct evc_sampler *sampler, struct cpu_ring *each,
		     const struct stream *stream, struct cursor record, uint64_t time)
{
	uint64_t trailer = trailer_fields(sampler->sources[stream->source].view.attr);
	struct perf_event_header header = take_header(&record);
	struct task_switch task = { .time = time,
				    .is_out = header.misc & PERF_RECORD_MISC_SWITCH_OUT };
	struct cursor ids = record;

	take_bytes(&ids, ids.left - sizeof(uint64_t) * __builtin_popcountll(trailer));
	task.pid = take32(&ids);
	task.tid = take32(&ids);
	if (header.type == PERF_RECORD_AUX)
		return read_piece(sampler, each, stream, record, &task);
	if (each->ring.aux)
		PUSH(&sampler->arena, each->spe.switches, task);
	return true;
}

static bool is_sampling(const struct evc_sampler *sampler)
{
	const struct evc_command *command = sampler->session.command;

	return sampler->session.running && !(command && command->socket_fd >= 0);
}

/* A stop makes the driver announce what it has. These calls fail only if the event is gone. */
static void restart(const struct evc_sampler *sampler, const struct cpu_ring *each)
{
	FOR_EACH(stream, each->streams) {
		if (is_sampling(sampler) && is_spe(sampler->plan.events[(*stream)->source])) {
			kernel_enable((*stream)->fd, false);
			kernel_enable((*stream)->fd, true);
		}
	}
}

void spe_end_drain(struct evc_sampler *sampler, struct cpu_ring *each)
{
	/* An event that starts on a full buffer is disabled with no record. */
	if (each->ring.aux_was_full && !each->spe.is_truncated)
		synthesize_lost_samples(sampler, each->streams.at[0], 1, each->spe.last_end);
	if (each->ring.aux_was_full || each->spe.is_truncated)
		restart(sampler, each);
	each->spe.is_truncated = false;
}

void spe_flush(struct evc_sampler *sampler)
{
	FOR_EACH(each, sampler->rings) {
		forget_switches(&each->spe, sampler->flush_limit);
		restart(sampler, each);
	}
}
