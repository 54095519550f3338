// SPDX-License-Identifier: MIT
#include "cli.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void json_string(FILE *out, const char *text)
{
	char *clean;

	if (!text) {
		fputs("null", out);
		return;
	}
	clean = evc_text_clean(must(strdup(text)));
	putc('"', out);
	for (size_t i = 0; clean[i]; i++) {
		if (clean[i] == '"' || clean[i] == '\\')
			fprintf(out, "\\%c", clean[i]);
		else if ((unsigned char)text[i] < ' ')
			fprintf(out, "\\u%04x", text[i]);
		else
			putc(clean[i], out);
	}
	putc('"', out);
	free(clean);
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

void json_member(FILE *out, const char *key, const char *text)
{
	if (!text)
		return;
	fprintf(out, ",\"%s\":", key);
	json_string(out, text);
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
		if (diag->severity == EVC_ERROR) {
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
