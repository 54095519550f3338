// SPDX-License-Identifier: MIT
/* A catalog, whose first model is put on a built-in machine. */
#include "support/fuzz.h"

#include <stdio.h>

static const char *machine_for(const char *arch, size_t choice)
{
	static const char *const machines[][3] = {
		{ "arm64", "arm64-biglittle", "arm64-biglittle" },
		{ "s390", "s390-z15", "s390-z15" },
		{ "powerpc", "power9", "power9" },
		{ "riscv", "riscv-sifive-u74", "riscv-sifive-u74" },
		{ "x86", "intel-haswell", "intel-alderlake" },
	};
	size_t row = 0;

	while (row + 1 < COUNT_OF(machines) && strcmp(machines[row][0], arch) != 0)
		row++;
	return machines[row][1 + choice % 2];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *catalogs[] = { as_file(data, size), NULL };
	struct evc_target_options options = { .size = sizeof(options), .catalogs = catalogs };
	char *text = strndup((const char *)data, size), arch[16] = "", model[64];
	struct evc_target *target;

	if (sscanf(strstr(text, "\nmodel ") ?: "", " model %15s %63s", arch, model) == 2 &&
	    !strstr(text, " for "))
		options.cpu_id = model;
	options.name = machine_for(arch, size);
	free(text);
	if (!succeeded(evc_target_open(&options, diags, &target)))
		return 0;
	try_listing(target, EVC_KIND_BIT(EVC_ENTRY_VENDOR), size);
	try_listing(target, EVC_KIND_BIT(EVC_ENTRY_MODEL + size / 2 % 3), size);
	evc_target_close(target);
	return 0;
}
