// SPDX-License-Identifier: MIT
/* builtin_machines: searching one's text in place answers as parsing it does. */
#include "plans.h"
#include "target.h"
#include "text.h"

/* What the target says of `path`, as a file and as a folder. */
static const char *answer(struct evc_target *target, const char *path, bool as_folder)
{
	const char *text = "", *said = NULL;
	enum presence presence;
	strings names;
	struct job own;

	JOB_TRY(&own, diags) {
		target_enter(&own, target);
		if (as_folder) {
			presence = target_list(target, path, &names);
			text = text_list(arena, &names, SIZE_MAX, "and");
		} else {
			presence = target_read(target, path, &text);
		}
		said = arena_printf(arena, "%s %d %s", path, presence, text);
	}
	assert_ok(job_end(&own));
	return said;
}

/* A target that has once been parsed stays so, and so each question gets a new one. */
static void assert_answers_alike(const char *name, struct evc_target *parsed, const char *path)
{
	for (int as_folder = 0; as_folder < 2; as_folder++) {
		struct evc_target *builtin;

		assert_ok(evc_target_open(
			&(struct evc_target_options){ sizeof(struct evc_target_options),
						      .name = name },
			diags, &builtin));
		ck_assert_str_eq(answer(builtin, path, as_folder), answer(parsed, path, as_folder));
		evc_target_close(builtin);
	}
}

/* Each path, each folder above it, and paths that differ from those at their end. */
TEST(a_built_in_machine_answers_as_its_snapshot_does)
{
	static const char *const endings[] = { "", "-", ":", "/x" };

	for (const struct machine *machine = builtin_machines; machine->name; machine++) {
		struct evc_target *parsed = target_named(file_with(machine->snapshot));
		strings lines = text_split(arena, machine->snapshot, "\n");
		struct map seen = { 0 };

		ck_assert_int_eq(machine->snapshot[strlen(machine->snapshot) - 1], '\n');
		FOR_EACH(line, lines) {
			const char *whole = strchr(*line, '/');

			for (const char *end = whole; *end == '/';) {
				const char *path;

				end += 1 + strcspn(end + 1, "/:");
				path = arena_strndup(arena, whole, end - whole);
				if (!map_add(arena, &seen, path))
					continue;
				FOR_ARRAY(ending, endings)
					assert_answers_alike(
						machine->name, parsed,
						arena_printf(arena, "%s%s", path, *ending));
			}
		}
	}
}

/* vendor_find() does not look there. */
TEST(the_built_in_metrics_define_no_event)
{
	ck_assert_uint_eq(catalog_event_count((const struct catalog *)builtin_metrics), 0);
}

TEST(a_vendors_event_has_no_snapshot_parsed)
{
	struct evc_target *target = target_named("intel-skylakex");

	plan_of(target, "mem_load_retired.l3_miss");
	ck_assert_ptr_null(target->snapshot);
}
