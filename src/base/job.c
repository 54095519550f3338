// SPDX-License-Identifier: MIT
#include "job.h"
#include "diag.h"

#include <unistd.h>

void job_begin(struct job *job, struct evc_diags *diags)
{
	job->result = (struct arena){ .job = job };
	job->scratch = job->result;
#ifndef ARENA_SANITIZED
	job->scratch.next = (char *)job->first_scratch;
	job->scratch.end = job->scratch.next + sizeof(job->first_scratch);
#endif
	job->diags = diags;
	job->status = EVC_OK;
	job->untyped = NULL;
	job->input = EVC_NONE;
	job->input_texts = NULL;
	job->advice = diags_advice(diags);
	job->attached = NULL;
	job->held.at = job->first_held;
	job->held.count = 0;
	job->held.room = ARRAY_SIZE(job->first_held);
	/* libc keeps the "C" locale as a static object, so this allocates nothing. */
	job->callers_locale = uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

int job_end(struct job *job)
{
	while (job->held.count)
		job_release(job);
	while (job->attached)
		arena_detach(job->attached);
	arena_free(&job->scratch);
	arena_free(&job->result);
	uselocale(job->callers_locale);
	return job->status;
}

static void free_diags(void *diags)
{
	evc_diags_free(diags);
}

static struct failure last_failure(struct job *job, const struct evc_diags *diags)
{
	const struct evc_diag *diag, *last = NULL;

	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++)
		last = diag;
	if (!last)
		return (struct failure){ "bad input", NULL, EVC_CODE_SYNTAX };
	return (struct failure){ arena_strdup(&job->scratch, last->message),
				 arena_strdup(&job->scratch, last->hint), last->code };
}

bool job_attempt(struct job *job, void (*part)(void *context), void *context,
		 struct failure *failure)
{
	struct evc_diags *callers = job->diags, *own = evc_diags_new();
	size_t held = job->held.count + 1;
	jmp_buf outer;
	int status;

	if (!own)
		job_abort(job, EVC_NO_MEMORY);
	job_hold(job, free_diags, own);
	memcpy(outer, job->escape, sizeof(outer));
	job->diags = own;
	if (setjmp(job->escape) == 0)
		part(context);
	memcpy(job->escape, outer, sizeof(outer));
	job->diags = callers;
	status = job->status;
	job->status = EVC_OK;
	while (job->held.count > held)
		job_release(job);
	if (status == EVC_NO_MEMORY)
		job_abort(job, status);
	if (status != EVC_OK)
		*failure = last_failure(job, own);
	job_release(job);
	return status == EVC_OK;
}

/* The list grows after the resource is in it, so a failure to grow releases that too. */
void job_hold(struct job *job, void (*release)(void *resource), void *resource)
{
	job->held.at[job->held.count++] = (struct resource){ release, resource };
	if (job->held.count == job->held.room)
		job->held.at = arena_grow(&job->scratch, job->held.at, &job->held.room,
					  sizeof(*job->held.at));
}

static void close_fd(void *fd)
{
	close((int)(intptr_t)fd);
}

void job_hold_fd(struct job *job, int fd)
{
	job_hold(job, close_fd, (void *)(intptr_t)fd);
}

void job_release(struct job *job)
{
	struct resource last = job->held.at[--job->held.count];

	last.release(last.resource);
}

void job_keep(struct job *job)
{
	job->held.count--;
}

void job_attach(struct job *job, struct arena *arena)
{
	arena_detach(arena);
	arena->job = job;
	arena->next_attached = job->attached;
	job->attached = arena;
}

void job_hand_over(struct job *job, struct arena *owner)
{
	*owner = job->result;
	job_attach(job, owner);
	job->result = (struct arena){ .job = job };
}

char *job_export(struct job *job, const char *text)
{
	char *copy = strdup(text);

	if (!copy)
		job_abort(job, EVC_NO_MEMORY);
	return copy;
}

void job_import(struct job *job, void *ours, size_t size, const void *theirs)
{
	size_t their_size = theirs ? *(const size_t *)theirs : 0;

	memset(ours, 0, size);
	if (!theirs)
		return;
	if (their_size < sizeof(size_t))
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "the options have no size\nset `size` to their sizeof");
	for (size_t i = size; i < their_size; i++)
		if (((const char *)theirs)[i])
			job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
				 "an option is set that libevc %s does not know", evc_version());
	memcpy(ours, theirs, MIN(size, their_size));
}

void job_abort(struct job *job, enum evc_status status)
{
	job->status = status;
	longjmp(job->escape, 1);
}

struct untyped {
	const char *text;
	struct untyped *next;
};

static bool is_untyped(const struct job *job, const char *text)
{
	FOR_LIST(each, job->untyped)
		if (strcmp(each->text, text) == 0)
			return true;
	return false;
}

const char *job_mark_untyped(struct job *job, const char *text)
{
	struct untyped *entry;

	if (is_untyped(job, text))
		return text;
	entry = NEW(&job->scratch, struct untyped);
	*entry = (struct untyped){ text, job->untyped };
	job->untyped = entry;
	return text;
}

struct evc_span job_typed_span(const struct job *job, struct evc_span span)
{
	return span.text && is_untyped(job, span.text) ? NOWHERE : span;
}

const char *job_mark_input(struct job *job, const char *text)
{
	struct input_text *entry = NEW(&job->result, struct input_text);

	*entry = (struct input_text){ text, job->input, job->input_texts };
	job->input_texts = entry;
	return text;
}

static const struct input_text *input_text_of(const struct job *job, struct evc_span span)
{
	FOR_LIST(each, span.text ? job->input_texts : NULL)
		if (each->text == span.text)
			return each;
	return NULL;
}

size_t job_input_of(const struct job *job, struct evc_span span)
{
	const struct input_text *input = input_text_of(job, span);

	return input ? input->index : job->input;
}

static void report(struct job *job, enum evc_severity severity, enum evc_code code,
		   struct evc_span span, char *text)
{
	struct evc_diag diag = { .severity = severity,
				 .code = code,
				 .input = job_input_of(job, span) };

	if (span.text && is_untyped(job, span.text)) {
		const char *part =
			arena_strndup(&job->scratch, span.text + span.begin, span.end - span.begin);

		if (!strstr(text, part))
			text = job_printf(job, "%s: %s", part, text);
		span = NOWHERE;
	}
	/* A catalog's formula is drawn too, but offsets into it would be taken for the input's. */
	if (!job->input_texts || input_text_of(job, span)) {
		diag.begin = span.begin;
		diag.end = span.end;
	}
#ifdef CHOSEN_TABLES
	/* Whichever syntax the name is in, it may be no typo. */
	if (code == EVC_CODE_UNKNOWN_EVENT || code == EVC_CODE_UNKNOWN_PMU)
		text = job_printf(job,
				  "%s%sthis build of evc leaves out tables that may have it "
				  "(EVC_TABLES=" CHOSEN_TABLES ")",
				  text,
				  !strchr(text, '\n')	  ? "\n"
				  : strchr(text, '\n')[1] ? "; "
							  : "");
#endif
	diag_add(job, diag, span, text);
}

#define REPORT(job, severity, code, span, format)                    \
	do {                                                         \
		va_list args;                                        \
		char *text;                                          \
		if (!(job)->diags)                                   \
			break;                                       \
		va_start(args, format);                              \
		text = arena_vprintf(&(job)->scratch, format, args); \
		va_end(args);                                        \
		report(job, severity, code, span, text);             \
	} while (0)

void job_fail(struct job *job, enum evc_code code, struct evc_span span, const char *format, ...)
{
	REPORT(job, EVC_SEVERITY_ERROR, code, span, format);
	job_abort(job, EVC_INVALID);
}

void job_fail_with(struct job *job, enum evc_status status, enum evc_code code,
		   struct evc_span span, const char *format, ...)
{
	REPORT(job, EVC_SEVERITY_ERROR, code, span, format);
	job_abort(job, status);
}

void job_warn(struct job *job, enum evc_code code, struct evc_span span, const char *format, ...)
{
	REPORT(job, EVC_SEVERITY_WARNING, code, span, format);
}

const char *evc_status_text(int status)
{
	static const char *const texts[] = {
		[-EVC_OK] = "success",
		[-EVC_INVALID] = "bad input",
		[-EVC_UNAVAILABLE] = "not available on this target",
		[-EVC_TOO_BIG] = "too big",
		[-EVC_NO_MEMORY] = "out of memory",
		[-EVC_SYSTEM] = "refused by the system",
	};

	return status <= 0 && status > -(int)ARRAY_SIZE(texts) ? texts[-status] : "unknown status";
}

const char *evc_version(void)
{
	return EVC_VERSION;
}
