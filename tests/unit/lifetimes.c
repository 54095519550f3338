// SPDX-License-Identifier: MIT
/* The manual's promise: an object needs neither its arguments nor the object that it came from. */
#include "plans.h"

#include <malloc.h>
#include <stdlib.h>

/* Without a sanitizer, freed memory would often still read as it did. */
__attribute__((constructor)) static void spoil_freed_memory(void)
{
	mallopt(M_PERTURB, '#');
}

/* Its arguments are gone by the time that it is first used. */
static struct evc_target *skylake(void)
{
	char *name = strdup("intel-skylakex"), *cpu_id = strdup("skylakex");
	struct evc_target_options options = { .size = sizeof(options),
					      .name = name,
					      .cpu_id = cpu_id };
	struct evc_target *target;

	assert_ok(evc_target_open(&options, diags, &target));
	free(name);
	free(cpu_id);
	return target;
}

static struct evc_plan *compiled(struct evc_target *target, enum evc_input_kind kind,
				 const char *text)
{
	char *copy = strdup(text);
	struct evc_plan *plan;

	assert_ok(
		evc_compile_inputs(target, &(struct evc_input){ kind, copy }, 1, 0, diags, &plan));
	free(copy);
	return plan;
}

TEST(a_plan_outlives_its_text_and_target)
{
	static const char text[] = "uncore_imc/cas_count_read/,g{cycles,inst_retired.any},tx-abort";
	struct evc_target *target = skylake();
	const struct evc_plan *plan = kept_plan(compiled(target, EVC_INPUT_EVENTS, text));
	const char *before = plan_text(plan);

	evc_target_close(target);
	ck_assert_str_eq(plan_text(plan), before);
	ck_assert_str_eq(evc_plan_event(plan, 0)->pmu, "uncore_imc_0");
	ck_assert_str_eq(evc_plan_event(plan, 0)->span.text, text);
	ck_assert_str_eq(evc_plan_output(plan, 0)->unit, "MiB");
	ck_assert_str_eq(evc_plan_output(plan, 2)->name, "inst_retired.any");
}

TEST(a_metric_outlives_its_text_and_target)
{
	struct evc_target *target = skylake();
	const struct evc_plan *plan = kept_plan(compiled(target, EVC_INPUT_METRICS, "x=cs/2,ipc"));

	evc_target_close(target);
	ck_assert_str_eq(evc_plan_metric(plan, 0)->name, "x");
	ck_assert_str_eq(evc_plan_metric(plan, 0)->formula, "cs/2");
	assert_contains(evc_plan_metric(plan, 1)->formula, "instructions");
}

TEST(a_name_and_an_explanation_outlive_their_plan_and_target)
{
	struct evc_target *target = skylake();
	struct evc_plan *plan =
		compiled(target, EVC_INPUT_EVENTS, "cpu/event=0xcd,umask=1,ldlat=64/");
	struct evc_explanation *explanation;
	struct evc_decoded *decoded;

	assert_ok(evc_decode_event(target, evc_plan_event(plan, 0), diags, &decoded));
	assert_ok(evc_explain(target, plan, 0, diags, &explanation));
	evc_plan_free(plan);
	evc_target_close(target);

	ck_assert_str_eq(decoded->name, "mem_trans_retired.load_latency_gt_64");
	ck_assert_str_eq(decoded->pmu, "cpu");
	ck_assert_str_eq(decoded->terms[0]->name, "event");
	ck_assert_str_eq(evc_explanation_pmu(explanation, 0)->pmu, "cpu");
	assert_contains(evc_explanation_event(explanation, 0)->counter, "general");
	evc_decoded_free(decoded);
	evc_explanation_free(explanation);
}

TEST(a_listing_and_recipes_outlive_their_target)
{
	struct evc_target *target = skylake();
	char *glob = strdup("cas_count_read");
	struct evc_list_options options = { .size = sizeof(options),
					    .globs = (const char *[]){ glob, NULL } };
	struct evc_listing *listing;
	struct evc_recipes *recipes;

	assert_ok(evc_list(target, &options, diags, &listing));
	assert_ok(evc_memory_recipes(target, NULL, diags, &recipes));
	free(glob);
	evc_target_close(target);

	ck_assert_str_eq(evc_listing_entry(listing, 0)->term, "cas_count_read");
	ck_assert_str_eq(evc_listing_entry(listing, 0)->boxes[0], "uncore_imc_0");
	ck_assert_str_eq(evc_listing_entry(listing, 0)->unit, "MiB");
	assert_contains(recipes->recipes[0]->events, "mem-loads");
	evc_listing_free(listing);
	evc_recipes_free(recipes);
}

TEST(a_tree_and_attrs_outlive_their_text)
{
	char *events = strdup("cpu/event=1/u");
	char *fields = strdup("cycles: type: 4, size: 136, future: 7");
	struct evc_attrs *attrs;
	struct evc_ast *ast;

	assert_ok(evc_parse(events, diags, &ast));
	assert_ok(evc_attrs_parse(fields, EVC_HOST_ORDER, diags, &attrs));
	free(events);
	free(fields);

	ck_assert_str_eq(evc_ast_root(ast)->span.text, "cpu/event=1/u");
	ck_assert_str_eq(evc_attrs_get(attrs, 0)->unknown[0]->name, "future");
	ck_assert_str_eq(evc_attrs_get(attrs, 0)->unknown[0]->value, "7");
	evc_ast_free(ast);
	evc_attrs_free(attrs);
}
