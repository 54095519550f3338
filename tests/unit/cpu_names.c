// SPDX-License-Identifier: MIT
/* cpu_names: each CPU that can be named is a target that has all of its table's core events. */
#include "cpu_names.h"
#include "catalog.h"
#include "plans.h"
#include "text.h"

static const struct catalog *const catalog = (const struct catalog *)builtin_events;

static bool is_core_table(const struct catalog_table *table)
{
	return equal(table->pmu, CORE_TABLE) || arch_is_core_pmu(table->pmu);
}

static void compile_table(const char *cpu, size_t index)
{
	struct catalog_table table = catalog_table(catalog, index);
	struct evc_target *target = target_named(cpu);

	for (size_t i = 0; i < table.event_count; i++) {
		const char *name = catalog_event(catalog, catalog_event_of(catalog, index, i)).name;
		const char *text = equal(table.pmu, CORE_TABLE)
					   ? name
					   : arena_printf(arena, "%s/%s/", table.pmu, name);
		struct evc_plan *plan;

		ck_assert_msg(evc_compile(target, text, NULL, &plan) == EVC_OK &&
				      evc_plan_event_count(plan) &&
				      !evc_plan_event(plan, 0)->unavailable,
			      "%s lacks %s", cpu, text);
		evc_plan_free(plan);
	}
}

TEST(each_model_has_its_core_events)
{
	for (size_t t = 0; t < catalog_table_count(catalog); t++) {
		struct catalog_table table = catalog_table(catalog, t);
		const char *model = catalog_model(catalog, table.model).name;

		if (is_core_table(&table))
			compile_table(equal(table.pmu, "cpu_lowpower") ? "arrowlake-h" : model, t);
	}
}

TEST(each_name_is_of_one_cpu_with_a_table)
{
	named_cpu_list cpus = named_cpus(arena);
	struct named_cpu found;

	FOR_EACH(cpu, cpus) {
		size_t model = catalog_find_model(catalog, cpu->id);

		ck_assert_msg(model != EVC_NONE, "no table is for %s", cpu->id);
		FOR_EACH(name, cpu->names) {
			size_t named = catalog_find_model(catalog, *name);

			ck_assert(cpu_by_name(arena, *name, &found));
			ck_assert_str_eq(found.names.at[0], cpu->names.at[0]);
			ck_assert_msg(named == EVC_NONE || named == model, "%s is another model",
				      *name);
		}
		ck_assert_ptr_null(
			evc_plan_event(plan_of(target_named(cpu->names.at[0]), "cycles"), 0)
				->unavailable);
	}
}
