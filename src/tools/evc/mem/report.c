// SPDX-License-Identifier: MIT
/* What both formats need, and the line that shows progress until there is a report. */
#include "mem.h"

#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#define FIRST_PROGRESS_MS 1000
#define PROGRESS_MS 250

void show_progress(const struct evc_sample_totals *totals)
{
	static int64_t due;
	static int width;
	struct timespec time;
	int64_t now;

	if (!totals) {
		if (width)
			fprintf(stderr, "%*s\r", width, "");
		width = 0;
		return;
	}
	clock_gettime(CLOCK_MONOTONIC, &time);
	now = (int64_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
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

size_t count_rows(const struct mem_report *report, enum evc_hotspot_kind kind)
{
	size_t count = 0;

	while (evc_profile_hotspot(report->profile, kind, count))
		count++;
	return count;
}

void report_profile(FILE *out, struct evc_profile *profile, const struct evc_sample_totals *kernel,
		    bool lacks_memory)
{
	struct mem_report report = { out, profile, evc_profile_totals(profile), kernel };
	int status = lacks_memory ? EVC_NO_MEMORY : evc_profile_finish(profile, diags);

	if (status == EVC_NO_MEMORY)
		status = evc_profile_salvage(profile, diags);
	if (status != EVC_OK || !mem.as_json)
		check(status);
	(mem.as_json ? json_profile : print_profile)(&report);
}
