// SPDX-License-Identifier: MIT
/* What a report says, whatever its format. */
#include "stat.h"

#include <stdlib.h>

const char *state_text(enum evc_count_state state)
{
	static const char *const texts[] = {
		[EVC_NOT_COUNTED] = "<not counted>",
		[EVC_NOT_SUPPORTED] = "<not supported>",
		[EVC_NOT_PERMITTED] = "<not permitted>",
	};

	return texts[state];
}

static struct row row_of(const struct run *run, size_t index)
{
	const struct evc_count *count = evc_session_output(run->session, 0, index);
	double seconds = (double)evc_session_times(run->session)->elapsed / 1e9;
	struct row row = { .count = *count, .unit = evc_plan_output(run->plan, index)->unit };

	row.has_rate =
		count->state == EVC_COUNTED && !(count->flags & EVC_COUNT_GAUGE) && seconds > 0;
	if (row.has_rate)
		row.rate = count->value / seconds;
	if (count->enabled)
		row.share = (double)count->running / (double)count->enabled;
	return row;
}

struct report report_of(const struct run *run)
{
	struct report report = {
		.scope = &run->scope,
		.row_count = evc_plan_output_count(run->plan),
		.times = *evc_session_times(run->session),
		.runs = 1,
		.end = run->end,
	};

	report.rows = must(calloc(report.row_count + 1, sizeof(*report.rows)));
	for (size_t i = 0; i < report.row_count; i++)
		report.rows[i] = row_of(run, i);
	return report;
}

void report_free(struct report *report)
{
	free(report->rows);
}
