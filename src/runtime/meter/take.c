// SPDX-License-Identifier: MIT
/* Taking readings. Every instruction here is counted as a part of somebody's region. */
#include "meter.h"
#include "registers.h"

#define OUT_OF_LINE static __attribute__((noinline, cold))

OUT_OF_LINE int refuse_stranger(struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags)
		job_fail(&job, NOWHERE,
			 "the meter belongs to the thread that opened it\n"
			 "open one in each thread, and again after a fork");
	return job_end(&job);
}

ALWAYS_INLINE bool read_pages(struct panel *panel, struct group_times *times)
{
	struct dial *dial = panel->dials;

	if (!dial->page || !page_read(dial->page, HOST_REGISTERS, &dial->now, times))
		return false;
	while (++dial < panel->end)
		if (!page_read(dial->page, HOST_REGISTERS, &dial->now, NULL))
			return false;
	return true;
}

__attribute__((noinline, cold)) struct group_times read_by_kernel(struct panel *panel,
								  struct reading *reading)
{
	ssize_t size = group_read(panel->group, reading);
	const uint64_t *value = reading->values;

	if (size > 0 && reading->count < panel->group->members.count)
		size = BROKEN_UP;
	if (size <= 0) {
		panel_fail(panel, size);
		return panel->mark;
	}
	for (struct dial *dial = panel->dials; dial < panel->end; dial++)
		dial->now = *value++;
	return (struct group_times){ reading->enabled, reading->enabled - reading->running };
}

ALWAYS_INLINE void take(struct evc_meter *meter, struct panel *panel, bool ends_stretch)
{
	struct dial *dial = panel->dials, *end = panel->end;
	struct group_times now;
	int64_t least = 1; /* a stretch can be shorter than a tick, and yet the group has run */

	if (HOST_IS_X86 && panel->by_intel) {
		now = read_intel(panel, meter->session.reading, ends_stretch);
		least = 0;
	} else if (!read_pages(panel, &now)) {
		now = read_by_kernel(panel, meter->session.reading);
		least = 0;
	}
	if (ends_stretch) {
		panel->sum.enabled += MAX((int64_t)(now.enabled - panel->mark.enabled), least);
		panel->sum.waiting += now.waiting - panel->mark.waiting;
	}
	panel->mark = now;
	do {
		if (ends_stretch)
			dial->sum += dial->now - dial->mark;
		dial->mark = dial->now;
	} while (++dial < end);
}

OUT_OF_LINE void take_clocks(struct evc_meter *meter)
{
	struct evc_times now = session_clocks(&meter->session);

	if (meter->running)
		meter->spent = times_plus(meter->spent, times_since(now, meter->mark));
	meter->mark = now;
}

/* A stop goes the other way, so the system calls for some groups lie outside of the others. */
int evc_meter_start(struct evc_meter *meter, struct evc_diags *diags)
{
	if (this_thread() != meter->thread)
		return refuse_stranger(diags);
	if (meter->running)
		return EVC_OK;
	if (HOST_IS_X86 && meter->dummy)
		take_hybrid_times(meter);
	for (struct panel *panel = meter->end; panel > meter->panels;)
		take(meter, --panel, false);
	if (meter->timed)
		take_clocks(meter);
	meter->running = true;
	return EVC_OK;
}

ALWAYS_INLINE int end_stretch(struct evc_meter *meter, struct evc_diags *diags, bool goes_on)
{
	if (this_thread() != meter->thread)
		return refuse_stranger(diags);
	if (!meter->running)
		return EVC_OK;
	if (meter->timed)
		take_clocks(meter);
	if (HOST_IS_X86 && meter->dummy)
		take_hybrid_times(meter);
	for (struct panel *panel = meter->panels; panel < meter->end; panel++)
		take(meter, panel, true);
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
		return refuse_stranger(diags);
	for (struct panel *panel = meter->panels; panel < meter->end; panel++) {
		/* A pinned group that has lost its counters stays off until it is enabled again. */
		if (panel->failed && !panel->failure) {
			group_enable(panel->group, false);
			group_enable(panel->group, true);
		}
		panel->failed = false;
		panel->sum = (struct group_times){ 0 };
		for (struct dial *dial = panel->dials; dial < panel->end; dial++)
			dial->sum = 0;
	}
	meter->spent = (struct evc_times){ 0 };
	meter->running = meter->summed = false;
	return EVC_OK;
}
