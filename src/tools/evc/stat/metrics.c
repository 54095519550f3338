// SPDX-License-Identifier: MIT
/* The rows of a report's metrics, with the notes that they take from their inputs. */
#include "stat.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define UNAVAILABLE "unavailable: "

/* The notes of one metric's row. The list ends with NULL. */
struct metric_notes {
	struct metric_notes *next;
	struct evc_note reason;
	struct evc_bottleneck bottleneck;
	size_t count;
	const struct evc_note *list[];
};

static const struct {
	uint32_t flag;
	struct evc_note note;
} caveats[] = {
	{ EVC_COUNT_SCALED,
	  { "an estimate: an input had a counter for only part of the time, and was scaled", NULL,
	    EVC_CODE_ESTIMATE } },
	{ EVC_COUNT_UNSCALED,
	  { "an input had a counter for only part of the time, and was not scaled",
	    "leave out --no-scale", EVC_CODE_PARTIAL } },
	{ EVC_COUNT_SOME_CPUS,
	  { "an input counts only the time on certain CPUs", NULL, EVC_CODE_PARTIAL } },
	{ EVC_COUNT_SYSTEM_WIDE,
	  { "an input counts the whole machine, and not only the task", NULL,
	    EVC_CODE_WIDER_SCOPE } },
};

static const struct evc_note from_several_runs = {
	"its inputs were counted in different runs",
	NULL,
	EVC_CODE_ESTIMATE,
};
static const struct evc_note from_turns = {
	"an estimate: its inputs took turns at the counters",
	"--exact avoids that",
	EVC_CODE_ESTIMATE,
};
static const struct evc_note from_mean_latency = {
	"an estimate: a retire latency is the mean in the vendor's table, and was not measured",
	NULL,
	EVC_CODE_ESTIMATE,
};
static const struct evc_count not_at_this_place = { .state = EVC_NOT_COUNTED, .notes = no_notes };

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
struct metric_inputs {
	const struct evc_count **counts;
	size_t cpu_count, note_count;
	bool are_idle, span_passes;
};

static struct metric_inputs inputs_of(const struct report *report, const struct row *row)
{
	size_t count = row->metric->input_count, found = 0, pass = 0;
	struct metric_inputs inputs = { must(calloc(count + 1, sizeof(void *))),
					.are_idle = count };

	for (size_t i = 0; i < count; i++) {
		const struct row *input = input_of(report, row, i);

		inputs.counts[i] = input ? &input->count : &not_at_this_place;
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

static void add_note(struct metric_notes *notes, const struct evc_note *note)
{
	for (size_t i = 0; i < notes->count; i++)
		if (strcmp(notes->list[i]->message, note->message) == 0)
			return;
	notes->list[notes->count++] = note;
}

static void take_notes(struct metric_notes *notes, const struct evc_count *count)
{
	for (const struct evc_note *const *note = count->notes; *note; note++)
		add_note(notes, *note);
}

static void give_reason(struct metric_notes *notes, const struct report *report, struct row *row,
			const struct evc_metric_value *value)
{
	const struct evc_output *failed = evc_plan_output(report->plan, value->failed_output);
	const struct row *input = report_find(report, row->place, value->failed_output, NULL);

	notes->reason.message = failed ? format_clean(UNAVAILABLE "%s %s%s", failed->name,
						      value->reason, input ? "" : " at this place")
				       : format_clean(UNAVAILABLE "%s", value->reason);
	notes->reason.code = EVC_CODE_UNAVAILABLE;
	row->reason = notes->reason.message + strlen(UNAVAILABLE);
	add_note(notes, &notes->reason);
	if (input)
		take_notes(notes, &input->count);
}

static void give_caveats(struct metric_notes *notes, const struct row *row,
			 const struct metric_inputs *inputs)
{
	/* The name of a core type's metric says which CPUs it is of. */
	uint32_t flags = row->count.flags & ~(row->pmu ? EVC_COUNT_SOME_CPUS : 0);

	/* Such an input is not scaled whatever the options are. */
	if (row->count.flags & EVC_COUNT_SOME_CPUS && flags & EVC_COUNT_UNSCALED) {
		flags &= ~EVC_COUNT_UNSCALED;
		add_note(notes, &from_turns);
	}
	for (size_t i = 0; i < ARRAY_SIZE(caveats); i++)
		if (flags & caveats[i].flag)
			add_note(notes, &caveats[i].note);
	if (row->metric->flags & EVC_METRIC_ESTIMATE)
		add_note(notes, &from_mean_latency);
	if (inputs->span_passes)
		add_note(notes, &from_several_runs);
}

static struct metric_notes *new_metric_notes(struct report *report,
					     const struct metric_inputs *inputs)
{
	size_t most = inputs->note_count + ARRAY_SIZE(caveats) + 3;
	struct metric_notes *notes = must(calloc(1, sizeof(*notes) + most * sizeof(void *)));

	notes->next = report->metric_notes;
	return report->metric_notes = notes;
}

/* The count of each output at a place, or NULL. The caller frees the list. */
static const struct evc_count **outputs_at(const struct report *report,
					   const struct evc_place *place)
{
	size_t count = evc_plan_output_count(report->plan);
	const struct evc_count **outputs = must(calloc(count + 1, sizeof(void *)));

	for (size_t i = 0; i < count; i++) {
		const struct row *row = report_find(report, place, i, NULL);

		outputs[i] = row ? &row->count : NULL;
	}
	return outputs;
}

static void apply_thresholds(const struct report *report, struct row *row,
			     const struct evc_count *const *outputs,
			     struct evc_bottleneck *bottleneck)
{
	const struct evc_metric_counts counts = { .size = sizeof(counts),
						  .outputs = outputs,
						  .elapsed = report->times.elapsed };
	struct evc_metric_value value = { .size = sizeof(value) };

	if (row->metric->threshold)
		check(evc_metric_evaluate_with(report->plan, row->output, &counts, &value));
	row->threshold = value.threshold;
	if (report->interval || settings.scope.aggregation != EVC_ALL_IN_ONE)
		return;
	bottleneck->size = sizeof(*bottleneck);
	check(evc_metric_bottleneck(report->plan, row->output, &counts, bottleneck));
	row->bottleneck = bottleneck->name ? bottleneck : NULL;
}

static void compute(struct report *report, struct row *row, size_t place,
		    const struct evc_count *const *outputs)
{
	struct evc_metric_value value = { .size = sizeof(value) };
	struct metric_inputs inputs = inputs_of(report, row);
	struct metric_notes *notes = new_metric_notes(report, &inputs);
	/* A ratio is printed next to its inputs, whose rows have their notes already. */
	bool repeats_input_notes = !is_ratio(row->metric) || settings.metric_only;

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
		.notes = notes->list,
		.cpu_count = inputs.cpu_count,
	};
	if (value.reason)
		give_reason(notes, report, row, &value);
	else
		give_caveats(notes, row, &inputs);
	if (!value.reason)
		apply_thresholds(report, row, outputs, &notes->bottleneck);
	for (size_t i = 0; repeats_input_notes && i < row->metric->input_count; i++)
		take_notes(notes, inputs.counts[i]);
	free(inputs.counts);
}

void metrics_add_rows(struct report *report, const struct evc_place *const *places, size_t count)
{
	struct row *end = report->rows + report->row_count;
	const struct evc_metric *metric;

	/* The new rows join the report at the end, as report_find() needs it sorted. */
	for (size_t place = 0; place < count && evc_plan_metric_count(report->plan); place++) {
		const struct evc_count **outputs = outputs_at(report, places[place]);

		for (size_t i = 0; (metric = evc_plan_metric(report->plan, i)); i++) {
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
				compute(report, end++, place, outputs);
		}
		free(outputs);
	}
	report->row_count = end - report->rows;
	report_sort(report);
}

void metrics_free(struct report *report)
{
	for (struct metric_notes *notes; (notes = report->metric_notes); free(notes)) {
		report->metric_notes = notes->next;
		free((char *)notes->reason.message);
	}
}
