/* SPDX-License-Identifier: MIT */
/* The names of all the target's events, for a search that has no whole name to look up. */
#ifndef EVENT_NAMES_H
#define EVENT_NAMES_H

#include "target.h"

/* Offers each name, in the order of the PMUs. */
void suggest_events_of_target(struct evc_target *target, struct suggestions *suggestions);

/* The names that are `event`, a dot and more, in any case. */
strings names_of_umask_events(struct evc_target *target, const char *event);

#endif
