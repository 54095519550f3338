// SPDX-License-Identifier: MIT
/*
 * Asks libpfm4 about the PMU that LIBPFM_FORCE_PMU names. `ask list` prints its events and unit
 * masks. `ask` alone answers each string on stdin with "CONFIG CONFIG1 FULL-NAME", or with "-".
 */
#include <perfmon/pfmlib_perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void list_event(int index)
{
	pfm_event_info_t event = { .size = sizeof(event) };

	if (pfm_get_event_info(index, PFM_OS_NONE, &event))
		exit(1);
	printf("event %s\n", event.name);
	for (int i = 0; i < event.nattrs; i++) {
		pfm_event_attr_info_t attr = { .size = sizeof(attr) };

		if (pfm_get_event_attr_info(index, i, PFM_OS_NONE, &attr))
			exit(1);
		if (attr.type == PFM_ATTR_UMASK)
			printf("umask %s %llx %d %s\n", attr.name, (unsigned long long)attr.code,
			       attr.is_dfl, attr.equiv ?: "-");
	}
}

static void list(void)
{
	for (int id = 0; id < PFM_PMU_MAX; id++) {
		pfm_pmu_info_t pmu = { .size = sizeof(pmu) };

		if (pfm_get_pmu_info(id, &pmu) || !pmu.is_present)
			continue;
		for (int at = pmu.first_event; at != -1; at = pfm_get_event_next(at))
			list_event(at);
	}
}

static void encode(const char *text)
{
	struct perf_event_attr attr = { 0 };
	char *full = NULL;
	pfm_perf_encode_arg_t arg = { .attr = &attr, .fstr = &full, .size = sizeof(arg) };

	if (pfm_get_os_event_encoding(text, PFM_PLM0 | PFM_PLM3, PFM_OS_PERF_EVENT, &arg))
		puts("-");
	else
		printf("%llx %llx %s\n", (unsigned long long)attr.config,
		       (unsigned long long)attr.config1, full);
	free(full);
}

int main(int argc, char **argv)
{
	char line[1024];

	if (pfm_initialize())
		return 1;
	if (argc > 1 && !strcmp(argv[1], "list"))
		list();
	else
		while (scanf("%1023s", line) == 1)
			encode(line);
	return 0;
}
