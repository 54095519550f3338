// SPDX-License-Identifier: MIT
/* The bytes of the events in common.sh, as the compiler lays out the kernel's own struct. */
#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>
#include <stdio.h>

#define ATTR_SIZE 128
#define COUNTING           \
	.size = ATTR_SIZE, \
	.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING

static const struct perf_event_attr attrs[] = {
	{ COUNTING, .type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_PAGE_FAULTS, .disabled = 1,
	  .exclude_kernel = 1, .exclude_hv = 1 },
	{ COUNTING, .type = PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_INSTRUCTIONS, .disabled = 1,
	  .pinned = 1, .exclude_user = 1, .exclude_hv = 1, .precise_ip = 2, .exclude_guest = 1 },
	{ COUNTING, .type = PERF_TYPE_HW_CACHE, .config = 0x10002, .precise_ip = 1,
	  .exclude_host = 1 },
	{ COUNTING, .type = PERF_TYPE_BREAKPOINT, .bp_type = HW_BREAKPOINT_W, .disabled = 1,
	  .bp_addr = 0x1122334455667788, .bp_len = 8 },
};

int main(void)
{
	for (size_t i = 0; i < sizeof(attrs) / sizeof(*attrs); i++) {
		for (size_t at = 0; at < ATTR_SIZE; at++)
			printf("%02x", ((const unsigned char *)&attrs[i])[at]);
		putchar('\n');
	}
	return 0;
}
