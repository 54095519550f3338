// SPDX-License-Identifier: MIT
/* The usual ratios of events that are counted anyway. They add no event, and read no file. */
#include "generic.h"
#include "metric.h"

#include <inttypes.h>

/* What an output counts, and where. A ratio's inputs may differ only in type and config. */
struct ratio_key {
	uint32_t type, config;
	uint64_t exclusions;
	const char *cgroup;
	const char *cpus; /* "" for wherever the task or the machine runs */
};

struct typed_output {
	struct ratio_key key;
	struct metric_event event;
	struct metric_input input;
};

struct ratios {
	struct compiler *c;
	struct map by_key;
	VEC(struct typed_output *) all;
	const struct typed_output *main_event;
	struct metric_event absent;
};

static const char *key_text(struct job *job, const struct ratio_key *key)
{
	return job_printf(job, "%x %x %" PRIx64 " %s %s", key->type, key->config, key->exclusions,
			  key->cpus, key->cgroup ?: "");
}

static struct ratio_key key_of(struct compiler *c, struct draft *const *drafts, size_t count)
{
	const struct evc_event *event = &drafts[0]->event;
	struct ratio_key key = { attr_get(event->attr, ATTR_TYPE),
				 (uint32_t)attr_get(event->attr, ATTR_CONFIG),
				 attr_get(event->attr, ATTR_EXCLUDE_IDLE), event->cgroup,
				 event->cpus ?: "" };

	FOR_ARRAY(row, exclusions)
		key.exclusions = key.exclusions << 1 | attr_get(event->attr, row->field);
	if (count > 1 && count == target_core_pmus(c->target)->count &&
	    equal(key.cpus, drafts[0]->pmu->cpus ?: ""))
		key.cpus = "";
	return key;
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
		struct typed_output *typed;
		void **slot;

		if (c->outputs.at[i]->flags & EVC_OUTPUT_FOR_METRIC || !is_generic(*drafts, count))
			continue;
		typed = NEW(&c->job->scratch, struct typed_output);
		typed->key = key_of(c, drafts, count);
		typed->event = (struct metric_event){ .name = "", .parts = { *drafts, 1, 1 } };
		typed->input = (struct metric_input){ .event = &typed->event, .output = i };
		PUSH(&c->job->scratch, typed->event.inputs, &typed->input);
		slot = map_put(&c->job->scratch, &r->by_key, key_text(c->job, &typed->key));
		if (!*slot)
			PUSH(&c->job->scratch, r->all, *slot = typed);
	}
}

static struct ratio_key key_named(const char *name, struct ratio_key like)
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

static struct metric_event *find_typed(struct binder *b, const struct word *name)
{
	struct ratios *r = b->context;
	struct ratio_key key = key_named(name->text, r->main_event->key);
	struct typed_output *typed = map_get(&r->by_key, key_text(b->c->job, &key));

	if (equal(name->text, "duration_time"))
		return event_named(b, name, NULL, false);
	return typed ? &typed->event : &r->absent;
}

static void add_ratio(struct ratios *r, struct binder *b, const struct named_metric *metric)
{
	struct pending_metric *pending;

	b->bound = (struct map){ 0 };
	b->cgroup = r->main_event->key.cgroup;
	pending = link_metric(b, metric);
	if (pending->compiled->view.unavailable)
		return;
	for (size_t i = 0; i < pending->events.count; i++)
		pending->inputs[i] = pending->events.at[i]->inputs.at[0];
	publish_metric(r->c, pending);
	pending->compiled->view.flags |= EVC_METRIC_RATIO;
	pending->compiled->view.main_output = r->main_event->input.output;
}

void add_ratios(struct compiler *c)
{
	static const struct map no_definitions;
	struct ratios r = { .c = c, .absent.fault = "it is not counted" };
	struct binder b = {
		.c = c, .definitions = &no_definitions, .find_event = find_typed, .context = &r
	};
	definition_list definitions;

	note_outputs(&r);
	if (!r.all.count)
		return;
	definitions = common_metrics(c->target);
	FOR_EACH(definition, definitions) {
		struct named_metric metric = { .definition = *definition };
		struct ratio_key main_key;

		if (!definition->main_event)
			continue;
		main_key = key_named(definition->main_event, (struct ratio_key){ 0 });
		FOR_EACH(typed, r.all) {
			r.main_event = *typed;
			if (r.main_event->key.type == main_key.type &&
			    r.main_event->key.config == main_key.config)
				add_ratio(&r, &b, &metric);
		}
	}
}
