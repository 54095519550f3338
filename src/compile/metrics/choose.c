// SPDX-License-Identifier: MIT
/* Reads lists of metrics, groups and name=formula. */
#include "metric.h"
#include "suggest.h"
#include "text.h"

#include <ctype.h>
#include <fnmatch.h>

struct item {
	struct word name;
	struct choice *typed; /* NULL unless it has a formula */
};

struct chooser {
	struct compiler *c;
	struct arena *scratch;
	struct map *definitions;
	choice_list known, chosen;
	struct map members; /* of choice_list: what each name stands for, in lower case */
	struct map homes;   /* for metric_elsewhere() */
	VEC(struct item) items;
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

static struct choice *new_choice(struct chooser *chooser, struct metric_definition definition)
{
	struct choice *choice = NEW(chooser->scratch, struct choice);

	choice->definition = definition;
	choice->unavailable = definition.unavailable;
	return choice;
}

static struct choice *choice_named(struct chooser *chooser, struct word name)
{
	struct choice *choice =
		new_choice(chooser, (struct metric_definition){ name.text, "", "", .scale = 1 });

	choice->span = name.span;
	return choice;
}

static struct choice *define(struct chooser *chooser, struct word name, struct evc_span text)
{
	void **slot = map_put(chooser->scratch, chooser->definitions, name.text);
	struct choice *choice;

	if (*slot)
		job_fail(chooser->c->job, name.span, "'%s' has a formula already", name.text);
	*slot = choice = choice_named(chooser, name);
	choice->formula = trimmed(text);
	choice->definition.formula = text_of(chooser, choice->formula);
	return choice;
}

static void read_item(struct chooser *chooser, struct evc_span whole)
{
	struct evc_span span = trimmed(whole), rest = span;
	struct item item;

	span.end = span.begin + (uint32_t)MIN(strspn(span.text + span.begin, METRIC_NAME_LETTERS),
					      rest.end - rest.begin);
	rest.begin = span.end;
	rest = trimmed(rest);
	item = (struct item){ { text_of(chooser, span), span }, NULL };
	if (span.begin == span.end || (rest.begin < rest.end && rest.text[rest.begin] != '='))
		job_fail(chooser->c->job, trimmed(whole),
			 "this is not the name of a metric or a group\n"
			 "give a formula a name, as in: ipc=instructions/cycles");
	if (rest.begin++ < rest.end)
		item.typed = define(chooser, item.name, rest);
	PUSH(chooser->scratch, chooser->items, item);
}

/* A comma in brackets, in an event or after a backslash is the formula's own. */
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

static strings groups_of(struct chooser *chooser, const struct choice *choice)
{
	return text_split(chooser->scratch, choice->definition.groups ?: "", ";");
}

static void add_member(struct chooser *chooser, const char *name, struct choice *choice)
{
	void **slot =
		map_put(chooser->scratch, &chooser->members, text_lower(chooser->scratch, name));
	choice_list *members = *slot = *slot ?: NEW(chooser->scratch, choice_list);

	PUSH(chooser->scratch, *members, choice);
}

static void learn_choice(struct chooser *chooser, struct choice *choice)
{
	strings groups = groups_of(chooser, choice);

	PUSH(chooser->scratch, chooser->known, choice);
	add_member(chooser, "all", choice);
	add_member(chooser, choice->definition.name, choice);
	FOR_EACH(group, groups)
		add_member(chooser, *group, choice);
}

static void learn_definitions(struct chooser *chooser)
{
	definition_list definitions = target_metrics(chooser->c->target);

	FOR_EACH(definition, definitions) {
		struct choice **slot = (struct choice **)map_put(
			chooser->scratch, chooser->definitions, definition->name);

		if (*slot && (*slot)->formula.text)
			continue;
		while (*slot)
			slot = &(*slot)->namesake;
		*slot = new_choice(chooser, *definition);
		learn_choice(chooser, *slot);
	}
}

static void take(struct chooser *chooser, struct choice *choice, struct evc_span span)
{
	if (choice->chosen)
		return;
	choice->chosen = true;
	choice->span = span;
	PUSH(chooser->scratch, chooser->chosen, choice);
}

static _Noreturn void refuse_unknown(struct chooser *chooser, struct word name)
{
	struct suggestions nearest = { .arena = chooser->scratch, .typed = name.text };
	const char *hint = job_printf(chooser->c->job,
				      "%s shows them, and evc-import brings perf's into a catalog",
				      advice_on(chooser->c->job, EVC_ADVICE_LIST_KIND, "metric"));

	FOR_EACH(choice, chooser->known) {
		strings groups = groups_of(chooser, *choice);

		suggest(&nearest, (*choice)->definition.name);
		FOR_EACH(group, groups)
			suggest(&nearest, *group);
	}
	job_fail(chooser->c->job, name.span, "there is no metric or group called '%s'\n%s",
		 name.text, suggestions_hint(&nearest, hint));
}

static void take_absent(struct chooser *chooser, struct word name)
{
	struct evc_target *target = chooser->c->target;
	const char *elsewhere = metric_elsewhere_indexed(target, name.text, &chooser->homes);
	struct choice *choice = choice_named(chooser, name);

	/* A catalog may have a level for this CPU, whichever CPUs have it built in. */
	if (fnmatch("TopdownL[2-9]", name.text, FNM_CASEFOLD) == 0 &&
	    !(elsewhere && target_lacks_core_pmu(target)))
		job_fail(chooser->c->job, name.span,
			 "there is no metric or group called '%s'\n"
			 "that level of TopDown is not built in for this CPU; "
			 "evc-import brings it into a catalog",
			 name.text);
	if (!elsewhere)
		refuse_unknown(chooser, name);
	choice->unavailable = target_lacks_core_pmu(target)
				      ?: job_printf(chooser->c->job, "%s is for %s, and not for %s",
						    name.text, elsewhere, target_noun(target));
	take(chooser, choice, name.span);
}

static void take_named(struct chooser *chooser, struct word name)
{
	struct choice *typed = map_get(chooser->definitions, name.text);
	choice_list *members = map_get(&chooser->members, text_lower(chooser->scratch, name.text));

	if (members) {
		FOR_EACH(choice, *members)
			take(chooser, *choice, name.span);
		members->count = 0; /* so that naming them again costs nothing */
	} else if (!typed || !typed->formula.text) {
		take_absent(chooser, name);
	}
}

choice_list choose_metrics(struct compiler *c, const strings *requests, struct map *definitions)
{
	struct chooser chooser = { .c = c,
				   .scratch = &c->job->scratch,
				   .definitions = definitions };

	FOR_EACH(request, *requests)
		read_list(&chooser, ast_keep_text(c->job, *request));
	learn_definitions(&chooser);
	FOR_EACH(item, chooser.items) {
		if (item->typed)
			take(&chooser, item->typed, item->name.span);
		else
			take_named(&chooser, item->name);
	}
	return chooser.chosen;
}
