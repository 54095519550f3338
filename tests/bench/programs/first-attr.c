// SPDX-License-Identifier: MIT
/*
 * usage: first-attr evc|libpfm4 EVENT
 * Prints the microseconds from a library's first call to a filled attr, page faults included.
 */
#include "../libraries.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
	struct evc_target *target;
	struct perf_event_attr attr;
	double began;
	bool encoded;

	if (argc != 3)
		errx(2, "name a library and an event");
	now_ms();
	began = now_ms();
	if (strcmp(argv[1], "evc") == 0)
		encoded = evc_target_open(NULL, NULL, &target) == EVC_OK &&
			  evc_encode(target, argv[2], &attr, sizeof(attr), NULL) == EVC_OK;
	else
		encoded = pfm_initialize() == PFM_SUCCESS && pfm_encodes(argv[2], &attr);
	printf("%f\n", (now_ms() - began) * 1e3);
	return !encoded;
}
