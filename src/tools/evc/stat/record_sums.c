// SPDX-License-Identifier: MIT
/* A file has a count for each CPU, and a report has sums of them. */
#include "record.h"

#include <stdlib.h>
#include <string.h>

struct recorded_sums {
	struct evc_place place;
	struct evc_count *columns;
};

static size_t width_of(const struct sums *sums)
{
	return evc_plan_output_count(sums->plan) + evc_plan_event_count(sums->plan);
}

static struct evc_place place_of(const struct evc_stat_header *header, int cpu)
{
	enum evc_aggregation by = settings.scope.aggregation;
	struct evc_place place;

	memset(&place, -1, sizeof(place));
	place.thread_name = NULL;
	if (by == EVC_PER_CPU)
		place.cpu = cpu;
	if (by == EVC_PER_CPU || by == EVC_ALL_IN_ONE)
		return place;
	if (cpu < 0 || (size_t)cpu >= header->cpu_count)
		die("the recording does not say where CPU %d is\n"
		    "a pipe never does: record to a file, or use -A",
		    cpu);
	place.socket = header->cpus[cpu].socket;
	if (by != EVC_PER_SOCKET)
		place.die = header->cpus[cpu].die < 0 ? 0 : header->cpus[cpu].die;
	if (by == EVC_PER_CORE)
		place.core = header->cpus[cpu].core;
	return place;
}

static struct evc_count *columns_at(struct sums *sums, struct evc_place place)
{
	struct evc_count *columns;

	for (size_t i = sums->count; i--;)
		if (place_compare(&sums->places[i].place, &place) == 0)
			return sums->places[i].columns;
	columns = must(calloc(width_of(sums), sizeof(*columns)));
	for (size_t i = 0; i < width_of(sums); i++)
		columns[i] =
			(struct evc_count){ .state = EVC_NOT_COUNTED, .flags = EVC_COUNT_NO_ROW };
	sums->places = must(reallocarray(sums->places, sums->count + 1, sizeof(*sums->places)));
	sums->places[sums->count++] = (struct recorded_sums){ place, columns };
	return columns;
}

static void add_saturating(uint64_t *sum, uint64_t more)
{
	if (__builtin_add_overflow(*sum, more, sum))
		*sum = UINT64_MAX;
}

void sums_add(struct sums *sums, int cpu, size_t column, const struct evc_count *count)
{
	struct evc_count *sum;

	if (count->flags & EVC_COUNT_NO_ROW)
		return;
	sum = &columns_at(sums, place_of(sums->header, cpu))[column];
	if (sum->flags & EVC_COUNT_NO_ROW) {
		*sum = *count;
		return;
	}
	if ((sum->state == EVC_COUNTED) != (count->state == EVC_COUNTED)) {
		sum->flags |= EVC_COUNT_PARTIAL;
		sum->state = EVC_COUNTED;
	}
	sum->flags |= count->flags & ~EVC_COUNT_IDLE;
	sum->flags &= count->flags | ~EVC_COUNT_IDLE;
	if (!sum->notes || !*sum->notes)
		sum->notes = count->notes;
	add_saturating(&sum->raw, count->raw);
	add_saturating(&sum->scaled, count->scaled);
	add_saturating(&sum->enabled, count->enabled);
	add_saturating(&sum->running, count->running);
	sum->value += count->value;
	sum->cpu_count += count->cpu_count;
}

struct report sums_report(struct sums *sums, const struct evc_times *times)
{
	size_t width = width_of(sums), outputs = evc_plan_output_count(sums->plan);
	const struct evc_place **places = must(calloc(sums->count + 1, sizeof(void *)));
	const struct evc_count **all = must(calloc(sums->count * width + 1, sizeof(void *)));
	const struct evc_count **output = all, **event = all + sums->count * outputs;
	const struct evc_counts counts = { sizeof(counts), places, sums->count,	    output,
					   event,	   times,  sizeof(**places) };

	for (size_t i = 0; i < sums->count; i++) {
		places[i] = &sums->places[i].place;
		for (size_t j = 0; j < width; j++)
			*(j < outputs ? output++ : event++) = &sums->places[i].columns[j];
	}
	check(evc_merge_new(sums->plan, diags, &sums->merge));
	check(evc_merge_add_counts(sums->merge, &counts, diags));
	check(evc_merge_total(sums->merge, times, false, diags));
	free(places);
	free(all);
	return report_of_merge(sums->plan, sums->merge);
}

void sums_clear(struct sums *sums)
{
	while (sums->count)
		free(sums->places[--sums->count].columns);
	free(sums->places);
	evc_merge_free(sums->merge);
	sums->places = NULL;
	sums->merge = NULL;
}
