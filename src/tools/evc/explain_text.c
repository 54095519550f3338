// SPDX-License-Identifier: MIT
/* evc explain as text: a table for each PMU, with remarks on its groups below it. */
#include "explain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ROW "  %-12s %5s  %-22s "

struct printer {
	const struct explained *e;
	FILE *out;
	const struct evc_counters *counters; /* NULL for the events that need none */
	const char *parsed;
	struct evc_ast *ast;
};

static const struct evc_assignment *assignment_of(const struct printer *p, size_t event)
{
	return evc_explanation_event(p->e->explanation, event);
}

static void print_name(const struct printer *p, const char *before, size_t event)
{
	char *name = explained_name(p->e, event);

	fprintf(p->out, "%s%s", before, name);
	free(name);
}

static void print_counters(const struct printer *p)
{
	const struct evc_counters *counters = p->counters;

	if (counters->general < 0)
		fputs("the number of counters is not known\n", p->out);
	else if (!counters->general && !counters->fixed)
		fprintf(p->out, "each event has a counter of its own (%s)\n", counters->source);
	else
		fprintf(p->out, "%d general and %d fixed counters (%s)\n", counters->general,
			counters->fixed, counters->source);
	if (counters->remark)
		fprintf(p->out, "  %s\n", counters->remark);
}

static void print_row(const struct printer *p, size_t index)
{
	const struct evc_assignment *assignment = assignment_of(p, index);
	const struct evc_event *event = evc_plan_event(p->e->plan, index);
	const struct evc_verdict *group = assignment->group;
	const char *otherwise = isnan(assignment->share) ? "?" : "-";
	char share[8] = "?";

	if (!isnan(assignment->share))
		snprintf(share, sizeof(share),
			 assignment->share > 0 && assignment->share < 0.01 ? "<1%%" : "%.0f%%",
			 100 * assignment->share);
	fprintf(p->out, ROW, assignment->counter ?: (assignment->allowed ? "none" : otherwise),
		share, assignment->allowed ?: otherwise);
	print_name(p, group->size == 1 ? "" : index == group->leader ? "{" : " ", index);
	if (event->flags & EVC_EVENT_IMPLIED)
		fputs(" (implied)", p->out);
	if (group->size > 1 && index == group->leader + group->size - 1)
		fputc('}', p->out);
	if (event->unavailable)
		fprintf(p->out, ": %s", event->unavailable);
	fputc('\n', p->out);
}

/* The groups of one input come together, so it is parsed once. */
static const struct evc_node *tree_of(struct printer *p, const char *text)
{
	if (text != p->parsed) {
		evc_ast_free(p->ast);
		if (!text || evc_parse(text, NULL, &p->ast) != EVC_OK)
			p->ast = NULL;
		p->parsed = text;
	}
	return p->ast ? evc_ast_root(p->ast) : NULL;
}

/* Repeats the typed group's modifiers, so that a suggested subgroup keeps its meaning. */
static void print_modifiers(struct printer *p, size_t event)
{
	struct evc_span at = evc_plan_event(p->e->plan, event)->span;
	const struct evc_node *node = tree_of(p, at.text);

	while (node && node->span.end <= at.begin)
		node = node->next;
	if (!node || strcmp(node->kind, "group") != 0)
		return;
	for (const struct evc_node *child = node->children; child; child = child->next)
		if (strcmp(child->kind, "modifiers") == 0)
			fprintf(p->out, ":%s", child->value);
}

static void print_subgroup(struct printer *p, const struct evc_verdict *group, size_t part)
{
	const char *before = "      {";

	for (size_t i = group->leader; i < group->leader + group->size; i++) {
		if (assignment_of(p, i)->part == part &&
		    evc_plan_event(p->e->plan, i)->output != EVC_NONE) {
			print_name(p, before, i);
			before = ",";
		}
	}
	fputc('}', p->out);
	print_modifiers(p, group->leader + group->size - 1);
	fputc('\n', p->out);
}

static void print_conflict(struct printer *p, const struct evc_verdict *group)
{
	const char *before = "    these collide: ";

	fprintf(p->out, " cannot fit%s: %s\n", group->is_weak ? ", and is broken up" : "",
		group->reason);
	if (group->size == 1)
		return;
	for (size_t i = group->leader; i < group->leader + group->size; i++) {
		if (assignment_of(p, i)->collides) {
			print_name(p, before, i);
			before = ", ";
		}
	}
	fputc('\n', p->out);
	if (group->part_count)
		fprintf(p->out, "    %zu groups would do:\n", group->part_count);
	for (size_t part = 0; part < group->part_count; part++)
		print_subgroup(p, group, part);
}

static void print_group_name(const struct printer *p, const char *before,
			     const struct evc_verdict *group)
{
	fprintf(p->out, "  %s", before);
	print_name(p, group->size > 1 ? "the group of " : "",
		   group->leader + (evc_plan_event(p->e->plan, group->leader)->output == EVC_NONE));
}

static void print_verdict(struct printer *p, const struct evc_verdict *group)
{
	if (group->reason && group->fit != EVC_FIT_UNKNOWN) {
		print_group_name(p, "", group);
		if (group->fit == EVC_DOES_NOT_FIT)
			print_conflict(p, group);
		else
			fprintf(p->out, " never runs: %s\n", group->reason);
	} else if (group->reason && !p->counters) {
		print_group_name(p, "", group);
		fprintf(p->out, ": %s\n", group->reason);
	}
	if (group->trial == EVC_FIT_UNKNOWN && group->trial_reason) {
		print_group_name(p, "no trial of ", group);
		fprintf(p->out, ": %s\n", group->trial_reason);
	} else if (final_fit(group) != group->fit) {
		print_group_name(p,
				 group->fit == EVC_FIT_UNKNOWN ? "by the kernel's trial, "
							       : "the kernel disagrees: ",
				 group);
		if (group->trial == EVC_FITS)
			fputs(" fits\n", p->out);
		else
			fprintf(p->out, " does not fit: %s\n", group->trial_reason);
	}
}

static const struct evc_counters *counters_of(const struct printer *p,
					      const struct evc_verdict *group)
{
	for (size_t i = group->leader; i < group->leader + group->size; i++)
		if (assignment_of(p, i)->counters)
			return assignment_of(p, i)->counters;
	return NULL;
}

/* Returns the text that follows the PMU's name as a new string, or NULL if it has no group. */
static char *section(const struct explained *e, const struct evc_counters *counters)
{
	struct printer p = { .e = e, .counters = counters };
	const struct evc_verdict *group;
	size_t size, rows = 0;
	char *text = NULL;

	p.out = must(open_memstream(&text, &size));
	if (counters)
		print_counters(&p);
	fprintf(p.out, ROW "EVENT\n", "COUNTER", "SHARE", "MAY USE");
	if (counters && counters->has_watchdog)
		fprintf(p.out, ROW "(NMI watchdog)\n", counters->watchdog ?: "?", "100%", "");
	for (size_t i = 0; (group = evc_explanation_group(e->explanation, i)); i++)
		for (size_t j = 0, count = counters_of(&p, group) == counters ? group->size : 0;
		     j < count; j++, rows++)
			print_row(&p, group->leader + j);
	for (size_t i = 0; (group = evc_explanation_group(e->explanation, i)); i++)
		if (counters_of(&p, group) == counters)
			print_verdict(&p, group);
	evc_ast_free(p.ast);
	fclose(p.out);
	if (rows)
		return must(text);
	free(text);
	return NULL;
}

/* Neighbouring PMUs with the same text, such as a chip's uncore boxes, share a section. */
static void print_pmus(const struct explained *e)
{
	const struct evc_counters *first, *next;

	for (size_t i = 0, count; (first = evc_explanation_pmu(e->explanation, i)); i += count) {
		char *text = section(e, first);
		bool same = text;

		for (count = 1; same && (next = evc_explanation_pmu(e->explanation, i + count));
		     count += same) {
			char *other = section(e, next);

			same = other && strcmp(text, other) == 0;
			free(other);
		}
		if (count == 2)
			printf("%s and %s, each: %s\n", first->pmu,
			       evc_explanation_pmu(e->explanation, i + 1)->pmu, text);
		else if (count > 2)
			printf("%s and %zu more, each: %s\n", first->pmu, count - 1, text);
		else if (text)
			printf("%s: %s\n", first->pmu, text);
		free(text);
	}
}

static void print_summary(const struct explained *e)
{
	const struct evc_passes *passes = evc_explanation_passes(e->explanation);
	size_t agreed = 0, tried = 0;
	bool has_unknown_fit = false;
	const struct evc_verdict *group;
	const struct evc_metric *metric;

	for (size_t i = 0; (metric = evc_plan_metric(e->plan, i)); i++)
		if (metric->unavailable)
			printf("The metric %s is unavailable: %s\n", metric->name,
			       metric->unavailable);
		else if (is_split(e, metric))
			printf("The inputs of the metric %s%s%s are not in one group.\n",
			       metric->name, metric->pmu ? " on " : "", metric->pmu ?: "");
	for (size_t i = 0; (group = evc_explanation_group(e->explanation, i)); i++) {
		tried += group->trial != EVC_FIT_UNKNOWN && group->fit != EVC_FIT_UNKNOWN;
		agreed += group->trial != EVC_FIT_UNKNOWN && group->trial == group->fit;
		has_unknown_fit |= group->size > 1 && final_fit(group) == EVC_FIT_UNKNOWN;
	}
	if (tried)
		printf("The kernel agrees on %zu of %zu group%s tried.\n", agreed, tried,
		       tried == 1 ? "" : "s");
	printf("Counting with no counter shared takes %zu run%s%s.\n", passes->count,
	       passes->count == 1 ? "" : "s", passes->is_minimal ? "" : ", or perhaps fewer");
	if (has_unknown_fit)
		puts("That is if each group fits, which is not known.");
	if (passes->some_do_not_fit)
		puts("Even so, some events as typed get no counter.");
}

void print_explanation(const struct explained *e)
{
	char *rest = section(e, NULL);

	print_pmus(e);
	if (rest)
		printf("on no counter:\n%s\n", rest);
	free(rest);
	print_summary(e);
}
