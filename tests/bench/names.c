// SPDX-License-Identifier: MIT
/* What it costs to know a vendor's events: looking one up, and listing them all. */
#include "bench.h"

#include <err.h>
#include <stdlib.h>

#define TARGET "intel-skylakex"
#define CPUID "GenuineIntel-6-55-4"

static const char *const look_up[] = {
	EVC, "--dump-attr", "--target", TARGET, "mem_load_retired.l3_miss", 0
};
static const char *const nothing[] = { "true", 0 };
static const char *const list[] = { EVC, "list", "--target", TARGET, 0 };
static const char *const perf_list[] = { "perf", "list", 0 };

static char sysfs[] = "/tmp/evc-bench-XXXXXX";

static const char unpack[] =
	"\"$0\" snapshot --target " TARGET " | sed -n 's|^/sys/||p' | {"
	" cd \"$1\" && while IFS=: read -r path line; do"
	"  mkdir -p \"${path%/*}\" && printf '%s\\n' \"$line\" >>\"$path\" || exit;"
	" done; } && perf list | grep -q mem_load_retired.l3_miss";

static void remove_sysfs(void)
{
	command_ms((const char *const[]){ "rm", "-r", sysfs, 0 });
}

/* perf reads the same machine from files, and must be seen to list its vendor's events. */
static double perf_on_target_ms(const void *argv)
{
	static int unpacked;

	if (!unpacked++) {
		if (!mkdtemp(sysfs) || atexit(remove_sysfs) || setenv("SYSFS_PATH", sysfs, 1) ||
		    setenv("PERF_CPUID", CPUID, 1))
			err(1, "%s", sysfs);
		command_ms((const char *const[]){ "sh", "-c", unpack, EVC, sysfs, 0 });
	}
	return command_ms(argv);
}

/* clang-format off */
const struct row name_rows[] = {
	{ "vendor event look-up", "ms", 201, { 0, command_ms, look_up }, { "true", command_ms, nothing }, 2, 0 },
	{ "list Skylake-X", "ms", 51, { 0, command_ms, list }, { "perf list", perf_on_target_ms, perf_list }, 0.2, 0 },
	{ 0 },
};
/* clang-format on */
