/* SPDX-License-Identifier: MIT */
#ifndef DUMP_H
#define DUMP_H

#include "cli.h"

/* Each adds members to the open object of `json`, or prints text if that is NULL. */
void dump_tree(struct json *json, const struct evc_ast *ast);
int dump_plan(struct json *json, const struct evc_plan *plan); /* returns a status */

void print_metrics(const struct evc_plan *plan);
void json_metrics(struct json *json, const struct evc_plan *plan);

/* One fact of an event or a metric, if there is one. */
void dump_line(const char *key, const char *text);

#endif
