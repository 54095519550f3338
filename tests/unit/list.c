// SPDX-License-Identifier: MIT
#include "plans.h"
#include "text.h"

static void free_listing(void *listing)
{
	evc_listing_free(listing);
}

static const struct evc_listing *listing_of(struct evc_target *target, uint64_t kinds)
{
	struct evc_list_options options = { sizeof(options), .kinds = kinds };
	struct evc_listing *listing = NULL;

	assert_ok(evc_list(target, &options, diags, &listing));
	at_test_end(free_listing, listing);
	return listing;
}

/* Compiles `text` with 1 for each '?'. Check's own asserts are too slow for thousands of these. */
static struct evc_plan *compile(struct evc_target *target, const char *text)
{
	char *filled = arena_strdup(arena, text);
	struct evc_input input = { EVC_INPUT_EVENTS, filled };
	struct evc_plan *plan = NULL;

	for (char *mark = filled; (mark = strchr(mark, '?'));)
		*mark = '1';
	if (evc_compile_inputs(target, &input, 1, EVC_STRICT, diags, &plan) != EVC_OK)
		ck_abort_msg("%s", last_diag()->text);
	return plan;
}

static const struct evc_event *first_part(const struct evc_plan *plan)
{
	return evc_plan_event(plan, evc_plan_output(plan, 0)->parts[0]);
}

static bool has_part_like(const struct evc_plan *plan, const struct evc_event *event)
{
	const struct evc_event *part;

	for (size_t i = 0; (part = evc_plan_event(plan, i)); i++)
		if (field_of(part, "type") == field_of(event, "type") &&
		    field_of(part, "config") == field_of(event, "config") &&
		    field_of(part, "config1") == field_of(event, "config1"))
			return true;
	return false;
}

static void check_entry(struct evc_target *target, const struct evc_entry *entry)
{
	struct evc_plan *plan = compile(target, entry->name);

	for (const char *const *alias = entry->aliases; *alias; alias++)
		evc_plan_free(compile(target, *alias));
	if (entry->term && entry->pmu)
		evc_plan_free(
			compile(target, arena_printf(arena, "%s/%s/", entry->pmu, entry->term)));
	if (entry->pmu && entry->encoding) {
		struct evc_plan *spelled = compile(target, entry->encoding);

		if (!has_part_like(plan, first_part(spelled)))
			ck_abort_msg("%s is not %s", entry->name, entry->encoding);
		evc_plan_free(spelled);
	}
	evc_plan_free(plan);
}

static size_t check_events(struct evc_target *target)
{
	const struct evc_listing *listing = listing_of(target, 0);
	const struct evc_entry *entry;

	for (size_t i = 0; (entry = evc_listing_entry(listing, i)); i++)
		if (!(entry->flags & EVC_ENTRY_IS_FORM))
			check_entry(target, entry);
	return evc_listing_count(listing);
}

TEST(each_listed_event_compiles_to_its_encoding)
{
	const char *name;

	for (size_t n = 0; (name = evc_target_builtin(n)); n++)
		ck_assert_uint_gt(check_events(target_named(name)), 25);
}

TEST(so_does_each_of_this_machine)
{
	ck_assert_uint_gt(check_events(target_named(NULL)), 15);
}

TEST(so_does_one_whose_name_means_something_else)
{
	struct evc_target *target = target_named(file_with("box/type:9\n"
							   "box/format/event:config:0-7\n"
							   "box/format/edge:config:8\n"
							   "box/events/read:event=1\n"
							   "box/events/cycles:event=2\n"
							   "box/events/edge:event=3\n"
							   "box/events/time:event=4\n"));

	ck_assert_uint_eq(evc_listing_count(listing_of(target, BIT(EVC_ENTRY_SYSFS))), 4);
	check_events(target);
}

TEST(a_listing_outlives_its_target)
{
	struct evc_target *target = NULL;
	const struct evc_listing *listing;
	const struct evc_entry *entry;

	assert_ok(open_target(file_with("uncore_a_0/type:9\nuncore_a_0/cpumask:0\n"
					"uncore_a_0/events/b:config=1\n"),
			      &target));
	listing = listing_of(target, BIT(EVC_ENTRY_SYSFS));
	evc_target_close(target);
	entry = evc_listing_entry(listing, 0);
	ck_assert_str_eq(entry->name, "uncore_a/b/");
	ck_assert_str_eq(entry->boxes[0], "uncore_a_0");
	ck_assert_str_eq(entry->encoding, "uncore_a/config=1/");
	ck_assert_ptr_null(evc_listing_entry(listing, 1));
}

TEST(options_may_be_absent_but_not_from_a_later_release)
{
	struct evc_list_options later = { sizeof(later), .kinds = BIT(63) };
	struct evc_target *target = target_named("power9");
	struct evc_listing *listing = NULL;

	assert_refused(evc_list(target, &later, diags, &listing), EVC_INVALID, "no such kind");
	assert_ok(evc_list(target, NULL, diags, &listing));
	ck_assert_uint_eq(evc_listing_count(listing), evc_listing_count(listing_of(target, 0)));
	evc_listing_free(listing);
}
