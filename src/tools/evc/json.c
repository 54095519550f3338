// SPDX-License-Identifier: MIT
/* A listing has thousands of members, and one thread prints them, so stdio's locks are skipped. */
#include "cli.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The length of the run of ASCII at `text` that needs no escape. */
static size_t plain_length(const char *text)
{
	const char *at = text;

	while (*at >= ' ' && *at <= '~' && *at != '"' && *at != '\\')
		at++;
	return at - text;
}

/* What is not printable UTF-8 becomes '?', but for the control characters that JSON escapes. */
static void print_escaped(FILE *out, const char *text)
{
	char *clean = evc_text_clean(copy_text(text));
	size_t run = 0, i;

	for (i = 0; text[i]; i++) {
		bool is_control = (unsigned char)text[i] < ' ';

		if (!is_control && text[i] != '"' && text[i] != '\\')
			continue;
		fwrite(clean + run, 1, i - run, out);
		fprintf(out, is_control ? "\\u%04x" : "\\%c", text[i]);
		run = i + 1;
	}
	fwrite(clean + run, 1, i - run, out);
	free(clean);
}

static void print_string(FILE *out, const char *text)
{
	size_t plain = plain_length(text);

	putc_unlocked('"', out);
	fwrite_unlocked(text, 1, plain, out);
	if (text[plain])
		print_escaped(out, text + plain);
	putc_unlocked('"', out);
}

void json_number(FILE *out, double number)
{
	char text[32] = "null";

	for (int digits = 15; digits <= 17 && isfinite(number); digits++) {
		snprintf(text, sizeof(text), "%.*g", digits, number);
		if (strtod(text, NULL) == number)
			break;
	}
	fputs(text, out);
}

static void print_newline(struct json *json)
{
	if (json->needs_newline)
		putc_unlocked('\n', json->out);
	json->needs_newline = false;
}

static void begin_value(struct json *json, const char *key)
{
	if (json->needs_comma)
		fputs_unlocked(json->has_blanks ? ", " : ",", json->out);
	json->needs_comma = true;
	print_newline(json);
	if (!key)
		return;
	print_string(json->out, key);
	fputs_unlocked(json->has_blanks ? " : " : ":", json->out);
}

static void open_bracket(struct json *json, const char *key, char bracket)
{
	begin_value(json, key);
	putc_unlocked(bracket, json->out);
	json->needs_comma = false;
}

/* What has just ended is a value of its parent, so no stack is needed for the commas. */
static void close_bracket(struct json *json, char bracket)
{
	print_newline(json);
	putc_unlocked(bracket, json->out);
	json->needs_comma = true;
}

void json_begin_object(struct json *json, const char *key)
{
	open_bracket(json, key, '{');
}

void json_end_object(struct json *json)
{
	close_bracket(json, '}');
}

void json_begin_array(struct json *json, const char *key)
{
	open_bracket(json, key, '[');
}

void json_end_array(struct json *json)
{
	close_bracket(json, ']');
}

void json_end_document(struct json *json)
{
	json_end_object(json);
	putc_unlocked('\n', json->out);
	json->needs_comma = false;
}

void json_break_line(struct json *json)
{
	json->needs_newline = true;
}

void json_literal(struct json *json, const char *key, const char *text)
{
	begin_value(json, key);
	fputs_unlocked(text, json->out);
}

void json_text(struct json *json, const char *key, const char *text)
{
	begin_value(json, key);
	if (text)
		print_string(json->out, text);
	else
		fputs_unlocked("null", json->out);
}

void json_optional(struct json *json, const char *key, const char *text)
{
	if (text)
		json_text(json, key, text);
}

void json_strings(struct json *json, const char *key, const char *const *texts)
{
	json_begin_array(json, key);
	for (; *texts; texts++)
		json_text(json, NULL, *texts);
	json_end_array(json);
}

void json_whole(struct json *json, const char *key, uint64_t value)
{
	begin_value(json, key);
	fprintf(json->out, "%" PRIu64, value);
}

void json_signed(struct json *json, const char *key, int64_t value)
{
	begin_value(json, key);
	fprintf(json->out, "%" PRId64, value);
}

void json_hex(struct json *json, const char *key, uint64_t value)
{
	begin_value(json, key);
	fprintf(json->out, "\"0x%" PRIx64 "\"", value);
}

void json_double(struct json *json, const char *key, double value)
{
	begin_value(json, key);
	json_number(json->out, value);
}

void json_flag(struct json *json, const char *key, bool value)
{
	json_literal(json, key, value ? "true" : "false");
}
