// SPDX-License-Identifier: MIT
/* Attr to name to attr is the same attr. EVC_TEST_TARGET names a snapshot to try instead. */
#include "alias.h"
#include "dice.h"
#include "encode.h"
#include "plans.h"

#include <inttypes.h>
#include <stdlib.h>

#define ROUNDS 4000

/* An event of a catalog or of sysfs, as its definition encodes. */
struct known {
	struct evc_attr attr;
	const char *name;
	const format_list *formats;
	bool has_parameters;
};

struct subject {
	const char *name;
	struct evc_target *target;
	VEC(struct known) events;
	VEC(uint32_t) types;
};

static void add_events(struct subject *m, struct pmu *pmu)
{
	alias_list aliases = pmu_aliases(pmu);

	PUSH(arena, m->types, pmu->type);
	FOR_EACH(alias, aliases) {
		struct definition definition = encode_definition(pmu, alias->terms);
		struct known event = { .name = arena_strdup(arena, alias->name),
				       .formats = pmu_formats(pmu),
				       .has_parameters = definition.parameters.count };
		uint64_t words[CONFIG_WORDS];

		if (definition.problem)
			continue; /* it does not compile on this machine, so it has no attr */
		encode_defaults(pmu, words);
		layer_apply(&definition.layer, words);
		attr_set(&event.attr, ATTR_TYPE, pmu->type);
		for (size_t i = 0; i < CONFIG_WORDS; i++)
			attr_set(&event.attr, config_words[i], words[i]);
		PUSH(arena, m->events, event);
	}
}

static void survey(struct subject *m)
{
	struct job reading;

	JOB_TRY(&reading, diags) {
		target_enter(&reading, m->target);
		FOR_EACH(pmu, *target_pmus(m->target))
			if (pmu_load(*pmu))
				add_events(m, *pmu);
	}
	assert_ok(job_end(&reading));
	for (uint32_t type = 0; type <= PERF_TYPE_MAX; type++)
		PUSH(arena, m->types, type);
	PUSH(arena, m->types, UINT32_MAX);
}

static void on_each_machine(void (*check)(struct subject *m))
{
	const char *snapshot = getenv("EVC_TEST_TARGET");

	for (size_t i = 0; snapshot ? i < 1 : !!evc_target_builtin(i); i++) {
		struct subject m = { .name = snapshot ?: evc_target_builtin(i) };

		m.target = target_named(m.name);
		survey(&m);
		check(&m);
	}
}

/* Check's assertions write to a file even when they hold, so these loops call it only to fail. */
static void assert_means(struct subject *m, const char *name, const struct evc_attr *attr)
{
	const struct evc_event *event;
	struct evc_plan *plan;
	size_t typed = 0, same = 0;

	if (evc_compile(m->target, name, NULL, &plan) != EVC_OK) {
		evc_compile(m->target, name, diags, &plan);
		ck_abort_msg("on %s, %s: %s", m->name, name, last_diag()->message);
	}
	for (size_t i = 0; (event = evc_plan_event(plan, i)); i++) {
		typed += event->output != EVC_NONE;
		same += event->output != EVC_NONE && event->attr &&
			attr_selects_same(event->attr, attr);
	}
	if (typed != 1 || !same)
		ck_abort_msg("on %s, %s of %" PRIu64 ":%#" PRIx64 " gives\n%.2000s", m->name, name,
			     attr_get(attr, ATTR_TYPE), attr_get(attr, ATTR_CONFIG),
			     plan_text(plan));
	evc_plan_free(plan);
}

static bool is_behind_leader(struct subject *m, const char *name)
{
	return evc_plan_event(plan_of(m->target, name), 0)->flags & EVC_EVENT_IMPLIED;
}

/* What a name may leave unsaid of the selecting fields, if it reports it. */
static bool may_go_unsaid(struct subject *m, const struct evc_decoded *decoded,
			  const struct evc_attr *attr, enum field field)
{
	switch (field) {
	case ATTR_EXCLUDE_USER:
	case ATTR_EXCLUDE_KERNEL:
	case ATTR_EXCLUDE_HV:
		return attr_get(attr, ATTR_EXCLUDE_USER) && attr_get(attr, ATTR_EXCLUDE_KERNEL) &&
		       attr_get(attr, ATTR_EXCLUDE_HV);
	case ATTR_EXCLUDE_HOST:
	case ATTR_EXCLUDE_GUEST:
		return attr_get(attr, ATTR_EXCLUDE_HOST) && attr_get(attr, ATTR_EXCLUDE_GUEST);
	case ATTR_PINNED:
	case ATTR_EXCLUSIVE:
		return is_behind_leader(m, decoded->name);
	case ATTR_BP_TYPE:
		return attr_get(attr, ATTR_TYPE) != PERF_TYPE_BREAKPOINT ||
		       attr_get(attr, field) > 7;
	case ATTR_CONFIG1:
	case ATTR_CONFIG2:
		return decoded->pmu && equal(decoded->pmu + 1, "probe") &&
		       attr_get(attr, ATTR_CONFIG1);
	default:
		return field_layouts[field].role != SELECTS;
	}
}

/* Every name gives the attr back, less what was reported. The caller frees the result. */
static struct evc_decoded *round_trip(struct subject *m, const struct evc_attr *attr)
{
	struct evc_attr said = *attr;
	struct evc_decoded *decoded;

	if (evc_decode(m->target, attr, diags, &decoded) != EVC_OK)
		ck_abort_msg("on %s: %s", m->name, last_diag()->message);
	for (const struct evc_field *const *at = decoded->unexpressed; *at; at++) {
		enum field field = field_find((*at)->name);

		if (!may_go_unsaid(m, decoded, attr, field) ||
		    (*at)->value != attr_get(attr, field))
			ck_abort_msg("on %s, %s leaves out %s", m->name, decoded->name,
				     (*at)->name);
		attr_set(&said, field, 0);
	}
	for (enum field field = 0; field < ATTR_FIELDS; field++)
		if (field != ATTR_SIZE && field_layouts[field].role != SELECTS &&
		    attr_get(&said, field))
			ck_abort_msg("%s drops %s", decoded->name, field_name(field, attr));
	assert_means(m, decoded->name, &said);
	for (const char *const *other = decoded->other_names; *other; other++)
		assert_means(m, *other, &said);
	return decoded;
}

static bool is_among(const struct evc_decoded *decoded, const char *name)
{
	const char *const *other = decoded->other_names;

	while (*other && !strcasestr(*other, name))
		other++;
	return *other || strcasestr(decoded->name, name);
}

static void check_known_events(struct subject *m)
{
	ck_assert_msg(m->events.count || strstr(m->name, "generic-tx"), "%s has no events",
		      m->name);
	FOR_EACH(event, m->events) {
		struct evc_decoded *decoded = round_trip(m, &event->attr);

		if (!event->has_parameters && (!decoded->exact || !is_among(decoded, event->name)))
			ck_abort_msg("on %s, %s decodes to %s", m->name, event->name,
				     decoded->name);
		evc_decoded_free(decoded);
	}
}

TEST(each_known_event_decodes_to_its_name)
{
	on_each_machine(check_known_events);
}

static void set_any_field(uint64_t *dice, struct evc_attr *attr)
{
	enum field field = roll_below(dice, ATTR_FIELDS);

	if (field != ATTR_TYPE)
		attr_set(attr, field, roll_number(dice));
}

static void set_modifiers(uint64_t *dice, struct evc_attr *attr)
{
	for (enum field field = 0; field < ATTR_FIELDS; field++)
		if (field_layouts[field].role == SELECTS && field_layouts[field].width <= 2 &&
		    !roll_below(dice, 3))
			attr_set(attr, field, roll(dice));
}

static struct evc_attr near_miss(uint64_t *dice, const struct subject *m)
{
	const struct known *event = &m->events.at[roll_below(dice, m->events.count)];
	struct evc_attr attr = event->attr;

	for (uint64_t n = roll_below(dice, 3); n && event->formats->count; n--) {
		const struct format *format =
			&event->formats->at[roll_below(dice, event->formats->count)];
		enum field word = config_words[format->word];

		attr_set(&attr, word, attr_get(&attr, word) ^ (roll(dice) & format->mask));
	}
	if (!roll_below(dice, 4)) {
		enum field word = ROLL_FROM(dice, config_words);

		attr_set(&attr, word, attr_get(&attr, word) ^ (uint64_t)1 << roll_below(dice, 64));
	}
	return attr;
}

static struct evc_attr any_attr(uint64_t *dice, const struct subject *m)
{
	uint64_t type = roll_below(dice, 2) ? roll_below(dice, PERF_TYPE_MAX + 1)
					    : m->types.at[roll_below(dice, m->types.count)];
	uint64_t config = roll_below(dice, 12);
	struct evc_attr attr = { 0 };

	if (!roll_below(dice, 3))
		config |= roll(dice) & 0x10300; /* a cache's operation, or an abort's reason */
	if (!roll_below(dice, 3))
		config |= roll_below(dice, 16) << PERF_PMU_TYPE_SHIFT;
	attr_set(&attr, ATTR_TYPE, type);
	attr_set(&attr, ATTR_CONFIG, config);
	attr_set(&attr, ATTR_BP_TYPE, type == PERF_TYPE_BREAKPOINT ? roll_below(dice, 9) : 0);
	FOR_ARRAY(word, config_words)
		if (!roll_below(dice, 5))
			attr_set(&attr, *word, roll_number(dice));
	return attr;
}

static void check_random_attrs(struct subject *m)
{
	uint64_t dice = 1;

	for (int i = 0; i < ROUNDS; i++) {
		struct evc_attr attr = (i % 2 && m->events.count ? near_miss : any_attr)(&dice, m);

		if (roll_below(&dice, 2))
			set_modifiers(&dice, &attr);
		if (!roll_below(&dice, 4))
			set_any_field(&dice, &attr);
		evc_decoded_free(round_trip(m, &attr));
	}
}

TEST(random_attrs_and_near_misses_compile_back)
{
	on_each_machine(check_random_attrs);
}

/* A target's first decodings go without the index. */
static void check_cold_answers(struct subject *m)
{
	uint64_t dice = 2;

	for (int i = 0; i < 100 && m->events.count; i++) {
		struct evc_attr attr = near_miss(&dice, m);
		struct evc_decoded *warm = round_trip(m, &attr), *cold;
		struct evc_target *fresh;

		assert_ok(open_target(m->name, &fresh));
		assert_ok(evc_decode(fresh, &attr, diags, &cold));
		ck_assert_str_eq(cold->name, warm->name);
		evc_decoded_free(cold);
		evc_decoded_free(warm);
		evc_target_close(fresh);
	}
}

TEST(a_fresh_target_gives_the_same_name)
{
	on_each_machine(check_cold_answers);
}
