// SPDX-License-Identifier: MIT
/* All that evc says on stderr goes through the library's diagnostics, and so looks the same. */
#include "cli.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct evc_diags *diags;
int failure_status = EXIT_BAD_INPUT, usage_status = EXIT_USAGE;

bool colour_is_allowed(void)
{
	const char *refused = getenv("NO_COLOR"), *terminal = getenv("TERM");

	return !(refused && *refused) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void flush_diags(void)
{
	const struct evc_diag *diag;

	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++) {
		int word = (int)strcspn(diag->text, " ");

		fflush(stdout);
		if (colour_is_allowed() && isatty(STDERR_FILENO))
			fprintf(stderr, "\033[1;%dm%.*s\033[m%s",
				diag->severity == EVC_SEVERITY_ERROR ? 31 : 33, word, diag->text,
				diag->text + word);
		else
			fputs(diag->text, stderr);
	}
	evc_diags_clear(diags);
}

static _Noreturn void out_of_memory(void)
{
	fprintf(stderr, "error: %s\n", evc_status_text(EVC_NO_MEMORY));
	exit(failure_status);
}

void *must(void *pointer)
{
	if (!pointer)
		out_of_memory();
	return pointer;
}

void check(int status)
{
	flush_diags();
	if (status == EVC_NO_MEMORY)
		out_of_memory();
	if (status != EVC_OK)
		exit(failure_status);
}

static PRINTF(2, 0) void say(enum evc_severity severity, const char *format, va_list args)
{
	char *text = vformat(format, args);

	check(evc_diags_add(diags, severity, (struct evc_span){ 0 }, text, NULL));
	free(text);
}

#define SAY(severity, format)                \
	do {                                 \
		va_list args;                \
		va_start(args, format);      \
		say(severity, format, args); \
		va_end(args);                \
	} while (0)

void warn(const char *format, ...)
{
	SAY(EVC_SEVERITY_WARNING, format);
}

void die(const char *format, ...)
{
	SAY(EVC_SEVERITY_ERROR, format);
	exit(failure_status);
}

void die_usage(const char *format, ...)
{
	SAY(EVC_SEVERITY_ERROR, format);
	exit(usage_status);
}
