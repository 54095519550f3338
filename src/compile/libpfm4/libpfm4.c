// SPDX-License-Identifier: MIT
/* Tells an event's unit masks from its qualifiers, and a dialect's typo from a tracepoint. */
#include "libpfm4.h"
#include "other_machines.h"

#define MOST_LISTED 8

static bool exists_elsewhere(const struct reading *r, const char *name)
{
	return machines_with_event(r->c->target, name);
}

/* As in libpfm4, a unit mask comes before a qualifier of the same name: L2_LINES_IN:E. */
static bool is_umask(struct reading *r, const struct term *part)
{
	const char *name;

	if (part->value.text)
		return false;
	if (!is_qualifier(part))
		return true;
	name = umask_name(r, part->key.text);
	return find_in_scope(r, name).count ||
	       (!r->umasks.count && !find_in_scope(r, r->event.text).count &&
		exists_elsewhere(r, name));
}

static void sort_parts(struct reading *r, const struct term *parts)
{
	FOR_LIST(part, parts) {
		if (!*part->key.text)
			continue;
		if (!is_umask(r, part))
			PUSH(&r->c->job->scratch, r->qualifiers, part);
		else if (r->umasks.count == MOST_UMASKS)
			job_fail(r->c->job, part->key.span, "an event takes up to %d unit masks",
				 MOST_UMASKS);
		else
			PUSH(&r->c->job->scratch, r->umasks, part->key);
	}
}

/* Names the node after all its unit masks, or else the first that is missing here. */
static void name_what_is_missing(struct reading *r)
{
	const char *joined = joined_name(r);

	r->node.name.text = joined;
	if (r->umasks.count)
		r->node.name.span =
			span_join(r->event.span, r->umasks.at[r->umasks.count - 1].span);
	if (r->umasks.count < 2 || exists_elsewhere(r, joined))
		return;
	r->node.name.text = NULL;
	FOR_EACH(umask, r->umasks) {
		const char *name = umask_name(r, umask->text);
		bool is_typo = !exists_elsewhere(r, name);

		if (find_in_scope(r, name).count || (r->node.name.text && !is_typo))
			continue;
		r->node.name = (struct word){ name, umask->span };
		if (is_typo)
			return;
	}
	if (!r->node.name.text)
		job_fail(r->c->job, r->typed->span, "no one PMU has all of these unit masks");
}

static bool add_if_unavailable(struct reading *r)
{
	const char *name = r->node.name.text;
	alias_list outside = target_find_aliases(r->c->target, name);

	if (!outside.count && !exists_elsewhere(r, name))
		return false;
	apply_qualifiers(r, NULL);
	if (outside.count)
		add_unavailable(r->c, &r->node,
				job_printf(r->c->job, "%s has no %s; %s has", r->scope.prefix, name,
					   outside.at[0].pmu->name));
	else
		explain_absent_name(r->c, &r->node);
	return true;
}

static const char *list_umasks(struct reading *r, const alias_list *family)
{
	struct arena *scratch = &r->c->job->scratch;
	strings umasks = { 0 };

	FOR_EACH(alias, *family)
		if (alias->pmu == family->at[0].pmu)
			PUSH(scratch, umasks, alias->name + strlen(r->event.text) + 1);
	return job_printf(r->c->job, "it has %s", text_list(scratch, &umasks, MOST_LISTED, "and"));
}

/* The kernel names its tracepoints' systems in lower case, and with no dots. */
static bool looks_like_a_tracepoint(const struct reading *r)
{
	return r->typed->kind == NODE_TRACEPOINT &&
	       !strpbrk(r->event.text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ.");
}

static void reject_umask(struct reading *r, const alias_list *family)
{
	struct job *job = r->c->job;
	size_t skip = strlen(r->event.text) + 1;
	struct suggestions nearest = { .arena = &job->scratch };

	if (!r->umasks.count)
		job_fail(job, r->event.span, "%s needs a unit mask\n%s", r->event.text,
			 list_umasks(r, family));
	nearest.typed = r->node.name.text + skip;
	FOR_EACH(alias, *family)
		suggest(&nearest, alias->name + skip);
	if (nearest.nearest.count || !looks_like_a_tracepoint(r))
		job_fail(job, r->node.name.span, "%s has no unit mask '%s'\n%s", r->event.text,
			 nearest.typed, suggestions_hint(&nearest, list_umasks(r, family)));
}

static void reject_event(struct reading *r)
{
	struct job *job = r->c->job;
	struct suggestions nearest = { .arena = &job->scratch, .typed = r->node.name.text };
	struct suggestions own = { .arena = &job->scratch, .typed = r->event.text };

	/* This event has no unit masks, so what follows it is a bad modifier. */
	if (r->umasks.count &&
	    (find_in_scope(r, r->event.text).count || exists_elsewhere(r, r->event.text)))
		modifiers_add(job, &r->node.modifiers, r->umasks.at[0]);
	suggest_own_names(&own);
	if (own.nearest.count && own.distance <= 2)
		job_fail(job, r->event.span, "unknown event '%s'\n%s", r->event.text,
			 suggestions_hint(&own, ""));
	if (!r->umasks.count && !r->scope.prefix)
		return;
	FOR_EACH(pmu, *target_pmus(r->c->target)) {
		alias_list aliases = pmu_load(*pmu) ? pmu_aliases(*pmu) : (alias_list){ 0 };

		FOR_EACH(alias, aliases)
			suggest(&nearest, alias->name);
	}
	if (!nearest.nearest.count)
		suggest_events_of_any_machine(r->c->target, &nearest);
	if (nearest.nearest.count || r->scope.prefix)
		job_fail(job, r->node.name.span, "unknown event '%s'\n%s", nearest.typed,
			 suggestions_hint(&nearest, job_printf(job, "%s shows what there is",
							       advice(job, EVC_ADVICE_LIST))));
}

/* perf::SYSTEM:NAME */
static bool select_prefixed_tracepoint(struct reading *r)
{
	struct term name = { 0 };

	if (!r->scope.prefix || !text_matches("perf", r->scope.prefix) || r->umasks.count != 1)
		return false;
	name.key = r->umasks.at[0];
	r->node.name = r->event;
	r->node.parts = arena_copy(&r->c->job->scratch, &name, sizeof(name));
	apply_qualifiers(r, NULL);
	select_only_tracepoint(r->c, &r->node);
	return true;
}

static bool select_reading(struct reading *r)
{
	alias_list found = find_with_umasks(r);

	if (found.count) {
		r->node.name.text = found.at[0].name;
		select_found(r, &found);
		return true;
	}
	if (select_own_name(r))
		return true;
	/* With slashes and no colon, the word may be a PMU. */
	if (r->typed->has_slashes && !r->typed->parts)
		return false;
	name_what_is_missing(r);
	if (add_if_unavailable(r) || select_prefixed_tracepoint(r))
		return true;
	found = r->typed->parts ? find_family(r) : (alias_list){ 0 };
	if (found.count)
		reject_umask(r, &found);
	else if (!looks_like_a_tracepoint(r))
		reject_event(r);
	return false;
}

/* Takes PREFIX::EVENT. Returns false if the prefix is nothing like one of libpfm4's. */
static bool take_prefix(struct reading *r, const struct term *event)
{
	struct word prefix = r->typed->name;
	struct suggestions nearest = { .arena = &r->c->job->scratch, .typed = prefix.text };

	r->event = event->key;
	if (scope_of_prefix(r->c, prefix.text, &r->scope))
		return true;
	suggest_prefixes(&nearest);
	if (nearest.nearest.count || strpbrk(r->event.text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ."))
		job_fail(r->c->job, prefix.span, "unknown PMU prefix '%s'\n%s", prefix.text,
			 suggestions_hint(&nearest, "leave it out, or write PMU/EVENT/"));
	return false;
}

bool select_dialect(struct compiler *c, const struct node *node)
{
	struct reading r = { .c = c, .typed = node, .event = node->name };
	const struct term *parts = node->parts;
	const struct term *event = parts && !*parts->key.text ? parts->next : NULL;

	if (event && *event->key.text && !event->value.text) {
		if (!take_prefix(&r, event))
			return false;
		parts = event->next;
	}
	if (text_is_glob(r.event.text))
		return false;
	r.node = (struct node){
		.kind = NODE_NAME, .span = node->span, .name = r.event, .terms = node->terms
	};
	if (r.scope.obstacle) {
		add_unavailable(c, &r.node, r.scope.obstacle);
		return true;
	}
	sort_parts(&r, parts);
	return select_reading(&r);
}
