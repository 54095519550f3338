// SPDX-License-Identifier: MIT
/* base: jobs, their memory, their files and their diagnostics. */
#include "file.h"
#include "map.h"
#include "suite.h"
#include "text.h"

TEST(aligns_and_separates_allocations)
{
	unsigned char *blocks[200];

	for (size_t n = 0; n < ARRAY_SIZE(blocks); n++) {
		blocks[n] = memset(arena_take(arena, n * n + 1), (int)n, n * n + 1);
		ck_assert_uint_eq((uintptr_t)blocks[n] % sizeof(uint64_t), 0);
	}
	for (size_t n = 0; n < ARRAY_SIZE(blocks); n++)
		ck_assert(blocks[n][0] == n && blocks[n][n * n] == n);
}

TEST(an_array_too_big_to_size_ends_the_job)
{
	struct job inner;

	JOB_TRY(&inner, NULL)
		arena_array(&inner.scratch, SIZE_MAX / 2 + 2, 2);
	ck_assert_int_eq(job_end(&inner), EVC_NO_MEMORY);
}

TEST(a_map_keeps_every_key_as_it_grows)
{
	struct map map = { 0 };
	strings keys = { 0 };

	for (int n = 0; n < 1000; n++)
		PUSH(arena, keys, arena_printf(arena, "key%d", n));
	FOR_EACH(key, keys)
		*map_put(arena, &map, *key) = key;
	FOR_EACH(key, keys)
		ck_assert_ptr_eq(map_get(&map, arena_strdup(arena, *key)), key);
	ck_assert_ptr_null(map_get(&map, "key"));
	ck_assert(map_add(arena, &map, "key") && !map_add(arena, &map, "key"));
}

static struct text released;

static void note_release(void *name)
{
	text_add(&released, name);
}

TEST(failure_releases_what_is_held_in_reverse)
{
	struct job inner;

	released.arena = arena;
	JOB_TRY(&inner, diags) {
		job_hold(&inner, note_release, (void *)"a");
		job_hold(&inner, note_release, (void *)"kept");
		job_keep(&inner);
		job_hold(&inner, note_release, (void *)"b");
		job_fail(&inner, EVC_CODE_BAD_CALL, NOWHERE, "no luck");
	}
	assert_refused(job_end(&inner), EVC_INVALID, "no luck");
	ck_assert_str_eq(text_string(&released), "ba");
}

#define MANY 100

static size_t release_order[MANY], release_count;

static void record_release(void *number)
{
	ck_assert_uint_lt(release_count, MANY);
	release_order[release_count++] = (uintptr_t)number;
}

static void assert_released_in_reverse(size_t count)
{
	ck_assert_uint_eq(release_count, count);
	for (size_t n = 0; n < count; n++)
		ck_assert_uint_eq(release_order[n], count - 1 - n);
}

static const enum evc_status endings[] = { EVC_OK, EVC_TOO_BIG };

TEST_EACH(many_resources_are_each_released_once_in_reverse, endings)
{
	struct job inner;

	JOB_TRY(&inner, NULL) {
		for (uintptr_t n = 0; n < MANY; n++)
			job_hold(&inner, record_release, (void *)n);
		ck_assert_uint_eq(release_count, 0);
		if (endings[i] != EVC_OK)
			job_abort(&inner, endings[i]);
	}
	ck_assert_int_eq(job_end(&inner), endings[i]);
	assert_released_in_reverse(MANY);
}

TEST(an_attached_arena_outlives_its_job)
{
	struct arena kept = { 0 };
	struct job inner;

	JOB_TRY(&inner, NULL) {
		job_attach(&inner, &kept);
		job_attach(&inner, &kept);
		ck_assert_ptr_eq(kept.job, &inner);
		arena_strdup(&kept, "text");
	}
	ck_assert_int_eq(job_end(&inner), EVC_OK);
	ck_assert_ptr_null(kept.job);
	ck_assert_ptr_nonnull(kept.chunks);
	arena_free(&kept);
}

/* The freed arena is overwritten, so the job would crash if it still followed it. */
TEST_TIMES(an_attached_arena_may_be_freed_before_its_job_ends, 3)
{
	struct arena arenas[3] = { 0 };
	struct job inner;

	JOB_TRY(&inner, NULL) {
		FOR_ARRAY(each, arenas)
			job_attach(&inner, each);
		arena_strdup(&arenas[i], "text");
		arena_free(&arenas[i]);
		memset(&arenas[i], 0xff, sizeof(arenas[i]));
	}
	ck_assert_int_eq(job_end(&inner), EVC_OK);
	ck_assert_ptr_null(arenas[(i + 1) % 3].job);
	ck_assert_ptr_null(arenas[(i + 2) % 3].job);
}

TEST(imports_options_of_other_releases)
{
	size_t older[1] = { sizeof(older) }, newer[3] = { sizeof(newer), 7, 0 }, ours[2] = { 1, 1 };

	job_import(&job, ours, sizeof(ours), older);
	ck_assert_uint_eq(ours[1], 0);
	job_import(&job, ours, sizeof(ours), newer);
	ck_assert_uint_eq(ours[1], 7);
	newer[2] = 1;
	assert_job_fails(job_import(&job, ours, sizeof(ours), newer), EVC_INVALID, "does not know");
	newer[0] = 0;
	assert_job_fails(job_import(&job, ours, sizeof(ours), newer), EVC_INVALID, "no size");
}

TEST(the_caret_counts_characters_and_hides_controls)
{
	job_warn(&job, EVC_CODE_SUSPICIOUS, (struct evc_span){ "\xc3\xa9\033,bad,x", 4, 7 },
		 "cause\033\ncure");
	ck_assert_str_eq(last_diag()->message, "cause?");
	ck_assert_str_eq(last_diag()->hint, "cure");
	assert_contains(last_diag()->text, "  \xc3\xa9?,bad,x\n     ^~~\n");
}

TEST(a_huge_input_gives_a_short_diagnostic)
{
	const char *text = arena_printf(arena, "%0100000d", 0);

	job_warn(&job, EVC_CODE_SUSPICIOUS, (struct evc_span){ text, 50000, 90000 }, "%s", text);
	ck_assert_uint_lt(strlen(last_diag()->text), 1000);
	ck_assert_uint_eq(last_diag()->end, 90000);
}

static const char *joined_lines(const char *data, size_t size)
{
	struct lines lines = lines_of(&job, "file", arena_copy(arena, data, size + 1), size);
	struct text joined = { .arena = arena };

	for (const char *line; (line = lines_next(&lines));)
		text_printf(&joined, "%zu=%s;", lines.number, line);
	return text_string(&joined);
}

#define LINES(literal) joined_lines(literal, sizeof(literal) - 1)

TEST(reads_lines_as_people_save_them)
{
	ck_assert_str_eq(LINES("\xef\xbb\xbfone \r\n\r\n\ttwo\rthree"), "1=one;3=two;4=three;");
	assert_job_fails(LINES("ok\nu\0t\0f\0"), EVC_INVALID, "file:2: this is not UTF-8");
	assert_job_fails(LINES("\033[0m"), EVC_INVALID, "file:1: this line has a control");
}

TEST(loads_a_file_or_says_why_not)
{
	size_t size;

	ck_assert_str_eq(file_load(arena, "list", file_with("cycles\n"), &size), "cycles\n");
	ck_assert_uint_eq(size, 7);
	assert_job_fails(file_load(arena, "list", "/", &size), EVC_INVALID,
			 "cannot read the list /: Is a directory");
}
