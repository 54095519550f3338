/* SPDX-License-Identifier: MIT */
/* Whether a machine has persistent memory, which ACPI describes in its table NFIT. */
#ifndef PMEM_H
#define PMEM_H

#include "target.h"

#define ACPI_TABLES "/sys/firmware/acpi/tables"
#define NFIT_FILE ACPI_TABLES "/NFIT"

/* PRESENT, ABSENT, or NOT_CAPTURED if the target does not tell. */
enum presence target_pmem(struct evc_target *target);

#endif
