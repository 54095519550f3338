// SPDX-License-Identifier: MIT
/* catalog: the text form, the choice of tables, and every built-in event. */
#include "plans.h"
#include "text.h"
#include "vendor.h"

#define HEAD "evc-catalog 1\nmodel x86 mine\ncpu 1 GenuineIntel-6-55-*\npmu core\n"

static const struct catalog *load(const char *text)
{
	size_t size;

	return catalog_load(arena, (const char *[]){ file_with(text) }, 1, &size);
}

static void close_target(void *target)
{
	evc_target_close(target);
}

static struct evc_target *target_with(const char *name, const char *cpu_id, const char *catalog)
{
	const char *paths[] = { catalog ? file_with(catalog) : NULL, NULL };
	struct evc_target_options options = {
		.size = sizeof(options), .name = name, .catalogs = paths, .cpu_id = cpu_id
	};
	struct evc_target *target = NULL;

	assert_ok(evc_target_open(&options, diags, &target));
	at_test_end(close_target, target);
	return target;
}

static const char *const savings[] = {
	HEAD "event A.b event=1 counters=0-1,3 fixed=2 scale=6.4e1 unit=M%20B%25 precise per-pkg\n"
	     "about Two  words.\n",
	"\xef\xbb\xbf# saved on Windows\r\nevc-catalog 1\r\n\r\nmodel x86 mine\r\npmu core \r\n"
	"\tevent  a.b\tevent=1 counters=0-1,3 fixed=2 scale=64 unit=M%20B%25 precise per-pkg\r\n"
	"about Two  words.",
};

TEST_EACH(each_fact_is_kept, savings)
{
	const struct catalog *catalog = load(savings[i]);
	struct event_range found = catalog_find(catalog, "a.b");
	struct catalog_event event;

	ck_assert_uint_eq(found.end - found.first, 1);
	event = catalog_event(catalog, found.first);
	ck_assert_str_eq(event.terms, "event=1");
	ck_assert_uint_eq(event.general_counters, 0xb);
	ck_assert_uint_eq(event.fixed_counters, 4);
	ck_assert_double_eq(event.scale, 64);
	ck_assert_str_eq(event.unit, "M B%");
	ck_assert_uint_eq(event.flags, CATALOG_PRECISE | CATALOG_PER_PACKAGE);
	ck_assert_pstr_eq(event.description, "Two  words.");
	ck_assert_uint_eq(catalog_find(catalog, "a").end, 0);
}

static const struct {
	const char *text, *message;
} malformed[] = {
	{ "", ":1: a catalog begins with" },
	{ "[{\"EventName\": \"a\"}]", ":1: a catalog begins with" },
	{ "evc-catalog 99\n", ":1: this catalog's format is newer" },
	{ "evc-catalog 1\nevent a event=1\n", ":2: this line needs a 'pmu' line" },
	{ HEAD "about nothing\n", ":5: this line needs a 'event' line" },
	{ HEAD "evnet a event=1\n", ":5: a line of a catalog cannot begin with 'evnet'" },
	{ HEAD "event a\n", ":5: the event's encoding is missing" },
	{ HEAD "event a event=x\n", ":5: 'event=x' is not a list of terms" },
	{ HEAD "event a event=1,\n", ":5: 'event=1,' is not a list of terms" },
	{ HEAD "event a event=1 umask=2\n", ":5: 'umask=2' has no meaning" },
	{ HEAD "event a event=1 scale=0\n", ":5: the scale is '0'" },
	{ HEAD "event a event=1 counters=64\n", ":5: '64' is not a list of counters" },
	{ HEAD "event a event=1\nevent A event=2\n", ":6: this PMU has an event 'a' already" },
	{ HEAD "cpu first *\n", ":5: the rank is 'first'" },
};

TEST_EACH(a_malformed_catalog_is_refused_with_its_line, malformed)
{
	assert_job_fails(load(malformed[i].text), EVC_INVALID, malformed[i].message);
}

static const struct {
	const char *id, *model;
} cpus[] = {
	{ "GenuineIntel-6-55-4", "skylakex" },
	{ "GenuineIntel-6-55-7", "cascadelakex" },
	{ "GenuineIntel-6-7E-5", "icelake" },
	{ "GenuineIntel-6-AA-4", "meteorlake" },
	{ "GenuineIntel-6-3-1", NULL },
	{ "AuthenticAMD-23-1-2", "amdzen1" },
	{ "AuthenticAMD-23-31-0", "amdzen2" },
	{ "AuthenticAMD-25-1-1", "amdzen3" },
	{ "AuthenticAMD-25-11-1", "amdzen4" },
	{ "0x00000000413fd0c1", "neoverse-n1" },
	{ "0x00000000410fd4f1", "neoverse-n2-v2" },
	{ "0x00000000481fd010", "hip08" },
	{ "IBM,2964,704,N96,1.3,002f", "cf_z13" },
	{ "IBM,3931,704,A01,3.7,002f", "cf_z16" },
	{ "0x004b0201", "power8" },
	{ "0x00800200", "power10" },
	{ "0x489-0x8000000000000007-0x4210427", "bullet" },
};

TEST_EACH(an_identifier_finds_its_model, cpus)
{
	const struct catalog *catalog = (const struct catalog *)builtin_events;
	size_t model = catalog_find_model(catalog, cpus[i].id);

	ck_assert_pstr_eq(model == EVC_NONE ? NULL : catalog_model(catalog, model).name,
			  cpus[i].model);
}

TEST(a_given_catalog_comes_before_the_built_in_one)
{
	struct evc_target *target =
		target_with("intel-skylakex", NULL, HEAD "event uops_issued.any event=0x77\n");
	const struct evc_plan *plan = plan_of(target, "uops_issued.any,mem_load_retired.l3_miss");

	ck_assert_uint_eq(evc_plan_event_count(plan), 2);
	ck_assert_uint_eq(field_of(evc_plan_event(plan, 0), "config"), 0x77);
	ck_assert_uint_eq(field_of(evc_plan_event(plan, 1), "config"), 0x20d1);
}

static const char *const machines[] = {
	"intel-haswell", "intel-skylakex",    "intel-sapphirerapids", "intel-alderlake",
	"amd-zen4",	 "arm64-neoverse-n1", "arm64-biglittle",      "s390-z15",
	"power9",	 "riscv-sifive-u74",
};

/* A table may be for a PMU that the target lacks, but then its events must say so. */
TEST_EACH(each_event_of_a_model_compiles_on_its_target, machines)
{
	const struct catalog *catalog = (const struct catalog *)builtin_events;
	struct evc_target *target = target_named(machines[i]);
	size_t compiled = 0, model;

	target_enter(&job, target);
	model = target_catalogs(target)->at[0].model;
	job_release(&job);
	for (size_t e = 0; e < catalog_event_count(catalog); e++) {
		const char *name = catalog_event(catalog, e).name;
		const struct evc_event *event;
		struct evc_plan *plan = NULL;

		if (catalog_table(catalog, catalog_table_of(catalog, e)).model != model)
			continue;
		assert_ok(evc_compile(target, name, diags, &plan));
		event = evc_plan_event(plan, 0);
		if (event->unavailable)
			assert_contains(event->unavailable, "which this target lacks");
		compiled += !event->unavailable;
		evc_plan_free(plan);
	}
	ck_assert_uint_ge(compiled, 50);
}

static const char *const bad_formulas[] = { "faults + faults 1", "faults + faults + m" };

TEST_EACH(a_mistake_in_a_formula_is_drawn_but_is_at_no_offset_of_the_input, bad_formulas)
{
	struct evc_target *target = target_with(
		"intel-skylakex", NULL, job_printf(&job, HEAD "metric m = %s\n", bad_formulas[i]));
	struct evc_input input = { EVC_INPUT_METRICS, "m" };
	struct evc_plan *plan;

	ck_assert_int_eq(evc_compile_inputs(target, &input, 1, 0, diags, &plan), EVC_INVALID);
	assert_contains(last_diag()->text, bad_formulas[i]);
	ck_assert_uint_eq(last_diag()->begin, 0);
	ck_assert_uint_eq(last_diag()->end, 0);
}
