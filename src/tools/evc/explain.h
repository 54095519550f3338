/* SPDX-License-Identifier: MIT */
#ifndef CLI_EXPLAIN_H
#define CLI_EXPLAIN_H

#include "cli.h"

struct explained {
	struct evc_plan *plan;
	struct evc_explanation *explanation;
};

/* Returns a new string: the typed name, or the decoded one if that is missing or ambiguous. */
char *explained_name(const struct explained *e, size_t index);

/* Whether inputs of one PMU are in different groups, and so may be counted at different times. */
bool is_split(const struct explained *e, const struct evc_metric *metric);

/* The result of the kernel's trial if there is one, and else the prediction. */
enum evc_fit final_fit(const struct evc_verdict *group);

void print_explanation(const struct explained *e);
void json_explanation(struct json *json, const struct explained *e);

#endif
