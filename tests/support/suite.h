/* SPDX-License-Identifier: MIT */
/* A Check suite is a file of TEST()s. Each runs in its own process, within `job`. */
#ifndef SUITE_H
#define SUITE_H

#include "job.h"
#include "map.h"

#include <check.h>
#include <evc/evc.h>

/* Fresh for each test. If the job fails, so does the test, with the job's message. */
extern struct job job;
extern struct arena *const arena;
extern struct evc_diags *diags;

void suite_register(const TTest *test, int runs);
void suite_run(void (*body)(int i), int i);

/* Runs `runs` times, with `i` counting from 0. */
#define TEST_TIMES(name, runs)                                                          \
	static void name(int i);                                                        \
	static void name##_in_job(int i)                                                \
	{                                                                               \
		suite_run(name, i);                                                     \
	}                                                                               \
	__attribute__((constructor)) static void name##_register(void)                  \
	{                                                                               \
		static const TTest test = { #name, name##_in_job, __FILE__, __LINE__ }; \
		suite_register(&test, runs);                                            \
	}                                                                               \
	static void name(__attribute__((unused)) int i)

#define TEST(name) TEST_TIMES(name, 1)
#define TEST_EACH(name, table) TEST_TIMES(name, ARRAY_SIZE(table))

/* The newest diagnostic, or one with an empty message. */
const struct evc_diag *last_diag(void);

void assert_status_ok(int status, const char *file, int line);
#define assert_ok(call) assert_status_ok(call, __FILE__, __LINE__)

#define assert_contains(text, part) \
	ck_assert_msg(strstr(text, part), "\"%s\" is not in \"%.1000s\"", part, text)

/* For a public call: it must return `status`, with `part` in its message. */
#define assert_refused(call, status, part)                   \
	do {                                                 \
		ck_assert_int_eq(call, status);              \
		assert_contains(last_diag()->message, part); \
	} while (0)

/* The same for an internal call, which fails `job`. */
#define assert_job_fails(call, expected, part)              \
	do {                                                \
		jmp_buf outer;                              \
		memcpy(outer, job.escape, sizeof(outer));   \
		if (setjmp(job.escape) == 0)                \
			(void)(call);                       \
		memcpy(job.escape, outer, sizeof(outer));   \
		assert_refused(job.status, expected, part); \
		job.status = EVC_OK;                        \
	} while (0)

/* The path of a file that holds `text`, and is gone when the test ends. */
const char *file_with(const char *text);

void at_test_end(void (*release)(void *resource), void *resource);

#endif
