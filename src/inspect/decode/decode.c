// SPDX-License-Identifier: MIT
/* evc_decode(): an attr's names, modifiers, fields and terms. */
#include "decoder.h"
#include "leader_rule.h"
#include "symbols.h"

#include <inttypes.h>

struct decoded {
	struct evc_decoded view; /* first, so that it can be freed by this address */
	struct arena arena;
};

typedef VEC(const struct evc_field *) field_views;

const char *number_text(struct job *job, uint64_t value)
{
	return job_printf(job, value < 10 ? "%" PRIu64 : "%#" PRIx64, value);
}

void add_term(struct attr_decoder *d, struct node *node, const char *key, const char *value)
{
	struct term **last = &node->terms;

	while (*last)
		last = &(*last)->next;
	*last = NEW(&d->job->scratch, struct term);
	(*last)->key.text = key;
	(*last)->value.text = value;
	node->has_slashes = true;
}

void add_name(struct attr_decoder *d, struct node *node)
{
	struct text name = { .arena = &d->job->result };

	node->modifiers = d->modifiers;
	ast_print(&name, node);
	PUSH(&d->job->result, d->names, name.data);
}

/* The modifiers for one family of exclude_* bits. No modifier excludes the whole family. */
static unsigned int included(const struct evc_attr *attr, unsigned int family)
{
	unsigned int set = 0;

	FOR_ARRAY(row, exclusions)
		if (row->modifier & family && !attr_get(attr, row->field))
			set |= row->modifier;
	return set == family ? 0 : set;
}

static struct modifiers modifiers_of(const struct evc_attr *attr)
{
	struct modifiers modifiers = { .precise = (unsigned int)attr_get(attr, ATTR_PRECISE_IP) };

	modifiers.set = included(attr, MOD_LEVELS) | included(attr, MOD_GUEST_HOST) |
			(modifiers.precise ? MOD_PRECISE : 0) |
			(attr_get(attr, ATTR_EXCLUDE_IDLE) ? MOD_NON_IDLE : 0) |
			(attr_get(attr, ATTR_PINNED) ? MOD_PINNED : 0) |
			(attr_get(attr, ATTR_EXCLUSIVE) ? MOD_EXCLUSIVE : 0);
	return modifiers;
}

/* Whether compiling adds a leader for the event. The leader then takes its :D and :e. */
static bool follows_leader(const struct attr_decoder *d)
{
	struct leader_match match = match_leader_rule(d->pmu, d->attr, false);

	return needs_leader(&match);
}

static bool is_expressed(const struct attr_decoder *d, enum field field)
{
	FOR_ARRAY(row, exclusions)
		if (row->field == field)
			return d->modifiers.set &
			       (row->modifier & MOD_LEVELS ? MOD_LEVELS : MOD_GUEST_HOST);
	if (field == ATTR_PINNED || field == ATTR_EXCLUSIVE)
		return d->modifiers.set & (MOD_PINNED | MOD_EXCLUSIVE);
	if (field == ATTR_BP_TYPE)
		return d->names_access;
	if (field == ATTR_CONFIG1 || field == ATTR_CONFIG2)
		return !d->hides_location;
	return field == ATTR_SIZE || field_layouts[field].role == SELECTS;
}

static const struct evc_field *field_view(struct arena *arena, struct evc_field field)
{
	return arena_copy(arena, &field, sizeof(field));
}

static const struct evc_field *const *end_list(struct arena *arena, field_views *list)
{
	PUSH(arena, *list, NULL);
	return list->at;
}

static void list_fields(struct attr_decoder *d, struct evc_decoded *view)
{
	struct arena *arena = &d->job->result;
	field_views all = { 0 }, unexpressed = { 0 };

	for (enum field field = 0; field < ATTR_FIELDS; field++) {
		uint64_t value = attr_get(d->attr, field);
		const char *symbol;

		if (!value && field != ATTR_TYPE && field != ATTR_CONFIG)
			continue;
		symbol = attr_symbol(arena, d->attr, field)
				 ?: field == ATTR_TYPE ? view->pmu
						       : NULL;
		PUSH(arena, all,
		     field_view(arena, (struct evc_field){ field_name(field, d->attr), value,
							   field_layouts[field].width, symbol }));
		if (!is_expressed(d, field))
			PUSH(arena, unexpressed, all.at[all.count - 1]);
	}
	view->fields = end_list(arena, &all);
	view->unexpressed = end_list(arena, &unexpressed);
}

static bool has_pmus_layout(const struct attr_decoder *d)
{
	return d->pmu && (d->pmu->type == d->type || d->type == PERF_TYPE_RAW);
}

static void list_terms(struct attr_decoder *d, struct evc_decoded *view)
{
	struct arena *arena = &d->job->result;
	uint64_t rest[CONFIG_WORDS];
	field_views terms = { 0 };
	field_list fields = { 0 };

	memcpy(rest, d->words, sizeof(rest));
	if (has_pmus_layout(d) && pmu_formats(d->pmu)->count) {
		fields = cover_with_fields(d->pmu, rest, d->terms);
		FOR_ARRAY(word, whole_words)
			if (rest[word->word])
				PUSH(&d->job->scratch, fields, word);
	}
	FOR_EACH(at, fields) {
		const struct format *field = *at;
		bool is_rest = field == &whole_words[field->word];
		struct evc_field term = { arena_strdup(arena, field->name),
					  format_extract(field,
							 (is_rest ? rest : d->words)[field->word]),
					  format_width(field), is_rest ? "in no field" : NULL };

		PUSH(arena, terms, field_view(arena, term));
	}
	view->terms = end_list(arena, &terms);
}

static struct pmu *find_pmu(const struct attr_decoder *d)
{
	struct pmu *named = d->event && d->event->pmu ? target_pmu(d->target, d->event->pmu) : NULL;

	if (named && named->type == d->type &&
	    (d->type >= PERF_TYPE_MAX || named->role != SOFTWARE_PMU))
		return named;
	return pmu_of_encoding(d->target, d->type, d->words[0]);
}

/* On Arm the kernel gives raw codes to the core PMU, whose names compile to another type. */
static void label_raw_code(struct attr_decoder *d)
{
	struct attr_decoder native = *d;

	native.modifiers = (struct modifiers){ 0 };
	name_on_pmu(&native);
	d->label = native.exact ? native.names.at[0] : native.label;
}

void find_names(struct attr_decoder *d)
{
	d->type = (uint32_t)attr_get(d->attr, ATTR_TYPE);
	for (size_t i = 0; i < CONFIG_WORDS; i++)
		d->words[i] = attr_get(d->attr, config_words[i]);
	d->modifiers = modifiers_of(d->attr);
	d->pmu = find_pmu(d);
	if (d->modifiers.set & (MOD_PINNED | MOD_EXCLUSIVE) && follows_leader(d))
		d->modifiers.set &= ~(MOD_PINNED | MOD_EXCLUSIVE);
	name_generic(d);
	if (!d->names.count && !d->label && has_pmus_layout(d))
		(d->pmu->type == d->type ? name_on_pmu : label_raw_code)(d);
	if (!d->names.count)
		name_by_number(d);
}

static struct evc_decoded *decode(struct job *job, struct evc_target *target,
				  const struct evc_attr *attr, const struct evc_event *event)
{
	struct attr_decoder d = { .job = job, .attr = attr, .event = event };
	struct decoded *decoded = NEW(&job->result, struct decoded);
	struct evc_decoded *view = &decoded->view;

	if (!attr)
		job_fail(job, EVC_CODE_BAD_CALL, event ? event->span : NOWHERE,
			 "there is no attr to decode");
	d.target = target_enter(job, target);
	find_names(&d);
	PUSH(&job->result, d.names, NULL);
	view->name = d.names.at[0];
	view->other_names = d.names.at + 1;
	view->exact = d.exact;
	view->label = arena_strdup(&job->result, d.label);
	view->pmu = d.pmu ? arena_strdup(&job->result, d.pmu->name) : kernel_pmu_name(d.type);
	list_fields(&d, view);
	list_terms(&d, view);
	job_hand_over(job, &decoded->arena);
	return view;
}

int evc_decode(struct evc_target *target, const struct evc_attr *attr, struct evc_diags *diags,
	       struct evc_decoded **decoded)
{
	struct job job;

	JOB_TRY(&job, diags)
		*decoded = decode(&job, target, attr, NULL);
	return job_end(&job);
}

int evc_decode_event(struct evc_target *target, const struct evc_event *event,
		     struct evc_diags *diags, struct evc_decoded **decoded)
{
	struct job job;

	JOB_TRY(&job, diags)
		*decoded = decode(&job, target, event->attr, event);
	return job_end(&job);
}

void evc_decoded_free(struct evc_decoded *decoded)
{
	if (decoded)
		arena_free(&((struct decoded *)decoded)->arena);
}
