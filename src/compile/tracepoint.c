// SPDX-License-Identifier: MIT
/* system:name, and whatever else has a colon that no modifier follows. */
#include "generic.h"
#include "libpfm4.h"
#include "other_machines.h"
#include "suggest.h"
#include "tracefs.h"

static void add_tracepoint(struct compiler *c, const struct node *node,
			   const struct tracepoint *tracepoint)
{
	struct evc_span pattern = span_join(node->name.span, node->parts->key.span);
	struct draft draft = new_draft(node, NULL);
	struct arena *arena = &c->job->result;

	draft.event.pmu = "tracepoint";
	draft.event.tracepoint =
		evc_text_clean(arena_printf(arena, "%s:%s", tracepoint->system, tracepoint->name));
	/* Each match of a glob gets its own output, since their sum would mean nothing. */
	if (text_is_glob(node->name.text) || text_is_glob(node->parts->key.text))
		draft.name = evc_text_clean(arena_printf(arena, "%s%.*s", draft.event.tracepoint,
							 (int)(node->span.end - pattern.end),
							 pattern.text + pattern.end));
	attr_set(&draft.attr, ATTR_TYPE, PERF_TYPE_TRACEPOINT);
	attr_set(&draft.attr, ATTR_CONFIG, tracepoint->id);
	attr_set(&draft.attr, ATTR_SAMPLE_PERIOD, 1);
	attr_set(&draft.attr, ATTR_SAMPLE_TYPE,
		 PERF_SAMPLE_RAW | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU | PERF_SAMPLE_PERIOD);
	add_plain(c, node, &draft);
}

/* exceptions:page_fault_user is a tracepoint, though some other CPU has an event 'exceptions'. */
static bool names_an_event(struct compiler *c, const struct node *node)
{
	const char *name = node->name.text;

	return target_find_aliases(c->target, name).count || generic_find(name, true) ||
	       (!strchr(node->parts->key.text, '_') && is_event_anywhere(c->target, name));
}

static bool are_all_modifiers(const struct term *parts)
{
	FOR_LIST(part, parts)
		if (part->value.text || !modifiers_are_valid(part->key.text))
			return false;
	return true;
}

/* Selects the name as an event, and reads each part after a colon as modifiers. */
static void select_with_modifiers(struct compiler *c, const struct node *node)
{
	struct node same = *node;

	same.kind = NODE_NAME;
	same.modifiers = (struct modifiers){ 0 };
	FOR_LIST(part, node->parts) {
		if (part->value.text)
			job_fail(c->job, EVC_CODE_SYNTAX, term_span(part),
				 "a modifier takes no value\nterms go between slashes: %s/%s=%s/",
				 node->name.text, part->key.text, part->value.text);
		modifiers_add(c->job, &same.modifiers, part->key);
	}
	modifiers_add(c->job, &same.modifiers, node->suffix);
	select_rewritten(c, &same);
}

static _Noreturn void reject(struct compiler *c, const struct node *node)
{
	const char *typed = job_printf(c->job, "%s:%s", node->name.text, node->parts->key.text);
	struct suggestions nearest = { .arena = &c->job->scratch, .typed = typed };
	strings names = tracefs_names(c->target, "*");

	FOR_EACH(name, names) {
		suggest(&nearest, *name);
		if (!nearest.nearest.count && equal(strchr(*name, ':') + 1, node->parts->key.text))
			PUSH(nearest.arena, nearest.nearest, *name);
	}
	job_fail(c->job, EVC_CODE_UNKNOWN_EVENT, span_join(node->name.span, node->parts->key.span),
		 "%s '%s'\n%s",
		 text_is_glob(typed) ? "no tracepoint matches" : "unknown tracepoint", typed,
		 suggestions_hint(&nearest, job_printf(c->job, "%s shows them",
						       advice_on(c->job, EVC_ADVICE_LIST_KIND,
								 "tracepoint"))));
}

/*
 * EVENT:MODIFIERS in perf's syntax wins, and libpfm4's syntax is tried next. If both fail and the
 * name is an event, perf's syntax is used to report the bad modifier.
 */
static bool select_non_tracepoint(struct compiler *c, const struct node *node,
				  const struct table_event *listed)
{
	if (!(are_all_modifiers(node->parts) && names_an_event(c, node)) &&
	    select_listed(c, node, listed))
		return true;
	if (!names_an_event(c, node))
		return false;
	select_with_modifiers(c, node);
	return true;
}

static void add_found(struct compiler *c, const struct node *node, const tracepoint_list *found,
		      const char *why_unavailable)
{
	FOR_EACH(tracepoint, *found)
		add_tracepoint(c, node, tracepoint);
	if (found->count)
		return;
	if (!why_unavailable) {
		fail_now_without_diags(c->job);
		reject(c, node);
	}
	add_unavailable(c, node, why_unavailable);
}

void select_only_tracepoint(struct compiler *c, const struct node *node)
{
	tracepoint_list found = { 0 };
	const char *why_unavailable =
		tracefs_find(c->target, node->name.text, node->parts->key.text, &found);

	add_found(c, node, &found, why_unavailable);
}

/* The parser knows keywords in lower case only, so it took this one for a tracepoint system. */
static void reject_capital_keyword(struct compiler *c, const struct node *node)
{
	const char *name = node->name.text, *lower = text_lower(&c->job->scratch, name);
	struct probe probe;

	if (!equal(lower, name) && (equal(lower, "mem") || probe_of_keyword(lower, &probe)))
		job_fail(c->job, EVC_CODE_UNKNOWN_EVENT, node->name.span,
			 "unknown keyword '%s'\ndid you mean '%s'?", name, lower);
}

/* libpfm4's row of an event that is typed as libpfm4 prints it, in capitals; or NULL. */
static const struct table_event *listed_in_capitals(struct compiler *c, const char *name)
{
	if (*name < 'A' || *name > 'Z')
		return NULL;
	return listed_event(c->target, &(struct pfm_scope){ 0 }, name);
}

void select_tracepoint(struct compiler *c, const struct node *node)
{
	bool has_prefix = !*node->parts->key.text;
	const struct table_event *listed =
		has_prefix ? NULL : listed_in_capitals(c, node->name.text);
	const struct term *extra = node->parts->next;
	tracepoint_list found = { 0 };
	const char *why_unavailable;

	/* Neither of these is a tracepoint, and a look at tracefs costs more than all the rest. */
	if ((has_prefix || listed) && select_non_tracepoint(c, node, listed))
		return;
	why_unavailable = tracefs_find(c->target, node->name.text, node->parts->key.text, &found);
	if (!found.count)
		reject_capital_keyword(c, node);
	if (!found.count && select_non_tracepoint(c, node, NULL))
		return;
	if (node->kind == NODE_QUALIFIED) {
		if (extra && !has_prefix)
			modifiers_add(c->job, &(struct modifiers){ 0 }, extra->key);
		job_fail(c->job, EVC_CODE_SYNTAX, node->span,
			 "this is neither an event nor a tracepoint\n"
			 "write EVENT:MODIFIERS or SYSTEM:NAME[:MODIFIERS]");
	}
	add_found(c, node, &found, why_unavailable);
}
