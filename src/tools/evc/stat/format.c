// SPDX-License-Identifier: MIT
/* Text that all formats share. evc never calls setlocale(), so a number has one spelling. */
#include "format.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_DECIMALS 30
#define LEAST_ROUNDED_MEAN 1000 /* from here on, rounding moves a mean by 0.05% at most */

const char *fixed_text(struct number *number, double value, int decimals)
{
	double shifted = fabs(value);

	for (int i = 0; i < decimals; i++)
		shifted *= 10;
	if (value != 0 && shifted < 1)
		for (; shifted < 10 && decimals < MOST_DECIMALS; decimals++)
			shifted *= 10;
	snprintf(number->text, sizeof(number->text), "%.*f", decimals, value + 0.0);
	return number->text;
}

const char *whole_text(struct number *number, uint64_t value)
{
	snprintf(number->text, sizeof(number->text), "%" PRIu64, value);
	return number->text;
}

static bool has_whole_scale(const struct row *row)
{
	for (size_t i = 0; i < row->part_count; i++) {
		double scale = row->parts[i].event->scale;

		if (scale < 1 || scale > UINT32_MAX || scale != (uint32_t)scale)
			return false;
	}
	return row->part_count;
}

const char *count_text(struct number *number, const struct row *row)
{
	double value = row->count.value;
	bool needs_no_decimals = value >= LEAST_ROUNDED_MEAN || value == (int)value;

	if (row->count.flags & EVC_COUNT_WHOLE)
		return whole_text(number, row->count.scaled);
	return fixed_text(number, value, has_whole_scale(row) && needs_no_decimals ? 0 : 2);
}

const char *seconds_text(struct number *number, uint64_t nanoseconds)
{
	snprintf(number->text, sizeof(number->text), "%" PRIu64 ".%09" PRIu64,
		 nanoseconds / 1000000000, nanoseconds % 1000000000);
	return number->text;
}

double running_percent(const struct row *row)
{
	int hundredths = (int)(row->share * 10000 + 1e-6);

	if (row->count.running >= row->count.enabled)
		return 100;
	return (hundredths < 10000 ? hundredths : 9999) / 100.0;
}

const char *state_name(enum evc_count_state state)
{
	static const char *const names[] = {
		[EVC_COUNTED] = "counted",
		[EVC_NOT_COUNTED] = "not_counted",
		[EVC_NOT_SUPPORTED] = "not_supported",
		[EVC_NOT_PERMITTED] = "not_permitted",
	};

	return names[state];
}

const char *perf_mark(enum evc_count_state state)
{
	return state == EVC_NOT_COUNTED ? "<not counted>" : "<not supported>";
}

const char *aggregation_name(enum evc_aggregation aggregation)
{
	static const char *const names[] = {
		[EVC_ALL_IN_ONE] = "all",  [EVC_PER_SOCKET] = "socket",
		[EVC_PER_DIE] = "die",	   [EVC_PER_CORE] = "core",
		[EVC_PER_CPU] = "cpu",	   [EVC_PER_THREAD] = "thread",
		[EVC_PER_NODE] = "node",   [EVC_PER_CLUSTER] = "cluster",
		[EVC_PER_CACHE] = "cache",
	};

	return names[aggregation];
}

bool sums_cpus(enum evc_aggregation aggregation)
{
	return aggregation != EVC_ALL_IN_ONE && aggregation != EVC_PER_CPU &&
	       aggregation != EVC_PER_THREAD;
}

void for_each_coordinate(FILE *out, const struct row *row,
			 void (*visit)(FILE *out, const char *name, int number))
{
	static const char *const names[] = { "socket", "die",	  "core",	 "cpu",	 "thread",
					     "node",   "cluster", "cache_level", "cache" };
	const struct evc_place *at = row->place;

	if (!at)
		return;
	const int numbers[] = { at->socket, at->die,	 at->core,	  at->cpu,  at->thread,
				at->node,   at->cluster, at->cache_level, at->cache };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (numbers[i] >= 0)
			visit(out, names[i], numbers[i]);
}

char *place_label(const struct report *report, const struct row *row)
{
	const struct evc_place *at = row->place;

	switch (report->scope->aggregation) {
	case EVC_PER_SOCKET:
		return format_text("S%d", at->socket);
	case EVC_PER_DIE:
		return format_text("S%d-D%d", at->socket, at->die);
	case EVC_PER_CORE:
		return format_text("S%d-D%d-C%d", at->socket, at->die, at->core);
	case EVC_PER_NODE:
		return format_text("N%d", at->node);
	case EVC_PER_CLUSTER:
		return format_text("S%d-D%d-CLS%d", at->socket, at->die, at->cluster);
	case EVC_PER_CACHE:
		return format_text("S%d-D%d-L%d-ID%d", at->socket, at->die, at->cache_level,
				   at->cache);
	case EVC_PER_CPU:
		return format_text("CPU%d", at->cpu);
	case EVC_PER_THREAD:
		return format_text("%s-%d", at->thread_name ?: "", at->thread);
	default:
		return copy_text("");
	}
}

/* A machine has only one PMU of such a kind, so a label need not name it. */
static bool is_only_pmu(const char *pmu, uint32_t flags)
{
	static const char *const kernels[] = { "software", "tracepoint", "breakpoint",
					       "kprobe",   "uprobe",	 "tool" };

	for (size_t i = 0; i < ARRAY_SIZE(kernels); i++)
		if (strcmp(pmu, kernels[i]) == 0)
			return true;
	return (flags & EVC_EVENT_CORE) && !(flags & EVC_EVENT_CORE_TYPE);
}

char *event_label(const struct row *row)
{
	uint32_t flags = row->part_count ? row->parts->event->flags : 0;
	const char *name = row->count.name, *terms = strchr(name, '/');

	if (!row->pmu || is_only_pmu(row->pmu, flags))
		return copy_text(name);
	if (terms && terms != strrchr(name, '/'))
		return format_text("%s%s", row->pmu, terms);
	if (flags & EVC_EVENT_CORE_TYPE)
		return format_text("%s/%s/", row->pmu, name);
	return format_text("%s [%s]", name, row->pmu);
}

char *metric_label(const struct evc_metric *metric)
{
	return metric->pmu ? format_text("%s [%s]", metric->name, metric->pmu)
			   : copy_text(metric->name);
}

char *perf_metric_label(const struct evc_metric *metric)
{
	char *name, *label;

	if (is_ratio(metric))
		return copy_text(metric->unit + strspn(metric->unit, "% "));
	name = metric_label(metric);
	label = format_text("%s%s%s", metric->unit, *metric->unit ? "  " : "", name);
	free(name);
	return label;
}

const char *metric_text(struct number *number, const struct row *row)
{
	return fixed_text(number, row->count.value, *row->unit == '%' ? 2 : 3);
}

const char *perf_rate(const struct row *row, double *rate)
{
	static const char *const units[] = { "/sec", "K/sec", "M/sec", "G/sec" };
	size_t unit = 0;

	if (!row->has_rate || !row->cpu_seconds)
		return NULL;
	for (*rate = row->count.value / row->cpu_seconds;
	     *rate > 1000 && unit + 1 < ARRAY_SIZE(units); unit++)
		*rate /= 1000;
	return units[unit];
}

size_t exact_runs(const struct report *report)
{
	return report->passes * report->runs;
}
