/* SPDX-License-Identifier: MIT */
/* What other machines have. It tells a name that is unavailable from one that is mistyped. */
#ifndef OTHER_MACHINES_H
#define OTHER_MACHINES_H

#include "suggest.h"
#include "target.h"

/* The machines that have an event of that name, as in "haswell and power9"; or NULL. */
const char *machines_with_event(struct evc_target *target, const char *name);
bool is_event_anywhere(struct evc_target *target, const char *name);

/*
 * The PMU on which the vendor's table for the target's CPU puts that event; or NULL. Warns if it is
 * a vendor's event and the CPU has no table.
 */
const char *event_wants_pmu(struct evc_target *target, const char *name);

/* Like machines_with_event(), for a PMU that is named in any way that an event string allows. */
const char *machines_with_pmu(struct evc_target *target, const char *name);

/* Whether the machines that have the event have it on a core PMU. */
bool is_core_event_anywhere(struct evc_target *target, const char *name);

bool is_field_anywhere(struct evc_target *target, const char *name);

/* As in "an Intel term", if the machines of just one vendor have that field; or NULL. */
const char *field_owner(struct evc_target *target, const char *name);

/* The first offers the events of the target's CPU model, even of PMUs that the target lacks. */
void suggest_events_of_cpu(struct evc_target *target, struct suggestions *suggestions);
void suggest_events_of_any_machine(struct evc_target *target, struct suggestions *suggestions);

/* The names of the built-in machines' PMUs, without their boxes' numbers. */
strings pmus_of_any_machine(struct evc_target *target);

#endif
