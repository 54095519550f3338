// SPDX-License-Identifier: MIT
/* target: the forms of a snapshot, and that one compiles as its machine does. */
#include "plans.h"
#include "text.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#define DEVICES "/sys/bus/event_source/devices/"
#define TYPE DEVICES "box/type:42"
#define FORMAT DEVICES "box/format/event:config:0-7,32-35"
#define ALIAS DEVICES "box/events/hits:event=0x1ff"

static const char *const saved_forms[] = {
	TYPE "\n" FORMAT "\n" ALIAS "\n",
	ALIAS "\n" TYPE "\n" FORMAT,
	"\xef\xbb\xbf" TYPE "\r\n" FORMAT "\r\n" ALIAS "\r\n",
	"# a comment\n\n  " TYPE "  \n\n" FORMAT "\n" ALIAS "\n\n",
};

TEST_EACH(reads_a_snapshot_however_it_was_saved, saved_forms)
{
	const struct evc_plan *plan = plan_of(target_named(file_with(saved_forms[i])), "hits");

	ck_assert_uint_eq(field_of(evc_plan_event(plan, 0), "type"), 42);
	ck_assert_uint_eq(field_of(evc_plan_event(plan, 0), "config"), 0x1000000ff);
}

TEST(refuses_what_is_no_snapshot)
{
	struct evc_target *target = NULL;

	assert_refused(open_target(file_with(TYPE "\nhello\n"), &target), EVC_INVALID, ":2:");
	ck_assert_int_eq(open_target(file_with(""), &target), EVC_INVALID);
	ck_assert_int_eq(open_target("s390-z51", &target), EVC_INVALID);
	assert_contains(last_diag()->text, "s390-z15");
	ck_assert_ptr_null(target);
}

TEST(a_snapshot_borrows_nothing_from_the_host)
{
	const struct evc_plan *plan =
		plan_of(target_named(file_with(TYPE)), "sched:sched_switch,msr/tsc/");

	ck_assert_ptr_nonnull(evc_plan_event(plan, 0)->unavailable);
	ck_assert_ptr_nonnull(evc_plan_event(plan, 1)->unavailable);
}

static const char *snapshot_of(struct evc_target *target)
{
	char *text = NULL;

	assert_ok(evc_target_snapshot(target, NULL, diags, &text));
	at_test_end(free, text);
	return text;
}

/* The plan, or the error: an alias may need a parameter. */
static const char *outcome(struct evc_target *target, const char *text)
{
	struct evc_plan *plan = NULL;
	const char *answer =
		evc_compile(target, text, diags, &plan) ? last_diag()->message : plan_text(plan);

	evc_plan_free(plan);
	return answer;
}

static const char *const everywhere[] = {
	"{cycles,LLC-load-misses,faults}:u", "r1a8", "tx-commit", "mem:0x1000:x", "duration_time",
};

static struct evc_target *copy_that_compiles_alike(struct evc_target *original)
{
	struct evc_target *copy = target_named(file_with(snapshot_of(original)));

	FOR_ARRAY(text, everywhere)
		ck_assert_str_eq(plan_text(plan_of(copy, *text)),
				 plan_text(plan_of(original, *text)));
	return copy;
}

TEST(a_snapshot_of_a_built_in_machine_compiles_alike)
{
	size_t count = 0;

	for (const char *name; (name = evc_target_builtin(count)); count++)
		copy_that_compiles_alike(target_named(name));
	ck_assert_uint_ge(count, 11);
}

TEST(a_snapshot_of_this_machine_compiles_alike)
{
	struct evc_target *live = target_named(NULL), *copy = copy_that_compiles_alike(live);
	glob_t aliases = { 0 };

	glob(DEVICES "*/events/*", 0, NULL, &aliases);
	for (size_t n = 0; n < aliases.gl_pathc; n++) {
		strings path = text_split(arena, after(aliases.gl_pathv[n], DEVICES), "/");
		const char *text = arena_printf(arena, "%s/%s/", path.at[0], path.at[2]);

		if (!strchr(text, '.'))
			ck_assert_str_eq(outcome(copy, text), outcome(live, text));
	}
	globfree(&aliases);
}

TEST(a_snapshot_keeps_the_model_and_drops_the_serial_number)
{
	const char *text = snapshot_of(target_named(file_with(
		"/proc/sys/kernel/arch:s390x\n"
		"/proc/sys/kernel/hostname:secret\n"
		"/proc/sysinfo:Type: 8561\n"
		"/proc/sysinfo:Sequence Code: 0ABCDE\n"
		"/proc/cpuinfo:processor 0: version = 00,  identification = 0ABCDE\n" TYPE)));

	assert_contains(text, "8561");
	ck_assert(!strstr(text, "ABCDE") && !strstr(text, "secret"));
}
