/* SPDX-License-Identifier: MIT */
#ifndef CLI_EXPLAIN_H
#define CLI_EXPLAIN_H

#include "cli.h"

struct explained {
	struct evc_plan *plan;
	struct evc_explanation *explanation;
};

/* A new string: as typed, unless evc added the event, or the name stands for several on its PMU. */
char *explained_name(const struct explained *e, size_t index);

/* Whether inputs of one PMU are in different groups, and so may be counted at different times. */
bool is_split(const struct explained *e, const struct evc_metric *metric);

/* The kernel's word if it gave one, and else the prediction. */
enum evc_fit final_fit(const struct evc_verdict *group);

void print_explanation(const struct explained *e);
void json_explanation(struct json *json, const struct explained *e);

#endif
