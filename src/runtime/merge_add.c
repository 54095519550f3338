// SPDX-License-Identifier: MIT
/* Adding an interval, a run or a pass to a merge. All that can fail comes before any sum changes.
 */
#include "merge_sums.h"
#include "session.h"

/* What is to be added at one place. */
struct place_addition {
	const struct evc_merged_count *counts; /* the outputs, and then the events */
	struct place_sums *to;
	struct evc_metric_value *metrics;
};

struct addition {
	struct job *job;
	struct evc_merge *merge;
	const struct evc_times *times; /* or NULL */
	VEC(struct place_addition) places;
};

static void moments_add(struct moments *moments, long double value)
{
	long double distance = value - moments->mean;

	moments->mean += distance / ++moments->count;
	moments->squares += distance * (value - moments->mean);
}

static const char *keep_text(struct evc_merge *merge, const char *text)
{
	char *copy = text ? map_get(&merge->texts, text) : NULL;

	if (text && !copy) {
		copy = arena_strdup(&merge->arena, text);
		*map_put(&merge->arena, &merge->texts, copy) = copy;
	}
	return copy;
}

static int compare_places(const struct evc_place *a, const struct evc_place *b)
{
	const int left[] = { a->thread, a->cpu,	    a->socket,	    a->die,  a->core,
			     a->node,	a->cluster, a->cache_level, a->cache };
	const int right[] = { b->thread, b->cpu,     b->socket,	     b->die,  b->core,
			      b->node,	 b->cluster, b->cache_level, b->cache };

	for (size_t i = 0; i < ARRAY_SIZE(left); i++)
		if (left[i] != right[i])
			return COMPARE(left[i], right[i]);
	return 0;
}

static struct place_sums *new_place(struct evc_merge *merge, const struct evc_place *place)
{
	struct place_sums *new = NEW(&merge->arena, struct place_sums);
	size_t count = counts_per_place(merge->plan);

	new->place = *place;
	new->place.thread_name = keep_text(merge, place->thread_name);
	new->sums = NEW_ARRAY(&merge->arena, struct count_sums, count);
	new->views = NEW_ARRAY(&merge->arena, struct evc_merged_count, count);
	new->metrics = NEW_ARRAY(&merge->arena, struct moments, merge->plan->metric_count);
	return new;
}

static struct place_sums *sums_at(struct evc_merge *merge, const struct evc_place *place)
{
	size_t low = 0, high = merge->places.count;
	struct place_sums *new;

	while (low < high) {
		size_t middle = low + (high - low) / 2;
		int order = compare_places(place, &merge->places.at[middle]->place);

		if (!order)
			return merge->places.at[middle];
		if (order < 0)
			high = middle;
		else
			low = middle + 1;
	}
	new = new_place(merge, place);
	PUSH(&merge->arena, merge->places, new);
	memmove(&merge->places.at[low + 1], &merge->places.at[low],
		(merge->places.count - 1 - low) * sizeof(void *));
	return merge->places.at[low] = new;
}

static void keep_note(struct evc_merge *merge, struct count_sums *sums, const struct evc_note *note)
{
	struct evc_note *copy;

	FOR_EACH(known, sums->notes)
		if (equal((*known)->message, note->message))
			return;
	copy = NEW(&merge->arena, struct evc_note);
	copy->message = keep_text(merge, note->message);
	copy->code = note->code;
	copy->hint = keep_text(merge, note->hint);
	PUSH(&merge->arena, sums->notes, copy);
}

static void keep_texts(struct evc_merge *merge, struct count_sums *sums,
		       const struct evc_count *count)
{
	if (!sums->value.count)
		sums->first.name = keep_text(merge, count->name);
	for (const struct evc_note *const *note = count->notes; note && *note; note++)
		keep_note(merge, sums, *note);
}

static void prepare_place(struct addition *addition, const struct evc_place *place,
			  const struct evc_merged_count *counts)
{
	struct evc_merge *merge = addition->merge;
	const struct evc_plan *plan = merge->plan;
	struct arena *scratch = &addition->job->scratch;
	struct place_addition at = { counts, sums_at(merge, place),
				     NEW_ARRAY(scratch, struct evc_metric_value,
					       plan->metric_count) };

	for (size_t i = 0; i < counts_per_place(plan); i++)
		if (counts[i].count != &absent_count)
			keep_texts(merge, &at.to->sums[i], counts[i].count);
	for (size_t i = 0; addition->times && i < plan->metric_count; i++) {
		int status;

		at.metrics[i].size = sizeof(*at.metrics);
		status = merge_evaluate(plan, i, counts, addition->times->elapsed, &at.metrics[i]);
		if (status != EVC_OK)
			job_abort(addition->job, status);
	}
	PUSH(scratch, addition->places, at);
}

static void add_count(struct count_sums *sums, const struct evc_merged_count *added, size_t number)
{
	const uint32_t of_every_run = EVC_COUNT_WHOLE | EVC_COUNT_IDLE;
	const struct evc_count *count = added->count;

	if (!sums->first_addition) {
		sums->first_addition = number;
		sums->pass = added->pass;
	}
	if (!sums->value.count) {
		const char *name = sums->first.name;

		sums->first = *count;
		sums->first.name = name;
		sums->first.notes = NULL;
	}
	sums->errnum = count->errnum ?: sums->errnum;
	sums->is_part_time |= !!(count->flags & EVC_COUNT_PART_TIME);
	if (count->state != EVC_COUNTED && count->enabled)
		moments_add(&sums->gaps, count->enabled);
	if (count->state != EVC_COUNTED)
		return;
	sums->first.flags |= count->flags & ~of_every_run;
	sums->first.flags &= count->flags | ~of_every_run;
	moments_add(&sums->value, count->value);
	moments_add(&sums->elapsed, added->elapsed);
	sums->raw += sums->last_raw = count->raw;
	sums->scaled += sums->last_scaled = count->scaled;
	sums->last_value = count->value;
	sums->enabled += count->enabled;
	sums->running += count->running;
}

static void add_to_sums(const struct addition *addition)
{
	struct evc_merge *merge = addition->merge;
	const struct evc_times *times = addition->times;

	merge->additions++;
	FOR_EACH(at, addition->places) {
		for (size_t i = 0; i < counts_per_place(merge->plan); i++)
			if (at->counts[i].count != &absent_count)
				add_count(&at->to->sums[i], &at->counts[i], merge->additions);
		for (size_t i = 0; times && i < merge->plan->metric_count; i++)
			if (!at->metrics[i].reason)
				moments_add(&at->to->metrics[i], at->metrics[i].value);
	}
	if (!times)
		return;
	moments_add(&merge->elapsed, times->elapsed);
	moments_add(&merge->user, times->user);
	moments_add(&merge->system, times->system);
	merge->total_times = times_plus(merge->total_times, *times);
}

static struct addition begin_addition(struct job *job, struct evc_merge *merge,
				      const struct evc_plan *plan, const struct evc_times *times)
{
	if (plan != merge->plan)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "the counts are of another plan than the merge\n"
			 "make one merge for each plan");
	job_attach(job, &merge->arena);
	merge->has_views = false;
	return (struct addition){ job, merge, .times = times };
}

static struct evc_merged_count *new_counts(const struct addition *addition)
{
	return NEW_ARRAY(&addition->job->scratch, struct evc_merged_count,
			 counts_per_place(addition->merge->plan));
}

static struct evc_merged_count single(const struct addition *addition,
				      const struct evc_count *count)
{
	return (struct evc_merged_count){
		.count = count && !(count->flags & EVC_COUNT_NO_ROW) ? count : &absent_count,
		.elapsed = addition->times ? addition->times->elapsed : 0,
	};
}

static void add_session(struct job *job, struct evc_merge *merge, const struct evc_session *session)
{
	const struct evc_plan *plan = session->plan;
	struct addition addition = begin_addition(job, merge, plan, evc_session_times(session));
	const struct evc_place *place;

	for (size_t at = 0; (place = evc_session_place(session, at)); at++) {
		struct evc_merged_count *counts = new_counts(&addition), *next = counts;

		for (size_t i = 0; i < plan->output_count; i++) {
			bool left_out = session->counters[plan->outputs[i]->parts[0]].is_left_out;

			*next++ = single(&addition,
					 left_out ? NULL : evc_session_output(session, at, i));
		}
		for (size_t i = 0; i < plan->event_count; i++) {
			bool left_out = session->counters[i].is_left_out;

			*next++ = single(&addition,
					 left_out ? NULL : evc_session_event(session, at, i));
		}
		prepare_place(&addition, place, counts);
	}
	add_to_sums(&addition);
}

int evc_merge_add_session(struct evc_merge *merge, const struct evc_session *session,
			  struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags)
		add_session(&job, merge, session);
	return job_end(&job);
}

static void add_merge(struct job *job, struct evc_merge *merge, const struct evc_merge *other)
{
	struct addition addition;

	if (other == merge)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE, "a merge cannot be added to itself");
	if (!other->has_views)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "the merge to add has no result\n"
			 "call evc_merge_total(), evc_merge_mean() or evc_merge_passes() on it");
	addition = begin_addition(job, merge, other->plan, &other->times);
	FOR_EACH(place, other->places)
		prepare_place(&addition, &(*place)->place, (*place)->views);
	add_to_sums(&addition);
}

int evc_merge_add_merge(struct evc_merge *merge, const struct evc_merge *other,
			struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags)
		add_merge(&job, merge, other);
	return job_end(&job);
}

/* A caller's places may be from before the struct grew. */
static struct evc_place import_place(const struct evc_place *theirs, size_t size)
{
	struct evc_place place = { .node = -1, .cluster = -1, .cache_level = -1, .cache = -1 };

	memcpy(&place, theirs, MIN(MAX(size, offsetof(struct evc_place, node)), sizeof(place)));
	return place;
}

static void add_counts(struct job *job, struct evc_merge *merge, const struct evc_counts *theirs)
{
	const struct evc_plan *plan = merge->plan;
	struct addition addition;
	struct evc_counts given;

	job_import(job, &given, sizeof(given), theirs);
	addition = begin_addition(job, merge, plan, given.times);
	for (size_t at = 0; at < given.place_count; at++) {
		struct evc_place place = import_place(given.places[at], given.place_size);
		struct evc_merged_count *counts = new_counts(&addition), *next = counts;

		for (size_t i = 0; i < plan->output_count; i++)
			*next++ = single(&addition, given.outputs ? *given.outputs++ : NULL);
		for (size_t i = 0; i < plan->event_count; i++)
			*next++ = single(&addition, given.events ? *given.events++ : NULL);
		prepare_place(&addition, &place, counts);
	}
	add_to_sums(&addition);
}

int evc_merge_add_counts(struct evc_merge *merge, const struct evc_counts *counts,
			 struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags)
		add_counts(&job, merge, counts);
	return job_end(&job);
}
