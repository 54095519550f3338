// SPDX-License-Identifier: MIT
/* Reads lists of metrics, groups and name=formula. */
#include "metric.h"
#include "suggest.h"
#include "text.h"

#include <ctype.h>
#include <fnmatch.h>

struct metric_request {
	struct word name;
	struct named_metric *typed; /* NULL unless it has a formula */
};

struct chooser {
	struct compiler *c;
	struct arena *scratch;
	struct map *definitions;
	named_metric_list known, chosen;
	struct map members;	     /* of choice_list: what each name stands for, in lower case */
	struct map other_cpus_index; /* for models_with_metric_indexed() */
	VEC(struct metric_request) items;
};

static struct evc_span trimmed(struct evc_span span)
{
	while (span.begin < span.end && isspace((unsigned char)span.text[span.begin]))
		span.begin++;
	while (span.begin < span.end && isspace((unsigned char)span.text[span.end - 1]))
		span.end--;
	return span;
}

static char *text_of(struct chooser *chooser, struct evc_span span)
{
	char *text = arena_strndup(chooser->scratch, span.text + span.begin, span.end - span.begin);

	for (char *blank = text; (blank = strpbrk(blank, "\t\r\n"));)
		*blank = ' ';
	return evc_text_clean(text);
}

static struct named_metric *new_metric(struct chooser *chooser, struct metric_definition definition)
{
	struct named_metric *metric = NEW(chooser->scratch, struct named_metric);

	metric->definition = definition;
	metric->unavailable = definition.unavailable;
	if (definition.displaced) {
		metric->fallback = NEW(chooser->scratch, struct named_metric);
		*metric->fallback =
			(struct named_metric){ *definition.displaced, .is_fallback = true };
	}
	return metric;
}

static struct named_metric *metric_named(struct chooser *chooser, struct word name)
{
	struct named_metric *metric =
		new_metric(chooser, (struct metric_definition){ name.text, "", "", .scale = 1 });

	metric->span = name.span;
	return metric;
}

static struct named_metric *define(struct chooser *chooser, struct word name, struct evc_span text)
{
	void **slot = map_put(chooser->scratch, chooser->definitions, name.text);
	struct named_metric *metric;

	if (*slot)
		job_fail(chooser->c->job, EVC_CODE_CONFLICT, name.span,
			 "'%s' has a formula already", name.text);
	*slot = metric = metric_named(chooser, name);
	metric->formula = trimmed(text);
	metric->definition.formula = text_of(chooser, metric->formula);
	return metric;
}

static void read_item(struct chooser *chooser, struct evc_span whole)
{
	struct evc_span span = trimmed(whole), rest = span;
	struct metric_request item;

	span.end = span.begin + (uint32_t)MIN(strspn(span.text + span.begin, METRIC_NAME_LETTERS),
					      rest.end - rest.begin);
	rest.begin = span.end;
	rest = trimmed(rest);
	item = (struct metric_request){ { text_of(chooser, span), span }, NULL };
	if (span.begin == span.end || (rest.begin < rest.end && rest.text[rest.begin] != '='))
		job_fail(chooser->c->job, EVC_CODE_SYNTAX, trimmed(whole),
			 "this is not the name of a metric or a group\n"
			 "give a formula a name, as in: ipc=instructions/cycles");
	if (rest.begin++ < rest.end)
		item.typed = define(chooser, item.name, rest);
	PUSH(chooser->scratch, chooser->items, item);
}

/* Splits the list at commas, except those in brackets, in an event or after a backslash. */
static void read_list(struct chooser *chooser, const char *text)
{
	struct evc_span item = { text, 0, 0 };
	bool in_event = false;

	for (int brackets = 0; text[item.end]; item.end++) {
		char letter = text[item.end];

		brackets += (letter == '(') - (letter == ')');
		in_event ^= letter == '@';
		if (letter == '\\' && text[item.end + 1]) {
			item.end++;
		} else if (letter == ',' && brackets <= 0 && !in_event) {
			read_item(chooser, item);
			item.begin = item.end + 1;
		}
	}
	read_item(chooser, item);
}

static strings groups_of(struct chooser *chooser, const struct named_metric *metric)
{
	return text_split(chooser->scratch, metric->definition.groups ?: "", ";");
}

static void add_member(struct chooser *chooser, const char *name, struct named_metric *metric)
{
	void **slot =
		map_put(chooser->scratch, &chooser->members, text_lower(chooser->scratch, name));
	named_metric_list *members = *slot = *slot ?: NEW(chooser->scratch, named_metric_list);

	PUSH(chooser->scratch, *members, metric);
}

static void index_metric(struct chooser *chooser, struct named_metric *metric)
{
	strings groups = groups_of(chooser, metric);

	PUSH(chooser->scratch, chooser->known, metric);
	add_member(chooser, "all", metric);
	add_member(chooser, metric->definition.name, metric);
	FOR_EACH(group, groups)
		add_member(chooser, *group, metric);
}

static void index_definitions(struct chooser *chooser)
{
	definition_list definitions = target_metrics(chooser->c->target);

	FOR_EACH(definition, definitions) {
		struct named_metric **slot = (struct named_metric **)map_put(
			chooser->scratch, chooser->definitions, definition->name);

		if (*slot && (*slot)->formula.text)
			continue;
		while (*slot)
			slot = &(*slot)->next_core_type;
		*slot = new_metric(chooser, *definition);
		index_metric(chooser, *slot);
	}
}

static void take(struct chooser *chooser, struct named_metric *metric, struct evc_span span)
{
	if (metric->chosen)
		return;
	metric->chosen = true;
	metric->span = span;
	add_instances(chooser->c, metric, &chooser->chosen);
}

static _Noreturn void refuse_unknown(struct chooser *chooser, struct word name)
{
	struct suggestions nearest = { .arena = chooser->scratch, .typed = name.text };
	const char *hint = job_printf(chooser->c->job,
				      "%s shows them, and evc-import brings perf's into a catalog",
				      advice_on(chooser->c->job, EVC_ADVICE_LIST_KIND, "metric"));

	fail_now_without_diags(chooser->c->job);
	FOR_EACH(metric, chooser->known) {
		strings groups = groups_of(chooser, *metric);

		suggest(&nearest, (*metric)->definition.name);
		FOR_EACH(group, groups)
			suggest(&nearest, *group);
	}
	job_fail(chooser->c->job, EVC_CODE_UNKNOWN_METRIC, name.span,
		 "there is no metric or group called '%s'\n%s", name.text,
		 suggestions_hint(&nearest, hint));
}

static void take_absent(struct chooser *chooser, struct word name)
{
	struct evc_target *target = chooser->c->target;
	const char *other_cpus =
		models_with_metric_indexed(target, name.text, &chooser->other_cpus_index);
	struct named_metric *metric = metric_named(chooser, name);

	/* Even if other CPUs have this level built in, a catalog may have it for this CPU. */
	if (fnmatch("TopdownL[2-9]", name.text, FNM_CASEFOLD) == 0 &&
	    !(other_cpus && target_lacks_core_pmu(target)))
		job_fail(chooser->c->job, EVC_CODE_UNKNOWN_METRIC, name.span,
			 "there is no metric or group called '%s'\n"
			 "that level of TopDown is not built in for this CPU; "
			 "evc-import brings it into a catalog",
			 name.text);
	if (!other_cpus)
		refuse_unknown(chooser, name);
	metric->unavailable = target_lacks_core_pmu(target)
				      ?: job_printf(chooser->c->job, "%s is for %s, and not for %s",
						    name.text, other_cpus, target_noun(target));
	take(chooser, metric, name.span);
}

static bool has_formulas(const named_metric_list *members)
{
	FOR_EACH(metric, *members)
		if (!(*metric)->unavailable && (*metric)->definition.groups)
			return true;
	return false;
}

/* AMD's tables call TopDown's levels PipelineL1 and PipelineL2. */
static named_metric_list *members_of(struct chooser *chooser, const char *name)
{
	const char *key = text_lower(chooser->scratch, name), *level = after(key, "topdownl");
	named_metric_list *members = map_get(&chooser->members, key);

	if (!level || (members && (!members->count || has_formulas(members))))
		return members;
	return map_get(&chooser->members, job_printf(chooser->c->job, "pipelinel%s", level))
		       ?: members;
}

static void take_named(struct chooser *chooser, struct word name)
{
	struct named_metric *typed = map_get(chooser->definitions, name.text);
	named_metric_list *members = members_of(chooser, name.text);

	/* In perf's tables, the group Default is mostly TopDown's first level. */
	if (!members && !typed && strcasecmp(name.text, "Default") == 0) {
		name.text = "TopdownL1";
		members = members_of(chooser, name.text);
	}
	if (members) {
		FOR_EACH(metric, *members) {
			bool is_named = strcasecmp((*metric)->definition.name, name.text) == 0;

			/* It says why the group is not built in, but a catalog has brought it. */
			if (is_named && (*metric)->unavailable && !(*metric)->definition.pmu &&
			    has_formulas(members))
				continue;
			(*metric)->is_named |= is_named;
			take(chooser, *metric, name.span);
		}
		members->count = 0; /* so that naming them again costs nothing */
	} else if (!typed || !typed->formula.text) {
		take_absent(chooser, name);
	}
}

named_metric_list choose_metrics(struct compiler *c, const strings *requests,
				 struct map *definitions, named_metric_list *known)
{
	struct chooser chooser = { .c = c,
				   .scratch = &c->job->scratch,
				   .definitions = definitions };

	FOR_EACH(request, *requests)
		read_list(&chooser, *request);
	index_definitions(&chooser);
	FOR_EACH(item, chooser.items) {
		if (item->typed)
			take(&chooser, item->typed, item->name.span);
		else
			take_named(&chooser, item->name);
	}
	*known = chooser.known;
	return chooser.chosen;
}
