// SPDX-License-Identifier: MIT
/* What all formats need, and the line that shows progress until there is a report. */
#include "mem.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define FIRST_PROGRESS_MS 1000
#define PROGRESS_MS 250

int64_t now_ms(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

void show_progress(const struct evc_sample_totals *totals)
{
	static int64_t due;
	static int width;
	int64_t now;

	if (!totals) {
		if (width)
			fprintf(stderr, "%*s\r", width, "");
		width = 0;
		return;
	}
	now = now_ms();
	due = due ?: now + FIRST_PROGRESS_MS;
	if (now < due)
		return;
	due = now + PROGRESS_MS;
	/* Only in the foreground of a terminal. What the command prints next covers the line. */
	if (tcgetpgrp(STDERR_FILENO) == getpgrp())
		width = fprintf(stderr, "%" PRIu64 " samples so far, %" PRIu64 " lost\r",
				totals->samples, totals->lost) -
			1;
}

const struct evc_hotspot *shown_row(const struct mem_report *report, enum evc_hotspot_kind kind,
				    size_t index)
{
	return index < mem.rows ? evc_profile_hotspot(report->profile, kind, index) : NULL;
}

static void finish_profile(struct evc_profile *profile, bool lacks_memory)
{
	int status = lacks_memory ? EVC_NO_MEMORY : evc_profile_finish(profile, diags);

	if (status == EVC_NO_MEMORY)
		status = evc_profile_salvage(profile, diags);
	if (status != EVC_OK)
		check(status);
}

/* Events without samples are left out, unless none has any. */
void report_events(FILE *out, const struct mem_events *events,
		   const struct evc_sample_totals *kernel, bool lacks_memory)
{
	struct mem_report *reports = must(calloc(events->count, sizeof(*reports)));
	struct winsize terminal = { 0 };
	size_t count = 0;

	ioctl(mem.input ? STDOUT_FILENO : STDERR_FILENO, TIOCGWINSZ, &terminal);
	for (size_t i = 0; i < events->count; i++) {
		const struct mem_event *event = &events->at[i];
		const struct evc_access_totals *totals = evc_profile_totals(event->profile);

		finish_profile(event->profile, lacks_memory);
		if (!i || totals->samples)
			reports[count] =
				(struct mem_report){ out,	  event->profile,
						     totals,	  kernel,
						     event->name, .columns = terminal.ws_col };
		count += totals->samples != 0;
	}
	for (size_t i = 0; i < count; i++)
		reports[i].has_others = events->count > 1;
	if (mem.as_json) {
		json_profiles(reports, count ?: 1);
	} else {
		flush_diags();
		(mem.as_folded ? fold_profiles : print_profiles)(reports, count ?: 1);
	}
	free(reports);
}
