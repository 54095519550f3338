// SPDX-License-Identifier: MIT
/* Starting and stopping a session, and the time that it has spent in between. */
#include "session.h"

#include <time.h>

static uint64_t nanoseconds(struct timeval time)
{
	return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_usec * 1000;
}

static uint64_t now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (uint64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

struct evc_times session_clocks(const struct evc_session *session)
{
	struct rusage usage = { 0 };

	if (session->keeps_usage) {
		/* getrusage() lags by up to a tick, unless this has updated the thread's time. */
		clock_gettime(CLOCK_THREAD_CPUTIME_ID, &(struct timespec){ 0 });
		getrusage(RUSAGE_THREAD, &usage);
	}
	return (struct evc_times){ now(), nanoseconds(usage.ru_utime),
				   nanoseconds(usage.ru_stime) };
}

struct evc_times times_since(struct evc_times times, struct evc_times start)
{
	return (struct evc_times){ times.elapsed - start.elapsed, times.user - start.user,
				   times.system - start.system };
}

struct evc_times times_plus(struct evc_times times, struct evc_times more)
{
	return (struct evc_times){ times.elapsed + more.elapsed, times.user + more.user,
				   times.system + more.system };
}

struct evc_times session_times(const struct evc_session *session)
{
	struct evc_times times = session->spent;

	if (session->running)
		times = times_plus(times, times_since(session_clocks(session), session->started));
	if (session->command) {
		times.user = nanoseconds(session->command->usage.ru_utime);
		times.system = nanoseconds(session->command->usage.ru_stime);
	}
	return times;
}

static int enable_groups(struct evc_session *session, bool on, struct evc_diags *diags)
{
	bool before_exec = session->command && session->command->socket_fd >= 0;
	int status = EVC_OK;

	FOR_EACH(each, session->groups) {
		const struct group *group = *each;
		int error = 0;

		if (!group->stays_on && (!group->awaits_exec || !before_exec))
			error = group_enable(group, on);
		if (error && status == EVC_OK)
			status = session_fail(diags, session, group, on ? "start" : "stop", -error);
	}
	return status;
}

static uint64_t time_off_at(const struct time_off *off, uint64_t elapsed)
{
	return off->spent + (off->is_off ? elapsed - off->since : 0);
}

static void set_off(struct time_off *off, bool is_off, uint64_t elapsed)
{
	off->spent = time_off_at(off, elapsed);
	off->since = elapsed;
	off->is_off = is_off;
}

void session_read_clocks(struct evc_session *session)
{
	session->total = session_times(session);
	for (size_t i = 0; session->has_switched && i < session->plan->event_count; i++) {
		struct time_off *off = &session->counters[i].off;

		off->total = time_off_at(off, session->total.elapsed);
	}
}

/* Returns the elapsed time so far. */
static uint64_t start_clocks(struct evc_session *session)
{
	if (session->running)
		return session_times(session).elapsed;
	poll_tool_counters(session, false);
	session->started = session_clocks(session);
	session->running = true;
	return session->spent.elapsed;
}

/* All the time since `elapsed` has gone into switching. */
static void end_switching(struct evc_session *session, uint64_t elapsed)
{
	session->switching += now() - session->started.elapsed + session->spent.elapsed - elapsed;
}

int evc_session_start(struct evc_session *session, struct evc_diags *diags)
{
	uint64_t elapsed;
	int status;

	if (session->running && !session->has_switched)
		return EVC_OK;
	elapsed = start_clocks(session);
	for (size_t i = 0; session->has_switched && i < session->plan->event_count; i++)
		set_off(&session->counters[i].off, false, elapsed);
	status = enable_groups(session, true, diags);
	/*
	 * A thread that is being created copies its creator's state before the kernel lists it
	 * among the counter's children. Enabling may fall in between, and would miss it and all
	 * that it starts.
	 */
	if (status == EVC_OK &&
	    (session->subject == GIVEN_TASKS || session->subject == EVERY_THREAD))
		status = enable_groups(session, true, diags);
	end_switching(session, elapsed);
	return status;
}

int session_switch_events(struct evc_session *session, const bool *chosen, bool on)
{
	bool was_running = session->running;
	uint64_t elapsed = start_clocks(session);
	int error = 0;

	session->has_switched = true;
	for (size_t i = 0; i < session->plan->event_count; i++)
		if (chosen[i] || !was_running)
			set_off(&session->counters[i].off, !(chosen[i] && on), elapsed);
	FOR_EACH(group, session->groups) {
		size_t leader = (*group)->members.at[0].event;

		if (chosen[leader] || !was_running)
			error = group_enable_apart(*group, chosen[leader] && on) ?: error;
	}
	end_switching(session, elapsed);
	return error;
}

int evc_session_stop(struct evc_session *session, struct evc_diags *diags)
{
	uint64_t begin = now();
	int status = enable_groups(session, false, diags);

	session->spent = session_times(session);
	session->switching += now() - begin;
	if (session->running)
		poll_tool_counters(session, true);
	session->running = false;
	return status;
}

const struct evc_times *evc_session_times(const struct evc_session *session)
{
	return &session->times;
}
