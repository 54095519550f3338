// SPDX-License-Identifier: MIT
/* The only user of libtraceevent. */
#include "trace_fields.h"
#include "field_line.h"
#include "library.h"
#include "text.h"
#include "tracefs.h"

static const struct library libtraceevent = { "libtraceevent.so.1", "libtraceevent1",
					      "EVC_TRACEEVENT" };

#ifdef LIBRARY_LEFT_OUT

const char *trace_fields_obstacle(struct job *job)
{
	return library_left_out(job, &libtraceevent);
}

trace_field_list trace_fields(struct evc_target *target, const char *tracepoint)
{
	(void)target, (void)tracepoint;
	return (trace_field_list){ 0 };
}

#else

#include <errno.h>
#include <traceevent/event-parse.h>

#define LIBTRACEEVENT(X) X(tep_alloc) X(tep_free) X(tep_parse_format)

struct libtraceevent {
	LIBTRACEEVENT(LIBRARY_MEMBER)
};

struct tep_parser {
	struct libtraceevent lib;
	struct tep_handle *tep;
};

/* libtraceevent keeps its parser's state in globals, so only one thread may parse at a time. */
static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;

/*
 * The format with nothing but its fields. libtraceevent gives up on many a "print fmt", and on a
 * format whose blank lines grep has dropped. It is empty if a field is not sound.
 */
static struct text bare_format(struct arena *arena, const char *format, size_t *count)
{
	strings lines = text_split(arena, format, "\n");
	struct text bare = { .arena = arena };

	text_add(&bare, "name: event\nID: 1\nformat:\n");
	FOR_EACH(line, lines) {
		char *field = (char *)after(*line + strspn(*line, " \t"), "field:");

		if (field && !field_line_vet(field))
			return (struct text){ 0 };
		if (field) {
			text_printf(&bare, "%s\n", *line);
			++*count;
		}
	}
	text_add(&bare, "\n\nprint fmt: \"\"\n");
	return bare;
}

static void free_parser(void *resource)
{
	const struct tep_parser *parser = resource;

	parser->lib.tep_free(parser->tep);
}

const char *trace_fields_obstacle(struct job *job)
{
	struct libtraceevent lib;

	return LIBRARY_LOAD(job, &libtraceevent, LIBTRACEEVENT, &lib);
}

static const struct tep_parser *hold_parser(struct job *job)
{
	struct tep_parser *parser = NEW(&job->scratch, struct tep_parser);

	if (LIBRARY_LOAD(job, &libtraceevent, LIBTRACEEVENT, &parser->lib))
		return NULL;
	parser->tep = parser->lib.tep_alloc();
	if (!parser->tep)
		job_abort(job, EVC_NO_MEMORY);
	job_hold(job, free_parser, parser);
	return parser;
}

/* NULL unless it got all `count` fields: libtraceevent stops at a failure and reports success. */
static const struct tep_format_field *parse(const struct tep_parser *parser, struct text format,
					    size_t count)
{
	struct tep_event *event = NULL;
	enum tep_errno error;
	bool lacked_memory;

	pthread_mutex_lock(&parser_lock);
	errno = 0;
	error = parser->lib.tep_parse_format(parser->tep, &event, format.data, format.length,
					     "evc");
	lacked_memory = errno == ENOMEM;
	pthread_mutex_unlock(&parser_lock);
	/* With no blank line between the fields, libtraceevent lists them all as common. */
	if (!error && (size_t)event->format.nr_common == count)
		return event->format.common_fields;
	if (lacked_memory)
		job_abort(format.arena->job, EVC_NO_MEMORY);
	return NULL;
}

trace_field_list trace_fields(struct evc_target *target, const char *tracepoint)
{
	struct job *job = target_job(target);
	struct arena *scratch = &job->scratch;
	trace_field_list fields = { 0 };
	const struct tep_format_field *first;
	const struct tep_parser *parser;
	const char *format;
	struct text bare;
	size_t count = 0;

	if (target_read(target, tracefs_path(target, tracepoint, "format"), &format) != PRESENT)
		return fields;
	bare = bare_format(scratch, format, &count);
	parser = bare.length ? hold_parser(job) : NULL;
	if (!parser)
		return fields;
	first = parse(parser, bare, count);
	FOR_LIST(field, first)
		PUSH(scratch, fields,
		     { arena_strdup(scratch, field->name), arena_strdup(scratch, field->type),
		       field->offset, field->size, field->flags & TEP_FIELD_IS_SIGNED,
		       after(field->name, "common_") != NULL });
	job_release(job);
	return fields;
}

#endif
