// SPDX-License-Identifier: MIT
#include "metric.h"

/* Returns how many steps have been copied by now. */
static size_t compile_in_cgroup(struct binder b, const choice_list *choices)
{
	struct job *job = b.c->job;

	FOR_EACH(choice, *choices) {
		struct pending *pending = link_metric(&b, *choice);
		const struct evc_metric *view = &pending->metric->view;

		if (view->unavailable && b.c->flags & EVC_STRICT)
			job_fail_with(job, EVC_UNAVAILABLE, view->span, "%s", view->unavailable);
		pending->number = b.pending.count;
		PUSH(&job->scratch, b.pending, pending);
	}
	gather_inputs(&b);
	FOR_EACH(pending, b.pending)
		publish_metric(b.c, *pending);
	return b.steps_copied;
}

void compile_metrics(struct compiler *c, const strings *requests)
{
	struct map definitions = { 0 }, cgroups = { 0 };
	choice_list choices = choose_metrics(c, requests, &definitions);
	struct binder b = { .c = c, .definitions = &definitions };

	if (!c->cgroups.count)
		compile_in_cgroup(b, &choices);
	FOR_EACH(cgroup, c->cgroups) {
		b.cgroup = *cgroup;
		if (map_add(&c->job->scratch, &cgroups, *cgroup ?: ""))
			b.steps_copied = compile_in_cgroup(b, &choices);
	}
}
