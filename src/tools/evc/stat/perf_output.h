/* SPDX-License-Identifier: MIT */
/* Reports as perf 6.12 prints them: for --format perf, and for -x and -j in perf's place. */
#ifndef PERF_OUTPUT_H
#define PERF_OUTPUT_H

#include "format.h"

extern const struct report_format perf_format;

/* A view of `report` with the rows that perf would have. Free it with perf_rows_free(). */
struct report perf_rows_of(const struct report *report, bool merges_core_types);
void perf_rows_free(struct report *view);

/* perf_metric_label(), with a core type only if the row has one. */
char *perf_row_label(const struct row *metric);

int perf_decimals(const struct evc_metric *metric);

/* With perf's decimals. The row is a count that was counted, or a metric that has a value. */
const char *perf_value_text(struct number *number, const struct row *row);

/* With perf's headings. That of a column which perf leaves out is empty. */
struct grid perf_grid_of(const struct report *report);

#endif
