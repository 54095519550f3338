// SPDX-License-Identifier: MIT
#include "pmem.h"

#define NVDIMM_ROOT_DEVICE "/sys/bus/acpi/devices/ACPI0012:00"

enum presence target_pmem(struct evc_target *target)
{
	enum presence table;
	const char *text;
	strings names;

	/* A container hides the tables, but the kernel uses an NFIT only if this device exists. */
	if (target_list(target, ACPI_TABLES, &names) != PRESENT)
		return target_list(target, NVDIMM_ROOT_DEVICE, &names) == ABSENT ? ABSENT
										 : NOT_CAPTURED;
	table = target_read(target, NFIT_FILE, &text);
	return table == DENIED ? PRESENT : table;
}
