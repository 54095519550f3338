// SPDX-License-Identifier: MIT
/* The usual ratios of events that are counted anyway. They add no event, and read no file. */
#include "generic.h"
#include "metric.h"

#include <inttypes.h>

/* What an output counts, and where. A ratio takes only inputs that agree in the rest. */
struct reach {
	uint32_t type, config;
	uint64_t exclusions;
	const char *cgroup;
	const char *cpus; /* "" for wherever the task or the machine runs */
};

struct typed {
	struct reach reach;
	struct input input;
	struct seat seat;
};

struct ratios {
	struct compiler *c;
	struct map by_reach;
	VEC(struct typed *) all;
	const struct typed *anchor;
	struct input absent;
};

static const char *key_of(struct job *job, const struct reach *reach)
{
	return job_printf(job, "%x %x %" PRIx64 " %s %s", reach->type, reach->config,
			  reach->exclusions, reach->cpus, reach->cgroup ?: "");
}

static struct reach reach_of(struct compiler *c, struct draft *const *drafts, size_t count)
{
	const struct evc_event *event = &drafts[0]->event;
	struct reach reach = { attr_get(event->attr, ATTR_TYPE),
			       (uint32_t)attr_get(event->attr, ATTR_CONFIG),
			       attr_get(event->attr, ATTR_EXCLUDE_IDLE), event->cgroup,
			       event->cpus ?: "" };

	FOR_ARRAY(row, exclusions)
		reach.exclusions = reach.exclusions << 1 | attr_get(event->attr, row->field);
	if (count > 1 && count == target_core_pmus(c->target)->count &&
	    equal(reach.cpus, drafts[0]->pmu->cpus ?: ""))
		reach.cpus = "";
	return reach;
}

static bool is_generic(const struct draft *draft, size_t parts)
{
	uint64_t type = draft->event.attr ? attr_get(draft->event.attr, ATTR_TYPE) : PERF_TYPE_RAW;

	if (type == PERF_TYPE_SOFTWARE)
		return parts == 1 && equal(draft->event.pmu ?: "", "software");
	return (type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE) &&
	       (parts == 1 || draft->pmu);
}

static void note_outputs(struct ratios *r)
{
	struct compiler *c = r->c;
	struct draft **drafts = c->drafts.at;

	for (size_t i = 0; i < c->outputs.count; drafts += c->outputs.at[i++]->part_count) {
		size_t count = c->outputs.at[i]->part_count;
		struct typed *typed;
		void **slot;

		if (c->outputs.at[i]->flags & EVC_OUTPUT_FOR_METRIC || !is_generic(*drafts, count))
			continue;
		typed = NEW(&c->job->scratch, struct typed);
		typed->reach = reach_of(c, drafts, count);
		typed->input = (struct input){ .name = "", .parts = { *drafts, 1, 1 } };
		typed->seat = (struct seat){ .input = &typed->input, .output = i };
		PUSH(&c->job->scratch, typed->input.seats, &typed->seat);
		slot = map_put(&c->job->scratch, &r->by_reach, key_of(c->job, &typed->reach));
		if (!*slot)
			PUSH(&c->job->scratch, r->all, *slot = typed);
	}
}

static struct reach reach_named(const char *name, struct reach like)
{
	const struct generic_event *event = generic_find(name, false);
	uint64_t config = event ? event->config : 0;

	like.type = PERF_TYPE_RAW;
	if (event && (event->kind == NODE_HARDWARE || event->kind == NODE_SOFTWARE))
		like.type = event->kind == NODE_HARDWARE ? PERF_TYPE_HARDWARE : PERF_TYPE_SOFTWARE;
	else if (!event && cache_parse(name, false, &config) == CACHE_EVENT)
		like.type = PERF_TYPE_HW_CACHE;
	like.config = (uint32_t)config;
	return like;
}

static struct input *find_typed(struct binder *b, const struct word *name)
{
	struct ratios *r = b->context;
	struct reach reach = reach_named(name->text, r->anchor->reach);
	struct typed *typed = map_get(&r->by_reach, key_of(b->c->job, &reach));

	if (equal(name->text, "duration_time"))
		return input_named(b, name, NULL, false);
	return typed ? &typed->input : &r->absent;
}

static void add_ratio(struct ratios *r, struct binder *b, const struct choice *choice)
{
	struct pending *pending;

	b->bound = (struct map){ 0 };
	b->cgroup = r->anchor->reach.cgroup;
	pending = link_metric(b, choice);
	if (pending->metric->view.unavailable)
		return;
	for (size_t i = 0; i < pending->inputs.count; i++)
		pending->seats[i] = pending->inputs.at[i]->seats.at[0];
	publish_metric(r->c, pending);
	pending->metric->view.flags |= EVC_METRIC_RATIO;
	pending->metric->view.main_output = r->anchor->seat.output;
}

void add_ratios(struct compiler *c)
{
	static const struct map no_definitions;
	struct ratios r = { .c = c, .absent.fault = "it is not counted" };
	struct binder b = {
		.c = c, .definitions = &no_definitions, .find_input = find_typed, .context = &r
	};
	definition_list definitions;

	note_outputs(&r);
	if (!r.all.count)
		return;
	definitions = common_metrics(c->target);
	FOR_EACH(definition, definitions) {
		struct choice choice = { .definition = *definition };
		struct reach beside;

		if (!definition->main_event)
			continue;
		beside = reach_named(definition->main_event, (struct reach){ 0 });
		FOR_EACH(typed, r.all) {
			r.anchor = *typed;
			if (r.anchor->reach.type == beside.type &&
			    r.anchor->reach.config == beside.config)
				add_ratio(&r, &b, &choice);
		}
	}
}
