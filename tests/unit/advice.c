// SPDX-License-Identifier: MIT
/* Hints name a flag or a command only in the words that the program gives. */
#include "plans.h"

#include <evc/advice.h>

static const char *hint_for(const char *text)
{
	struct evc_plan *plan;

	ck_assert_int_eq(evc_compile(target_named("intel-skylakex"), text, diags, &plan),
			 EVC_INVALID);
	ck_assert_ptr_nonnull(last_diag()->hint);
	return last_diag()->hint;
}

#define UNKNOWN_EVENT "no_such_thing_at_all"
#define METRIC "cpus_utilized"

TEST(the_default_hints_are_neutral)
{
	assert_contains(hint_for(UNKNOWN_EVENT),
			"a listing of events shows what there is, and a search for");
	assert_contains(hint_for(METRIC), "ask for " METRIC " as a metric");
}

TEST_TIMES(no_default_names_a_flag_or_the_command, EVC_ADVICE_LIST_SEARCH + 1)
{
	const char *text = job_printf(&job, " %s", advice(&job, i));

	ck_assert_ptr_nonnull(advice(&job, i));
	ck_assert_msg(!strstr(text, " -") && !strstr(text, "evc ") && !strchr(text, '`'), "%s",
		      text);
}

TEST(a_hint_has_the_words_of_the_program)
{
	static const char *const texts[] = { [EVC_ADVICE_LIST] = "`prof --events`" };

	evc_diags_set_advice(diags, texts, ARRAY_SIZE(texts));
	assert_contains(hint_for(UNKNOWN_EVENT),
			"`prof --events` shows what there is, and a search for");
	/* This one is past the end of the table. */
	assert_contains(hint_for(METRIC), "ask for " METRIC " as a metric");
}

TEST(a_null_text_keeps_the_default)
{
	static const char *const texts[] = { [EVC_ADVICE_USE_METRIC] = "use -m %s" };

	evc_diags_set_advice(diags, texts, ARRAY_SIZE(texts));
	assert_contains(hint_for(METRIC), "use -m " METRIC);
	assert_contains(hint_for(UNKNOWN_EVENT), "a listing of events");
}

TEST(the_words_of_the_program_are_no_printf_format)
{
	static const char *const texts[] = {
		[EVC_ADVICE_LIST] = "%n%d",
		[EVC_ADVICE_USE_METRIC] = "%n %s %n %s",
	};

	evc_diags_set_advice(diags, texts, ARRAY_SIZE(texts));
	assert_contains(hint_for(UNKNOWN_EVENT), "%n%d shows what there is, and a search for");
	assert_contains(hint_for(METRIC), "%n " METRIC " %n %s");
}
