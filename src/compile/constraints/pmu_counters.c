// SPDX-License-Identifier: MIT
#include "pmu_counters.h"
#include "text.h"
#include "vendor.h"
#include "watchdog.h"

#define MAX_FIXED (FIRST_METRIC - FIRST_FIXED)

static bool is_for(const char *models, const char *model)
{
	return !models || !*models || (model && text_matches(models, model));
}

static const struct counter_design *design_of(struct pmu *pmu, const char *model)
{
	static const struct counter_design none;
	const struct counter_design *design = target_arch(pmu->target)->counters;

	for (; design && design->pmus; design++)
		if ((equal(design->pmus, CORE_TABLE) ? pmu->core
						     : text_matches(design->pmus, pmu->name)) &&
		    is_for(design->models, model))
			return design;
	return &none;
}

static bool smt_is(struct evc_target *target, bool on)
{
	int64_t active;

	return target_integer(target, CPU_DIR "/smt/active", &active) && (active != 0) == on;
}

/* A thread that the kernel has only taken offline keeps its half of the counters. */
static bool firmware_has_smt_off(struct evc_target *target)
{
	const char *present = target_text(target, CPU_DIR "/present");
	const char *online = target_text(target, CPU_DIR "/online");

	return smt_is(target, false) && present && online && equal(present, online);
}

static void find_counts(struct pmu_counters *hw, struct pmu *pmu)
{
	const struct counter_design *design = hw->design;

	if (!design->corrects_catalog && !design->unlimited &&
	    vendor_counters(pmu, &hw->general, &hw->fixed)) {
		hw->source = "the catalog";
	} else {
		hw->source = design->source;
		hw->general = design->general;
		hw->fixed = design->fixed;
	}
	hw->catalog_any_general = low_bits(hw->general);
	if (design->halved_by_smt && firmware_has_smt_off(pmu->target)) {
		hw->general *= 2;
		hw->remark = "SMT is off, so a thread has all of its core's general counters";
	}
	hw->general = MIN(hw->general, FIRST_FIXED);
	hw->fixed = MIN(hw->fixed, MAX_FIXED);
	hw->all = low_bits(hw->fixed + count_counters(design->gaps)) << FIRST_FIXED;
	hw->all = (hw->all & ~design->gaps) | low_bits(hw->general);
	/* Metrics are fractions of the slots in fixed counter 3. */
	if (hw->all & FIXED(3))
		hw->all |= ANY_METRIC;
	/* The tables leave out the clock counter that many boxes have. */
	if (!pmu->core)
		hw->all |= FIXED(0);
}

static void find_watchdog(struct pmu_counters *hw, struct evc_target *target)
{
	enum watchdog watchdog = target_watchdog(target);

	hw->has_watchdog = watchdog == WATCHDOG_HOLDS_ONE;
	if (watchdog == WATCHDOG_NOT_RECORDED)
		hw->remark = arena_printf(
			&target->arena,
			"%s%sthe target does not tell whether the NMI watchdog holds a counter; "
			"this supposes not",
			hw->remark ?: "", hw->remark ? "; " : "");
}

static const char private_key;

static struct map *shared_catalog_constraints(struct pmu *pmu, const struct pmu_counters *hw)
{
	const char *stem = pmu_stem(&target_job(pmu->target)->scratch, pmu->name);

	FOR_EACH(other, *target_pmus(pmu->target)) {
		const struct pmu_counters *known;

		if (!pmu->uncore || !pmu_name_has_stem((*other)->name, stem))
			continue;
		known = *pmu_private(*other, &private_key);
		if (known && known->fixed == hw->fixed)
			return known->from_catalog;
	}
	return NEW(&pmu->target->arena, struct map);
}

struct pmu_counters *pmu_counters(struct pmu *pmu)
{
	struct arena *arena = &pmu->target->arena;
	void **known = pmu_private(pmu, &private_key);
	const char *model;
	struct pmu_counters *hw;

	if (*known)
		return *known;
	model = pmu_model_name(pmu);
	hw = NEW(arena, struct pmu_counters);
	hw->design = design_of(pmu, model);
	find_counts(hw, pmu);
	if (pmu->core)
		find_watchdog(hw, pmu->target);
	for (const struct counter_rule *rule = hw->design->rules; rule && rule->effect; rule++)
		if (is_for(rule->models, model) &&
		    (rule->effect != HALF_WITH_SMT || smt_is(pmu->target, true)))
			PUSH(arena, hw->rules, rule);
	for (const struct register_claim *claim = hw->design->claims; claim && claim->on; claim++)
		if (is_for(claim->models, model))
			PUSH(arena, hw->claims, claim);
	hw->from_catalog = shared_catalog_constraints(pmu, hw);
	return *known = hw;
}

static void add_kind(struct text *text, const char *kind, const char *gap, uint64_t numbers)
{
	cpu_list list = { 0 };

	for (; numbers; numbers &= numbers - 1)
		PUSH(text->arena, list, __builtin_ctzll(numbers));
	if (!list.count)
		return;
	text_separate(text, ", ");
	text_printf(text, "%s%s%s", kind, gap, cpus_print(text->arena, &list));
}

const char *counter_names(struct arena *arena, const struct pmu_counters *hw, counter_mask counters)
{
	uint64_t general = counters & ANY_GENERAL, fixed = (counters & ~ANY_METRIC) >> FIRST_FIXED;
	struct text text = { .arena = arena };

	if (hw->design->numbers) {
		add_kind(&text, hw->design->numbers, "", (general | fixed << hw->general) << 1);
	} else {
		add_kind(&text, "general", " ", general);
		add_kind(&text, "fixed", " ", fixed);
		add_kind(&text, "metric", " ", counters >> FIRST_METRIC);
	}
	return text.data ?: "none";
}
