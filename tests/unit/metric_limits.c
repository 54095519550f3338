// SPDX-License-Identifier: MIT
/* Catalogs of many metrics, and the limit on what their references copy. */
#include "metric.h"
#include "plans.h"
#include "text.h"

#define MODEL "model any mine for *\npmu core\n"

static struct text new_catalog(void)
{
	struct text catalog = { .arena = arena };

	text_add(&catalog, "evc-catalog 1\n" MODEL);
	return catalog;
}

static int compile_with(const struct text *catalog, const char *metrics, const char *cgroups,
			const struct evc_plan **kept)
{
	const char *catalogs[] = { file_with(catalog->data), NULL };
	struct evc_target_options options = { .size = sizeof(options),
					      .name = "intel-skylakex",
					      .catalogs = catalogs };
	struct evc_input inputs[] = { { EVC_INPUT_METRICS, metrics },
				      { EVC_INPUT_CGROUPS, cgroups } };
	struct evc_target *target = NULL;
	struct evc_plan *plan = NULL;
	int status;

	assert_ok(evc_target_open(&options, diags, &target));
	status = evc_compile_inputs(target, inputs, cgroups ? 2 : 1, 0, diags, &plan);
	evc_target_close(target);
	*kept = kept_plan(plan);
	return status;
}

/* Each of the metrics of the group G refers to one formula of 1024 steps. */
static struct text fan(size_t metrics)
{
	struct text catalog = new_catalog();

	text_add(&catalog, "metric base = -faults");
	for (int n = 1; n < 512; n++)
		text_add(&catalog, " + cs");
	for (size_t n = 0; n < metrics; n++)
		text_printf(&catalog, "\nmetric m%zu groups=G = base * %zu", n, n);
	text_add(&catalog, "\n");
	return catalog;
}

TEST(references_may_copy_so_many_steps)
{
	struct text most = fan(MOST_COPIED_STEPS / 1024), more = fan(MOST_COPIED_STEPS / 1024 + 1);
	const struct evc_plan *plan;

	assert_ok(compile_with(&most, "G", NULL, &plan));
	ck_assert_uint_eq(evc_plan_metric_count(plan), MOST_COPIED_STEPS / 1024);
	assert_refused(compile_with(&more, "G", NULL, &plan), EVC_TOO_BIG, "values and operators");
	assert_ok(compile_with(&more, "m1,m2", NULL, &plan));
	assert_refused(compile_with(&most, "G", "a,b", &plan), EVC_TOO_BIG, "values and operators");
}

TEST(a_branch_that_is_not_taken_counts_too)
{
	struct text catalog = new_catalog();
	const struct evc_plan *plan;

	text_add(&catalog, "metric base = cs if 1 else 0");
	for (int n = 0; n < 2000; n++)
		text_add(&catalog, " + cs");
	for (int n = 0; n < 2000; n++)
		text_printf(&catalog, "\nmetric m%d groups=G = base", n);
	text_add(&catalog, "\n");
	assert_refused(compile_with(&catalog, "G", NULL, &plan), EVC_TOO_BIG,
		       "values and operators");
}

TEST(a_formula_that_is_reached_in_many_ways_is_copied_once)
{
	struct text catalog = new_catalog();
	const struct evc_plan *plan;

	text_add(&catalog, "metric a0 = faults\nmetric b0 = cs\n");
	for (int n = 0; n < 200; n++)
		text_printf(&catalog, "metric a%d = a%d + b%d\nmetric b%d = a%d - b%d\n", n + 1, n,
			    n, n + 1, n, n);
	assert_ok(compile_with(&catalog, "a200", NULL, &plan));
	ck_assert_uint_eq(evc_plan_event_count(plan), 2);
}

/* A group has room for ref-cycles and four of the others. */
TEST(thousands_of_metrics_fill_their_groups)
{
	struct text catalog = new_catalog(), names = { .arena = arena };
	const struct evc_plan *plan;

	for (int n = 1; n <= 8000; n++) {
		text_printf(&catalog, "metric m%d groups=g%d = r%x0000000c4 / ref-cycles\n", n, n,
			    n);
		text_separate(&names, ",");
		text_printf(&names, n % 2 ? "M%d" : "g%d", n);
	}
	assert_ok(compile_with(&catalog, names.data, NULL, &plan));
	ck_assert_uint_eq(evc_plan_metric_count(plan), 8000);
	ck_assert_uint_eq(evc_plan_event_count(plan), 10000);
}

TEST(a_metric_joins_the_groups_of_thousands_that_it_hides)
{
	struct text catalog = new_catalog();
	const struct evc_plan *plan;

	for (int n = 0; n < 8000; n++)
		text_printf(&catalog, "model any x%d for *\npmu core\nmetric m groups=G;g%d = %d\n",
			    n, n, n);
	assert_ok(compile_with(&catalog, "g7999", NULL, &plan));
	ck_assert_str_eq(evc_plan_metric(plan, 0)->formula, "0");
}
