/* SPDX-License-Identifier: MIT */
/*
 * A job is one call into the library. It owns all that the call acquires, so an error can leave
 * from any depth with one longjmp, and the code between has no unwinding to get wrong:
 *
 *	struct job job;
 *
 *	JOB_TRY(&job, diags)
 *		*plan = compile(&job, text);
 *	return job_end(&job);
 *
 * A job runs in the "C" locale, so libc's text functions mean the same for every caller.
 */
#ifndef JOB_H
#define JOB_H

#include "advice.h"
#include "arena.h"

#include <evc/base.h>
#include <locale.h>
#include <setjmp.h>

#define NOWHERE ((struct evc_span){ 0 })

struct resource {
	void (*release)(void *resource);
	void *resource;
};

/* The library's copy of an input, into which spans point. */
struct input_text {
	const char *text;
	size_t index;
	const struct input_text *next;
};

struct job {
	struct arena scratch; /* freed when the job ends */
	struct arena result;  /* freed too, unless job_hand_over() gave it an owner */
	struct evc_diags *diags;
	int status;
	locale_t callers_locale;
	struct untyped *untyped;
	size_t input; /* the index of the one that is being read, or EVC_NONE */
	const struct input_text *input_texts;
	struct advice_texts advice;
	struct arena *attached;	   /* a list: see job_attach() */
	VEC(struct resource) held; /* it always has room for one more */
	struct resource first_held[8];
	jmp_buf escape;
	uint64_t first_scratch[512];
};

void job_begin(struct job *job, struct evc_diags *diags);
int job_end(struct job *job);

#define JOB_TRY(job, diags)    \
	job_begin(job, diags); \
	if (setjmp((job)->escape) == 0)

/* In the job's scratch memory. */
struct failure {
	const char *message, *hint;
	enum evc_code code;
};

/*
 * Calls `part`. If that fails on bad input, fills `failure` and returns false, and the job goes on.
 * Its warnings are dropped.
 */
bool job_attempt(struct job *job, void (*part)(void *context), void *context,
		 struct failure *failure);

/* Releases `resource` when the job ends. Resources are released in reverse order. */
void job_hold(struct job *job, void (*release)(void *resource), void *resource);
void job_hold_fd(struct job *job, int fd);
void job_release(struct job *job); /* releases the newest resource now */
void job_keep(struct job *job);	   /* leaves the newest resource to its new owner */

/*
 * Lets the job allocate in an object's arena. An arena's `job` is NULL again when that job ends or
 * the arena is freed, whichever comes first, so it never points to a job that is gone.
 */
void job_attach(struct job *job, struct arena *arena);

/* Moves the result arena into the object that was built in it, and attaches it there. */
void job_hand_over(struct job *job, struct arena *owner);

/* A copy of `text` for the caller to free(). */
char *job_export(struct job *job, const char *text);

/* Copies a struct that begins with its size, from a caller built against any release. */
void job_import(struct job *job, void *ours, size_t size, const void *theirs);

/*
 * Marks a text that the user did not type, such as a set's events. A diagnostic about a span of it,
 * or of an equal text, quotes the span instead of underlining it. Returns `text`.
 */
const char *job_mark_untyped(struct job *job, const char *text);

/* `span`, or NOWHERE if it is in such a text. */
struct evc_span job_typed_span(const struct job *job, struct evc_span span);

/* Marks `text`, which is in the result arena, as the input that is being read. Returns `text`. */
const char *job_mark_input(struct job *job, const char *text);

/* The index of the input that `span` is in, or else that of the one that is being read. */
size_t job_input_of(const struct job *job, struct evc_span span);

/* In each format, what follows a newline is the hint. job_fail() is for EVC_INVALID. */
_Noreturn void job_abort(struct job *job, enum evc_status status);
_Noreturn void job_fail(struct job *job, enum evc_code code, struct evc_span span,
			const char *format, ...) PRINTF(4, 5);
_Noreturn void job_fail_with(struct job *job, enum evc_status status, enum evc_code code,
			     struct evc_span span, const char *format, ...) PRINTF(5, 6);
void job_warn(struct job *job, enum evc_code code, struct evc_span span, const char *format, ...)
	PRINTF(4, 5);

/* For where the input is sure to be rejected, and all that is left to do is to word the error. */
static inline void fail_now_without_diags(struct job *job)
{
	if (!job->diags)
		job_abort(job, EVC_INVALID);
}

#define job_printf(job, ...) arena_printf(&(job)->scratch, __VA_ARGS__)

#endif
