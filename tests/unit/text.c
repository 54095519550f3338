// SPDX-License-Identifier: MIT
/* base: strings, numbers, CPU lists and suggestions. */
#include "text.h"
#include "cpus.h"
#include "suggest.h"
#include "suite.h"

static const struct {
	const char *text;
	unsigned int base;
	enum number_syntax syntax;
	uint64_t value;
} numbers[] = {
	{ "0", 0, NUMBER_OK, 0 },
	{ "010", 0, NUMBER_OK, 10 },
	{ "0XfF", 0, NUMBER_OK, 255 },
	{ "1a8", 16, NUMBER_OK, 0x1a8 },
	{ "18446744073709551615", 0, NUMBER_OK, UINT64_MAX },
	{ "18446744073709551616", 0, NUMBER_TOO_BIG, 0 },
	{ "0x10000000000000000", 0, NUMBER_TOO_BIG, 0 },
	{ "0x10", 10, NOT_A_NUMBER, 0 },
	{ "", 0, NOT_A_NUMBER, 0 },
	{ "0x", 0, NOT_A_NUMBER, 0 },
	{ "-1", 0, NOT_A_NUMBER, 0 },
	{ " 1", 0, NOT_A_NUMBER, 0 },
	{ "1k", 0, NOT_A_NUMBER, 0 },
};

TEST_EACH(reads_numbers, numbers)
{
	uint64_t value = 0;

	ck_assert_int_eq(text_number(numbers[i].text, numbers[i].base, &value, NULL),
			 numbers[i].syntax);
	if (numbers[i].syntax == NUMBER_OK)
		ck_assert_uint_eq(value, numbers[i].value);
}

static const char *const cleanings[][2] = {
	{ "d\xc3\xa9j\xc3\xa0 \xf0\x9f\x98\x80", "d\xc3\xa9j\xc3\xa0 \xf0\x9f\x98\x80" },
	{ "\033[2J", "?[2J" },
	{ "del\x7f", "del?" },
	{ "C1 \xc2\x9b", "C1 ??" },
	{ "overlong \xc0\xaf", "overlong ??" },
	{ "surrogate \xed\xa0\x80", "surrogate ???" },
	{ "cut \xe2\x82", "cut ??" },
};

TEST_EACH(cleans_text_for_a_terminal, cleanings)
{
	const char *dirty = cleanings[i][0], *clean = cleanings[i][1];

	ck_assert_int_eq(text_is_clean(dirty), equal(dirty, clean));
	ck_assert_str_eq(evc_text_clean(arena_strdup(arena, dirty)), clean);
}

static const char *const lists[][2] = {
	{ "", "" },
	{ "a", "a" },
	{ ",a,,b,", "a or b" },
	{ "a,b c", "a, b or c" },
	{ "a,b,c,d,e", "a, b, c or 2 more" },
};

TEST_EACH(splits_and_lists, lists)
{
	strings items = text_split(arena, lists[i][0], ", ");

	ck_assert_str_eq(text_list(arena, &items, 3, "or"), lists[i][1]);
}

TEST(grows_without_losing_text)
{
	struct text text = { .arena = arena };

	for (int n = 0; n < 10000; n++)
		text_printf(&text, "%04d", n);
	ck_assert_uint_eq(strlen(text_string(&text)), 40000);
	ck_assert_mem_eq(text_string(&text) + 4 * 1234, "12341235", 8);
}

TEST(matches_any_of_several_globs)
{
	ck_assert(text_matches("cpu armv8_*", "ARMv8_pmuv3"));
	ck_assert(!text_matches("cpu armv8_*", "cpu_core"));
	ck_assert(!text_matches("cpu armv8_*", "cp"));
	ck_assert(text_matches("x Power[89]*x", "power9-X"));
	ck_assert(!text_matches("power[89]", "power10"));
	ck_assert(!text_matches("", "cpu"));
}

static const char *const cpu_lists[][2] = {
	{ "", "" },
	{ "0-3,8", "0-3,8" },
	{ "8,2,1,0-1", "0-2,8" },
	{ "60-200", "60-200" },
	{ "16383", "16383" },
	{ "16384", NULL },
	{ "3-1", NULL },
	{ "1,", NULL },
	{ "1-", NULL },
	{ "0x1", NULL },
};

TEST_EACH(reads_and_prints_cpu_lists, cpu_lists)
{
	cpu_list cpus;
	bool valid = cpus_parse(arena, cpu_lists[i][0], &cpus);

	ck_assert_pstr_eq(valid ? cpus_print(arena, &cpus) : NULL, cpu_lists[i][1]);
}

TEST(intersects_cpu_lists)
{
	cpu_list a, b, both;

	ck_assert(cpus_parse(arena, "0-7,16,99", &a) && cpus_parse(arena, "6-20", &b));
	both = cpus_intersect(arena, &a, &b);
	ck_assert_str_eq(cpus_print(arena, &both), "6-7,16");
}

static const char *const typos[][2] = {
	{ "cylces", "did you mean 'cycles'?" },
	{ "PAGE_FAULTS", "did you mean 'page-faults'?" },
	{ "tx-", "did you mean 'tx-a' or 'tx-b'?" },
	{ "inst_retired", "did you mean 'inst_retired.any'?" },
	{ "bananas", NULL },
};

TEST_EACH(suggests_the_nearest_names, typos)
{
	strings names = text_split(arena, "cycles page-faults tx-a tx-b inst_retired.any", " ");
	struct suggestions suggestions = { .arena = arena, .typed = typos[i][0] };

	FOR_EACH(name, names)
		suggest(&suggestions, *name);
	ck_assert_pstr_eq(suggestions_hint(&suggestions, NULL), typos[i][1]);
}

/* Each is offered after one that begins as it does, and is too far. */
static const char *const near_names[][3] = {
	{ "mem_load.l1_miss", "mem_load.remote_x", "mem_load.l1_mis" },
	{ "mem_load.l1_miss", "mem_load.l1_xxxxxxxx", "mem_load.l1_missxxxx" },
	{ "mem_load.l1_miss", "xxxxxmem_load.l1", "xxxxmem_load.l1_miss" },
	{ "mem_load.l1_miss", "emxxxxxx.l1_miss", "em_load.1l_imss" },
	{ "mem_load", "mem_xxxx", "mem_load.a_long_mask" },
};

TEST_EACH(a_name_that_is_too_far_hides_no_near_one, near_names)
{
	struct suggestions suggestions = { .arena = arena, .typed = near_names[i][0] };

	suggest(&suggestions, near_names[i][1]);
	suggest(&suggestions, near_names[i][2]);
	ck_assert_uint_eq(suggestions.nearest.count, 1);
	ck_assert_str_eq(suggestions.nearest.at[0], near_names[i][2]);
}

TEST(lowers_letters_and_nothing_else)
{
	char all[256] = "";
	const char *lower;

	for (int c = 1; c < 256; c++)
		all[c - 1] = (char)c;
	lower = text_lower(arena, all);
	for (int c = 1; c <= 256; c++)
		ck_assert_int_eq((unsigned char)lower[c - 1],
				 c >= 'A' && c <= 'Z' ? c + 32 : c % 256);
}
