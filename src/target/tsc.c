// SPDX-License-Identifier: MIT
/*
 * The TSC's frequency is not taken from cpufreq: Speed Select and configurable TDP change the base
 * frequency, but not the TSC's.
 */
#include "tsc.h"
#include "text.h"

#include <stdlib.h>

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#include <sys/prctl.h>
#include <time.h>

#define CPUID_HYPERVISOR_BIT (1u << 31) /* of leaf 1's ECX */
#define CPUID_LEAF_TSC 0x15
#define CPUID_LEAF_HYPERVISOR 0x40000000
#define CPUID_LEAF_HYPERVISOR_TIMING 0x40000010

#define MEASURED_NS 2000000
#define CLOCK_READS 16

/* To other hypervisors, such as Hyper-V, the timing leaf may mean something else. */
static uint64_t khz_from_hypervisor(void)
{
	unsigned int last, khz, ebx, ecx, edx, name[4] = { 0 };

	__cpuid(CPUID_LEAF_HYPERVISOR, last, name[0], name[1], name[2]);
	if (last < CPUID_LEAF_HYPERVISOR_TIMING ||
	    !text_matches("KVMKVMKVM VMwareVMware ACRNACRNACRN", (const char *)name))
		return 0;
	__cpuid(CPUID_LEAF_HYPERVISOR_TIMING, khz, ebx, ecx, edx);
	return khz;
}

/* A guest's TSC may be scaled, while its leaf 0x15 is the host's. */
static uint64_t khz_from_cpuid(void)
{
	unsigned int eax, ebx, ecx, edx, denominator, numerator, crystal_hz;

	if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) && ecx & CPUID_HYPERVISOR_BIT)
		return khz_from_hypervisor();
	if (!__get_cpuid(CPUID_LEAF_TSC, &denominator, &numerator, &crystal_hz, &edx) ||
	    !denominator)
		return 0;
	return (uint64_t)crystal_hz * numerator / denominator / 1000;
}

struct instant {
	uint64_t tsc, ns;
};

/* Of several reads of the clock, the quickest is one that nothing interrupted. */
static struct instant now(void)
{
	struct instant best = { 0 };
	uint64_t quickest = UINT64_MAX;

	for (int i = 0; i < CLOCK_READS; i++) {
		uint64_t before = __builtin_ia32_rdtsc(), took;
		struct timespec time;

		clock_gettime(CLOCK_MONOTONIC_RAW, &time);
		took = __builtin_ia32_rdtsc() - before;
		if (took < quickest) {
			quickest = took;
			best.tsc = before + took / 2;
			best.ns = (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
		}
	}
	return best;
}

/* Spins, because an old CPU's TSC stops in sleep. Rounds to whole MHz, which is its precision. */
static uint64_t khz_measured(void)
{
	struct instant first, last;
	int rdtsc;

	if (prctl(PR_GET_TSC, &rdtsc) || rdtsc != PR_TSC_ENABLE)
		return 0;
	first = now();
	do
		last = now();
	while (last.ns - first.ns < MEASURED_NS);
	if (last.tsc < first.tsc)
		return 0;
	return 1000 *
	       (uint64_t)((double)(last.tsc - first.tsc) * 1e3 / (double)(last.ns - first.ns) +
			  0.5);
}

static uint64_t khz_of_live_machine(void)
{
	return khz_from_cpuid() ?: khz_measured();
}
#else
static uint64_t khz_of_live_machine(void)
{
	return 0;
}
#endif

/* Up to Ice Lake, Intel's model names end with the frequency. */
static uint64_t khz_from_name(struct evc_target *target)
{
	const char *mark = strstr(target_text(target, "/proc/cpuinfo") ?: "", " @ ");
	char *unit;
	double ghz = strtod(mark ? mark + strlen(" @ ") : "", &unit);

	return ghz > 0 && ghz < 100 && after(unit, "GHz") ? (uint64_t)(ghz * 1e6 + 0.5) : 0;
}

uint64_t target_tsc_khz(struct evc_target *target)
{
	int64_t khz;

	if (target->tsc_khz)
		return target->tsc_khz;
	if (target_integer(target, TSC_FILE, &khz) && khz > 0)
		return target->tsc_khz = (uint64_t)khz;
	return target->tsc_khz = target->name ? khz_from_name(target) : khz_of_live_machine();
}
