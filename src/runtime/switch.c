// SPDX-License-Identifier: MIT
/* Switching some of a session's events on and off while the rest go on. */
#include "session.h"

static bool has_chosen_part(const struct evc_output *output, const bool *chosen)
{
	for (size_t i = 0; i < output->part_count; i++)
		if (chosen[output->parts[i]])
			return true;
	return false;
}

static bool has_chosen_member(const struct group *group, const bool *chosen)
{
	FOR_EACH(member, group->members)
		if (chosen[member->event])
			return true;
	return false;
}

/* Returns whether that is news. */
static bool choose(bool *chosen, size_t event)
{
	return !chosen[event] && (chosen[event] = true);
}

/* A group has one time_enabled, and the parts of a sum must be of the same time. */
static bool *events_switched_with(struct job *job, const struct evc_session *session,
				  const struct evc_output *output)
{
	const struct evc_plan *plan = session->plan;
	bool *chosen = NEW_ARRAY(&job->scratch, bool, plan->event_count);
	bool grew = true;

	chosen[output->parts[0]] = true;
	while (grew) {
		grew = false;
		for (size_t i = 0; i < plan->output_count; i++)
			if (has_chosen_part(plan->outputs[i], chosen))
				for (size_t j = 0; j < plan->outputs[i]->part_count; j++)
					grew |= choose(chosen, plan->outputs[i]->parts[j]);
		FOR_EACH(group, session->groups)
			if (has_chosen_member(*group, chosen))
				FOR_EACH(member, (*group)->members)
					grew |= choose(chosen, member->event);
	}
	return chosen;
}

static const struct evc_output *switchable_output(struct job *job,
						  const struct evc_session *session, size_t index)
{
	const struct evc_output *output = evc_plan_output(session->plan, index);

	if (!output)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE, "the plan has no output %zu", index);
	if (session->plan->events[output->parts[0]]->tool)
		job_fail(job, EVC_CODE_BAD_CALL, output->span,
			 "'%s' has no counter to switch: it runs whenever counting does",
			 output->name);
	FOR_EACH(group, session->groups)
		if ((*group)->awaits_exec && session->command->socket_fd >= 0)
			job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
				 "the command's exec will start every counter\n"
				 "release it first, or open the session with EVC_START_LATER");
	return output;
}

static void warn_of_others(struct job *job, const struct evc_plan *plan,
			   const struct evc_output *output, const bool *chosen, bool on)
{
	for (size_t i = 0; i < plan->output_count; i++) {
		const struct evc_output *other = plan->outputs[i];

		if (other != output && plan->events[other->parts[0]]->output == i &&
		    has_chosen_part(other, chosen))
			job_warn(job, EVC_CODE_SUSPICIOUS, other->span,
				 "'%s' is switched %s with '%s', as a group counts as one",
				 other->name, on ? "on" : "off", output->name);
	}
}

static void switch_output(struct job *job, struct evc_session *session, size_t index, bool on)
{
	const struct evc_output *output = switchable_output(job, session, index);
	const bool *chosen = events_switched_with(job, session, output);
	int error;

	if (!on && !session->running)
		return;
	warn_of_others(job, session->plan, output, chosen, on);
	error = session_switch_events(session, chosen, on);
	if (error)
		job_fail_with(job, EVC_SYSTEM, EVC_CODE_SYSTEM, output->span,
			      "cannot %s the counter: %s", on ? "start" : "stop", strerror(-error));
}

int evc_session_switch(struct evc_session *session, size_t output, bool on, struct evc_diags *diags)
{
	struct job job;

	PLAN_JOB_TRY(&job, session->plan, diags)
		switch_output(&job, session, output, on);
	return job_end(&job);
}
