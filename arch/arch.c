// SPDX-License-Identifier: MIT
/* What all architectures share, and finding the right one. */
#include "arch.h"
#include "text.h"

static const struct known_pmu pmus[] = {
	{ "cpu", "the PMU of the CPU's cores", CORE_PMU, NULL },
	{ "software", "the kernel's own counters", SOFTWARE_PMU, NULL },
	{ "tracepoint", "the kernel's tracepoints", SOFTWARE_PMU, NULL },
	{ "breakpoint", "the CPU's breakpoints", SOFTWARE_PMU, NULL },
	{ "kprobe", "the kernel's probes on itself", SOFTWARE_PMU, NULL },
	{ "uprobe", "the kernel's probes on programs", SOFTWARE_PMU, NULL },
	{ "i915 i915_* xe_*", "an Intel GPU", COUNTING_PMU, NULL },
	{ "amdgpu_*", "an AMD GPU", COUNTING_PMU, NULL },
	{ "cxl_pmu_* dwc_rootport*", "the PMU of a CXL or PCIe port", COUNTING_PMU, NULL },
	{ 0 },
};

/* Any other architecture has the generic events and what its sysfs describes. */
const struct arch arch_other = {
	.name = "another architecture",
	.machines = "*",
	.pmus = pmus,
	.device_tree_machines = "arm*",
	.exec_breakpoint_length = 8,
};

const struct arch *const architectures[] = {
	&arch_x86, &arch_arm64, &arch_s390, &arch_powerpc, &arch_riscv, &arch_other, NULL,
};

const struct arch *arch_of_machine(const char *uname_machine)
{
	for (const struct arch *const *arch = architectures; *arch; arch++)
		if (text_matches((*arch)->machines, uname_machine))
			return *arch;
	return &arch_other;
}

static const struct known_pmu *known_to(const struct arch *arch, const char *name)
{
	for (const struct known_pmu *pmu = arch->pmus; pmu->names; pmu++)
		if (text_matches(pmu->names, name))
			return pmu;
	return NULL;
}

const struct known_pmu *arch_known_pmu(const char *name, const struct arch **arch)
{
	const struct known_pmu *pmu = known_to(*arch, name);

	for (const struct arch *const *other = architectures; !pmu && *other; other++) {
		pmu = known_to(*other, name);
		if (pmu)
			*arch = *other;
	}
	return pmu;
}

bool arch_is_core_pmu(const char *name)
{
	for (const struct arch *const *arch = architectures; *arch; arch++) {
		const struct known_pmu *pmu = known_to(*arch, name);

		if (pmu ? pmu->role == CORE_PMU : text_matches((*arch)->core_pmus ?: "", name))
			return true;
	}
	return false;
}

static const char *next_line(const char *line)
{
	const char *end = strchr(line, '\n');

	return end ? end + 1 : NULL;
}

const char *arch_field(const struct machine_reader *machine, const char *text, const char *key)
{
	for (const char *line = text; line; line = next_line(line)) {
		const char *rest = after(line, key);

		if (rest && rest[strspn(rest, " \t")] == ':') {
			rest = strchr(rest, ':') + 1;
			return text_trim(arena_strndup(machine->arena, rest, strcspn(rest, "\n")));
		}
	}
	return NULL;
}
