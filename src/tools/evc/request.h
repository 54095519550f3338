/* SPDX-License-Identifier: MIT */
/* The one plan that stat counts, and that explain and --dump-attr show. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "cli.h"

/* For the commands that show a plan: what stat's -a and -C change in it. */
extern const struct cli_option plan_options[];

bool request_is_empty(void);

/* Adds what the options imply, once: -d's events, -T's metrics, and the default set if need be. */
void request_complete(bool needs_events);

/* Compiles the request, and returns the status. */
int request_plan(struct evc_plan **plan);

#endif
