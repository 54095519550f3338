// SPDX-License-Identifier: MIT
/* Each limit, from just below and from just above. */
#include "file.h"
#include "plans.h"
#include "text.h"

#include <unistd.h>

static const char *repeated(const char *piece, size_t times, const char *last)
{
	struct text text = { .arena = arena };

	while (times--)
		text_add(&text, piece);
	text_add(&text, last);
	return text_string(&text);
}

static int compile(const char *machine, const char *text)
{
	struct evc_plan *plan = NULL;
	int status = evc_compile(target_named(machine), text, diags, &plan);

	evc_plan_free(plan);
	return status;
}

TEST(text_may_have_one_mib)
{
	assert_ok(compile("s390-z15", repeated(" ", EVC_MAX_TEXT - 2, "cs")));
	assert_refused(compile("s390-z15", repeated(" ", EVC_MAX_TEXT - 1, "cs")), EVC_TOO_BIG,
		       "1 MiB");
}

TEST(a_plan_may_have_65536_events)
{
	const char *most = repeated("cs,", EVC_MAX_EVENTS - 1, "cs");

	ck_assert_uint_eq(evc_plan_event_count(plan_of(target_named("s390-z15"), most)), 65536);
	assert_ok(compile("s390-z15", arena_printf(arena, "{%s}", most)));
	ck_assert_int_eq(compile("s390-z15", arena_printf(arena, "%s,cs", most)), EVC_TOO_BIG);
}

TEST(events_are_counted_once_expanded)
{
	const char *most = repeated("cycles,", EVC_MAX_EVENTS / 2 - 1, "cycles");

	assert_ok(compile("intel-alderlake", most));
	ck_assert_int_eq(compile("intel-alderlake", arena_printf(arena, "%s,cs", most)),
			 EVC_TOO_BIG);
}

TEST(a_snapshot_may_have_64_mib)
{
	const char *first = "/sys/bus/event_source/devices/box/type:42\n#";
	char *text = memset(arena_take(arena, MAX_FILE + 1), ' ', MAX_FILE);
	struct evc_target *target;
	const char *path;

	text[MAX_FILE] = '\0';
	path = file_with(memcpy(text, first, strlen(first)));
	assert_ok(compile(path, "box/config=1/"));
	ck_assert_int_eq(truncate(path, (64 << 20) + 1), 0);
	assert_refused(open_target(path, &target), EVC_TOO_BIG, "64 MiB");
}

TEST(an_endless_snapshot_is_refused)
{
	struct evc_target *target;

	assert_refused(open_target("/dev/zero", &target), EVC_TOO_BIG, "64 MiB");
}

static const char *const runs[] = { "{", "}", "/", ":", ",", "a", "9", "'", "a/", "a-", "*", "[" };

TEST_EACH(a_long_run_of_one_thing_is_an_error_and_no_crash, runs)
{
	const char *text = repeated(runs[i], EVC_MAX_TEXT / 2 - 1, "=");

	ck_assert_int_eq(compile("intel-skylakex", text), EVC_INVALID);
	ck_assert_uint_lt(strlen(last_diag()->text), 2000);
}
