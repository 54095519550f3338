// SPDX-License-Identifier: MIT
/* Splits an event into unit masks and qualifiers, and tells a typo in it from a tracepoint. */
#include "libpfm4.h"
#include "counterparts.h"
#include "event_names.h"
#include "other_machines.h"

static bool exists_on_some_machine(const struct pfm_event *pfm, const char *name)
{
	return is_event_anywhere(pfm->c->target, name);
}

/* As in libpfm4, a unit mask comes before a qualifier of the same name: L2_LINES_IN:E. */
static bool is_umask(struct pfm_event *pfm, const struct term *part)
{
	const char *name;

	if (part->value.text)
		return false;
	if (!is_qualifier(part) || listed_umask(pfm, part->key.text))
		return true;
	name = umask_name(pfm, part->key.text);
	return find_in_scope(pfm, name).count ||
	       (!pfm->umasks.count && !find_in_scope(pfm, pfm->event.text).count &&
		exists_on_some_machine(pfm, name));
}

static void sort_parts(struct pfm_event *pfm, const struct term *parts)
{
	FOR_LIST(part, parts) {
		if (!*part->key.text)
			continue;
		if (!is_umask(pfm, part))
			PUSH(&pfm->c->job->scratch, pfm->qualifiers, part);
		else if (pfm->umasks.count == MOST_UMASKS)
			job_fail(pfm->c->job, EVC_CODE_TOO_BIG, part->key.span,
				 "an event takes up to %d unit masks", MOST_UMASKS);
		else
			PUSH(&pfm->c->job->scratch, pfm->umasks, part->key);
	}
}

/*
 * Sets the name to report as missing: the event with all its unit masks, or with the first one that
 * the target lacks.
 */
static void name_what_is_missing(struct pfm_event *pfm)
{
	const char *joined = joined_name(pfm);

	pfm->node.name.text = joined;
	if (pfm->umasks.count)
		pfm->node.name.span =
			span_join(pfm->event.span, pfm->umasks.at[pfm->umasks.count - 1].span);
	if (pfm->umasks.count < 2 || exists_on_some_machine(pfm, joined))
		return;
	pfm->node.name.text = NULL;
	FOR_EACH(umask, pfm->umasks) {
		const char *name = umask_name(pfm, umask->text);
		bool is_typo = !exists_on_some_machine(pfm, name);

		if (listed_umask(pfm, umask->text) || find_in_scope(pfm, name).count ||
		    (pfm->node.name.text && !is_typo))
			continue;
		pfm->node.name = (struct word){ name, umask->span };
		if (is_typo)
			return;
	}
	if (!pfm->node.name.text && pfm->listed)
		job_fail(pfm->c->job, EVC_CODE_CONFLICT, pfm->typed->span,
			 "some of these unit masks are only libpfm4's, and some only the vendor's\n"
			 "count each as an event of its own");
	if (!pfm->node.name.text)
		job_fail(pfm->c->job, EVC_CODE_CONFLICT, pfm->typed->span,
			 "no one PMU has all of these unit masks");
}

static bool add_if_unavailable(struct pfm_event *pfm)
{
	const char *name = pfm->node.name.text;
	alias_list outside = target_find_aliases(pfm->c->target, name);

	if (!outside.count && !exists_on_some_machine(pfm, name))
		return false;
	apply_qualifiers(pfm, NULL);
	if (outside.count)
		add_unavailable(pfm->c, &pfm->node,
				job_printf(pfm->c->job, "%s has no %s; %s has", pfm->scope.prefix,
					   name, outside.at[0].pmu->name));
	else
		explain_absent_name(pfm->c, &pfm->node);
	return true;
}

static bool add_if_listed_elsewhere(struct pfm_event *pfm)
{
	struct evc_target *target = pfm->c->target;
	const char *models = models_that_list(pfm);

	if (!models)
		return false;
	apply_qualifiers(pfm, NULL);
	add_unavailable(pfm->c, &pfm->node,
			target_lacks_core_pmu(target)
				?: job_printf(pfm->c->job, "%s has no %s; libpfm4 has it on %s",
					      pfm->scope.prefix ?: target_noun(target),
					      joined_name(pfm), models));
	return true;
}

/* The vendor's unit masks of the event, and then those that only libpfm4 has. */
static strings known_umasks(struct pfm_event *pfm)
{
	struct arena *scratch = &pfm->c->job->scratch;
	strings umask_events = find_umask_events(pfm);
	strings umasks = { 0 }, listed = { 0 };
	struct map seen = { 0 };

	FOR_EACH(whole, umask_events) {
		const char *name = *whole + strlen(pfm->event.text) + 1;

		if (map_add(scratch, &seen, text_lower(scratch, name)))
			PUSH(scratch, umasks, name);
	}
	if (pfm->listed)
		listed = umasks_in(scratch, pfm->listed, UINT32_MAX);
	FOR_EACH(name, listed)
		if (map_add(scratch, &seen, text_lower(scratch, *name)))
			PUSH(scratch, umasks, *name);
	return umasks;
}

/* The kernel names its tracepoints' systems in lower case, and with no dots. */
static bool is_like_the_kernels(const char *name)
{
	for (; *name; name++)
		if ((*name >= 'A' && *name <= 'Z') || *name == '.')
			return false;
	return true;
}

static bool looks_like_a_tracepoint(const struct pfm_event *pfm)
{
	return pfm->typed->kind == NODE_TRACEPOINT && is_like_the_kernels(pfm->event.text);
}

static bool has_umasks(struct pfm_event *pfm)
{
	if (pfm->listed && pfm->listed->umask_count)
		return true;
	return (pfm->typed->parts || pfm->listed) && find_umask_events(pfm).count;
}

static void reject_umask(struct pfm_event *pfm)
{
	struct job *job = pfm->c->job;
	struct suggestions nearest = { .arena = &job->scratch };
	const char *all;
	strings umasks;

	if (!pfm->umasks.count || !looks_like_a_tracepoint(pfm))
		fail_now_without_diags(job);
	umasks = known_umasks(pfm);
	all = job_printf(job, "it has %s",
			 text_list(&job->scratch, &umasks, MOST_UMASKS_LISTED, "and"));
	if (!pfm->umasks.count)
		job_fail(job, EVC_CODE_SYNTAX, pfm->event.span, "%s needs a unit mask\n%s",
			 pfm->event.text, all);
	nearest.typed = pfm->node.name.text + strlen(pfm->event.text) + 1;
	FOR_EACH(umask, umasks)
		suggest(&nearest, *umask);
	if (nearest.nearest.count || !looks_like_a_tracepoint(pfm))
		job_fail(job, EVC_CODE_UNKNOWN_EVENT, pfm->node.name.span,
			 "%s has no unit mask '%s'\n%s", pfm->event.text, nearest.typed,
			 suggestions_hint(&nearest, all));
}

static bool is_upper_case(const char *text)
{
	for (; *text; text++)
		if (*text >= 'a' && *text <= 'z')
			return false;
	return true;
}

/* What is all in capitals is not taken for a tracepoint that tracefs might be hiding. */
static bool can_only_be_libpfm4s(const struct pfm_event *pfm)
{
	return pfm->scope.prefix || (pfm->umasks.count && is_upper_case(pfm->node.name.text));
}

/* No machine has this plain name, so explain_absent_name() would reject it too. */
static bool is_unknown_to_perf(const struct pfm_event *pfm)
{
	return pfm->typed->kind == NODE_NAME && !pfm->typed->has_slashes && !pfm->umasks.count &&
	       !is_optional_event(pfm->event.text);
}

static void reject_event(struct pfm_event *pfm)
{
	struct job *job = pfm->c->job;
	struct suggestions nearest = { .arena = &job->scratch, .typed = pfm->node.name.text };
	struct suggestions own = { .arena = &job->scratch, .typed = pfm->event.text }, listed = own;

	if (can_only_be_libpfm4s(pfm) || is_unknown_to_perf(pfm))
		fail_now_without_diags(job);
	/* This event has no unit masks, so what follows it is a bad modifier. */
	if (pfm->umasks.count && (pfm->listed || find_in_scope(pfm, pfm->event.text).count ||
				  exists_on_some_machine(pfm, pfm->event.text)))
		modifiers_add(job, &pfm->node.modifiers, pfm->umasks.at[0]);
	suggest_own_names(&own);
	if (own.nearest.count && own.distance <= 2)
		job_fail(job, EVC_CODE_UNKNOWN_EVENT, pfm->event.span, "unknown event '%s'\n%s",
			 pfm->event.text, suggestions_hint(&own, ""));
	suggest_listed_events(pfm, &listed);
	if (listed.nearest.count && listed.distance <= 2 && is_upper_case(pfm->event.text))
		job_fail(job, EVC_CODE_UNKNOWN_EVENT, pfm->event.span, "unknown event '%s'\n%s",
			 pfm->event.text, suggestions_hint(&listed, ""));
	if (!pfm->umasks.count && !pfm->scope.prefix)
		return;
	suggest_events_of_target(pfm->c->target, &nearest);
	if (!nearest.nearest.count)
		suggest_events_of_any_machine(pfm->c->target, &nearest);
	if (nearest.nearest.count || can_only_be_libpfm4s(pfm))
		job_fail(job, EVC_CODE_UNKNOWN_EVENT, pfm->node.name.span, "unknown event '%s'\n%s",
			 nearest.typed,
			 suggestions_hint(&nearest, job_printf(job, "%s shows what there is",
							       advice(job, EVC_ADVICE_LIST))));
}

/* perf::SYSTEM:NAME */
static bool select_prefixed_tracepoint(struct pfm_event *pfm)
{
	struct term name = { 0 };

	if (!pfm->scope.prefix || !text_matches("perf", pfm->scope.prefix) ||
	    pfm->umasks.count != 1)
		return false;
	name.key = pfm->umasks.at[0];
	pfm->node.name = pfm->event;
	pfm->node.parts = arena_copy(&pfm->c->job->scratch, &name, sizeof(name));
	apply_qualifiers(pfm, NULL);
	select_only_tracepoint(pfm->c, &pfm->node);
	return true;
}

static struct evc_span span_of_umasks(const struct pfm_event *pfm)
{
	return span_join(pfm->umasks.at[0].span, pfm->umasks.at[pfm->umasks.count - 1].span);
}

static bool select_any(struct pfm_event *pfm, alias_list found)
{
	if (!found.count)
		return false;
	pfm->node.name.text = found.at[0].name;
	take_frontend_threshold(pfm, &found);
	select_found(pfm, &found);
	return true;
}

/* The vendor's table wins over libpfm4's. The names that need no table take no unit mask from it.
 */
static bool select_known(struct pfm_event *pfm)
{
	if (select_any(pfm, find_with_umasks(pfm)))
		return true;
	if (!(pfm->umasks.count && is_listed(pfm)) && select_own_name(pfm))
		return true;
	if (!pfm->listed || !select_any(pfm, encode_listed(pfm)))
		return false;
	if (pfm->inexact)
		job_warn(pfm->c->job, EVC_CODE_SUSPICIOUS, span_of_umasks(pfm),
			 "libpfm4 ORs these unit masks, but that may not count their sum: %s\n"
			 "count each as an event of its own",
			 pfm->inexact);
	return true;
}

static bool select_pfm_event(struct pfm_event *pfm)
{
	if (select_known(pfm))
		return true;
	if (pfm->inexact)
		job_fail(pfm->c->job, EVC_CODE_CONFLICT, span_of_umasks(pfm),
			 "these unit masks do not combine: %s\ncount each as an event of its own",
			 pfm->inexact);
	if (pfm->refusal)
		job_fail(pfm->c->job, EVC_CODE_CONFLICT, span_of_umasks(pfm), "%s", pfm->refusal);
	/* With slashes and no colon, the word may be a PMU. */
	if (pfm->typed->has_slashes && !pfm->typed->parts)
		return false;
	name_what_is_missing(pfm);
	if (add_if_unavailable(pfm) || select_prefixed_tracepoint(pfm))
		return true;
	if (!pfm->umasks.count && has_umasks(pfm))
		reject_umask(pfm);
	if (add_if_listed_elsewhere(pfm))
		return true;
	if (has_umasks(pfm))
		reject_umask(pfm);
	else if (!looks_like_a_tracepoint(pfm))
		reject_event(pfm);
	return false;
}

/* libpfm4 takes a dot for a colon. A name that some vendor has is left whole. */
static void split_at_dots(struct pfm_event *pfm)
{
	struct arena *scratch = &pfm->c->job->scratch;
	struct word whole = pfm->event;
	strings words;

	if (!strchr(whole.text, '.') || find_in_scope(pfm, whole.text).count ||
	    (!pfm->scope.table && exists_on_some_machine(pfm, whole.text)))
		return;
	words = text_split(scratch, whole.text, ".");
	if (words.count < 2 || words.count > MOST_UMASKS)
		return;
	pfm->event.text = words.at[0];
	find_listed(pfm);
	for (size_t i = 1; i < words.count; i++)
		PUSH(scratch, pfm->umasks, (struct word){ words.at[i], whole.span });
	if (!is_listed(pfm)) {
		pfm->event = whole;
		pfm->umasks.count = 0;
	}
}

/* Takes PREFIX::EVENT. Returns false if the prefix is nothing like one of libpfm4's. */
static bool take_prefix(struct pfm_event *pfm, const struct term *event)
{
	struct word prefix = pfm->typed->name;
	struct suggestions nearest = { .arena = &pfm->c->job->scratch, .typed = prefix.text };

	pfm->event = event->key;
	if (scope_of_prefix(pfm->c, prefix.text, &pfm->scope))
		return true;
	if (!is_like_the_kernels(pfm->event.text))
		fail_now_without_diags(pfm->c->job);
	suggest_prefixes(&nearest);
	if (nearest.nearest.count || !is_like_the_kernels(pfm->event.text))
		job_fail(pfm->c->job, EVC_CODE_UNKNOWN_PMU, prefix.span,
			 "unknown PMU prefix '%s'\n%s", prefix.text,
			 suggestions_hint(&nearest, "leave it out, or write PMU/EVENT/"));
	return false;
}

bool select_listed(struct compiler *c, const struct node *node, const struct table_event *listed)
{
	struct pfm_event pfm = { .c = c, .typed = node, .event = node->name, .listed = listed };
	const struct term *parts = node->parts;
	const struct term *event = parts && !*parts->key.text ? parts->next : NULL;

	if (event && *event->key.text && !event->value.text) {
		if (!take_prefix(&pfm, event))
			return false;
		parts = event->next;
	}
	if (text_is_glob(pfm.event.text))
		return false;
	pfm.node.kind = NODE_NAME;
	pfm.node.span = node->span;
	pfm.node.name = pfm.event;
	pfm.node.terms = node->terms;
	if (pfm.scope.why_unavailable) {
		add_unavailable(c, &pfm.node, pfm.scope.why_unavailable);
		return true;
	}
	if (!listed) {
		split_at_dots(&pfm);
		find_listed(&pfm);
	}
	sort_parts(&pfm, parts);
	return select_pfm_event(&pfm);
}

bool select_libpfm4(struct compiler *c, const struct node *node)
{
	return select_listed(c, node, NULL);
}
