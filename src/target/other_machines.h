/* SPDX-License-Identifier: MIT */
/* What other machines have. It tells a name that is unavailable from one that is mistyped. */
#ifndef OTHER_MACHINES_H
#define OTHER_MACHINES_H

#include "suggest.h"
#include "target.h"

/* Where an event of that name exists, as in "haswell and power9"; or NULL. */
const char *machines_with_event(struct evc_target *target, const char *name);

/* The PMU that the target's own CPU has such an event on, by its vendor's table; or NULL. */
const char *event_wants_pmu(struct evc_target *target, const char *name);

/* Like event_elsewhere() for a PMU, named in any way that an event string may. */
const char *machines_with_pmu(struct evc_target *target, const char *name);

/* Whether the event of that name belongs to a core PMU, where it exists. */
bool is_core_event_anywhere(struct evc_target *target, const char *name);

bool is_field_anywhere(struct evc_target *target, const char *name);

/* As in "an Intel term", if the machines of just one vendor have that field; or NULL. */
const char *field_owner(struct evc_target *target, const char *name);

/* The first is for the target's CPU, whether or not it has the PMUs. */
void suggest_events_of_cpu(struct evc_target *target, struct suggestions *suggestions);
void suggest_events_of_any_machine(struct evc_target *target, struct suggestions *suggestions);

/* The names of the built-in machines' PMUs, without their boxes' numbers. */
strings pmus_of_any_machine(struct evc_target *target);

#endif
