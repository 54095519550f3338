// SPDX-License-Identifier: MIT
/* -f FILE: one input a line, in a file as an editor or a spreadsheet left it. */
#include "cli.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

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

/* Keeps one byte more than the library takes, so that it is the one to refuse a huge line. */
static bool read_line(FILE *in, const char *path, char *line)
{
	size_t length = 0;
	int c;

	while ((c = getc_unlocked(in)) != EOF && c != '\n' && c != '\r') {
		if (!c)
			die("%s is not UTF-8 text: it has a NUL byte\n"
			    "if it is UTF-16, save it again as UTF-8",
			    path);
		if (length <= EVC_MAX_TEXT)
			line[length++] = (char)c;
		else
			line[EVC_MAX_TEXT] = '.';
	}
	if (ferror(in))
		die("cannot read %s: %s", path, strerror(errno));
	line[length] = '\0';
	return length || c != EOF;
}

bool for_each_line(const char *path, bool (*answer)(const char *line))
{
	bool is_stdin = strcmp(path, "-") == 0, all_well = true;
	FILE *in = is_stdin ? stdin : fopen(path, "re");
	char *line;

	if (!in)
		die("cannot read %s: %s", path, strerror(errno));
	line = must(malloc(EVC_MAX_TEXT + 2));
	while (read_line(in, path, line)) {
		const char *input = strlen(line) > EVC_MAX_TEXT ? line : tidy(line);

		if (*input)
			all_well &= answer(input);
		/* The other end of a pipe may wait for each answer before it asks again. */
		if (is_stdin)
			fflush(stdout);
	}
	free(line);
	if (!is_stdin)
		fclose(in);
	return all_well;
}

static bool (*answer_request)(const char *spec);

static bool answer_line(const char *line)
{
	bool well;

	request_add(EVC_INPUT_EVENTS, line);
	well = answer_request(line);
	request.input_count--;
	return well;
}

static bool answer_command_line(void)
{
	char *spec = NULL;
	size_t size = 0;
	FILE *out = must(open_memstream(&spec, &size));
	bool well;

	for (size_t i = 0; i < request.input_count; i++)
		if (request.inputs[i].kind == EVC_INPUT_EVENTS ||
		    request.inputs[i].kind == EVC_INPUT_METRICS)
			fprintf(out, "%s%s", ftell(out) ? "," : "", request.inputs[i].text);
	fclose(out);
	well = answer_request(must(spec));
	free(spec);
	return well;
}

bool answer_inputs(const char *path, bool (*answer)(const char *spec))
{
	if (path && request_has_events())
		die_usage("events are given both in a file and on the command line\ngive one");
	answer_request = answer;
	return path ? for_each_line(path, answer_line) : answer_command_line();
}

void json_begin_answer(const char *input)
{
	fputs("{\"spec\":", stdout);
	json_string(stdout, input);
}

bool end_answer(int status, bool as_json)
{
	if (as_json) {
		json_diags(stdout, status);
		puts("}");
	} else {
		check(status == EVC_NO_MEMORY ? status : EVC_OK);
	}
	return status == EVC_OK;
}
