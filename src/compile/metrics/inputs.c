// SPDX-License-Identifier: MIT
/* Compiles the events that formulas name, apart from the plan, which takes only those it needs. */
#include "metric.h"
#include "text.h"
#include "tracefs.h"

struct attempt {
	struct compiler c;
	const char *text;
	const struct node *node;
};

static void compile_alone(void *context)
{
	struct attempt *attempt = context;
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

struct input *input_of(struct binder *b, struct draft *const *drafts, size_t count)
{
	struct arena *scratch = &b->c->job->scratch;
	size_t size;
	const void *key = encoding_key(scratch, drafts, count, &size);
	void **slot = map_insert(scratch, &b->inputs_by_encoding, key, size);
	struct input *input = *slot;

	if (input)
		return input;
	*slot = input = NEW(scratch, struct input);
	for (size_t i = 0; i < count; i++) {
		PUSH(scratch, input->parts, *drafts[i]);
		input->parts.at[i].next = NULL;
		input->needs_counters |= hardware_of(drafts[i]) != NULL;
	}
	return input;
}

static struct input *faulty(struct binder *b, const char *fault, bool may_exist)
{
	struct input *input = NEW(&b->c->job->scratch, struct input);

	input->fault = fault;
	input->may_exist = may_exist;
	return input;
}

/* Of a core's event, a metric for one kind of core takes that kind's part alone. */
static void keep_core_type(struct compiler *c, const struct pmu *pmu)
{
	size_t kept = 0;

	FOR_EACH(draft, c->drafts)
		if (!pmu || !((*draft)->event.flags & EVC_EVENT_CORE) || (*draft)->pmu == pmu)
			c->drafts.at[kept++] = *draft;
	c->drafts.count = kept;
}

static const char *lack_of(const struct compiler *c)
{
	if (!c->drafts.count)
		return "this kind of core lacks it";
	FOR_EACH(draft, c->drafts) {
		if ((*draft)->event.unavailable)
			return (*draft)->event.unavailable;
		if ((*draft)->event.flags & EVC_EVENT_RETIRE_LATENCY)
			return "a retire latency has to be sampled, and evc counts";
	}
	return NULL;
}

/* Whether `lack` is only that tracefs is unmounted, unreadable or was not captured. */
static bool is_out_of_sight(struct evc_target *target, const struct node *node, const char *lack)
{
	tracepoint_list found = { 0 };

	return node && node->kind == NODE_TRACEPOINT &&
	       equal(lack,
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

static struct input *compile_input(struct binder *b, const struct word *name, struct pmu *pmu,
				   bool must_exist)
{
	struct job *job = b->c->job;
	char *text = arena_strdup(&job->scratch, name->text);
	struct attempt attempt = {
		.c = { .job = job, .target = b->c->target, .flags = b->c->flags & ~EVC_STRICT },
		.text = text,
	};
	struct failure failure;
	struct input *input;
	const char *lack;

	/* A '?' is tried as 0, since a missing PMU is the better reason. */
	for (char *mark = text; (mark = strchr(mark, '?'));)
		*mark = '0';
	if (job_attempt(job, compile_alone, &attempt, &failure))
		lack = (keep_core_type(&attempt.c, pmu), lack_of(&attempt.c));
	else if (must_exist)
		job_fail(job, name->span, "%s\n%s", failure.message,
			 hint_for(b->c->target, name, failure.hint));
	else
		lack = failure.message;
	if (!lack && strchr(name->text, '?'))
		lack = "evc does not fill in a '?' for each chip or core";
	if (lack)
		return faulty(b, job_printf(job, "%s: %s", name->text, lack),
			      is_out_of_sight(b->c->target, attempt.node, lack));
	input = input_of(b, attempt.c.drafts.at, attempt.c.drafts.count);
	if (!input->name) {
		input->name = name->text;
		input->span = must_exist ? name->span : NOWHERE;
	}
	return input;
}

struct input *input_named(struct binder *b, const struct word *name, struct pmu *pmu,
			  bool must_exist)
{
	struct job *job = b->c->job;
	const char *key = job_printf(job, "%s %s %d", name->text, pmu ? pmu->name : "", must_exist);
	struct input *input = map_get(&b->inputs_by_name, key);

	if (!input) {
		input = compile_input(b, name, pmu, must_exist);
		*map_put(&job->scratch, &b->inputs_by_name, key) = input;
	}
	return input;
}
