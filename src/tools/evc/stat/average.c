// SPDX-License-Identifier: MIT
#include "average.h"
#include "stat.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void moments_add(struct moments *moments, long double value)
{
	long double distance = value - moments->mean;

	moments->mean += distance / ++moments->count;
	moments->squares += distance * (value - moments->mean);
}

double moments_spread(const struct moments *moments)
{
	if (moments->count < 2 || moments->mean == 0)
		return 0;
	return sqrt((double)(moments->squares / (moments->count - 1) / moments->count)) /
	       fabs((double)moments->mean);
}

uint64_t rounded(long double number)
{
	return number + 0.5L < (long double)UINT64_MAX ? (uint64_t)(number + 0.5L) : UINT64_MAX;
}

static void add_note(struct average *average, const char *message, const char *hint)
{
	struct evc_note *note;

	for (size_t i = 0; i < average->note_count; i++)
		if (strcmp(average->notes[i]->message, message) == 0)
			return;
	note = must(malloc(sizeof(*note)));
	*note = (struct evc_note){ copy_text(message), copy_text(hint) };
	average->notes =
		must(reallocarray(average->notes, average->note_count + 2, sizeof(void *)));
	average->notes[average->note_count++] = note;
	average->notes[average->note_count] = NULL;
}

void average_add(struct average *average, const struct evc_count *count)
{
	const uint32_t of_every_run = EVC_COUNT_WHOLE | EVC_COUNT_IDLE;

	for (const struct evc_note *const *note = count->notes; *note; note++)
		add_note(average, (*note)->message, (*note)->hint);
	if (!average->value.count) {
		free((char *)average->count.name);
		average->count = *count;
		average->count.name = copy_text(count->name);
	}
	average->has_gap |= count->state != EVC_COUNTED && count->enabled;
	if (count->state != EVC_COUNTED)
		return;
	average->last = *count;
	average->count.flags |= count->flags & ~of_every_run;
	average->count.flags &= count->flags | ~of_every_run;
	moments_add(&average->value, count->value);
	average->raw += count->raw;
	average->scaled += count->scaled;
	average->enabled += count->enabled;
	average->running += count->running;
}

/* The count with the sums divided by `divisor`. */
static struct evc_count divided(const struct average *average, size_t divisor)
{
	struct evc_count count = average->count;

	count.notes = average->notes ?: no_notes;
	if (!average->value.count)
		return count;
	count.value = (double)(average->value.mean * average->value.count / divisor);
	count.raw = rounded(average->raw / divisor);
	count.scaled = rounded(average->scaled / divisor);
	if (count.flags & EVC_COUNT_WHOLE && count.state == EVC_COUNTED) {
		count.value = (double)(average->scaled / divisor);
		if (count.value != (double)count.scaled)
			count.flags &= ~EVC_COUNT_WHOLE;
	}
	count.enabled = rounded(average->enabled / divisor);
	count.running = rounded(average->running / divisor);
	return count;
}

struct evc_count average_total(const struct average *average)
{
	struct evc_count count = divided(average, 1);

	if (count.state != EVC_COUNTED)
		return count;
	if (average->has_gap)
		count.flags |= EVC_COUNT_PARTIAL;
	if (count.flags & EVC_COUNT_GAUGE) {
		count.raw = average->last.raw;
		count.scaled = average->last.scaled;
		count.value = average->last.value;
	}
	return count;
}

struct evc_count average_mean(struct average *average, size_t all_runs)
{
	size_t runs = average->value.count;

	if (runs && runs < all_runs) {
		char *message = format_clean(
			"it was counted in only %zu of the %zu runs, and the mean is of those",
			runs, all_runs);

		add_note(average, message, NULL);
		free(message);
	}
	return divided(average, runs);
}

double average_fraction(const struct average *average)
{
	long double mean = average->value.count ? average->scaled / average->value.count : 0;

	return (double)(mean - rounded(mean));
}

void average_free(struct average *average)
{
	for (size_t i = 0; i < average->note_count; i++) {
		free((char *)average->notes[i]->message);
		free((char *)average->notes[i]->hint);
		free((struct evc_note *)average->notes[i]);
	}
	free(average->notes);
	free((char *)average->count.name);
}
