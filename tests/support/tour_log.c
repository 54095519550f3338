// SPDX-License-Identifier: MIT
#include "tours.h"

#include <stdio.h>

struct log *log_new(void)
{
	return NEW(arena, struct log);
}

void log_printf(struct log *log, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	log->length +=
		vsnprintf(log->text + log->length, sizeof(log->text) - log->length, format, args);
	va_end(args);
	if (log->length >= sizeof(log->text))
		ck_abort_msg("the log is full");
}

bool log_status(struct log *log, int status)
{
	const struct evc_diag *diag;

	if (status == EVC_NO_MEMORY && log->retries++)
		ck_abort_msg("memory ran out twice, after:\n%.*s", (int)MIN(log->length, 300),
			     log->text + log->length - MIN(log->length, 300));
	for (size_t i = 0; status != EVC_NO_MEMORY && (diag = evc_diags_get(log->diags, i)); i++)
		log_printf(log, "%s", diag->text);
	if (status != EVC_NO_MEMORY && status != EVC_OK)
		log_printf(log, "%s\n", evc_status_text(status));
	evc_diags_clear(log->diags);
	return status != EVC_NO_MEMORY;
}

void tour_take(const struct tour *tour, struct log *log, struct evc_target *target)
{
	struct evc_target *own;

	log->length = log->retries = 0;
	log->diags = NULL;
	STEP(log, (log->diags = evc_diags_new()) ? EVC_OK : EVC_NO_MEMORY);
	own = target ? NULL : tour_open(tour, log);
	tour->take(log, target ?: own);
	evc_target_close(own);
	evc_diags_free(log->diags);
	log->diags = NULL;
}

const struct log *tour_expected(const struct tour *tour)
{
	struct log *log = log_new();

	tour_take(tour, log, NULL);
	assert_contains(log->text, tour->sight);
	return log;
}

const char *log_difference(const struct log *log, const struct log *expected)
{
	size_t line = 0;

	if (equal(log->text, expected->text))
		return NULL;
	for (size_t i = 0; log->text[i] == expected->text[i]; i++)
		if (log->text[i] == '\n')
			line = i + 1;
	return arena_printf(arena, "got\n%.300s\nin place of\n%.300s", log->text + line,
			    expected->text + line);
}
