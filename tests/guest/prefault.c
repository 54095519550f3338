// SPDX-License-Identifier: MIT
/*
 * Preloaded in the s390x guest. QEMU 7.2 aborts in cc_calc_addu() when a CLC instruction follows a
 * logical addition and takes a page fault, which correct code does when it first reads a constant.
 */
#include <sys/mman.h>

__attribute__((constructor)) static void map_every_page(void)
{
	mlockall(MCL_CURRENT);
	munlockall();
}
