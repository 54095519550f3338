// SPDX-License-Identifier: MIT
/* Reading a session's groups, and adding the readings to its tallies. */
#include "session.h"

#include <errno.h>
#include <unistd.h>

#define ONLINE_CHECK_NS 100000000

const struct evc_note counting_was_off = {
	"counting was switched off all this time",
	NULL,
	EVC_CODE_SWITCHED_OFF,
};

static const struct evc_note switched_off = {
	"the event was switched off while counting went on",
	NULL,
	EVC_CODE_SWITCHED_OFF,
};

static const struct evc_note part_time = {
	"the event was switched on for only a part of the time, and its count is of that part",
	NULL,
	EVC_CODE_SWITCHED_OFF,
};

static const struct evc_note lost_counter = {
	"the event is pinned, and the PMU had no counter for it",
	"pin fewer events, or leave out :D",
	EVC_CODE_NO_COUNTER,
};

static const struct evc_note went_offline = {
	"a CPU went offline, and is not counted from then on",
	NULL,
	EVC_CODE_OFFLINE,
};

static const struct evc_note uncore_stopped = {
	"a CPU went offline, and its uncore counter stood still until another took it over, if any "
	"did",
	NULL,
	EVC_CODE_OFFLINE,
};

static const struct evc_note came_online = {
	"a CPU came online after the start, and is not counted",
	NULL,
	EVC_CODE_OFFLINE,
};

static const struct evc_note half_inherited = {
	"the task forked while its group was being opened, so the kernel cannot sum the group",
	"try again, or count these events without a group",
	EVC_CODE_NO_READING,
};

static const struct evc_note unreadable = {
	"the kernel could not read the counter",
	NULL,
	EVC_CODE_NO_READING,
};

static struct tally *tally_of(const struct evc_session *session, const struct member *member)
{
	return session_tally(session, member->aggr_idx, member->event);
}

static void note_watchdog(const struct evc_session *session, const struct member *member)
{
	if (session->watchdog && session->plan->events[member->event]->flags & EVC_EVENT_CORE)
		tally_note(tally_of(session, member), session->watchdog);
}

/* A CPU's counter keeps time with the session, to within the drift of two clocks. */
static bool has_stopped(const struct evc_session *session, const struct group *group,
			uint64_t enabled)
{
	uint64_t elapsed = session->total.elapsed;

	if (!group->timed_by)
		return false;
	if (group->timed_by->dummy_fd >= 0)
		enabled = group->timed_by->dummy_enabled;
	else
		elapsed -= session->counters[group->members.at[0].event].off.total;
	return enabled + session->switching + elapsed / 100 + 1000000 < elapsed;
}

void session_add_reading(struct evc_session *session, const struct group *group,
			 struct member *member, struct totals now)
{
	const struct time_off *off = &session->counters[member->event].off;
	uint64_t time_off = off->total - off->base;
	uint64_t value = now.value;
	uint64_t enabled = now.enabled - member->base.enabled;
	uint64_t running = now.running - member->base.running;
	struct tally *tally = tally_of(session, member);
	bool is_uncore = session->plan->events[member->event]->flags & EVC_EVENT_UNCORE;

	member->read = now;
	if (time_off) {
		tally->count.flags |= EVC_COUNT_PART_TIME;
		if (time_off == session->times.elapsed) {
			tally_miss(tally, EVC_NOT_COUNTED, &switched_off);
			return;
		}
		tally_note(tally, &part_time);
	}
	if (session->exec_loss_note && group->pid_cpu.task != ANY) {
		tally_miss(tally, EVC_NOT_COUNTED, session->exec_loss_note);
		/* All that it counted is a part of the exec. */
		if (session->lost_at_first_exec)
			return;
	}
	if (!(tally->count.flags & EVC_COUNT_GAUGE))
		value -= member->base.value;
	tally_add(tally, value, enabled, running);
	if (!enabled && !session->times.elapsed)
		tally_miss(tally, EVC_NOT_COUNTED, &counting_was_off);
	else if (has_stopped(session, group, now.enabled))
		tally_miss(tally, EVC_NOT_COUNTED, is_uncore ? &uncore_stopped : &went_offline);
	else if (enabled && !running && !(tally->count.flags & EVC_COUNT_SOME_CPUS))
		note_watchdog(session, member);
	/* The kernel drops a command's counters if it gains privileges, which looks like sleep. */
	tally->may_be_idle |=
		now.enabled || session->subject != THE_COMMAND || group->pid_cpu.in_cgroup;
}

static void add_reading(struct evc_session *session, const struct group *group,
			struct member *member, uint64_t value)
{
	const struct reading *reading = session->reading;

	session_add_reading(session, group, member,
			    (struct totals){ value, reading->enabled, reading->running });
}

static const struct evc_note *cause_of(ssize_t size)
{
	switch (size) {
	case 0:
		return &lost_counter;
	case -ECHILD:
		return &half_inherited;
	case BROKEN_UP:
		return &went_offline;
	default:
		return &unreadable;
	}
}

int session_add_failure(struct evc_session *session, const struct member *member, ssize_t size)
{
	tally_fail(tally_of(session, member), EVC_NOT_COUNTED, cause_of(size),
		   size == BROKEN_UP ? 0 : (int)-size);
	if (!size)
		note_watchdog(session, member);
	return size == -ECHILD ? 0 : (int)size;
}

/* When a CPU goes offline the kernel breaks up its groups, but each member keeps its count. */
static int read_apart(struct evc_session *session, const struct group *group)
{
	int error = 0;

	FOR_EACH(member, group->members) {
		ssize_t size = kernel_read(member->fd, session->reading, group->members.count);

		if (size > 0)
			add_reading(session, group, member, session->reading->values[0]);
		else
			error = session_add_failure(session, member, size) ?: error;
	}
	return error;
}

static int read_group(struct evc_session *session, const struct group *group)
{
	struct reading *reading = session->reading;
	ssize_t size = group_read(group, reading);
	const uint64_t *value = reading->values;
	int error = 0;

	if (size > 0 && reading->count < group->members.count)
		return read_apart(session, group);
	FOR_EACH(member, group->members) {
		if (size > 0)
			add_reading(session, group, member, *value++);
		else
			error = session_add_failure(session, member, size);
	}
	return error;
}

static void note_new_cpus(struct evc_session *session, const struct group *group)
{
	FOR_EACH(member, group->members) {
		uint32_t flags = session->plan->events[member->event]->flags;
		struct tally *tally = tally_of(session, member);
		bool on_task = group->pid_cpu.task != ANY;

		if (on_task ? !(flags & EVC_EVENT_CORE)
			    : flags & EVC_EVENT_UNCORE ||
				      session->aggr_ids.at[member->aggr_idx].cpu >= 0)
			continue;
		tally_miss(tally, EVC_NOT_COUNTED, &came_online);
		/* Time on a new core type is not time spent waiting for a counter. */
		if (on_task)
			tally->count.flags |= EVC_COUNT_SOME_CPUS;
	}
}

/* Asking reads a file, which costs as much as reading a few counters. Hotplug itself is slower. */
static bool has_new_cpus(struct evc_session *session)
{
	if (session->online_count &&
	    (!session->running || session->total.elapsed >= session->next_online_check)) {
		session->has_new_cpus = sysconf(_SC_NPROCESSORS_ONLN) > session->online_count;
		session->next_online_check = session->total.elapsed + ONLINE_CHECK_NS;
	}
	return session->has_new_cpus;
}

int evc_session_read(struct evc_session *session, struct evc_diags *diags)
{
	int status = EVC_OK;

	session_read_clocks(session);
	session->times = times_since(session->total, session->base);
	session_clear_counts(session);
	execs_read(session);
	if (has_new_cpus(session))
		FOR_EACH(group, session->groups)
			note_new_cpus(session, *group);
	FOR_EACH(group, session->groups) {
		int error;

		if ((*group)->timed_by == *group)
			(*group)->dummy_enabled = group_read_dummy(*group, session->reading);
		error = read_group(session, *group);
		if (error && status == EVC_OK)
			status = session_fail(diags, session, *group, "read", -error);
	}
	if (session->running)
		poll_tool_counters(session, true);
	session_sum_counts(session);
	return status;
}

void evc_session_next_interval(struct evc_session *session)
{
	session->base = session->total;
	restart_tool_counters(session, true);
	for (size_t i = 0; session->has_switched && i < session->plan->event_count; i++)
		session->counters[i].off.base = session->counters[i].off.total;
	FOR_EACH(group, session->groups)
		FOR_EACH(member, (*group)->members)
			member->base = member->read;
}
