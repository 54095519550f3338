// SPDX-License-Identifier: MIT
/* --exact: the events are divided into passes that fit the counters, and each has a run. */
#include "stat.h"

#include <stdlib.h>

struct passes *passes_new(const struct evc_plan *plan)
{
	size_t count = evc_plan_event_count(plan);
	struct passes *passes = must(calloc(1, sizeof(*passes)));
	struct evc_explanation *explanation;

	check(evc_explain(request_target(), plan, 0, diags, &explanation));
	passes->plan = plan;
	passes->count = evc_explanation_passes(explanation)->count;
	passes->of_events = must(calloc(count + 1, sizeof(*passes->of_events)));
	passes->left_out = must(calloc(count + 1, sizeof(*passes->left_out)));
	for (size_t i = 0; i < count; i++)
		passes->of_events[i] = evc_explanation_event(explanation, i)->effective_pass;
	evc_explanation_free(explanation);
	return passes;
}

static struct run run_of(struct passes *passes, size_t pass)
{
	for (size_t i = 0; i < evc_plan_event_count(passes->plan); i++)
		passes->left_out[i] = passes->of_events[i] != pass;
	return (struct run){ .plan = passes->plan, .pass = pass + 1, .left_out = passes->left_out };
}

struct run passes_next_run(struct passes *passes)
{
	return run_of(passes, passes->done);
}

static bool was_multiplexed(const struct report *report)
{
	for (size_t i = 0; i < report->row_count; i++)
		if (!report->rows[i].metric &&
		    report->rows[i].count.flags & (EVC_COUNT_SCALED | EVC_COUNT_UNSCALED))
			return true;
	return false;
}

void passes_add(struct passes *passes, const struct report *report)
{
	if (!passes->done++) {
		means_free(passes->merged);
		passes->merged = means_new();
		passes->first_status = report->end->status;
	}
	means_add(passes->merged, report);
	passes->were_multiplexed |= was_multiplexed(report);
	passes->exit_statuses_differ |= report->end->status != passes->first_status;
}

/* A session that never starts has the right rows, each with no count. */
static void add_missed(struct passes *passes, size_t pass)
{
	static const struct evc_note missed = {
		"the run that was to count it did not finish",
		NULL,
		EVC_CODE_PARTIAL,
	};
	static const struct evc_note *const notes[] = { &missed, NULL };
	struct run run = run_of(passes, pass);
	struct report report;

	measure_nothing(&run);
	report = report_of(&run);
	for (size_t i = 0; i < report.row_count; i++)
		if (report.rows[i].count.state == EVC_NOT_COUNTED)
			report.rows[i].count.notes = notes;
	means_add_rows(passes->merged, &report);
	report_free(&report);
	run_free(&run);
}

struct report passes_report(struct passes *passes)
{
	struct report report;

	if (passes->done < passes->count)
		warn("the report is of %zu of the %zu runs that --exact needs", passes->done,
		     passes->count);
	for (size_t pass = passes->done; pass < passes->count; pass++)
		add_missed(passes, pass);
	report = means_merged(passes->merged);
	report.passes = passes->done;
	passes->done = 0;
	return report;
}

void passes_warn(const struct passes *passes)
{
	if (passes->exit_statuses_differ)
		warn("the runs of --exact ended with different statuses, so their counts may not "
		     "be of the same work");
	if (passes->were_multiplexed)
		warn("some counts are not exact: "
		     "the kernel had fewer counters free than evc expected\n"
		     "another program may hold some; `evc explain` shows what evc expected");
}

void passes_free(struct passes *passes)
{
	if (!passes)
		return;
	means_free(passes->merged);
	free(passes->of_events);
	free(passes->left_out);
	free(passes);
}
