/* SPDX-License-Identifier: MIT */
#ifndef DUMP_H
#define DUMP_H

#include "cli.h"

/* The JSON ones print members of an object that is open. The plan's return a status. */
void print_tree(const struct evc_ast *ast);
void json_tree(const struct evc_ast *ast);
int print_plan(const struct evc_plan *plan);
int json_plan(const struct evc_plan *plan);

void print_metrics(const struct evc_plan *plan);
void json_metrics(const struct evc_plan *plan);

/* One fact of an event or a metric, if there is one. */
void dump_line(const char *key, const char *text);

#endif
