// SPDX-License-Identifier: MIT
/* The results of a merge: totals and means, computed from its sums. */
#include "merge_sums.h"

#include <math.h>
#include <stdio.h>

#define MISSED_RUNS "it was counted in only %zu of the %zu runs, and the mean is of those"
#define MISSED_RUNS_SIZE (sizeof(MISSED_RUNS) + 2 * sizeof("18446744073709551615"))

enum merge_kind {
	OF_INTERVALS,
	OF_RUNS,
	OF_PASSES
};

static const struct evc_note *const no_notes[] = { NULL };

const struct evc_count absent_count = {
	.state = EVC_NOT_COUNTED,
	.flags = EVC_COUNT_NO_ROW,
	.notes = no_notes,
};

static struct evc_merge *new_merge(struct job *job, const struct evc_plan *plan)
{
	struct evc_merge *merge = NEW(&job->result, struct evc_merge);

	merge->plan = plan;
	merge->times_view.times = &merge->times;
	job_hand_over(job, &merge->arena);
	return merge;
}

int evc_merge_new(const struct evc_plan *plan, struct evc_diags *diags, struct evc_merge **merge)
{
	struct job job;

	JOB_TRY(&job, diags)
		*merge = new_merge(&job, plan);
	return job_end(&job);
}

void evc_merge_free(struct evc_merge *merge)
{
	if (merge)
		arena_free(&merge->arena);
}

static double spread_of(const struct moments *moments)
{
	if (moments->count < 2 || moments->mean == 0)
		return 0;
	return sqrt((double)(moments->squares / (moments->count - 1) / moments->count)) /
	       fabs((double)moments->mean);
}

static uint64_t rounded(long double number)
{
	return number + 0.5L < (long double)UINT64_MAX ? (uint64_t)(number + 0.5L) : UINT64_MAX;
}

static void divide(struct count_sums *sums, size_t divisor)
{
	struct evc_count *count = &sums->result;

	count->value = (double)(sums->value.mean * sums->value.count / divisor);
	count->raw = rounded(sums->raw / divisor);
	count->scaled = rounded(sums->scaled / divisor);
	if (count->flags & EVC_COUNT_WHOLE) {
		count->value = (double)(sums->scaled / divisor);
		if (count->value != (double)count->scaled)
			count->flags &= ~EVC_COUNT_WHOLE;
	}
	count->enabled = rounded(sums->enabled / divisor);
	count->running = rounded(sums->running / divisor);
}

static void compute_total(struct count_sums *sums)
{
	divide(sums, 1);
	if (sums->is_part_time)
		sums->result.flags |= EVC_COUNT_PART_TIME;
	if (sums->gaps.count)
		sums->result.flags |= EVC_COUNT_PARTIAL;
	if (sums->result.flags & EVC_COUNT_GAUGE) {
		sums->result.raw = sums->last_raw;
		sums->result.scaled = sums->last_scaled;
		sums->result.value = sums->last_value;
	}
}

static void compute_mean(struct count_sums *sums, struct evc_merged_count *view)
{
	long double mean = sums->scaled / sums->value.count;

	divide(sums, sums->value.count);
	view->fraction = (double)(mean - rounded(mean));
	view->spread = spread_of(&sums->value);
	view->elapsed = rounded(sums->elapsed.mean);
}

/* The note on missed runs is rewritten in place, so that computing again takes no more memory. */
static const struct evc_note *const *list_notes(struct arena *arena, struct count_sums *sums,
						size_t runs)
{
	bool missed_some = sums->value.count && sums->value.count < runs;
	const struct evc_note **end;

	if (!sums->notes.count && !missed_some)
		return no_notes;
	while (sums->notes.room < sums->notes.count + 2)
		sums->notes.at =
			arena_grow(arena, sums->notes.at, &sums->notes.room, sizeof(void *));
	end = sums->notes.at + sums->notes.count;
	if (missed_some) {
		char *text =
			(char *)sums->missed_runs.message ?: arena_take(arena, MISSED_RUNS_SIZE);

		snprintf(text, MISSED_RUNS_SIZE, MISSED_RUNS, sums->value.count, runs);
		sums->missed_runs = (struct evc_note){ text, NULL, EVC_CODE_PARTIAL };
		*end++ = &sums->missed_runs;
	}
	*end = NULL;
	return sums->notes.at;
}

static struct evc_merged_count compute_view(struct evc_merge *merge, struct count_sums *sums,
					    enum merge_kind kind)
{
	struct evc_merged_count view = {
		.count = &sums->result,
		.elapsed = kind == OF_INTERVALS ? merge->times.elapsed : 0,
		.counted = sums->value.count,
		.pass = kind == OF_PASSES ? sums->first_addition : sums->pass,
	};

	if (!sums->first_addition)
		return (struct evc_merged_count){ .count = &absent_count };
	sums->result = sums->first;
	sums->result.errnum = sums->errnum;
	sums->result.notes =
		list_notes(&merge->arena, sums, kind == OF_RUNS ? merge->elapsed.count : 0);
	if (view.counted && kind == OF_INTERVALS)
		compute_total(sums);
	else if (view.counted)
		compute_mean(sums, &view);
	else
		sums->result.enabled =
			rounded(sums->gaps.mean * (kind == OF_INTERVALS ? sums->gaps.count : 1));
	return view;
}

static void compute_views(struct job *job, struct evc_merge *merge, enum merge_kind kind)
{
	job_attach(job, &merge->arena);
	merge->has_views = false;
	merge->is_total = kind == OF_INTERVALS;
	merge->times_view.count = merge->elapsed.count;
	merge->times_view.elapsed_spread = merge->is_total ? 0 : spread_of(&merge->elapsed);
	FOR_EACH(place, merge->places)
		for (size_t i = 0; i < counts_per_place(merge->plan); i++)
			(*place)->views[i] = compute_view(merge, &(*place)->sums[i], kind);
	merge->has_views = true;
}

/* A command's user_time and system_time are known only once it has ended. */
static void take_cpu_time(struct count_sums *sums, enum evc_tool tool,
			  const struct evc_times *times)
{
	uint64_t time = tool == EVC_USER_TIME ? times->user : times->system;

	if ((tool != EVC_USER_TIME && tool != EVC_SYSTEM_TIME) ||
	    sums->result.state != EVC_NOT_COUNTED)
		return;
	sums->result = (struct evc_count){
		.name = sums->result.name,
		.flags = EVC_COUNT_WHOLE,
		.raw = time,
		.scaled = time,
		.value = (double)time,
		.enabled = times->elapsed,
		.running = times->elapsed,
		.notes = no_notes,
	};
}

static void take_cpu_times(const struct evc_merge *merge, struct count_sums *sums)
{
	const struct evc_plan *plan = merge->plan;

	for (size_t i = 0; i < plan->output_count; i++)
		take_cpu_time(sums++, plan->events[plan->outputs[i]->parts[0]]->tool,
			      &merge->times);
	for (size_t i = 0; i < plan->event_count; i++)
		take_cpu_time(sums++, plan->events[i]->tool, &merge->times);
}

static int compute(struct evc_merge *merge, enum merge_kind kind, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags)
		compute_views(&job, merge, kind);
	return job_end(&job);
}

int evc_merge_total(struct evc_merge *merge, const struct evc_times *times, bool command_has_ended,
		    struct evc_diags *diags)
{
	int status;

	merge->times = times ? *times : merge->total_times;
	status = compute(merge, OF_INTERVALS, diags);
	if (status == EVC_OK && command_has_ended)
		FOR_EACH(place, merge->places)
			take_cpu_times(merge, (*place)->sums);
	return status;
}

static struct evc_times mean_times(const struct evc_merge *merge)
{
	return (struct evc_times){ rounded(merge->elapsed.mean), rounded(merge->user.mean),
				   rounded(merge->system.mean) };
}

int evc_merge_mean(struct evc_merge *merge, struct evc_diags *diags)
{
	merge->times = mean_times(merge);
	return compute(merge, OF_RUNS, diags);
}

int evc_merge_passes(struct evc_merge *merge, struct evc_diags *diags)
{
	merge->times = mean_times(merge);
	return compute(merge, OF_PASSES, diags);
}

const struct evc_place *evc_merge_place(const struct evc_merge *merge, size_t place)
{
	return merge->has_views && place < merge->places.count ? &merge->places.at[place]->place
							       : NULL;
}

const struct evc_merged_count *evc_merge_output(const struct evc_merge *merge, size_t place,
						size_t index)
{
	if (!evc_merge_place(merge, place) || index >= merge->plan->output_count)
		return NULL;
	return &merge->places.at[place]->views[index];
}

const struct evc_merged_count *evc_merge_event(const struct evc_merge *merge, size_t place,
					       size_t index)
{
	if (!evc_merge_place(merge, place) || index >= merge->plan->event_count)
		return NULL;
	return &merge->places.at[place]->views[merge->plan->output_count + index];
}

const struct evc_merged_times *evc_merge_times(const struct evc_merge *merge)
{
	return &merge->times_view;
}

/* With passes, the time that matters is that of the passes which counted the inputs. */
static void evaluate(struct job *job, const struct evc_plan *plan, size_t index,
		     const struct evc_merged_count *outputs, uint64_t elapsed,
		     struct evc_metric_value *value)
{
	const struct evc_metric *metric = &plan->metrics[index]->view;
	const struct evc_count **counts =
		NEW_ARRAY(&job->scratch, const struct evc_count *, plan->output_count);
	double *means = NEW_ARRAY(&job->scratch, double, plan->output_count);
	struct evc_metric_counts all = { .outputs = counts, .means = means };
	uint64_t sum = 0, counted = 0;

	for (size_t i = 0; i < plan->output_count; i++) {
		counts[i] = outputs[i].count;
		means[i] = (double)counts[i]->scaled + outputs[i].fraction;
	}
	for (size_t i = 0; i < metric->input_count; i++) {
		const struct evc_merged_count *input = &outputs[metric->inputs[i]];

		if (input->count->state == EVC_COUNTED) {
			sum += input->elapsed;
			counted++;
		}
	}
	all.elapsed = counted ? sum / counted : elapsed;
	metric_evaluate(job, plan->metrics[index], &all, value);
}

int merge_evaluate(const struct evc_plan *plan, size_t index,
		   const struct evc_merged_count *outputs, uint64_t elapsed,
		   struct evc_metric_value *value)
{
	struct job job;

	JOB_TRY(&job, NULL)
		evaluate(&job, plan, index, outputs, elapsed, value);
	return job_end(&job);
}

int evc_merge_metric(const struct evc_merge *merge, size_t place, size_t index,
		     struct evc_metric_value *value, double *spread)
{
	const struct place_sums *at;
	int status;

	if (!evc_merge_place(merge, place) || index >= merge->plan->metric_count)
		return EVC_INVALID;
	at = merge->places.at[place];
	status = merge_evaluate(merge->plan, index, at->views, merge->times.elapsed, value);
	if (status == EVC_OK && spread)
		*spread = merge->is_total ? 0 : spread_of(&at->metrics[index]);
	return status;
}
