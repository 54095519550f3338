// SPDX-License-Identifier: MIT
/* A session's life, from opening to closing. */
#include "session.h"

#include <unistd.h>

static void close_groups(void *resource)
{
	const struct evc_session *session = resource;

	/* Members go first, or the kernel would make a group of each. */
	FOR_EACH(group, session->groups) {
		if ((*group)->witness >= 0)
			close((*group)->witness);
		for (size_t i = (*group)->members.count; i-- > 0;)
			if ((*group)->members.at[i].fd >= 0)
				close((*group)->members.at[i].fd);
	}
}

static struct evc_session *open_session(struct job *job, struct evc_target *target,
					const struct evc_plan *plan,
					const struct evc_session_options *their_options)
{
	struct evc_session *session = NEW(&job->result, struct evc_session);
	struct opener opener = { .job = job, .target = target, .session = session };

	job_import(job, &opener.options, sizeof(opener.options), their_options);
	session->command = opener.options.command;
	if (target->name)
		job_fail(job, NOWHERE, "only this machine can be counted on, and the target is %s",
			 target->name);
	if (session->command && session->command->line < 0)
		job_fail(job, NOWHERE,
			 "the command has been released already\nopen its session first");
	target_enter(job, target);
	session->plan = plan;
	find_scope(&opener);
	find_places(&opener);
	lay_out(&opener);
	job_hold(job, close_groups, session);
	FOR_EACH(batch, opener.batches)
		open_batch(&opener, *batch);
	session_begin_counts(&opener);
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
