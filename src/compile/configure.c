// SPDX-License-Identifier: MIT
/* Applies an event's terms by precedence: PMU default < alias < command option < typed term. */
#include "encode.h"
#include "generic.h"
#include "terms.h"

#include <inttypes.h>

/* The kernel's PERF_COUNT_HW_MAX, PERF_COUNT_HW_CACHE_MAX and so on. */
#define HARDWARE_EVENTS 10
#define CACHES 7
#define CACHE_OPERATIONS 3
#define CACHE_RESULTS 2

struct encoder {
	struct term_settings settings;
	struct job *job;
	struct pmu *pmu; /* NULL if the event has only built-in terms */
	struct pmu_mismatch *mismatch;
	struct layer terms; /* the option's, then the typed ones over them */
	uint64_t base[CONFIG_WORDS];
	struct alias alias;
	const struct term *named; /* the term that names the event, if one does */
};

static PRINTF(4, 5) bool mismatch(struct encoder *e, int kind, struct evc_span span,
				  const char *format, ...)
{
	va_list args;

	*e->mismatch = (struct pmu_mismatch){ .kind = kind, .pmu = e->pmu, .span = span };
	va_start(args, format);
	e->mismatch->message = arena_vprintf(&e->job->scratch, format, args);
	va_end(args);
	return false;
}

static bool take_field(struct encoder *e, struct layer *layer, const struct format *field,
		       const struct term *term)
{
	unsigned int width = format_width(field);
	uint64_t value = 1;

	if (!term->value.text && width > 1 && field != &whole_words[field->word])
		return mismatch(e, BAD_TERM, term->key.span, "'%s' needs a value\nwrite %s=...",
				field->name, field->name);
	if (term->value.text && !is_number(term->value.text, &value))
		word_number(e->job, term->value, job_printf(e->job, "'%s'", field->name));
	if (layer_set(layer, field, value))
		return true;
	return mismatch(e, BAD_TERM, term->value.span,
			"'%s' is %u bit%s wide on %s, and %s needs %d", field->name, width,
			plural(width), e->pmu ? e->pmu->name : "any PMU", term->value.text,
			64 - __builtin_clzll(value));
}

static void name_event(struct encoder *e, const struct term *term)
{
	if (e->named || e->alias.name)
		job_fail(e->job, EVC_CODE_CONFLICT, term_span(term),
			 "this is a second event, and terms describe one\n"
			 "give each its own slashes: pmu/a/,pmu/b/");
	e->named = term;
}

static void name_generic(struct encoder *e, const struct term *term, uint32_t type, uint64_t config)
{
	name_event(e, term);
	attr_set(&e->settings.draft->attr, ATTR_TYPE, type);
	e->base[0] = generic_config(e->pmu, config);
}

/* As in cpu_core/cycles/, which is the generic event on that PMU alone. */
static bool take_generic(struct encoder *e, const struct term *term, bool any_case)
{
	const struct generic_event *generic = generic_find(term->key.text, any_case);
	uint64_t config = generic ? generic->config : 0;
	uint32_t type;

	if (generic && generic->kind == NODE_SOFTWARE && equal(e->pmu->name, "software"))
		type = PERF_TYPE_SOFTWARE;
	else if (generic && generic->kind == NODE_HARDWARE && e->pmu->core)
		type = PERF_TYPE_HARDWARE;
	else if (!generic && e->pmu->core && cache_event(e->job, term->key, any_case, &config))
		type = PERF_TYPE_HW_CACHE;
	else
		return false;
	name_generic(e, term, type, config);
	return true;
}

static bool is_cache_config(uint64_t config)
{
	return (config & 0xff) < CACHES && (config >> 8 & 0xff) < CACHE_OPERATIONS &&
	       config >> 16 < CACHE_RESULTS;
}

/* A generic event by its number, which no event of the PMU's own can hide. */
static bool take_legacy_config(struct encoder *e, const struct term *term)
{
	bool is_cache = equal(term->key.text, LEGACY_CACHE_TERM);
	uint64_t config = word_number(e->job, term_text(e->job, term),
				      job_printf(e->job, "'%s'", term->key.text));

	if (!e->pmu || !e->pmu->core)
		return mismatch(e, BAD_TERM, term->key.span,
				"only a core PMU takes '%s'\nname one, as in cpu/%s=%s/",
				term->key.text, term->key.text, term->value.text);
	if (is_cache ? !is_cache_config(config) : config >= HARDWARE_EVENTS)
		job_fail(e->job, EVC_CODE_UNKNOWN_EVENT, term->value.span,
			 "no generic event has this number\n%s",
			 is_cache ? "it is CACHE | OPERATION << 8 | RESULT << 16, up to 6, 2 and 1"
				  : "they go from 0 to 9");
	name_generic(e, term, is_cache ? PERF_TYPE_HW_CACHE : PERF_TYPE_HARDWARE, config);
	return true;
}

static bool take_alias(struct encoder *e, const struct term *term, const char *name)
{
	struct alias alias;

	if (!pmu_find_alias(e->pmu, name, &alias))
		return false;
	name_event(e, term);
	e->alias = alias;
	return true;
}

static bool take_raw(struct encoder *e, struct layer *layer, const struct term *term)
{
	uint64_t config;

	if (!raw_parse(term->key.text, &config))
		return false;
	name_event(e, term);
	e->settings.draft->event.flags |= EVC_EVENT_RAW;
	return layer_set(layer, &whole_words[0], config);
}

static bool unknown_term(struct encoder *e, const struct term *term)
{
	*e->mismatch = (struct pmu_mismatch){ .kind = UNKNOWN_TERM, .pmu = e->pmu, .term = term };
	return false;
}

static bool take_term(struct encoder *e, struct layer *layer, const struct term *term)
{
	const char *key = term->key.text, *value = term->value.text;
	const struct builtin_term *builtin = builtin_term(key);
	const struct format *field =
		builtin && !builtin->pmu_field_wins ? NULL : find_field(e->pmu, key, strlen(key));

	/* perf takes event=NAME for NAME. */
	if (e->pmu && value && (*value < '0' || *value > '9') && strcasecmp(key, "event") == 0 &&
	    take_alias(e, term, value))
		return true;
	if (field)
		return take_field(e, layer, field, term);
	if (builtin && !builtin->apply)
		return take_legacy_config(e, term);
	if (builtin) {
		builtin->apply(&e->settings, builtin, term);
		return true;
	}
	if (e->pmu && !value &&
	    (take_alias(e, term, key) || take_raw(e, layer, term) || take_generic(e, term, true)))
		return true;
	return unknown_term(e, term);
}

static bool take_terms(struct encoder *e, const struct term *terms)
{
	struct layer layer = { 0 };

	FOR_LIST(term, terms)
		if (!take_term(e, &layer, term))
			return false;
	layer_apply(&layer, e->terms.bits);
	for (size_t i = 0; i < CONFIG_WORDS; i++)
		e->terms.mask[i] |= layer.mask[i];
	return true;
}

static bool has_term(const struct term *terms, const char *key)
{
	FOR_LIST(term, terms)
		if (equal(term->key.text, key))
			return true;
	return false;
}

static bool apply_alias(struct encoder *e, const struct node *node)
{
	struct definition definition = encode_definition(e->pmu, e->alias.terms);
	struct evc_span span = e->named ? term_span(e->named) : node->name.span;
	struct draft *draft = e->settings.draft;

	if (definition.problem)
		return mismatch(e, BAD_ALIAS, span, "%s cannot be encoded on %s: %s", e->alias.name,
				target_noun(e->pmu->target), definition.problem);
	FOR_EACH(field, definition.parameters)
		if (!has_term(node->terms, (*field)->name) &&
		    !has_term(e->settings.c->option_terms, (*field)->name))
			return mismatch(e, BAD_TERM, span,
					"%s needs a value for '%s'\n"
					"it is %s; fill each '?', as in %s/%s,%s=0/",
					e->alias.name, (*field)->name, e->alias.terms, e->pmu->name,
					e->alias.name, (*field)->name);
	layer_apply(&definition.layer, e->base);
	if (!attr_get(&draft->attr, ATTR_SAMPLE_PERIOD) && !has_term(node->terms, "period"))
		attr_set(&draft->attr, ATTR_SAMPLE_PERIOD, definition.period);
	draft->event.scale = e->alias.scale;
	draft->event.unit = e->alias.unit;
	draft->event.flags |= (e->alias.per_package ? EVC_EVENT_PER_PACKAGE : 0) |
			      (e->alias.gauge ? EVC_EVENT_GAUGE : 0);
	return true;
}

static bool configure(struct encoder *e, const struct node *node)
{
	struct evc_attr *attr = &e->settings.draft->attr;
	const struct term *options = e->settings.c->option_terms;

	if ((options && !take_terms(e, options)) || (node->terms && !take_terms(e, node->terms)))
		return false;
	if (e->alias.name && !apply_alias(e, node))
		return false;
	if (e->named && e->terms.mask[0] && attr_get(attr, ATTR_TYPE) != e->pmu->type)
		job_warn(
			e->job, EVC_CODE_SUSPICIOUS, e->named->key.span,
			"'%s' is a generic event here, so the PMU's fields change which one it is\n"
			"use the PMU's own name or code for it",
			e->named->key.text);
	if (attr_get(attr, ATTR_SAMPLE_PERIOD))
		e->settings.draft->has_own_rate =
			has_term(node->terms, "period") || has_term(node->terms, "freq");
	layer_apply(&e->terms, e->base);
	for (size_t i = 0; i < CONFIG_WORDS; i++)
		attr_set(attr, config_words[i], e->base[i]);
	return settings_finish(&e->settings, e->mismatch);
}

static void start(struct encoder *e, struct compiler *c, struct draft *draft,
		  struct pmu_mismatch *why)
{
	*e = (struct encoder){ .job = c->job, .mismatch = why };
	e->settings =
		(struct term_settings){ .c = c, .draft = draft, .cpus.arena = &c->job->scratch };
}

bool configure_on_pmu(struct compiler *c, const struct node *node, const struct alias *alias,
		      struct draft *draft, struct pmu_mismatch *why)
{
	struct encoder e;

	start(&e, c, draft, why);
	e.pmu = draft->pmu;
	if (alias)
		e.alias = *alias;
	attr_set(&draft->attr, ATTR_TYPE, e.pmu->type);
	encode_defaults(e.pmu, e.base);
	return configure(&e, node);
}

bool configure_plain(struct compiler *c, const struct node *node, struct draft *draft,
		     struct pmu_mismatch *why)
{
	struct encoder e;

	start(&e, c, draft, why);
	for (size_t i = 0; i < CONFIG_WORDS; i++)
		e.base[i] = attr_get(&draft->attr, config_words[i]);
	return configure(&e, node);
}
