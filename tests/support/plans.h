/* SPDX-License-Identifier: MIT */
/* Targets and plans that last until the test ends, and fail it if they cannot be had. */
#ifndef PLANS_H
#define PLANS_H

#include "suite.h"

/* `name` is a built-in machine, a file, or NULL for this machine. */
int open_target(const char *name, struct evc_target **target);
struct evc_target *target_named(const char *name);

const struct evc_plan *kept_plan(struct evc_plan *plan);
const struct evc_plan *plan_of(struct evc_target *target, const char *text);

uint64_t field_of(const struct evc_event *event, const char *field);

/* All that the plan says but its spans and names, for comparing with another's. */
const char *plan_text(const struct evc_plan *plan);

#endif
