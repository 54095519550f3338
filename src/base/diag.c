// SPDX-License-Identifier: MIT
/* Diagnostics: keeping them, and drawing the caret. */
#include "diag.h"
#include "lookalike.h"
#include "text.h"

#include <errno.h>
#include <stdlib.h>

/* These keep the diagnostics short when the input is huge. */
#define MOST_WARNINGS 100
#define LONGEST_MESSAGE 600
#define CONTEXT 40
#define LONGEST_UNDERLINE 60

struct evc_diags {
	struct arena arena;
	VEC(struct evc_diag *) list;
	struct advice_texts advice;
};

struct evc_diags *evc_diags_new(void)
{
	return calloc(1, sizeof(struct evc_diags));
}

void evc_diags_clear(struct evc_diags *diags)
{
	if (!diags)
		return;
	arena_free(&diags->arena);
	memset(&diags->list, 0, sizeof(diags->list));
}

void evc_diags_set_advice(struct evc_diags *diags, const char *const *texts, size_t count)
{
	if (diags)
		diags->advice = (struct advice_texts){ texts, count };
}

struct advice_texts diags_advice(const struct evc_diags *diags)
{
	return diags ? diags->advice : (struct advice_texts){ 0 };
}

void evc_diags_free(struct evc_diags *diags)
{
	evc_diags_clear(diags);
	free(diags);
}

const struct evc_diag *evc_diags_get(const struct evc_diags *diags, size_t index)
{
	return diags && index < diags->list.count ? diags->list.at[index] : NULL;
}

static bool continues_character(char byte)
{
	return (byte & 0xc0) == 0x80;
}

static size_t columns(const char *text, size_t length)
{
	size_t count = 0;

	while (length--)
		count += !continues_character(*text++);
	return count;
}

static void underline(struct text *out, struct evc_span span)
{
	size_t from = span.begin > CONTEXT ? span.begin - CONTEXT : 0;
	size_t end = MIN(span.end, span.begin + LONGEST_UNDERLINE);
	size_t to = end + strnlen(span.text + end, CONTEXT);
	const char *cut = from ? "..." : "";
	char *line;

	while (from < span.begin && continues_character(span.text[from]))
		from++;
	line = arena_strndup(out->arena, span.text + from, to - from);
	for (char *blank = line; (blank = strpbrk(blank, "\t\r\n"));)
		*blank = ' ';
	evc_text_clean(line);
	text_printf(out, "  %s%s%s\n  %*s^", cut, line, span.text[to] ? "..." : "",
		    (int)(strlen(cut) + columns(line, span.begin - from)), "");
	for (size_t n = columns(line + span.begin - from, end - span.begin); n > 1; n--)
		text_add(out, "~");
	text_add(out, "\n");
}

static const char *copy_message(struct arena *arena, char *text)
{
	if (strlen(text) > LONGEST_MESSAGE)
		memcpy(text + LONGEST_MESSAGE - 3, "...", 4);
	return arena_strdup(arena, evc_text_clean(text));
}

/* One typed event can expand to many, and each would give the same warning. */
static bool is_redundant(const struct evc_diags *diags, struct evc_diag kind, const char *message)
{
	if (diags->list.count >= MOST_WARNINGS)
		return true;
	FOR_EACH(earlier, diags->list)
		if ((*earlier)->input == kind.input && (*earlier)->begin == kind.begin &&
		    equal((*earlier)->message, message))
			return true;
	return false;
}

/*
 * A lookalike character is invisible to the user, so this hint replaces any other. It searches the
 * underlined text and the character after it, or else what the message quotes.
 */
static const char *hint_of_lookalike(struct arena *arena, struct evc_span span, const char *message)
{
	const char *open = strchr(message, '\''), *close = strrchr(message, '\'');

	if (span.text)
		return lookalike_hint(arena, span.text + span.begin,
				      span.end - span.begin + strnlen(span.text + span.end, 3));
	/* Such a character is legal in a path, so blame it only if the file was not found. */
	if (!open || (after(close, "': ") && !strstr(close, strerror(ENOENT))))
		return NULL;
	return lookalike_hint(arena, open, close - open);
}

void diag_add(struct job *job, struct evc_diag kind, struct evc_span span, char *text)
{
	struct arena *arena = &job->diags->arena;
	struct text drawn = { .arena = &job->scratch };
	const char *message = strsep(&text, "\n");
	struct evc_diag *diag;

	if (kind.severity == EVC_SEVERITY_WARNING && is_redundant(job->diags, kind, message))
		return;
	if (kind.severity == EVC_SEVERITY_ERROR)
		text = (char *)hint_of_lookalike(&job->scratch, span, message) ?: text;
	job_attach(job, arena);
	diag = NEW(arena, struct evc_diag);
	*diag = kind;
	diag->message = copy_message(arena, (char *)message);
	diag->hint = text && *text ? copy_message(arena, text) : NULL;
	text_printf(&drawn, "%s: %s\n", kind.severity == EVC_SEVERITY_ERROR ? "error" : "warning",
		    diag->message);
	if (span.text)
		underline(&drawn, span);
	if (diag->hint)
		text_printf(&drawn, "hint: %s\n", diag->hint);
	diag->text = arena_strdup(arena, drawn.data);
	PUSH(arena, job->diags->list, diag);
}

int evc_diags_add(struct evc_diags *diags, enum evc_severity severity, struct evc_span span,
		  const char *message, const char *hint)
{
	struct evc_diag kind = {
		.severity = severity, .begin = span.begin, .end = span.end, .input = EVC_NONE
	};
	struct job job;

	if (!diags)
		return EVC_OK;
	JOB_TRY(&job, diags)
		diag_add(&job, kind, span,
			 job_printf(&job, "%s%s%s", message, hint ? "\n" : "", hint ?: ""));
	return job_end(&job);
}
