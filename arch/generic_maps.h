/* SPDX-License-Identifier: MIT */
/* Which of the generic hardware and cache events the driver of a core PMU can count. */
#ifndef GENERIC_MAPS_H
#define GENERIC_MAPS_H

#include "arch.h"

/* A generic event that the PMU has if sysfs shows `alias`. A list ends with an empty row. */
struct generic_alias {
	char event[24], alias[20];
};

/* Of the types of event that a row covers, a PMU has just those that one of its rows gives it. */
struct generic_map {
	const struct arch *arch;
	const char *pmus, *models; /* globs; NULL for any */
	bool covers_hardware, covers_caches;
	const char *events; /* globs of canonical names, or NULL */
	/* If sysfs has this alias, it shows the events: as `aliases` says, or by their own names.
	 */
	const char *sysfs_has;
	const struct generic_alias *aliases;
};

/* Ends with an empty row. RISC-V has none, since its firmware decides. */
extern const struct generic_map generic_maps[];

#endif
