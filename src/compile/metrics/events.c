// SPDX-License-Identifier: MIT
/* Compiles the events that formulas name. They join the plan later, and only if needed. */
#include "metric.h"
#include "text.h"
#include "tracefs.h"

struct event_attempt {
	struct compiler c;
	const char *text;
	const struct node *node;
};

static void compile_alone(void *context)
{
	struct event_attempt *attempt = context;
	struct compiler *c = &attempt->c;

	compile_event(c, attempt->node = ast_parse(c->job, attempt->text));
	FOR_EACH(draft, c->drafts)
		apply_default_levels(c, *draft);
}

static const void *encoding_key(struct arena *arena, struct draft *const *drafts, size_t count,
				size_t *size)
{
	struct text key = { .arena = arena };

	for (struct draft *const *draft = drafts; draft < drafts + count; draft++) {
		const struct evc_event *event = &(*draft)->event;
		struct evc_attr attr = event->attr ? counting_attr(event) : (struct evc_attr){ 0 };

		text_append(&key, (const char *)&attr, sizeof(attr));
		text_printf(&key, "%d %llu %s %s %s %s;", event->tool,
			    (unsigned long long)event->tool_config, event->pmu ?: "",
			    event->cpus ?: "", event->probe ?: "", event->filter ?: "");
	}
	*size = key.length;
	return key.data;
}

struct metric_event *event_of(struct binder *b, struct draft *const *drafts, size_t count)
{
	struct arena *scratch = &b->c->job->scratch;
	size_t size;
	const void *key = encoding_key(scratch, drafts, count, &size);
	void **slot = map_insert(scratch, &b->events_by_encoding, key, size);
	struct metric_event *event = *slot;

	if (event)
		return event;
	*slot = event = NEW(scratch, struct metric_event);
	for (size_t i = 0; i < count; i++) {
		PUSH(scratch, event->parts, *drafts[i]);
		event->parts.at[i].next = NULL;
		event->needs_counters |= hardware_pmu_of(drafts[i]) != NULL;
	}
	return event;
}

static struct metric_event *faulty(struct binder *b, const char *fault, bool may_exist)
{
	struct metric_event *event = NEW(&b->c->job->scratch, struct metric_event);

	event->fault = fault;
	event->may_exist = may_exist;
	return event;
}

/* A metric for one core type uses only that type's part of a core event. */
static void keep_core_type(struct compiler *c, const struct pmu *pmu)
{
	size_t kept = 0;

	FOR_EACH(draft, c->drafts)
		if (!pmu || !((*draft)->event.flags & EVC_EVENT_CORE) || (*draft)->pmu == pmu)
			c->drafts.at[kept++] = *draft;
	c->drafts.count = kept;
}

static const char *why_uncountable(const struct compiler *c)
{
	if (!c->drafts.count)
		return "this kind of core lacks it";
	FOR_EACH(draft, c->drafts)
		if ((*draft)->event.unavailable)
			return (*draft)->event.unavailable;
	return NULL;
}

/* A retire latency can only be sampled, so :R stands for the mean in the vendor's table. */
static struct metric_event *mean_latency(struct binder *b, const struct compiler *c,
					 const char *text)
{
	struct job *job = b->c->job;
	const char *start = strchr(text, '/') ? strchr(text, '/') + 1 : text;
	const char *name = arena_strndup(&job->scratch, start, strcspn(start, ",/:"));
	struct metric_event *event = NEW(&job->scratch, struct metric_event);
	struct pmu *pmu = c->drafts.at[0]->pmu;
	struct alias alias;

	if (c->drafts.count == 1 && pmu && pmu_find_alias(pmu, name, &alias))
		event->retire_latency = alias.retire_latency;
	if (event->retire_latency == 0)
		event->fault = job_printf(job,
					  "%s: a retire latency has to be sampled, and the "
					  "table has no mean for this one",
					  text);
	return event;
}

/* Whether `reason` is only that tracefs is unmounted, unreadable or was not captured. */
static bool is_tracefs_unreadable(struct evc_target *target, const struct node *node,
				  const char *reason)
{
	tracepoint_list found = { 0 };

	return node && node->kind == NODE_TRACEPOINT &&
	       equal(reason,
		     tracefs_find(target, node->name.text, node->parts->key.text, &found) ?: "");
}

static const char *hint_for(struct evc_target *target, const struct word *name,
			    const char *otherwise)
{
	const struct evc_span *span = &name->span;

	if (span->text[span->end] == '-' && span->text[span->end + 1] > '9')
		return "a dash in an event's name takes a backslash, as in: L1\\-dcache\\-loads";
	if (span->text[span->end] == ',' && strchr(name->text, '/'))
		return "a comma in an event takes a backslash, as in: cpu@a\\,b\\=1@";
	if (span->text[span->end] == '/' && target_match_pmus(target, name->text).count)
		return "an event has @ for its slashes here, as in: msr@tsc@";
	return otherwise ?: "";
}

static struct metric_event *compile_named_event(struct binder *b, const struct word *name,
						struct pmu *pmu, bool must_exist)
{
	struct job *job = b->c->job;
	char *text = arena_strdup(&job->scratch, name->text);
	struct event_attempt attempt = {
		.c = { .job = job,
		       .target = b->c->target,
		       .flags = b->c->flags & ~EVC_STRICT,
		       .pmu_filter = b->c->pmu_filter },
		.text = text,
	};
	struct failure failure;
	struct metric_event *event;
	const char *reason;

	/* Compile '?' as 0 first: if the PMU is missing, that is the more useful reason to give. */
	for (char *mark = text; (mark = strchr(mark, '?'));)
		*mark = '0';
	if (job_attempt(job, compile_alone, &attempt, &failure))
		reason = (keep_core_type(&attempt.c, pmu), why_uncountable(&attempt.c));
	else if (must_exist)
		job_fail(job, failure.code, name->span, "%s\n%s", failure.message,
			 hint_for(b->c->target, name, failure.hint));
	else
		reason = failure.message;
	if (!reason && strchr(name->text, '?'))
		reason = "a '?' is filled in only for hv_24x7, in the metric that is asked for";
	if (reason)
		return faulty(b, job_printf(job, "%s: %s", name->text, reason),
			      is_tracefs_unreadable(b->c->target, attempt.node, reason));
	if (attempt.c.drafts.at[0]->event.flags & EVC_EVENT_RETIRE_LATENCY)
		return mean_latency(b, &attempt.c, name->text);
	event = event_of(b, attempt.c.drafts.at, attempt.c.drafts.count);
	if (!event->name) {
		event->name = name->text;
		event->span = must_exist ? name->span : NOWHERE;
	}
	return event;
}

struct metric_event *event_named(struct binder *b, const struct word *name, struct pmu *pmu,
				 bool must_exist)
{
	struct job *job = b->c->job;
	const char *key = job_printf(job, "%s %s %d", name->text, pmu ? pmu->name : "", must_exist);
	struct metric_event *event = map_get(&b->events_by_name, key);

	if (!event) {
		event = compile_named_event(b, name, pmu, must_exist);
		*map_put(&job->scratch, &b->events_by_name, key) = event;
	}
	return event;
}
