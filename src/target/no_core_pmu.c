// SPDX-License-Identifier: MIT
/* Arm's driver finds its PMU only if the firmware describes it, and on some boards it does not. */
#include "no_core_pmu.h"
#include "text.h"

#define DEVICE_TREE "/sys/firmware/devicetree/base"
#define VIRTUAL_BOARDS "linux,dummy-virt xen,* qemu,* apple,virt*"
#define IN_A_VM ", as is usual in a virtual machine"

static bool may_have_device_tree(struct evc_target *target)
{
	const char *machines = target_arch(target)->device_tree_machines;

	return machines && text_matches(machines, target_text(target, ARCH_FILE) ?: "");
}

/* A node with an address, such as pmu@ff310000, is a power management unit. */
static bool has_pmu_node(struct evc_target *target, const char *folder)
{
	strings nodes;

	target_list(target, folder, &nodes);
	FOR_EACH(node, nodes)
		if (text_matches("*pmu*", *node) && !strchr(*node, '@'))
			return true;
	return false;
}

static const char *device_tree_cause(struct evc_target *target)
{
	const char *board = target_text(target, DEVICE_TREE "/compatible");

	/* A snapshot does not record the device tree. */
	if (!board && target->name)
		return IN_A_VM ", or on a board whose device tree has no PMU node";
	if (!board || text_matches(VIRTUAL_BOARDS, board))
		return IN_A_VM;
	if (has_pmu_node(target, DEVICE_TREE) || has_pmu_node(target, DEVICE_TREE "/soc"))
		return ": its device tree has a PMU node, but no driver took it (see dmesg, and "
		       "CONFIG_ARM_PMU)";
	return ": its device tree has no PMU node, which a newer one or an overlay can add";
}

const char *describe_no_core_pmu(struct evc_target *target)
{
	return job_printf(target_job(target), "%s has no core PMU%s", target_noun(target),
			  may_have_device_tree(target) ? device_tree_cause(target) : IN_A_VM);
}
