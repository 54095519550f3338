/* SPDX-License-Identifier: MIT */
/* Names that only some of an architecture's machines have, and what decides that. */
#ifndef ABSENCES_H
#define ABSENCES_H

#include "arch.h"

/* Each list ends with an empty row. `pmus` and `names` are globs. */
struct optional_name {
	const struct arch *arch;
	const char *pmus, *names;
	const char *why; /* follows "msr has no aperf: ", or "it is an Intel term, " */
};

/* Events that a driver shows in sysfs only if it finds their registers. `pmus` is one name. */
extern const struct optional_name optional_events[];

/* Terms that some models of one vendor lack. */
extern const struct optional_name optional_terms[];

/* PMUs that count the same hardware unit for different vendors, named without a box's number. */
struct equivalent_pmus {
	const char *what, *pmus;
};

extern const struct equivalent_pmus equivalent_pmus[];

/* Which vendor's terms the built-in machines have. `machines` is a glob for their names. */
struct term_owner {
	const char *machines, *phrase;
};

extern const struct term_owner term_owners[];

#endif
