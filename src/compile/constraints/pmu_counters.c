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

static void take_numbers(struct pmu_counters *bank, struct pmu *pmu)
{
	const struct counter_design *design = bank->design;

	if (!design->corrects_catalog && !design->unlimited &&
	    vendor_counters(pmu, &bank->general, &bank->fixed)) {
		bank->source = "the catalog";
	} else {
		bank->source = design->source;
		bank->general = design->general;
		bank->fixed = design->fixed;
	}
	bank->catalogs_all = low_bits(bank->general);
	if (design->halved_by_smt && firmware_has_smt_off(pmu->target)) {
		bank->general *= 2;
		bank->remark = "SMT is off, so a thread has all of its core's general counters";
	}
	bank->general = MIN(bank->general, FIRST_FIXED);
	bank->fixed = MIN(bank->fixed, MAX_FIXED);
	bank->all = low_bits(bank->fixed + count_counters(design->gaps)) << FIRST_FIXED;
	bank->all = (bank->all & ~design->gaps) | low_bits(bank->general);
	/* Metrics are fractions of the slots in fixed counter 3. */
	if (bank->all & FIXED(3))
		bank->all |= ANY_METRIC;
	/* The tables leave out the clock counter that many boxes have. */
	if (!pmu->core)
		bank->all |= FIXED(0);
}

static void take_watchdog(struct pmu_counters *bank, struct evc_target *target)
{
	enum watchdog watchdog = target_watchdog(target);

	bank->has_watchdog = watchdog == WATCHDOG_HOLDS_ONE;
	if (watchdog == WATCHDOG_NOT_RECORDED)
		bank->remark = arena_printf(
			&target->arena,
			"%s%sthe target does not tell whether the NMI watchdog holds a counter; "
			"this supposes not",
			bank->remark ?: "", bank->remark ? "; " : "");
}

static const char private_key;

static struct map *listings_for(struct pmu *pmu, const struct pmu_counters *bank)
{
	const char *stem = pmu_stem(&target_job(pmu->target)->scratch, pmu->name);

	FOR_EACH(other, *target_pmus(pmu->target)) {
		const struct pmu_counters *known;

		if (!pmu->uncore || !pmu_name_has_stem((*other)->name, stem))
			continue;
		known = *pmu_private(*other, &private_key);
		if (known && known->fixed == bank->fixed)
			return known->listings;
	}
	return NEW(&pmu->target->arena, struct map);
}

struct pmu_counters *pmu_counters(struct pmu *pmu)
{
	struct arena *arena = &pmu->target->arena;
	void **known = pmu_private(pmu, &private_key);
	const char *model;
	struct pmu_counters *bank;

	if (*known)
		return *known;
	model = pmu_model_name(pmu);
	bank = NEW(arena, struct pmu_counters);
	bank->design = design_of(pmu, model);
	take_numbers(bank, pmu);
	if (pmu->core)
		take_watchdog(bank, pmu->target);
	for (const struct counter_rule *rule = bank->design->rules; rule && rule->effect; rule++)
		if (is_for(rule->models, model) &&
		    (rule->effect != SPARES_SIBLING || smt_is(pmu->target, true)))
			PUSH(arena, bank->rules, rule);
	for (const struct register_claim *claim = bank->design->claims; claim && claim->on; claim++)
		if (is_for(claim->models, model))
			PUSH(arena, bank->claims, claim);
	bank->listings = listings_for(pmu, bank);
	return *known = bank;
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

const char *counter_names(struct arena *arena, const struct pmu_counters *bank,
			  counter_mask counters)
{
	uint64_t general = counters & ANY_GENERAL, fixed = (counters & ~ANY_METRIC) >> FIRST_FIXED;
	struct text text = { .arena = arena };

	if (bank->design->numbers) {
		add_kind(&text, bank->design->numbers, "", (general | fixed << bank->general) << 1);
	} else {
		add_kind(&text, "general", " ", general);
		add_kind(&text, "fixed", " ", fixed);
		add_kind(&text, "metric", " ", counters >> FIRST_METRIC);
	}
	return text.data ?: "none";
}
