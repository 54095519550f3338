// SPDX-License-Identifier: MIT
/* A snapshot in memory gives what the same bytes in a file give. */
#include "file.h"
#include "plans.h"
#include "text.h"

#include <stdio.h>
#include <stdlib.h>

#define TYPE "/sys/bus/event_source/devices/cpu/type:4"
#define BYTES(text) text, sizeof(text) - 1

static const struct {
	const char *bytes;
	size_t size;
	const char *sight;
} snapshots[] = {
	{ BYTES(TYPE "\n"), TYPE },
	{ BYTES("\xef\xbb\xbf" TYPE "\r\n"), TYPE },
	{ BYTES(TYPE), "ends in mid-line" },
	{ TYPE "2\n", sizeof(TYPE) - 1, TYPE "\n" },
	{ BYTES(TYPE "\nnonsense\n"), ":2: this line is not PATH:LINE" },
	{ BYTES("/\0s\0y\0s\0"), "it has a NUL byte" },
	{ BYTES("# evc-snapshot 2\n"), "upgrade evc" },
	{ BYTES(""), "has nothing from" },
};

/* The status, the diagnostics, and all that the target knows. */
static const char *outcome(const struct evc_target_options *options)
{
	struct text out = { .arena = arena };
	struct evc_target *target = NULL;
	const struct evc_diag *diag;
	char *text = NULL;

	evc_diags_clear(diags);
	text_printf(&out, "%d\n", evc_target_open(options, diags, &target));
	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++)
		text_printf(&out, "%s %s", evc_code_name(diag->code), diag->text);
	if (target)
		assert_ok(evc_target_snapshot(target, NULL, diags, &text));
	text_add(&out, text ?: "");
	free(text);
	evc_target_close(target);
	return out.data;
}

TEST_EACH(memory_is_read_as_a_file_is, snapshots)
{
	struct evc_target_options options = { sizeof(options), .name = file_with("") };
	FILE *file = fopen(options.name, "w");
	const char *from_file;

	ck_assert_uint_eq(fwrite(snapshots[i].bytes, 1, snapshots[i].size, file),
			  snapshots[i].size);
	ck_assert_int_eq(fclose(file), 0);
	from_file = outcome(&options);
	assert_contains(from_file, snapshots[i].sight);

	ck_assert_int_eq(fclose(fopen(options.name, "w")), 0);
	options.snapshot = snapshots[i].bytes;
	options.snapshot_size = snapshots[i].size;
	ck_assert_str_eq(outcome(&options), from_file);
}

TEST(the_bytes_are_copied_and_are_not_this_machine)
{
	char bytes[] = TYPE "\n";
	struct evc_target_options options = { sizeof(options), .snapshot = bytes,
					      .snapshot_size = strlen(bytes) };
	struct evc_session *session;
	struct evc_target *target;
	const struct evc_plan *plan;

	assert_ok(evc_target_open(&options, diags, &target));
	ck_assert_str_eq(bytes, TYPE "\n");
	memset(bytes, 0, sizeof(bytes));
	plan = plan_of(target, "cpu/config=1/");
	ck_assert_uint_eq(field_of(evc_plan_event(plan, 0), "type"), 4);
	assert_refused(evc_session_open(target, plan, NULL, diags, &session), EVC_INVALID,
		       "the target is <memory>");
	evc_target_close(target);
}

TEST(a_size_must_make_sense)
{
	struct evc_target_options options = { sizeof(options), .snapshot_size = MAX_FILE + 1 };
	struct evc_target *target;

	assert_refused(evc_target_open(&options, diags, &target), EVC_INVALID, "is NULL");
	options.snapshot = "";
	assert_refused(evc_target_open(&options, diags, &target), EVC_TOO_BIG, "is over 64 MiB");
}
