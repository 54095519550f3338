// SPDX-License-Identifier: MIT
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

void json_string(FILE *out, const char *text)
{
	size_t plain;

	if (!text) {
		fputs("null", out);
		return;
	}
	plain = plain_length(text);
	putc('"', out);
	fwrite(text, 1, plain, out);
	if (text[plain])
		print_escaped(out, text + plain);
	putc('"', out);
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

static void print_key(FILE *out, const char *key)
{
	fputs_unlocked(",\"", out);
	fputs_unlocked(key, out);
	fputs_unlocked("\":", out);
}

void json_member(FILE *out, const char *key, const char *text)
{
	if (!text)
		return;
	print_key(out, key);
	json_string(out, text);
}

void json_whole(FILE *out, const char *key, uint64_t value)
{
	print_key(out, key);
	fprintf(out, "%" PRIu64, value);
}

void json_real(FILE *out, const char *key, double value)
{
	print_key(out, key);
	json_number(out, value);
}

void json_flag(FILE *out, const char *key, bool value)
{
	print_key(out, key);
	fputs(value ? "true" : "false", out);
}

void json_strings(FILE *out, const char *key, const char *const *texts)
{
	print_key(out, key);
	putc('[', out);
	for (size_t i = 0; texts[i]; i++) {
		if (i)
			putc(',', out);
		json_string(out, texts[i]);
	}
	putc(']', out);
}

static void json_diag(FILE *out, const struct evc_diag *diag)
{
	fputs("{\"message\":", out);
	json_string(out, diag->message);
	fprintf(out, ",\"begin\":%u,\"end\":%u", diag->begin, diag->end);
	json_member(out, "hint", diag->hint);
	putc('}', out);
}

void json_diags(FILE *out, int status)
{
	const struct evc_diag *diag, *error = NULL;
	size_t warnings = 0;

	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++) {
		if (diag->severity == EVC_SEVERITY_ERROR) {
			error = diag;
			continue;
		}
		fputs(warnings++ ? "," : ",\"warnings\":[", out);
		json_diag(out, diag);
	}
	fputs(warnings ? "]" : "", out);
	if (status != EVC_OK) {
		fputs(",\"error\":", out);
		json_diag(out, error ?: &(struct evc_diag){ .message = evc_status_text(status) });
	}
	evc_diags_clear(diags);
}
