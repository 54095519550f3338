// SPDX-License-Identifier: MIT
/* A client in what C and C++ have in common. */
#include <evc/evc.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>

/* The library has a function of this name, which is to stay its own. */
int compile(const char *text, struct perf_event_attr *attr);

int compile(const char *text, struct perf_event_attr *attr)
{
	struct evc_target_options options;
	struct evc_target *target = NULL;
	int status;

	memset(&options, 0, sizeof(options));
	options.size = sizeof(options);
	options.name = "intel-skylakex";
	status = evc_target_open(&options, NULL, &target);
	if (status == EVC_OK)
		status = evc_encode(target, text, attr, sizeof(*attr), NULL);
	evc_target_close(target);
	return status;
}

int main(void)
{
	struct perf_event_attr attr;
	int status = compile("mem_trans_retired.load_latency_gt_64", &attr);

	if (status != EVC_OK) {
		puts(evc_status_text(status));
		return 1;
	}
	printf("%d.%d.%d %s type=%u config=%#x config1=%#x\n", EVC_VERSION_MAJOR, EVC_VERSION_MINOR,
	       EVC_VERSION_PATCH, evc_version(), attr.type, (unsigned int)attr.config,
	       (unsigned int)attr.config1);
	return 0;
}
