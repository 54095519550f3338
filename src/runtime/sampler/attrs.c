// SPDX-License-Identifier: MIT
/* Turns a plan's attrs into attrs that sample into shared rings. */
#include "sampler.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#define TOP_OF_STACK_BYTES 64
#define MAX_WATERMARK (128 << 10)

/* The id tells which event wrote a record, and the time where it belongs among the others. */
#define NEEDED_FIELDS (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_TIME | PERF_SAMPLE_TID | PERF_SAMPLE_IP)

static void check_event(struct job *job, const struct evc_event *event)
{
	if (event->unavailable)
		job_fail_with(job, EVC_UNAVAILABLE, EVC_CODE_UNAVAILABLE, event->span, "%s",
			      event->unavailable);
	if (!event->attr || event->flags & EVC_EVENT_UNCORE)
		job_fail(job, EVC_CODE_CANNOT_SAMPLE, event->span,
			 "this event can be counted, but not sampled");
	if (event->flags & EVC_EVENT_AUX && !is_spe(event))
		job_fail_with(job, EVC_UNAVAILABLE, EVC_CODE_CANNOT_SAMPLE, event->span,
			      "%s writes packets to an AUX buffer, and evc does not decode them\n"
			      "%s shows the encoding, and minor-faults gives addresses",
			      event->pmu, advice(job, EVC_ADVICE_ATTRS));
	if (attr_get(event->attr, ATTR_WRITE_BACKWARD))
		job_fail(job, EVC_CODE_BAD_SETTINGS, event->span,
			 "a ring that overwrites its samples cannot be read as it fills\n"
			 "remove the term overwrite");
	if (event->flags & EVC_EVENT_NO_TIME)
		job_warn(job, EVC_CODE_IGNORED, event->span,
			 "time=0 is not honoured: samples are ordered by time");
	if (event->most_samples)
		job_warn(job, EVC_CODE_IGNORED, event->span,
			 "nr= is not honoured: every sample is kept");
}

static void limit_frequency(struct opener *opener, const struct evc_event *event,
			    struct evc_attr *attr)
{
	uint64_t wanted = attr_get(attr, ATTR_SAMPLE_PERIOD);
	int64_t most;

	if (!target_integer(opener->target, SYSCTL_DIR "/perf_event_max_sample_rate", &most) ||
	    wanted <= (uint64_t)most)
		return;
	attr_set(attr, ATTR_SAMPLE_PERIOD, most);
	job_warn(opener->job, EVC_CODE_FALLBACK, event->span,
		 "the frequency is lowered from %" PRIu64 " to %" PRId64
		 " Hz, the most that the kernel allows\n"
		 "sudo sysctl kernel.perf_event_max_sample_rate=%" PRIu64,
		 wanted, most, wanted);
}

static void set_rate(struct opener *opener, const struct evc_event *event, struct evc_attr *attr)
{
	uint64_t fields = attr_get(attr, ATTR_SAMPLE_TYPE);

	if (!attr_get(attr, ATTR_SAMPLE_PERIOD)) {
		attr_set(attr, ATTR_FREQ, 1);
		attr_set(attr, ATTR_SAMPLE_PERIOD, DEFAULT_FREQUENCY);
	}
	if (attr_get(attr, ATTR_FREQ)) {
		limit_frequency(opener, event, attr);
		attr_set(attr, ATTR_SAMPLE_TYPE, fields | PERF_SAMPLE_PERIOD);
	} else if (attr_get(attr, ATTR_SAMPLE_PERIOD) > 1) {
		/* Asked for its period, a software event ignores it and samples every time. */
		attr_set(attr, ATTR_SAMPLE_TYPE, fields & ~(uint64_t)PERF_SAMPLE_PERIOD);
	}
}

static struct evc_attr sampling_attr(struct opener *opener, const struct evc_plan *plan,
				     size_t index, uint64_t fields)
{
	const struct evc_event *event = plan->events[index], *leader = plan->events[event->leader];
	struct evc_attr attr;
	bool leader_reads;

	check_event(opener->job, event);
	attr = *event->attr;
	leader_reads = attr_get(leader->attr, ATTR_SAMPLE_TYPE) & PERF_SAMPLE_READ;
	attr_or(&attr, ATTR_SAMPLE_TYPE, fields | NEEDED_FIELDS);
	if (fields & PERF_SAMPLE_STACK_USER && !attr_get(&attr, ATTR_SAMPLE_STACK_USER))
		attr_set(&attr, ATTR_SAMPLE_STACK_USER, TOP_OF_STACK_BYTES);
	if (fields & PERF_SAMPLE_REGS_USER && !attr_get(&attr, ATTR_SAMPLE_REGS_USER))
		attr_set(&attr, ATTR_SAMPLE_REGS_USER, target_arch(opener->target)->link_register);
	if (is_spe(event))
		spe_adjust_attr(opener->job, event, &attr);
	attr_set(&attr, ATTR_READ_FORMAT, leader_reads && event == leader ? PERF_FORMAT_GROUP : 0);
	if (leader_reads && event != leader) {
		attr_set(&attr, ATTR_FREQ, 0);
		attr_set(&attr, ATTR_SAMPLE_PERIOD, 0);
	} else {
		set_rate(opener, event, &attr);
	}
	return attr;
}

static struct evc_attr tracker_attr(bool with_data)
{
	static const enum field ones[] = {
		ATTR_SAMPLE_PERIOD, ATTR_EXCLUDE_KERNEL, ATTR_EXCLUDE_HV, ATTR_DISABLED, ATTR_MMAP,
		ATTR_MMAP2,	    ATTR_COMM,		 ATTR_COMM_EXEC,  ATTR_TASK,
	};
	struct evc_attr attr = { 0 };

	attr_set(&attr, ATTR_TYPE, PERF_TYPE_SOFTWARE);
	attr_set(&attr, ATTR_CONFIG, PERF_COUNT_SW_DUMMY);
	attr_set(&attr, ATTR_SAMPLE_TYPE, PERF_SAMPLE_CPU | NEEDED_FIELDS);
	attr_set(&attr, ATTR_MMAP_DATA, with_data);
	FOR_ARRAY(field, ones)
		attr_set(&attr, *field, 1);
	return attr;
}

/* Build ids came with Linux 5.12, and PERF_FORMAT_LOST with 6.0. */
static bool kernel_takes(struct evc_attr tracker, enum field field, uint64_t value)
{
	attr_set(&tracker, field, value);
	return kernel_probe(&tracker, &(struct pid_cpu){ .task = CALLING_THREAD, .cpu = ANY }) !=
	       -EINVAL;
}

static void add_tracker(struct opener *opener, struct evc_sampler *sampler,
			const struct evc_plan *plan, const struct evc_attr *attr)
{
	struct arena *result = &opener->job->result;
	struct evc_event *tracker = NEW(result, struct evc_event);

	*tracker = (struct evc_event){
		.attr = arena_copy(result, attr, sizeof(*attr)),
		.leader = plan->event_count,
		.output = EVC_NONE,
		.flags = EVC_EVENT_IMPLIED | EVC_EVENT_LEVELS_TYPED,
	};
	sampler->plan = *plan;
	sampler->tracker = sampler->plan.event_count++;
	sampler->plan.events = NEW_ARRAY(result, struct evc_event *, sampler->plan.event_count);
	for (size_t i = 0; i < plan->event_count; i++) {
		const struct evc_event *event = sampler->plan.events[i] = plan->events[i];

		/* The tracker has to see every task that any event does. */
		if (is_machine_wide(event))
			tracker->flags |= EVC_EVENT_UNCORE;
		if (event->flags & EVC_EVENT_INHERIT_TYPED && attr_get(event->attr, ATTR_INHERIT))
			tracker->flags |= EVC_EVENT_INHERIT_TYPED;
	}
	opener->tracker = sampler->plan.events[sampler->tracker] = tracker;
}

/* The kernel lets events share a ring only if they have one clock. */
static void share_clock(struct job *job, const struct evc_plan *plan, struct evc_attr *tracker)
{
	static const enum field fields[] = { ATTR_USE_CLOCKID, ATTR_CLOCKID };

	for (size_t i = 0; i < plan->event_count; i++) {
		FOR_ARRAY(field, fields) {
			uint64_t value = attr_get(plan->events[i]->attr, *field);

			if (i && value != attr_get(tracker, *field))
				job_fail(job, EVC_CODE_CONFLICT, plan->events[i]->span,
					 "this event has another clock than the one before\n"
					 "give all the same use_clockid and clockid");
			attr_set(tracker, *field, value);
		}
	}
}

void plan_sampling(struct opener *opener, struct evc_sampler *sampler, const struct evc_plan *plan,
		   const struct evc_sampler_options *options)
{
	size_t count = plan->event_count;
	size_t ring_bytes = (options->ring_pages ?: default_ring_pages(opener)) * getpagesize();
	struct evc_attr *attrs = NEW_ARRAY(&opener->job->scratch, struct evc_attr, count + 1);
	uint64_t fields = 0;

	for (size_t i = 0; i < count; i++) {
		attrs[i] = sampling_attr(opener, plan, i, options->fields);
		fields |= attr_get(&attrs[i], ATTR_SAMPLE_TYPE);
	}
	attrs[count] = tracker_attr(fields & PERF_SAMPLE_ADDR);
	sampler->has_lost_counts = kernel_takes(attrs[count], ATTR_READ_FORMAT, PERF_FORMAT_LOST);
	attr_set(&attrs[count], ATTR_BUILD_ID, kernel_takes(attrs[count], ATTR_BUILD_ID, 1));
	attr_set(&attrs[count], ATTR_INHERIT, 1);
	share_clock(opener->job, plan, &attrs[count]);
	for (struct evc_attr *attr = attrs; attr <= attrs + count; attr++) {
		attr_set(attr, ATTR_SIZE, ATTR_BYTES);
		attr_or(attr, ATTR_READ_FORMAT,
			PERF_FORMAT_ID | (sampler->has_lost_counts ? PERF_FORMAT_LOST : 0));
		attr_set(attr, ATTR_SAMPLE_ID_ALL, 1);
		attr_set(attr, ATTR_WATERMARK, 1);
		attr_set(attr, ATTR_WAKEUP_EVENTS, MIN(ring_bytes / 4, MAX_WATERMARK));
	}
	/* SPE tells a sample's thread only to root, and only on some kernels. */
	for (size_t i = 0; i < count; i++)
		attr_or(&attrs[count], ATTR_CONTEXT_SWITCH, is_spe(plan->events[i]));
	add_tracker(opener, sampler, plan, &attrs[count]);
	opener->sampling_attrs = attrs;
}
