// SPDX-License-Identifier: MIT
/* Finds an event's constraint. As in the kernel, it depends on the encoding and not on the name. */
#include "constraint.h"
#include "encode.h"
#include "generic.h"
#include "leader_rule.h"
#include "pmu_counters.h"
#include "text.h"
#include "vendor.h"

#define HARDWARE_CYCLES 0

struct event_code {
	uint64_t words[CODE_WORDS];
	bool is_native; /* if not, only the kernel knows its config */
	bool is_cache;
};

/* The counters that the catalog allows one config. */
struct catalog_constraint {
	uint64_t config;
	counter_mask counters;
};

struct catalog_constraints {
	uint8_t event;
	VEC(struct catalog_constraint) all;
};

static counter_mask listed_counters(const struct pmu_counters *hw, const struct alias *alias)
{
	counter_mask fixed = alias->fixed_counters & SOME_FIXED_COUNTER
				     ? FIXED(0)
				     : (counter_mask)alias->fixed_counters << FIRST_FIXED;

	if (alias->general_counters == hw->catalog_any_general ||
	    !(alias->general_counters | fixed))
		return ANY_GENERAL | fixed;
	return (alias->general_counters & ANY_GENERAL) | fixed;
}

/* A quick test of the text, so that most of a table's events need not be encoded. */
static bool may_have_event(const char *terms, uint8_t event)
{
	const char *value = after(terms, "event="), *end;
	uint64_t number;

	return !value || text_number(value, 0, &number, &end) != NUMBER_OK ||
	       (uint8_t)number == event;
}

static const struct catalog_constraints *
catalog_constraints_of(struct pmu *pmu, struct pmu_counters *hw, uint8_t event)
{
	struct catalog_constraints *found = map_find(hw->from_catalog, &event, sizeof(event));
	struct arena *arena = &pmu->target->arena;
	alias_list aliases;

	if (found)
		return found;
	found = NEW(arena, struct catalog_constraints);
	found->event = event;
	aliases = vendor_events(pmu, event);
	FOR_EACH(alias, aliases) {
		struct definition definition;

		if (!may_have_event(alias->terms, event))
			continue;
		definition = encode_definition(pmu, alias->terms);
		if (!definition.problem && (uint8_t)definition.layer.bits[0] == event)
			PUSH(arena, found->all,
			     { definition.layer.bits[0], listed_counters(hw, alias) });
	}
	return *map_insert(arena, hw->from_catalog, &found->event, sizeof(event)) = found;
}

/*
 * Uses the catalog's events with the same config; failing that, with the same event and umask;
 * failing that, with the same event.
 */
static counter_mask catalog_allows(struct pmu *pmu, struct pmu_counters *hw, uint64_t config)
{
	static const uint64_t masks[] = { UINT64_MAX, 0xffff, 0xff };
	const struct catalog_constraints *from_catalog = catalog_constraints_of(pmu, hw, config);

	FOR_ARRAY(mask, masks) {
		counter_mask counters = 0;

		FOR_EACH(entry, from_catalog->all)
			if (!((entry->config ^ config) & *mask))
				counters |= entry->counters;
		counters &= *mask == UINT64_MAX ? UINT64_MAX : ANY_GENERAL;
		if (counters)
			return counters;
	}
	return ANY_GENERAL;
}

static bool has_word(const struct event_code *code, enum code_word word)
{
	return word == CACHE_CODE ? code->is_cache : code->is_native;
}

static bool is_in(const struct event_code *code, const struct code_range *range)
{
	uint64_t value = code->words[range->word] & range->mask;

	return has_word(code, range->word) && value >= range->first &&
	       value <= MAX(range->first, range->last);
}

static void apply_rule(struct constraint *constraint, const struct pmu_counters *hw,
		       const struct counter_rule *rule)
{
	if (rule->effect == MAY_USE)
		constraint->counters = rule->counters;
	else if (rule->effect == LIMITED_TO)
		constraint->counters &= rule->counters;
	else if (rule->effect == TAKES_PAIR)
		constraint->takes_pair = true;
	else
		constraint->max_general = hw->general / 2;
}

static void make_claim(struct constraint *constraint, const struct register_claim *claim,
		       uint64_t value)
{
	for (size_t i = 0; i < constraint->claim_count; i++)
		if (constraint->claims[i].on == claim->on)
			return;
	if ((value || !claim->unless_zero) && constraint->claim_count < MAX_CLAIMS)
		constraint->claims[constraint->claim_count++] = (struct claim){ claim->on, value };
}

static struct constraint *constraint_for(struct arena *arena, struct pmu *pmu,
					 const struct event_code *code)
{
	struct constraint *constraint = NEW(arena, struct constraint);
	struct pmu_counters *hw = pmu_counters(pmu);

	constraint->config = code->words[CONFIG];
	if (!is_limited(hw))
		return constraint;
	constraint->counters =
		code->is_native ? catalog_allows(pmu, hw, constraint->config) : ANY_GENERAL;
	FOR_EACH(rule, hw->rules)
		if (is_in(code, &(*rule)->events))
			apply_rule(constraint, hw, *rule);
	constraint->counters &= hw->all;
	/* A fixed counter is wired to its event, and uses no shared register. */
	if (constraint->counters & ~ANY_GENERAL)
		return constraint;
	FOR_EACH(claim, hw->claims)
		if (is_in(code, &(*claim)->events))
			make_claim(constraint, *claim,
				   code->words[(*claim)->word] & (*claim)->mask);
	return constraint;
}

static struct event_code native_code(uint64_t config)
{
	return (struct event_code){ .words[CONFIG] = config, .is_native = true };
}

static bool code_of_alias(struct pmu *pmu, const char *name, struct event_code *code)
{
	struct definition definition;
	struct alias alias;

	if (!name || !*name || !pmu_find_alias(pmu, name, &alias))
		return false;
	definition = encode_definition(pmu, alias.terms);
	*code = native_code(definition.layer.bits[0]);
	code->words[CONFIG1] = definition.layer.bits[1];
	return true;
}

/* The driver publishes the configs of some generic events as aliases in sysfs. */
static struct event_code generic_code(struct pmu *pmu, uint32_t type, uint32_t config)
{
	const struct generic_event *named = generic_of_config(NODE_HARDWARE, config);
	struct event_code code = { .words[CACHE_CODE] = config,
				   .is_cache = type == PERF_TYPE_HW_CACHE };

	if (code.is_cache) {
		code_of_alias(pmu, cache_name(&target_job(pmu->target)->scratch, config), &code);
		return code;
	}
	if (config == HARDWARE_CYCLES)
		return native_code(pmu_counters(pmu)->design->cycles);
	if (named && !code_of_alias(pmu, named->name, &code))
		code_of_alias(pmu, named->aliases[0], &code);
	return code;
}

static const struct constraint *leader_for(struct pmu *pmu, const struct evc_event *event)
{
	struct leader_match match =
		match_leader_rule(pmu, event->attr, event->flags & EVC_EVENT_MOST_PRECISE);
	struct event_code code;

	if (!needs_leader(&match))
		return NULL;
	code = native_code(match.rule->leader_config);
	return constraint_for(&target_job(pmu->target)->scratch, pmu, &code);
}

const struct constraint *event_constraint(struct pmu *pmu, const struct evc_event *event)
{
	uint32_t type = attr_get(event->attr, ATTR_TYPE);
	uint64_t config = attr_get(event->attr, ATTR_CONFIG);
	bool is_generic = pmu->core && (type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE);
	struct event_code code = is_generic ? generic_code(pmu, type, config) : native_code(config);
	struct constraint *constraint;

	code.words[CONFIG1] |= attr_get(event->attr, ATTR_CONFIG1);
	constraint = constraint_for(&target_job(pmu->target)->scratch, pmu, &code);
	constraint->leader = leader_for(pmu, event);
	return constraint;
}

const struct constraint *watchdog_constraint(struct pmu *pmu)
{
	struct pmu_counters *hw = pmu_counters(pmu);
	struct event_code code = native_code(hw->design->cycles);

	if (hw->has_watchdog && !hw->watchdog)
		hw->watchdog = constraint_for(&pmu->target->arena, pmu, &code);
	return hw->watchdog;
}

static bool has_config(const struct constraint *const *constraints, size_t count, uint64_t config)
{
	for (size_t i = 0; i < count; i++)
		if (constraints[i]->config == config)
			return true;
	return false;
}

size_t add_leaders(const struct constraint **constraints, size_t count)
{
	size_t total = count;

	for (size_t i = 0; i < count && total <= MAX_COUNTERS; i++) {
		const struct constraint *leader = constraints[i]->leader;

		if (!leader || has_config(constraints, total, leader->config))
			continue;
		if (total < MAX_COUNTERS)
			constraints[total] = leader;
		total++;
	}
	return total;
}

enum fit constraints_fit(struct pmu *pmu, const struct constraint *const *constraints, size_t count)
{
	const struct constraint *all[MAX_COUNTERS];
	const struct pmu_counters *hw = pmu_counters(pmu);

	if (!is_limited(hw))
		return hw->source ? FIT_YES : FIT_UNKNOWN;
	if (count + hw->has_watchdog > MAX_COUNTERS)
		return FIT_NO;
	for (size_t i = 0; i < count; i++)
		all[i] = constraints[i];
	if (hw->has_watchdog)
		all[count++] = watchdog_constraint(pmu);
	return match(all, add_leaders(all, count), NULL) ? FIT_YES : FIT_NO;
}
