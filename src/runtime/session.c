// SPDX-License-Identifier: MIT
/* A session's life: opening, starting, stopping and closing. */
#include "session.h"

#include <time.h>
#include <unistd.h>

static void close_groups(void *resource)
{
	const struct evc_session *session = resource;

	/* Members go first, or the kernel would make a group of each. */
	FOR_EACH(group, session->groups)
		for (size_t i = (*group)->members.count; i-- > 0;)
			if ((*group)->members.at[i].fd >= 0)
				close((*group)->members.at[i].fd);
}

static void make_room_for_counts(struct arena *arena, struct evc_session *session)
{
	const struct evc_plan *plan = session->plan;
	size_t events = session->place_count * plan->event_count;
	size_t outputs = session->place_count * plan->output_count;
	size_t largest = 0;

	FOR_EACH(group, session->groups)
		largest = MAX(largest, (*group)->members.count);
	session->reading = arena_take(arena, reading_size(largest));
	session->events = NEW_ARRAY(arena, struct tally, events);
	session->outputs = NEW_ARRAY(arena, struct tally, outputs);
	session_clear_counts(session);
	session_sum_counts(session);
}

static struct evc_session *open_session(struct job *job, struct evc_target *target,
					const struct evc_plan *plan,
					const struct evc_session_options *their_options)
{
	struct evc_session *session = NEW(&job->result, struct evc_session);
	struct opener opener = { .job = job, .target = target, .session = session };
	struct evc_session_options options;

	job_import(job, &options, sizeof(options), their_options);
	if (target->name)
		job_fail(job, NOWHERE, "only this machine can be counted on, and the target is %s",
			 target->name);
	if (options.command && options.command->line < 0)
		job_fail(job, NOWHERE,
			 "the command has been released already\nopen its session first");
	target_enter(job, target);
	session->plan = plan;
	session->command = options.command;
	lay_out(&opener);
	job_hold(job, close_groups, session);
	FOR_EACH(batch, opener.batches)
		open_batch(&opener, *batch);
	make_room_for_counts(&job->result, session);
	job_keep(job);
	job_hand_over(job, &session->arena);
	return session;
}

int evc_session_open(struct evc_target *target, const struct evc_plan *plan,
		     const struct evc_session_options *options, struct evc_diags *diags,
		     struct evc_session **session)
{
	struct job job;

	JOB_TRY(&job, diags)
		*session = open_session(&job, target, plan, options);
	return job_end(&job);
}

void evc_session_close(struct evc_session *session)
{
	if (!session)
		return;
	close_groups(session);
	arena_free(&session->arena);
}

static uint64_t nanoseconds(struct timeval time)
{
	return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_usec * 1000;
}

static struct evc_times read_clocks(const struct evc_session *session)
{
	struct timespec now;
	struct rusage usage = { 0 };

	clock_gettime(CLOCK_MONOTONIC, &now);
	if (!session->command)
		getrusage(RUSAGE_THREAD, &usage);
	return (struct evc_times){
		.elapsed = (uint64_t)now.tv_sec * 1000000000 + now.tv_nsec,
		.user = nanoseconds(usage.ru_utime),
		.system = nanoseconds(usage.ru_stime),
	};
}

struct evc_times session_times(const struct evc_session *session)
{
	struct evc_times times = session->spent;

	if (session->running) {
		struct evc_times now = read_clocks(session);

		times.elapsed += now.elapsed - session->started.elapsed;
		times.user += now.user - session->started.user;
		times.system += now.system - session->started.system;
	}
	if (session->command) {
		times.user = nanoseconds(session->command->usage.ru_utime);
		times.system = nanoseconds(session->command->usage.ru_stime);
	}
	return times;
}

int session_fail(struct evc_diags *diags, const struct evc_session *session,
		 const struct group *group, const char *verb, int error)
{
	struct job job;

	JOB_TRY(&job, diags)
		job_fail_with(&job, EVC_SYSTEM,
			      session->plan->events[group->members.at[0].event]->span,
			      "cannot %s the counter: %s", verb, strerror(error));
	return job_end(&job);
}

static int enable_groups(struct evc_session *session, bool on, struct evc_diags *diags)
{
	bool before_exec = session->command && session->command->line >= 0;

	FOR_EACH(each, session->groups) {
		const struct group *group = *each;
		int error;

		if (group->awaits_exec && before_exec)
			continue;
		error = kernel_enable(group->members.at[0].fd, on);
		if (error)
			return session_fail(diags, session, group, on ? "start" : "stop", -error);
	}
	return EVC_OK;
}

int evc_session_start(struct evc_session *session, struct evc_diags *diags)
{
	if (!session->running)
		session->started = read_clocks(session);
	session->running = true;
	return enable_groups(session, true, diags);
}

int evc_session_stop(struct evc_session *session, struct evc_diags *diags)
{
	int status = enable_groups(session, false, diags);

	session->spent = session_times(session);
	session->running = false;
	return status;
}
