// SPDX-License-Identifier: MIT
/* A name that the target lacks is unavailable if some machine has it, and otherwise a typo. */
#include "counterparts.h"
#include "encode.h"
#include "event_names.h"
#include "generic.h"
#include "left_out.h"
#include "metrics.h"
#include "other_machines.h"
#include "terms.h"
#include "tool_pmu.h"
#include "vendor.h"

#define MOST_LISTED 12

/* Each check walks every name that evc knows, so their number is limited. */
#define MOST_SPELLING_CHECKS 32

static struct suggestions suggestions_for(struct compiler *c, const char *typed)
{
	return (struct suggestions){ .arena = &c->job->scratch, .typed = typed };
}

static void suggest_aliases(struct suggestions *s, struct pmu *pmu)
{
	alias_list aliases = pmu_load(pmu) ? pmu_aliases(pmu) : (alias_list){ 0 };

	FOR_EACH(alias, aliases)
		suggest(s, alias->name);
}

static void suggest_generic(struct suggestions *s)
{
	strings caches = cache_names(s->arena);

	for (const struct generic_event *event = generic_events; *event->name; event++) {
		suggest(s, event->name);
		FOR_ARRAY(alias, event->aliases)
			suggest(s, *alias);
	}
	FOR_EACH(name, caches)
		suggest(s, *name);
}

static void suggest_tool_events(struct suggestions *s, struct evc_target *target)
{
	tool_event_list events = tool_events(target);

	FOR_EACH(event, events)
		suggest(s, event->name);
}

/* Returns advice on importing a table for this CPU, or NULL if that would not help. */
static const char *unknown_cpu(struct compiler *c)
{
	const char *id = target_cpu_id(c->target);

	if (!id || target_model_name(c->target) || target_lacks_core_pmu(c->target))
		return NULL;
	return job_printf(c->job,
			  "evc has no table for the CPU %s: run evc-import on a newer kernel's "
			  "tools/perf/pmu-events, and pass the result as %s",
			  id, advice(c->job, EVC_ADVICE_CATALOG));
}

static const char *say_where_it_exists(struct compiler *c, const char *name, const char *where)
{
	return job_printf(c->job, "%s has no %s; it exists on %s", target_noun(c->target), name,
			  where);
}

static bool is_core_table(const char *pmu)
{
	return equal(pmu, CORE_TABLE) || arch_is_core_pmu(pmu);
}

/* Why the target lacks an event that some machine has; NULL if none has it. */
static const char *describe_event_of_other_machines(struct compiler *c, const char *name)
{
	const char *where = machines_with_event(c->target, name), *wanted, *no_core, *advice;

	if (!where)
		return NULL;
	if (left_out_arch(c->job, target_arch(c->target)))
		return job_printf(c->job, "%s exists on %s, but %s", name, where,
				  left_out_arch(c->job, target_arch(c->target)));
	wanted = event_wants_pmu(c->target, name);
	no_core = is_core_event_anywhere(c->target, name) ? target_lacks_core_pmu(c->target) : NULL;
	if (wanted && !(no_core && is_core_table(wanted)))
		return job_printf(c->job, "this CPU has %s on the PMU %s, which %s lacks", name,
				  wanted, target_noun(c->target));
	if (wanted)
		return no_core;
	if (no_core)
		return job_printf(c->job, "%s; %s exists on %s", no_core, name, where);
	advice = unknown_cpu(c);
	if (is_hidden_by_hypervisor(c->target, name))
		return job_printf(c->job, "%s, but most hypervisors hide it",
				  say_where_it_exists(c, name, where));
	return advice ? job_printf(c->job, "%s exists on %s, but %s", name, where, advice)
		      : say_where_it_exists(c, name, where);
}

/* Says what the PMU is, or where to find one; NULL if no machine has it. */
static const char *describe_absent_pmu(struct compiler *c, const char *name)
{
	const struct arch *own = target_arch(c->target), *arch = own;
	const struct known_pmu *known = arch_known_pmu(name, &arch);
	const char *where = known ? NULL : machines_with_pmu(c->target, name);
	const char *noun = target_noun(c->target);
	strings cores = { 0 };

	if (!known)
		return where ? say_where_it_exists(c, job_printf(c->job, "PMU %s", name), where)
			     : NULL;
	if (arch != own && arch != &arch_other)
		return job_printf(c->job, "%s is %s; %s is %s", name, known->what, noun, own->name);
	if (known->role != CORE_PMU)
		return job_printf(c->job, "%s is %s, which %s lacks", name, known->what, noun);
	FOR_EACH(core, *target_core_pmus(c->target))
		PUSH(&c->job->scratch, cores, (*core)->name);
	if (!cores.count)
		return target_lacks_core_pmu(c->target);
	return job_printf(c->job, "%s is %s; %s has %s instead", name, known->what, noun,
			  text_list(&c->job->scratch, &cores, MOST_LISTED, "and"));
}

/*
 * The PMU is absent, so its events are unknown. A word that no machine has, but that is one edit
 * away from a real event, is still reported as a typo.
 */
static void check_spelling(struct compiler *c, const struct term *terms)
{
	FOR_LIST(term, terms) {
		const char *key = term->key.text;
		struct suggestions nearest = suggestions_for(c, key);
		uint64_t config;

		if (term->value.text || builtin_term(key) || generic_find(key, true) ||
		    cache_parse(key, true, &config) != NOT_A_CACHE_EVENT ||
		    raw_parse(key, &config) || is_field_anywhere(c->target, key) ||
		    is_event_anywhere(c->target, key) || is_optional_event(key))
			continue;
		if (c->spellings_checked++ < MOST_SPELLING_CHECKS)
			suggest_events_of_any_machine(c->target, &nearest);
		if (nearest.nearest.count && nearest.distance <= 1)
			job_fail(c->job, EVC_CODE_UNKNOWN_EVENT, term->key.span,
				 "unknown event '%s'\n%s", key, suggestions_hint(&nearest, ""));
		return;
	}
}

/* On a CPU that evc does not know, the name may be right. */
static const char *event_hint(struct compiler *c, const struct suggestions *nearest,
			      const char *otherwise)
{
	const char *advice = unknown_cpu(c);

	if (advice && nearest->nearest.count)
		return job_printf(c->job, "%s %s", suggestions_hint(nearest, ""), advice);
	return advice ?: suggestions_hint(nearest, otherwise);
}

static const char *where_to_look(struct compiler *c, const struct node *node)
{
	const char *list =
		job_printf(c->job, "%s shows what there is", advice(c->job, EVC_ADVICE_LIST));

	if (node->has_slashes)
		return list;
	return job_printf(c->job, "%s, and %s finds events by meaning", list,
			  advice_on(c->job, EVC_ADVICE_LIST_SEARCH, node->name.text));
}

static _Noreturn void reject_name(struct compiler *c, const struct node *node)
{
	const char *name = node->name.text;
	const char *otherwise = where_to_look(c, node);
	const char *spelled = target_spell_pmu(c->target, name);
	struct suggestions nearest = suggestions_for(c, name);
	uint64_t number;

	if (!node->has_slashes && target_match_pmus(c->target, spelled).count &&
	    !text_is_glob(name))
		job_fail(c->job, EVC_CODE_SYNTAX, node->name.span,
			 "'%s' is a PMU, not an event\nwrite %s/EVENT/, or %s// for its default",
			 name, spelled, spelled);
	if (text_is_glob(name) && node->has_slashes)
		job_fail(c->job, EVC_CODE_UNKNOWN_PMU, node->name.span, "no PMU matches this");
	if (text_is_glob(name))
		job_fail(c->job, EVC_CODE_SYNTAX, node->name.span,
			 "only PMUs and tracepoints can be named by a glob\n%s finds events",
			 advice(c->job, EVC_ADVICE_LIST_GLOB));
	if (text_number(name, 16, &number, NULL) == NUMBER_OK && strpbrk(name, "0123456789"))
		job_fail(c->job, EVC_CODE_SYNTAX, node->name.span,
			 "a number is not an event\na raw code is r%s", after(name, "0x") ?: name);
	if (!node->has_slashes && models_with_metric(c->target, name))
		job_fail(c->job, EVC_CODE_UNKNOWN_EVENT, node->name.span,
			 "unknown event '%s'\nit is a metric or a group of them: %s", name,
			 advice_on(c->job, EVC_ADVICE_USE_METRIC, name));
	suggest_generic(&nearest);
	suggest_tool_events(&nearest, c->target);
	if (node->has_slashes)
		FOR_EACH(pmu, *target_pmus(c->target))
			suggest(&nearest, pmu_stem(nearest.arena, (*pmu)->name));
	suggest_events_of_target(c->target, &nearest);
	suggest_events_of_cpu(c->target, &nearest);
	if (node->has_slashes)
		suggest_pmus(c->target, &nearest);
	if (!nearest.nearest.count)
		suggest_events_of_any_machine(c->target, &nearest);
	job_fail(c->job, node->has_slashes ? EVC_CODE_UNKNOWN_PMU : EVC_CODE_UNKNOWN_EVENT,
		 node->name.span, "unknown %s '%s'\n%s", node->has_slashes ? "PMU" : "event", name,
		 node->has_slashes ? suggestions_hint(&nearest, otherwise)
				   : event_hint(c, &nearest, otherwise));
}

void explain_absent_name(struct compiler *c, const struct node *node)
{
	const char *name = node->name.text;
	const char *reason = node->has_slashes ? describe_absent_pmu(c, name) : NULL;
	const char *instead = reason ? pmu_counterpart(c->target, name) : NULL;

	if (instead)
		reason = job_printf(c->job, "%s; %s", reason, instead);
	if (reason)
		check_spelling(c, node->terms);
	else
		reason = why_no_event(c->target, NULL, name)
				 ?: describe_event_of_other_machines(c, name);
	if (!reason) {
		fail_now_without_diags(c->job);
		reject_name(c, node);
	}
	add_unavailable(c, node, reason);
}

static _Noreturn void reject_term(struct compiler *c, const struct node *node, struct pmu *pmu,
				  const struct term *term)
{
	struct suggestions nearest = suggestions_for(c, term->key.text);
	const char *otherwise = "for a PMU's own fields, write PMU/TERMS/";
	const char *whose = pmu ? whose_term(pmu, term->key.text) : NULL;
	strings fields = { 0 };

	for (const struct builtin_term *builtin = builtin_terms; builtin->name; builtin++)
		suggest(&nearest, builtin->name);
	FOR_ARRAY(word, whole_words)
		suggest(&nearest, word->name);
	if (pmu) {
		FOR_EACH(field, *pmu_formats(pmu)) {
			suggest(&nearest, field->name);
			PUSH(nearest.arena, fields, field->name);
		}
		otherwise = "it has no fields, so write config=...";
	}
	if (fields.count)
		otherwise = job_printf(c->job, "its fields are %s",
				       text_list(nearest.arena, &fields, MOST_LISTED, "and"));
	if (whose)
		job_fail(c->job, EVC_CODE_UNKNOWN_TERM, term->key.span,
			 "%s has no term '%s': %s\n%s", pmu->name, term->key.text, whose,
			 otherwise);
	if (pmu && !term->value.text) {
		suggest_aliases(&nearest, pmu);
		if (pmu->core)
			suggest_generic(&nearest);
	}
	job_fail(c->job, pmu && !term->value.text ? EVC_CODE_UNKNOWN_EVENT : EVC_CODE_UNKNOWN_TERM,
		 term->key.span, "%s has no %s '%s'\n%s", pmu ? pmu->name : node->name.text,
		 pmu && !term->value.text ? "event or term" : "term", term->key.text,
		 pmu && pmu->core && !term->value.text ? event_hint(c, &nearest, otherwise)
						       : suggestions_hint(&nearest, otherwise));
}

/* Why the PMU lacks an event that is real, or NULL if the word is no event at all. */
static const char *describe_absent_event(struct compiler *c, struct pmu *pmu,
					 const struct term *term)
{
	const char *name = term->key.text;
	alias_list here = target_find_aliases(c->target, name);
	struct pmu *owner = here.count ? here.at[0].pmu : NULL;
	const char *why = why_no_event(c->target, pmu, name);

	if (why)
		return why;
	if (generic_find(name, true) && !(owner && owner->core && pmu->core))
		job_fail(c->job, EVC_CODE_UNKNOWN_EVENT, term->key.span,
			 "%s has no event '%s'\nwrite it with no PMU", pmu->name, name);
	if (owner && !(owner->core && pmu->core))
		job_fail(c->job, EVC_CODE_UNKNOWN_EVENT, term->key.span,
			 "%s has no event '%s'\nwrite %s/%s/", pmu->name, name,
			 pmu_stem(&c->job->scratch, owner->name), name);
	if (owner)
		return job_printf(c->job, "%s has no %s; %s has", pmu->name, name, owner->name);
	return describe_event_of_other_machines(c, name);
}

void explain_mismatch(struct compiler *c, const struct node *node,
		      const struct pmu_mismatch *mismatch)
{
	const char *reason = mismatch->kind == BAD_ALIAS ? mismatch->message : NULL;

	if (mismatch->kind == UNKNOWN_TERM) {
		if (mismatch->pmu && !mismatch->term->value.text)
			reason = describe_absent_event(c, mismatch->pmu, mismatch->term);
		if (!reason) {
			fail_now_without_diags(c->job);
			reject_term(c, node, mismatch->pmu, mismatch->term);
		}
	}
	if (!reason)
		job_fail(c->job,
			 mismatch->kind == OTHER_CPUS ? EVC_CODE_OTHER_CPUS : EVC_CODE_BAD_VALUE,
			 mismatch->span, "%s", mismatch->message);
	add_unavailable(c, node, reason);
}
