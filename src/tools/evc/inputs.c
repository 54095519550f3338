// SPDX-License-Identifier: MIT
/* -f FILE: one input a line, with the quirks of editors and spreadsheets tolerated. */
#include "cli.h"
#include "repeated.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define LONGEST_LINE (16 << 20)

/* A comment begins with a '#' that starts a word, outside quotes. */
static char *end_of_input(char *line)
{
	char quote = 0, *p;

	for (p = line; *p; p++) {
		if (*p == '\'' || *p == '"')
			quote = (char)(quote == *p ? 0 : quote ?: *p);
		else if (!quote && *p == '#' && (p == line || strchr(" \t,", p[-1])))
			break;
	}
	return p;
}

static char *tidy(char *line)
{
	char *end;

	if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
		line += strlen(BYTE_ORDER_MARK);
	line += strspn(line, " \t");
	end = end_of_input(line);
	while (end > line && (isspace((unsigned char)end[-1]) || end[-1] == ','))
		end--;
	*end = '\0';
	return line;
}

struct line_reader {
	FILE *in;
	const char *name;
	char *line;
	size_t bytes; /* that have been read for this line */
	bool after_cr;
};

/* Any line ending reads as '\n'. */
static int next_byte(struct line_reader *reader)
{
	int c = getc_unlocked(reader->in);

	if (c == '\n' && reader->after_cr)
		c = getc_unlocked(reader->in);
	reader->after_cr = c == '\r';
	if (c == EOF && ferror(reader->in))
		die("cannot read %s: %s", reader->name, strerror(errno));
	if (!c)
		die("%s is not UTF-8 text: it has a NUL byte\n"
		    "if it is UTF-16, save it again as UTF-8",
		    reader->name);
	if (++reader->bytes > LONGEST_LINE)
		die("%s has a line of over %d MiB\nput one input on each line", reader->name,
		    LONGEST_LINE >> 20);
	return c == '\r' ? '\n' : c;
}

/* As in a shell, a backslash at the end of a line joins the next to it, but not in a comment. */
static bool drop_continuation(char *line, size_t from, size_t *length)
{
	size_t end = *length;

	line[end] = '\0';
	while (end > from && isblank((unsigned char)line[end - 1]))
		end--;
	if (end == from || line[end - 1] != '\\' || *end_of_input(line + from))
		return false;
	*length = end - 1;
	return true;
}

/* Stops one byte past the library's limit, so that the library reports a huge line. */
static bool read_line(struct line_reader *reader)
{
	size_t length = 0, from;
	int c = 0;

	reader->bytes = 0;
	do {
		from = length;
		while (length <= EVC_MAX_TEXT && (c = next_byte(reader)) != EOF && c != '\n')
			reader->line[length++] = (char)c;
	} while (c == '\n' && length <= EVC_MAX_TEXT &&
		 drop_continuation(reader->line, from, &length));
	reader->line[length] = '\0';
	return length || c != EOF;
}

static void skip_line(struct line_reader *reader)
{
	int c;

	do
		c = next_byte(reader);
	while (c != EOF && c != '\n');
}

static bool answer_file(const char *path, bool (*answer)(const char *line))
{
	bool is_stdin = strcmp(path, "-") == 0, all_ok = true, is_empty = true;
	struct line_reader reader = { .in = is_stdin ? stdin : fopen(path, "re"),
				      .name = is_stdin ? "the standard input" : path };

	if (!reader.in)
		die("cannot read %s: %s", path, strerror(errno));
	reader.line = must(malloc(EVC_MAX_TEXT + 2));
	while (read_line(&reader)) {
		bool is_huge = strlen(reader.line) > EVC_MAX_TEXT;
		const char *input = is_huge ? reader.line : tidy(reader.line);

		if (*input) {
			all_ok &= answer(input);
			is_empty = false;
		}
		/* The other end of a pipe may wait for each answer before it asks again. */
		if (is_stdin)
			fflush(stdout);
		if (is_huge)
			skip_line(&reader);
	}
	if (is_empty)
		warn("%s is empty, or has only comments", reader.name);
	free(reader.line);
	if (!is_stdin)
		fclose(reader.in);
	return all_ok;
}

bool for_each_line(const char *path, bool (*answer)(const char *line))
{
	bool all_ok = true;

	for (size_t i = 0; repeated_file(i); i++)
		all_ok &= answer_file(repeated_file(i), answer);
	return answer_file(path, answer) && all_ok;
}

static bool (*answer_request)(const char *spec);

static bool answer_line(const char *line)
{
	bool ok;

	request_add(EVC_INPUT_EVENTS, line);
	ok = answer_request(line);
	request.input_count--;
	return ok;
}

static bool answer_command_line(void)
{
	char *spec = NULL;
	size_t size = 0;
	FILE *out = must(open_memstream(&spec, &size));
	bool ok;

	for (size_t i = 0; i < request.input_count; i++)
		if (request.inputs[i].kind == EVC_INPUT_EVENTS ||
		    request.inputs[i].kind == EVC_INPUT_METRICS)
			fprintf(out, "%s%s", ftell(out) ? "," : "", request.inputs[i].text);
	fclose(out);
	ok = answer_request(must(spec));
	free(spec);
	return ok;
}

bool answer_inputs(const char *path, bool (*answer)(const char *spec))
{
	if (path && request_has_events())
		die_usage("events are given both in a file and on the command line\ngive one");
	answer_request = answer;
	return path ? for_each_line(path, answer_line) : answer_command_line();
}
