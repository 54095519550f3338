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

	if (session->keeps_usage)
		getrusage(RUSAGE_THREAD, &usage);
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

int evc_session_start(struct evc_session *session, struct evc_diags *diags)
{
	int status;

	if (session->running)
		return EVC_OK;
	poll_tool_counters(session, false);
	session->started = session_clocks(session);
	session->running = true;
	status = enable_groups(session, true, diags);
	session->switching += now() - session->started.elapsed;
	return status;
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
