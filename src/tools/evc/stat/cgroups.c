// SPDX-License-Identifier: MIT
/* Checks how --for-each-cgroup is used, and hands its names to the compiler. */
#include "stat.h"

#include <string.h>

void request_each_cgroup(const char *names)
{
	if (!names[strspn(names, ",")])
		die_usage("--for-each-cgroup needs the name of a cgroup");
	if (request_has(EVC_INPUT_CGROUPS))
		die_usage("--cgroup and --for-each-cgroup exclude each other\nchoose one");
	request_add(EVC_INPUT_EACH_CGROUP, names);
}
