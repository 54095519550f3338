// SPDX-License-Identifier: MIT
/* Compiles the requested metrics, once for each cgroup. */
#include "metric.h"

/* An import must not cost a level of TopDown a share that worked without it. */
static struct pending_metric *link_available(struct binder *b, const struct named_metric *metric)
{
	struct pending_metric *own = link_metric(b, metric), *other;

	if (!own->compiled->view.unavailable || !metric->fallback || metric->is_named)
		return own;
	metric->fallback->span = metric->span;
	other = link_metric(b, metric->fallback);
	return other->compiled->view.unavailable ? own : other;
}

/* A metric that was named, and that only another core type has, stays to say so. */
static bool is_filtered_out(const struct compiler *c, const struct named_metric *metric,
			    const named_metric_list *metrics)
{
	if (!is_other_core_type(c, metric->definition.pmu))
		return false;
	FOR_EACH(other, *metrics)
		if (equal((*other)->definition.name, metric->definition.name) &&
		    !is_other_core_type(c, (*other)->definition.pmu))
			return true;
	return !metric->is_named;
}

/* Returns how many steps have been copied by now. */
static size_t compile_in_cgroup(struct binder b, const named_metric_list *metrics,
				const named_metric_list *known)
{
	struct job *job = b.c->job;

	FOR_EACH(metric, *metrics) {
		struct pending_metric *pending;
		struct evc_metric *view;

		if (is_filtered_out(b.c, *metric, metrics))
			continue;
		pending = link_available(&b, *metric);
		view = &pending->compiled->view;
		if (view->unavailable && (*metric)->is_default)
			continue;
		if ((*metric)->is_default)
			view->flags |= EVC_METRIC_DEFAULT;
		if (view->unavailable && b.c->flags & EVC_STRICT)
			job_fail_with(job, EVC_UNAVAILABLE, EVC_CODE_UNAVAILABLE, view->span, "%s",
				      view->unavailable);
		pending->number = b.pending.count;
		PUSH(&job->scratch, b.pending, pending);
	}
	gather_inputs(&b);
	FOR_EACH(pending, b.pending)
		publish_metric(b.c, *pending);
	if (!(b.c->flags & EVC_NO_THRESHOLDS))
		add_thresholds(&b, known);
	return b.steps_copied;
}

void compile_metrics(struct compiler *c, const strings *requests)
{
	struct map definitions = { 0 }, cgroups = { 0 };
	bool with_defaults = c->wants_default_metrics && has_default_metrics(c->target);
	struct binder b = { .c = c, .definitions = &definitions };
	named_metric_list metrics, known;

	if (!requests->count && !with_defaults)
		return;
	metrics = choose_metrics(c, requests, &definitions, &known);
	if (with_defaults)
		choose_defaults(c, &definitions, &metrics);
	if (!c->cgroups.count)
		compile_in_cgroup(b, &metrics, &known);
	FOR_EACH(cgroup, c->cgroups) {
		b.cgroup = *cgroup;
		if (map_add(&c->job->scratch, &cgroups, *cgroup ?: ""))
			b.steps_copied = compile_in_cgroup(b, &metrics, &known);
	}
}
