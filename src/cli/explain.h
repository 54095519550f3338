/* SPDX-License-Identifier: MIT */
#ifndef CLI_EXPLAIN_H
#define CLI_EXPLAIN_H

#include "cli.h"

struct explained {
	struct evc_plan *plan;
	struct evc_explanation *explanation;
};

/* As typed; an event that evc added goes by what it is to the group. */
const char *explained_name(const struct explained *e, size_t event);

/* The kernel's word if it gave one, and else the prediction. */
enum evc_fit final_fit(const struct evc_verdict *group);

void print_explanation(const struct explained *e);
void json_explanation(const struct explained *e);

#endif
