/* SPDX-License-Identifier: MIT */
/* The events in PMUs' events/ folders. Names are given in lower case. */
#ifndef SYSFS_ALIAS_H
#define SYSFS_ALIAS_H

#include "alias.h"

const struct alias *sysfs_find_on(struct pmu *pmu, const char *name); /* or NULL */
alias_list sysfs_find(struct evc_target *target, const char *name);
alias_list sysfs_events(struct pmu *pmu);

#endif
