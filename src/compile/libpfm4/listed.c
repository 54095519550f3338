// SPDX-License-Identifier: MIT
/* Encodes an event from libpfm4's tables: its unit masks ORed, with the defaults that they keep. */
#include "encode.h"
#include "libpfm4.h"

#include <inttypes.h>
#include <strings.h>

#define MOST_MODELS_LISTED 4

/* Where FRONTEND_RETIRED's register has the cycles that fe_thres= sets. */
static const struct format frontend_threshold = { "fe_thres", 0xfff00, 1 };

static const struct table_pmu *table_in_scope(const struct pfm_scope *scope, struct pmu *core)
{
	return scope_has(scope, core) ? scope->table ?: table_of_core(core) : NULL;
}

const struct table_event *listed_event(struct evc_target *target, const struct pfm_scope *scope,
				       const char *name)
{
	const pmu_list *cores = target_core_pmus(target);

	FOR_EACH(core, *cores) {
		const struct table_pmu *table = table_in_scope(scope, *core);
		const struct table_event *event = table ? table_find_event(table, name) : NULL;

		if (event)
			return event;
	}
	return NULL;
}

void find_listed(struct pfm_event *pfm)
{
	pfm->listed = listed_event(pfm->c->target, &pfm->scope, pfm->event.text);
}

const struct table_umask *listed_umask(const struct pfm_event *pfm, const char *name)
{
	return pfm->listed ? table_find_umask(pfm->listed, name) : NULL;
}

static bool has_typed_umasks(const struct pfm_event *pfm, const struct table_event *event)
{
	FOR_EACH(umask, pfm->umasks)
		if (!table_find_umask(event, umask->text))
			return false;
	return true;
}

bool is_listed(const struct pfm_event *pfm)
{
	return pfm->listed && has_typed_umasks(pfm, pfm->listed);
}

const char *models_that_list(const struct pfm_event *pfm)
{
	struct arena *scratch = &pfm->c->job->scratch;
	const struct table_pmu *table;
	strings models = { 0 };
	struct map seen = { 0 };

	if (!any_table_has_event(pfm->c->target, pfm->event.text))
		return NULL;
	for (size_t i = 0; (table = table_pmu_at(i)); i++) {
		const struct table_event *event = table_find_event(table, pfm->event.text);
		strings own;

		if (!event || !has_typed_umasks(pfm, event))
			continue;
		own = text_split(scratch, table_text(table->models), " ");
		FOR_EACH(model, own)
			if (map_add(scratch, &seen, *model))
				PUSH(scratch, models, *model);
	}
	return models.count ? text_list(scratch, &models, MOST_MODELS_LISTED, "and") : NULL;
}

strings umasks_in(struct arena *arena, const struct table_event *event, uint32_t classes)
{
	const struct table_umask *umask;
	strings names = { 0 };

	for (size_t i = 0; (umask = table_umask_at(event, i)); i++)
		if (table_rule(umask)->class & classes)
			PUSH(arena, names, table_text(umask->name));
	return names;
}

static const char *list_classes(struct job *job, const struct table_event *event, uint32_t classes,
				const char *conjunction)
{
	strings names = umasks_in(&job->scratch, event, classes);

	return text_list(&job->scratch, &names, MOST_UMASKS_LISTED, conjunction);
}

static const char *why_refused(const struct pfm_event *pfm, const struct table_event *event,
			       const struct table_umask **typed)
{
	struct job *job = pfm->c->job;
	size_t count = pfm->umasks.count;
	uint32_t classes = 0;

	for (size_t i = 0; i < count; i++) {
		classes |= table_rule(typed[i])->class;
		for (size_t j = 0; j < i; j++)
			if (typed[i] != typed[j] &&
			    table_rule(typed[i])->excludes & table_rule(typed[j])->class)
				return job_printf(
					job,
					"these unit masks do not combine: %s excludes %s\n"
					"count each as an event of its own",
					table_text(typed[j]->name), table_text(typed[i]->name));
	}
	for (size_t i = 0; i < count; i++) {
		uint32_t needs = table_rule(typed[i])->needs;

		if (needs && !(needs & classes))
			return job_printf(job, "%s needs another unit mask\nadd %s",
					  table_text(typed[i]->name),
					  list_classes(job, event, needs, "or"));
	}
	return NULL;
}

static void add_bits(struct table_code *sum, uint16_t code)
{
	sum->config |= table_code(code)->config;
	sum->config1 |= table_code(code)->config1;
}

/* One default may replace another: ANY_RESPONSE needs no SNP_ANY. */
static void add_defaults(struct table_code *sum, const struct table_event *event, uint8_t offered)
{
	const struct table_umask *umask;
	uint8_t kept = offered;

	for (size_t i = 0; (umask = table_umask_at(event, i)); i++)
		if (table_rule(umask)->default_bit & offered)
			kept &= table_rule(umask)->keeps | table_rule(umask)->default_bit;
	for (size_t i = 0; (umask = table_umask_at(event, i)); i++)
		if (table_rule(umask)->default_bit & kept)
			add_bits(sum, table_rule(umask)->default_code);
}

static struct table_code encode(const struct table_event *event, const struct table_umask **typed,
				size_t count)
{
	struct table_code sum = { 0 };
	uint8_t defaults = UINT8_MAX;

	if (!count)
		return *table_code(event->code);
	for (size_t i = 0; i < count; i++) {
		add_bits(&sum, typed[i]->code);
		defaults &= table_rule(typed[i])->keeps;
	}
	if (defaults)
		add_defaults(&sum, event, defaults);
	return sum;
}

static bool is_frontend_threshold(const struct pfm_event *pfm, const struct term *part)
{
	return part->value.text && !strcasecmp(part->key.text, frontend_threshold.name) &&
	       !strcasecmp(pfm->event.text, "FRONTEND_RETIRED");
}

void take_frontend_threshold(struct pfm_event *pfm, alias_list *aliases)
{
	struct job *job = pfm->c->job;
	size_t kept = 0;

	FOR_EACH(part, pfm->qualifiers) {
		uint64_t bits;

		if (!is_frontend_threshold(pfm, *part)) {
			pfm->qualifiers.at[kept++] = *part;
			continue;
		}
		if (!format_deposit(&frontend_threshold,
				    word_number(job, (*part)->value, "'fe_thres'"), &bits))
			job_fail(job, EVC_CODE_BAD_VALUE, (*part)->value.span,
				 "'fe_thres' goes up to 4095");
		FOR_EACH(alias, *aliases) {
			struct definition definition = encode_definition(alias->pmu, alias->terms);
			uint64_t words[CONFIG_WORDS] = { 0 };

			layer_apply(&definition.layer, words);
			if (bits)
				alias->terms = job_printf(
					job, "config=%#" PRIx64 ",config1=%#" PRIx64, words[0],
					(words[1] & ~frontend_threshold.mask) | bits);
		}
	}
	pfm->qualifiers.count = kept;
}

static void add_listed(struct pfm_event *pfm, struct pmu *core, const struct table_event *event,
		       alias_list *aliases)
{
	const struct table_umask *typed[MOST_UMASKS];
	struct job *job = pfm->c->job;
	struct table_code code;
	const char *reason, *terms;

	for (size_t i = 0; i < pfm->umasks.count; i++)
		typed[i] = table_find_umask(event, pfm->umasks.at[i].text);
	reason = why_refused(pfm, event, typed);
	if (reason) {
		pfm->refusal = pfm->refusal ?: reason;
		return;
	}
	code = encode(event, typed, pfm->umasks.count);
	terms = code.config1 ? job_printf(job, "config=%#" PRIx64 ",config1=%#" PRIx64, code.config,
					  code.config1)
			     : job_printf(job, "config=%#" PRIx64, code.config);
	PUSH(&job->scratch, *aliases,
	     (struct alias){ core, joined_name(pfm), terms, .unit = "", .scale = 1 });
}

alias_list encode_listed(struct pfm_event *pfm)
{
	alias_list aliases = { 0 };

	FOR_EACH(core, *target_core_pmus(pfm->c->target)) {
		const struct table_pmu *table = table_in_scope(&pfm->scope, *core);
		const struct table_event *event =
			table ? table_find_event(table, pfm->event.text) : NULL;

		if (event && has_typed_umasks(pfm, event) &&
		    (pfm->umasks.count || event->code != NO_CODE))
			add_listed(pfm, *core, event, &aliases);
	}
	return aliases;
}

void suggest_listed_events(const struct pfm_event *pfm, struct suggestions *suggestions)
{
	FOR_EACH(core, *target_core_pmus(pfm->c->target)) {
		const struct table_pmu *table = table_in_scope(&pfm->scope, *core);
		const struct table_event *event;

		for (size_t i = 0; table && (event = table_event_at(table, i)); i++)
			suggest(suggestions, table_text(event->name));
	}
}
