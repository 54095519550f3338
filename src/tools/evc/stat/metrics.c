// SPDX-License-Identifier: MIT
/* The rows of a report's metrics, with the notes that they take from their inputs. */
#include "stat.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define UNAVAILABLE "unavailable: "

/* What one metric's row has to say. The list ends with NULL. */
struct remarks {
	struct remarks *next;
	struct evc_note reason;
	size_t count;
	const struct evc_note *list[];
};

static const struct {
	uint32_t flag;
	struct evc_note note;
} caveats[] = {
	{ EVC_COUNT_SCALED,
	  { "an estimate: an input had a counter for only part of the time, and was scaled",
	    NULL } },
	{ EVC_COUNT_UNSCALED,
	  { "an input had a counter for only part of the time, and was not scaled",
	    "leave out --no-scale" } },
	{ EVC_COUNT_SOME_CPUS, { "an input counts only the time on certain CPUs", NULL } },
	{ EVC_COUNT_SYSTEM_WIDE,
	  { "an input counts the whole machine, and not only the task", NULL } },
};

static const struct evc_note from_several_runs = { "its inputs were counted in different runs",
						   NULL };
static const struct evc_count elsewhere = { .state = EVC_NOT_COUNTED, .notes = no_notes };

static const struct row *input_of(const struct report *report, const struct row *row, size_t i)
{
	return report_find(report, row->place, row->metric->inputs[i], NULL);
}

static bool has_input_there(const struct report *counts, const struct row *row)
{
	for (size_t i = 0; i < row->metric->input_count; i++)
		if (input_of(counts, row, i))
			return true;
	return !row->metric->input_count;
}

/* A metric's inputs at one place, and what they have in common. */
struct inputs {
	const struct evc_count **counts;
	size_t cpu_count, note_count;
	bool are_idle, span_passes;
};

static struct inputs inputs_of(const struct report *report, const struct row *row)
{
	size_t count = row->metric->input_count, found = 0, pass = 0;
	struct inputs inputs = { must(calloc(count + 1, sizeof(void *))), .are_idle = count };

	for (size_t i = 0; i < count; i++) {
		const struct row *input = input_of(report, row, i);

		inputs.counts[i] = input ? &input->count : &elsewhere;
		inputs.are_idle &= input && row_is_idle(input);
		if (!input)
			continue;
		for (const struct evc_note *const *note = input->count.notes; *note; note++)
			inputs.note_count++;
		inputs.cpu_count = MAX(inputs.cpu_count, input->count.cpu_count);
		if (input->count.state != EVC_COUNTED)
			continue;
		inputs.span_passes |= found++ && input->pass != pass;
		pass = input->pass;
	}
	return inputs;
}

static void remark(struct remarks *remarks, const struct evc_note *note)
{
	for (size_t i = 0; i < remarks->count; i++)
		if (strcmp(remarks->list[i]->message, note->message) == 0)
			return;
	remarks->list[remarks->count++] = note;
}

static void take_notes(struct remarks *remarks, const struct evc_count *count)
{
	for (const struct evc_note *const *note = count->notes; *note; note++)
		remark(remarks, *note);
}

static void give_reason(struct remarks *remarks, const struct report *report, struct row *row,
			const struct evc_metric_value *value)
{
	const struct evc_output *culprit = evc_plan_output(report->plan, value->failed_output);
	const struct row *input = report_find(report, row->place, value->failed_output, NULL);

	remarks->reason.message =
		culprit ? format_clean(UNAVAILABLE "%s %s%s", culprit->name, value->reason,
				       input ? "" : " at this place")
			: format_clean(UNAVAILABLE "%s", value->reason);
	row->reason = remarks->reason.message + strlen(UNAVAILABLE);
	remark(remarks, &remarks->reason);
	if (input)
		take_notes(remarks, &input->count);
}

static void give_caveats(struct remarks *remarks, const struct row *row,
			 const struct inputs *inputs)
{
	/* The name of a core type's metric says which CPUs it is of. */
	uint32_t flags = row->count.flags & ~(row->pmu ? EVC_COUNT_SOME_CPUS : 0);

	for (size_t i = 0; i < ARRAY_SIZE(caveats); i++)
		if (flags & caveats[i].flag)
			remark(remarks, &caveats[i].note);
	if (inputs->span_passes)
		remark(remarks, &from_several_runs);
}

static struct remarks *new_remarks(struct report *report, const struct inputs *inputs)
{
	size_t most = inputs->note_count + ARRAY_SIZE(caveats) + 2;
	struct remarks *remarks = must(calloc(1, sizeof(*remarks) + most * sizeof(void *)));

	remarks->next = report->remarks;
	return report->remarks = remarks;
}

static void compute(struct report *report, struct row *row, size_t place)
{
	struct evc_metric_value value = { .size = sizeof(value) };
	struct inputs inputs = inputs_of(report, row);
	struct remarks *remarks = new_remarks(report, &inputs);
	/* A ratio stands beside its inputs, which have said it all. */
	bool speaks_for_inputs = !is_ratio(row->metric) || settings.metric_only;

	if (report->merge)
		check(evc_merge_metric(report->merge, place, row->output, &value, &row->spread));
	else
		check(evc_metric_evaluate(report->plan, row->output, inputs.counts,
					  report->times.elapsed, &value));
	row->count = (struct evc_count){
		.name = row->metric->name,
		.state = value.reason ? EVC_NOT_COUNTED : EVC_COUNTED,
		.flags = (value.flags & ~EVC_COUNT_NO_ROW) | (inputs.are_idle ? EVC_COUNT_IDLE : 0),
		.value = value.value,
		.notes = remarks->list,
		.cpu_count = inputs.cpu_count,
	};
	if (value.reason)
		give_reason(remarks, report, row, &value);
	else
		give_caveats(remarks, row, &inputs);
	for (size_t i = 0; speaks_for_inputs && i < row->metric->input_count; i++)
		take_notes(remarks, inputs.counts[i]);
	free(inputs.counts);
}

void metrics_add_rows(struct report *report, const struct evc_place *const *places, size_t count)
{
	struct row *end = report->rows + report->row_count;
	const struct evc_metric *metric;

	/* The new rows join the report at the end, as report_find() needs it sorted. */
	for (size_t i = 0; (metric = evc_plan_metric(report->plan, i)); i++) {
		for (size_t place = 0; place < count; place++) {
			*end = (struct row){
				.place = places[place],
				.metric = metric,
				.output = i,
				.span = metric->span,
				.unit = metric->unit,
				.pmu = metric->pmu,
				.cgroup = metric->cgroup,
			};
			if (has_input_there(report, end))
				compute(report, end++, place);
		}
	}
	report->row_count = end - report->rows;
	report_sort(report);
}

void metrics_free(struct report *report)
{
	for (struct remarks *remarks; (remarks = report->remarks); free(remarks)) {
		report->remarks = remarks->next;
		free((char *)remarks->reason.message);
	}
}
