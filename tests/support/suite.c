// SPDX-License-Identifier: MIT
#include "suite.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

struct job job;
struct arena *const arena = &job.scratch;
struct evc_diags *diags;

static TCase *tests;

static struct cleanup {
	void (*release)(void *resource);
	void *resource;
	struct cleanup *next;
} * cleanups;

void suite_register(const TTest *test, int runs)
{
	if (!tests)
		tests = tcase_create("all");
	tcase_add_loop_test(tests, test, 0, runs);
}

void suite_run(void (*body)(int i), int i)
{
	diags = evc_diags_new();
	JOB_TRY(&job, diags)
		body(i);
	for (; cleanups; cleanups = cleanups->next)
		cleanups->release(cleanups->resource);
	assert_ok(job_end(&job));
	evc_diags_free(diags);
}

void at_test_end(void (*release)(void *resource), void *resource)
{
	struct cleanup cleanup = { release, resource, cleanups };

	cleanups = arena_copy(arena, &cleanup, sizeof(cleanup));
}

const struct evc_diag *last_diag(void)
{
	static const struct evc_diag none = { .message = "", .text = "no diagnostic" };
	size_t count = 0;

	while (evc_diags_get(diags, count))
		count++;
	return count ? evc_diags_get(diags, count - 1) : &none;
}

void assert_status_ok(int status, const char *file, int line)
{
	if (status != EVC_OK)
		ck_abort_msg("%s:%d: %s: %s", file, line, evc_status_text(status),
			     last_diag()->text);
}

const char *file_with(const char *text)
{
	int fd = memfd_create("test", 0);

	ck_assert_int_ge(fd, 0);
	ck_assert_int_eq(write(fd, text, strlen(text)), strlen(text));
	return arena_printf(arena, "/proc/self/fd/%d", fd);
}

int main(void)
{
	Suite *suite = suite_create(program_invocation_short_name);
	SRunner *runner = srunner_create(suite);
	bool passed;

	/* ctest keeps the time. */
	tcase_set_timeout(tests, 0);
	suite_add_tcase(suite, tests);
	srunner_run_all(runner, CK_ENV);
	passed = srunner_ntests_run(runner) && !srunner_ntests_failed(runner);
	srunner_free(runner);
	return !passed;
}
