// SPDX-License-Identifier: MIT
/* Opening and closing a session. */
#include "session.h"

#include <unistd.h>

void session_close_groups(void *resource)
{
	const struct evc_session *session = resource;

	execs_close(session->execs);
	close_tool_counters(session);
	FOR_EACH(group, session->groups)
		close_group(*group);
}

void session_begin(struct opener *opener, const struct evc_session_options *options)
{
	struct evc_session *session = opener->session;
	struct job *job = opener->job;

	job_import(job, &opener->options, sizeof(opener->options), options);
	session->command = opener->options.command;
	opener->target = target_enter(job, opener->target);
	if (opener->target->name)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "only this machine can be counted on, and the target is %s",
			 opener->target->name);
	if (session->command && session->command->socket_fd < 0)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "the command has been released already\nopen its session first");
}

void session_open_groups(struct opener *opener, const struct evc_plan *plan)
{
	opener->session->plan = plan;
	find_scope(opener);
	find_aggr_ids(opener);
	lay_out(opener);
	FOR_EACH(batch, opener->batches) {
		if (opener->before_batch)
			opener->before_batch(opener, *batch);
		open_batch(opener, *batch);
	}
	attach_new_threads(opener);
}

static void list_fds(struct arena *arena, struct evc_session *session)
{
	FOR_EACH(group, session->groups) {
		const struct pid_cpu *where = &(*group)->pid_cpu;
		int task = where->task == CALLING_THREAD ? gettid() : where->task;

		FOR_EACH(member, (*group)->members) {
			struct evc_fd *fd = NEW(arena, struct evc_fd);

			*fd = (struct evc_fd){ member->fd, task, where->cpu, member->event };
			PUSH(arena, session->fds, fd);
		}
	}
	PUSH(arena, session->fds, NULL);
}

const struct evc_fd *const *evc_session_fds(const struct evc_session *session)
{
	return session->fds.at;
}

static struct evc_session *open_session(struct job *job, struct evc_target *target,
					const struct evc_plan *plan,
					const struct evc_session_options *options)
{
	struct evc_session *session = NEW(&job->result, struct evc_session);
	struct opener opener = { .job = job, .target = target, .session = session };

	session_begin(&opener, options);
	job_hold(job, session_close_groups, session);
	session_open_groups(&opener, plan);
	open_cpu_dummies(&opener);
	execs_watch(&opener);
	session_begin_counts(&opener);
	list_fds(&job->result, session);
	job_keep(job);
	job_hand_over(job, &session->arena);
	return session;
}

int evc_session_open(struct evc_target *target, const struct evc_plan *plan,
		     const struct evc_session_options *options, struct evc_diags *diags,
		     struct evc_session **session)
{
	struct job job;

	PLAN_JOB_TRY(&job, plan, diags)
		*session = open_session(&job, target, plan, options);
	return job_end(&job);
}

void evc_session_close(struct evc_session *session)
{
	if (!session)
		return;
	session_close_groups(session);
	arena_free(&session->arena);
}

int session_fail(struct evc_diags *diags, const struct evc_session *session,
		 const struct group *group, const char *verb, int error)
{
	struct job job;

	PLAN_JOB_TRY(&job, session->plan, diags)
		job_fail_with(&job, EVC_SYSTEM, EVC_CODE_SYSTEM,
			      session->plan->events[group->members.at[0].event]->span,
			      "cannot %s the counter: %s", verb, strerror(error));
	return job_end(&job);
}
