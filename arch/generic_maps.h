/* SPDX-License-Identifier: MIT */
/* Which of the generic hardware and cache events the driver of a core PMU can count. */
#ifndef GENERIC_MAPS_H
#define GENERIC_MAPS_H

#include "arch.h"

/* A generic event that the PMU has if sysfs shows `alias`. A list ends with an empty row. */
struct generic_alias {
	char event[24], alias[20];
};

/* Arm's names. Where an event has two rows, the first that the PMU has is the one to use. */
extern const struct generic_alias pmuv3_aliases[];

/* If a row covers a type of event, a PMU has only those events of the type that its rows list. */
struct generic_map {
	const struct arch *arch;
	const char *pmus, *models; /* globs; NULL for any */
	bool covers_hardware, covers_caches;
	const char *events; /* globs of canonical names, or NULL */
	/* A PMU with this alias lists its events in sysfs, by `aliases` or their own names. */
	const char *sysfs_has;
	const struct generic_alias *aliases;
};

/* Ends with an empty row. RISC-V has none, since its firmware decides. */
extern const struct generic_map generic_maps[];

#endif
