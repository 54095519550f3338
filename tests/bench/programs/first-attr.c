// SPDX-License-Identifier: MIT
/*
 * usage: first-attr evc|libpfm4 EVENT cold|loaded [skx]
 * Prints the microseconds to a first attr, from before the shared library is loaded or from after.
 * It is for this machine, or with the last word for a Skylake-X.
 */
#include "../libraries.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#define CALL(function) ((__typeof__(&(function)))dlsym(library, #function))

static void *library;
static struct evc_target_options machine = { .size = sizeof(machine) };

static bool encode_with_evc(const char *event)
{
	struct perf_event_attr attr;
	struct evc_target *target;

	return CALL(evc_target_open)(&machine, NULL, &target) == EVC_OK &&
	       CALL(evc_encode)(target, event, &attr, sizeof(attr), NULL) == EVC_OK;
}

static bool encode_with_libpfm(const char *event)
{
	struct perf_event_attr attr;

	return CALL(pfm_initialize)() == PFM_SUCCESS &&
	       pfm_encodes(CALL(pfm_get_os_event_encoding), event, &attr);
}

int main(int argc, char **argv)
{
	double began;
	bool is_evc;

	if (argc < 4)
		errx(2, "name a library, an event, and when the clock starts");
	if (argv[4]) {
		machine.name = SKYLAKE_X;
		pfm_assume_skylake_x();
	}
	is_evc = strcmp(argv[1], "evc") == 0;
	began = now_ms();
	library = dlopen(is_evc ? LIBEVC : LIBPFM, RTLD_LAZY);
	if (!library)
		errx(1, "%s", dlerror());
	if (strcmp(argv[3], "loaded") == 0)
		began = now_ms();
	if (!(is_evc ? encode_with_evc : encode_with_libpfm)(argv[2]))
		errx(1, "%s does not encode %s", argv[1], argv[2]);
	printf("%f\n", (now_ms() - began) * 1e3);
	return 0;
}
