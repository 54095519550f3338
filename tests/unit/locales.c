// SPDX-License-Identifier: MIT
/* The library and the command give the same results in any locale. */
#include "text.h"
#include "tours.h"

#include <ctype.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const struct {
	const char *language, *charset;
	bool has_dotless_i;
} locales[] = {
	{ "de_DE", "UTF-8", false },
	{ "tr_TR", "ISO-8859-9", true },
};

static const char *const commands[] = {
	"$EVC --dump-attr --target intel-haswell power/energy-pkg/,IDQ.MITE_UOPS",
	"$EVC --dump-attr --json --target intel-haswell -e power/energy-pkg/ -M "
	"IPC,half=0.5*cycles",
	"$EVC explain --target intel-haswell r1,r2,r3,r4,r5,r6,r7,r8,r9,r10,r11",
	"$EVC list -v --target intel-haswell 'IDQ*' energy",
	"$EVC emit --target intel-haswell cycles,INST_RETIRED.ANY_P",
	"$EVC decode --target intel-haswell type=PERF_TYPE_RAW,config=0x479",
	"echo sample 1 1 1 1 1234 0x268100142 1500 | $PROGRAMS/recording --pipe /dev/stdout | $EVC "
	"mem -i -",
	"! $EVC --dump-attr -f /no/such/file",
	"$PROGRAMS/sample values",
};

__attribute__((constructor)) static void skip_without_sources(void)
{
	if (access("/usr/share/i18n/locales/tr_TR", R_OK) != 0) {
		puts("SKIP unit/locales: the package locales is not installed");
		exit(77);
	}
}

static const char *output_of(const char *command)
{
	FILE *pipe = popen(arena_printf(arena, "(%s) 2>&1", command), "r"); // NOLINT(cert-env33-c)
	struct text text = { .arena = arena };
	char block[4096];
	int status;

	ck_assert_ptr_nonnull(pipe);
	for (size_t size; (size = fread(block, 1, sizeof(block), pipe));)
		text_append(&text, block, size);
	status = pclose(pipe);
	ck_assert_msg(status == 0, "%s: %.1000s", command, text_string(&text));
	return text_string(&text);
}

static void remove_folder(void *folder)
{
	output_of(arena_printf(arena, "rm -r %s", (const char *)folder));
}

/* For this process and its children. */
static void enter_locale(int i)
{
	char *folder = mkdtemp(arena_strdup(arena, "/tmp/evc-XXXXXX"));
	const char *name = arena_printf(arena, "%s.%s", locales[i].language, locales[i].charset);

	ck_assert_ptr_nonnull(folder);
	at_test_end(remove_folder, folder);
	output_of(arena_printf(arena, "localedef -i %s -f %s %s/%s", locales[i].language,
			       locales[i].charset, folder, name));
	setenv("LOCPATH", folder, 1);
	setenv("LC_ALL", name, 1);
	ck_assert_ptr_nonnull(setlocale(LC_ALL, ""));
	/* The test is itself a job, and so was in "C". */
	uselocale(LC_GLOBAL_LOCALE);
}

static void assert_in_effect(int i)
{
	ck_assert_str_eq(arena_printf(arena, "%.1f", 1.5), "1,5");
	ck_assert_int_eq(tolower('I') != 'i', locales[i].has_dotless_i);
	ck_assert_str_eq(output_of("env printf %.1f 2"), "2,0");
}

TEST_EACH(results_are_those_of_the_c_locale, locales)
{
	const char *printed[ARRAY_SIZE(commands)];
	const struct log *expected[TOUR_COUNT];
	struct log *log = log_new();

	setenv("LC_ALL", "C", 1);
	tours_prepare();
	for (size_t n = 0; n < TOUR_COUNT; n++)
		expected[n] = tour_expected(&tours[n]);
	for (size_t n = 0; n < ARRAY_SIZE(commands); n++)
		printed[n] = output_of(commands[n]);

	enter_locale(i);
	assert_in_effect(i);
	for (size_t n = 0; n < TOUR_COUNT; n++) {
		const char *difference;

		tour_take(&tours[n], log, NULL);
		difference = log_difference(log, expected[n]);
		ck_assert_msg(!difference, "%s: %s", tours[n].name, difference);
	}
	for (size_t n = 0; n < ARRAY_SIZE(commands); n++)
		ck_assert_msg(equal(output_of(commands[n]), printed[n]), "%s differs", commands[n]);
	assert_in_effect(i);
}
