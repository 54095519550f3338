// SPDX-License-Identifier: MIT
/* The sentences below the table that say what TopDown found. */
#include "table.h"

#include <string.h>

static bool is_same_topdown(const struct row *a, const struct row *b)
{
	return row_compare_place_cgroup(a, b) == 0 && strcmp(a->pmu ?: "", b->pmu ?: "") == 0;
}

static bool repeats_bottleneck(const struct report *report, const struct row *metric)
{
	for (const struct row *earlier = report->metrics; earlier < metric; earlier++)
		if (earlier->bottleneck && is_shown(earlier) && is_same_topdown(earlier, metric))
			return true;
	return false;
}

static void print_bottleneck(const struct page *page, const struct row *metric)
{
	const struct evc_bottleneck *found = metric->bottleneck;

	owned_cell(page, 0,
		   format_text("Bottleneck%s%s%s%s: %s (%.1f%%)%s", metric->pmu ? " on " : "",
			       metric->pmu ?: "", metric->cgroup ? " in " : "",
			       metric->cgroup ?: "", found->name, found->share,
			       found->child ? "," : ""));
	if (found->child)
		owned_cell(page, 0,
			   format_text("led by %s (%.1f%%)", found->child, found->child_share));
	end_line(page);
}

void print_bottlenecks(const struct page *page)
{
	size_t printed = 0;

	FOR_EACH_METRIC(metric, page->report) {
		if (!metric->bottleneck || !is_shown(metric) ||
		    repeats_bottleneck(page->report, metric))
			continue;
		if (!printed++)
			end_line(page);
		print_bottleneck(page, metric);
	}
}
