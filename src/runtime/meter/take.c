// SPDX-License-Identifier: MIT
/* Taking readings. Every instruction here is counted as a part of somebody's region. */
#include "meter.h"
#include "registers.h"

#define OUT_OF_LINE static __attribute__((noinline, cold))

OUT_OF_LINE int refuse_another_thread(struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags)
		job_fail(&job, EVC_CODE_WRONG_THREAD, NOWHERE,
			 "the meter belongs to the thread that opened it\n"
			 "open one in each thread, and again after a fork");
	return job_end(&job);
}

ALWAYS_INLINE bool read_pages(struct meter_group *group, struct group_times *times)
{
	struct meter_counter *counter = group->counters;

	if (!counter->page || !page_read(counter->page, HOST_REGISTERS, &counter->now, times))
		return false;
	while (++counter < group->end)
		if (!page_read(counter->page, HOST_REGISTERS, &counter->now, NULL))
			return false;
	return true;
}

__attribute__((noinline, cold)) struct group_times read_by_kernel(struct meter_group *group,
								  struct reading *reading)
{
	ssize_t size = group_read(group->opened, reading);
	const uint64_t *value = reading->values;

	if (size > 0 && reading->count < group->opened->members.count)
		size = BROKEN_UP;
	if (size <= 0) {
		mark_failed(group, size);
		return group->mark;
	}
	for (struct meter_counter *counter = group->counters; counter < group->end; counter++)
		counter->now = *value++;
	return (struct group_times){ reading->enabled, reading->enabled - reading->running };
}

ALWAYS_INLINE void take(struct evc_meter *meter, struct meter_group *group, bool ends_stretch)
{
	struct meter_counter *counter = group->counters, *end = group->end;
	struct group_times now;
	int64_t least = 1; /* a stretch can be shorter than a tick, and yet the group has run */

	if (HOST_IS_X86 && group->by_intel) {
		now = read_intel(group, meter->session.reading, ends_stretch);
		least = 0;
	} else if (!read_pages(group, &now)) {
		now = read_by_kernel(group, meter->session.reading);
		least = 0;
	}
	if (ends_stretch) {
		group->sum.enabled += MAX((int64_t)(now.enabled - group->mark.enabled), least);
		group->sum.waiting += now.waiting - group->mark.waiting;
	}
	group->mark = now;
	do {
		if (ends_stretch)
			counter->sum += counter->now - counter->mark;
		counter->mark = counter->now;
	} while (++counter < end);
}

OUT_OF_LINE void take_clocks(struct evc_meter *meter)
{
	struct evc_times now = session_clocks(&meter->session);

	if (meter->running)
		meter->spent = times_plus(meter->spent, times_since(now, meter->mark));
	meter->mark = now;
}

/*
 * A start reads the groups from the last, and a stop from the first. So those that are read in user
 * space do not count the system calls that read the others.
 */
int evc_meter_start(struct evc_meter *meter, struct evc_diags *diags)
{
	if (this_thread() != meter->thread)
		return refuse_another_thread(diags);
	if (meter->running)
		return EVC_OK;
	if (meter->session.polls_tools)
		poll_tool_counters(&meter->session, false);
	if (HOST_IS_X86 && meter->dummy)
		take_hybrid_times(meter);
	for (struct meter_group *group = meter->end; group > meter->groups;)
		take(meter, --group, false);
	if (meter->timed)
		take_clocks(meter);
	meter->running = true;
	return EVC_OK;
}

ALWAYS_INLINE int end_stretch(struct evc_meter *meter, struct evc_diags *diags, bool goes_on)
{
	if (this_thread() != meter->thread)
		return refuse_another_thread(diags);
	if (!meter->running)
		return EVC_OK;
	if (meter->timed)
		take_clocks(meter);
	if (HOST_IS_X86 && meter->dummy)
		take_hybrid_times(meter);
	for (struct meter_group *group = meter->groups; group < meter->end; group++)
		take(meter, group, true);
	if (meter->session.polls_tools)
		poll_tool_counters(&meter->session, true);
	meter->running = goes_on;
	meter->summed = false;
	return EVC_OK;
}

int evc_meter_stop(struct evc_meter *meter, struct evc_diags *diags)
{
	return end_stretch(meter, diags, false);
}

int evc_meter_read(struct evc_meter *meter, struct evc_diags *diags)
{
	return end_stretch(meter, diags, true);
}

int evc_meter_reset(struct evc_meter *meter, struct evc_diags *diags)
{
	if (this_thread() != meter->thread)
		return refuse_another_thread(diags);
	for (struct meter_group *group = meter->groups; group < meter->end; group++) {
		/* A pinned group that has lost its counters stays off until it is enabled again. */
		if (group->failed && !group->failure) {
			group_enable(group->opened, false);
			group_enable(group->opened, true);
		}
		group->failed = false;
		group->sum = (struct group_times){ 0 };
		for (struct meter_counter *counter = group->counters; counter < group->end;
		     counter++)
			counter->sum = 0;
	}
	restart_tool_counters(&meter->session, false);
	meter->spent = (struct evc_times){ 0 };
	meter->running = meter->summed = false;
	return EVC_OK;
}
