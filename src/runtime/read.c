// SPDX-License-Identifier: MIT
/* From the kernel's readings to the views that a session hands out. */
#include "session.h"

static const struct evc_note lost_counter = {
	"the event is pinned, and the PMU had no counter for it",
	"pin fewer events, or leave out :D",
};

static const struct evc_note left_group = {
	"the kernel broke up the event's group, as it does when a CPU goes offline",
	NULL,
};

static const struct evc_note still_running = {
	"the command's CPU time is known only when it has ended",
	NULL,
};

static struct tally *events_of(const struct evc_session *session, size_t place)
{
	return session->events + place * session->plan->event_count;
}

static struct tally *outputs_of(const struct evc_session *session, size_t place)
{
	return session->outputs + place * session->plan->output_count;
}

void session_clear_counts(struct evc_session *session)
{
	for (size_t place = 0; place < session->place_count; place++)
		for (size_t i = 0; i < session->plan->event_count; i++)
			tally_reset(&events_of(session, place)[i], &session->counters[i].start);
}

static void add_tool(const struct evc_session *session, enum evc_tool tool, struct tally *tally)
{
	const struct evc_times *times = &session->times;
	const uint64_t values[] = {
		[EVC_DURATION_TIME] = times->elapsed,
		[EVC_USER_TIME] = times->user,
		[EVC_SYSTEM_TIME] = times->system,
	};

	if (tool != EVC_DURATION_TIME && session->command && !session->command->ended)
		tally_miss(tally, EVC_NOT_COUNTED, &still_running);
	else
		tally_add(tally, values[tool], times->elapsed, times->elapsed);
}

void session_sum_counts(struct evc_session *session)
{
	const struct evc_plan *plan = session->plan;

	for (size_t place = 0; place < session->place_count; place++) {
		struct tally *events = events_of(session, place);

		for (size_t i = 0; i < plan->event_count; i++) {
			if (plan->events[i]->tool)
				add_tool(session, plan->events[i]->tool, &events[i]);
			tally_finish(&events[i], plan->events[i]->scale);
		}
		for (size_t i = 0; i < plan->output_count; i++)
			tally_output(&outputs_of(session, place)[i], plan, plan->outputs[i], events,
				     session->core_types);
	}
}

static int read_group(struct evc_session *session, const struct group *group)
{
	struct tally *events = events_of(session, group->site.place);
	struct reading *reading = session->reading;
	ssize_t size = kernel_read(group->members.at[0].fd, reading, group->members.count);

	if (size < 0)
		return (int)size;
	for (size_t i = 0; i < group->members.count; i++) {
		struct tally *tally = &events[group->members.at[i].event];

		if (!size)
			tally_miss(tally, EVC_NOT_COUNTED, &lost_counter);
		else if (i >= reading->count)
			tally_miss(tally, EVC_NOT_COUNTED, &left_group);
		else
			tally_add(tally, reading->values[i], reading->enabled, reading->running);
	}
	return 0;
}

int evc_session_read(struct evc_session *session, struct evc_diags *diags)
{
	int status = EVC_OK;

	session->times = session_times(session);
	session_clear_counts(session);
	FOR_EACH(group, session->groups) {
		int error = read_group(session, *group);

		if (error && status == EVC_OK)
			status = session_fail(diags, session, *group, "read", -error);
	}
	session_sum_counts(session);
	return status;
}

const struct evc_count *evc_session_output(const struct evc_session *session, size_t place,
					   size_t index)
{
	if (place >= session->place_count || index >= session->plan->output_count)
		return NULL;
	return &outputs_of(session, place)[index].count;
}

const struct evc_count *evc_session_event(const struct evc_session *session, size_t place,
					  size_t index)
{
	if (place >= session->place_count || index >= session->plan->event_count)
		return NULL;
	return &events_of(session, place)[index].count;
}

const struct evc_times *evc_session_times(const struct evc_session *session)
{
	return &session->times;
}
