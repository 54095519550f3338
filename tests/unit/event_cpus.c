// SPDX-License-Identifier: MIT
/* The CPUs on which a program is to open each event of a plan. */
#include "cpus.h"
#include "plans.h"
#include "text.h"

#include <stdlib.h>

#define DEVICES "/sys/bus/event_source/devices/"
#define CPUS "/sys/devices/system/cpu/"

/* clang-format off */
#define PMUS \
	DEVICES "box/type:20\n" \
	DEVICES "box/cpumask:0-1,3-4\n" \
	DEVICES "box/format/event:config:0-7\n" \
	DEVICES "box/events/each:event=1\n" \
	DEVICES "box/events/shared:event=2\n" \
	DEVICES "box/events/shared.per-pkg:1\n" \
	DEVICES "odd/type:21\n" \
	DEVICES "odd/cpumask:ff\n"
#define TOPOLOGY \
	CPUS "online:1-4\n" \
	CPUS "cpu1/topology/physical_package_id:0\n" \
	CPUS "cpu2/topology/physical_package_id:0\n" \
	CPUS "cpu3/topology/physical_package_id:1\n" \
	CPUS "cpu4/topology/physical_package_id:1\n"
/* clang-format on */

static const char *cpus_of(struct evc_target *target, const struct evc_event *event)
{
	cpu_list cpus = { 0 };
	const char *text;

	assert_ok(evc_event_cpus(target, event, diags, &cpus.at, &cpus.count));
	text = cpus_print(arena, &cpus);
	free(cpus.at);
	return text;
}

static const struct {
	const char *machine, *snapshot, *text, *cpus;
} cases[] = {
	{ "intel-alderlake", NULL, "cycles", "[4-7][0-3]" },
	{ "intel-alderlake", NULL, "faults,faults/cpu=2-3/", "[0-7][2-3]" },
	{ "intel-alderlake", NULL, "duration_time,cpum_cf/TX_C_TEND/", "[][]" },
	{ "intel-haswell", NULL, "cycles,power/energy-pkg/", "[0-7][0]" },
	{ NULL, PMUS TOPOLOGY, "faults,box/each/,box/shared/", "[1-4][1,3-4][1,3]" },
	{ NULL, PMUS, "box/each/", "[0-1,3-4]" },
};

TEST_EACH(each_event_has_its_cpus, cases)
{
	struct evc_target *target = target_named(cases[i].machine ?: file_with(cases[i].snapshot));
	const struct evc_plan *plan = plan_of(target, cases[i].text);
	struct text all = { .arena = arena };

	for (size_t n = 0; n < evc_plan_event_count(plan); n++)
		text_printf(&all, "[%s]", cpus_of(target, evc_plan_event(plan, n)));
	ck_assert_str_eq(all.data, cases[i].cpus);
}

TEST(no_event_gives_the_online_cpus)
{
	ck_assert_str_eq(cpus_of(target_named(file_with(PMUS TOPOLOGY)), NULL), "1-4");
}

TEST(cpus_that_are_not_known_are_not_made_up)
{
	struct evc_target *target = target_named(file_with(PMUS));
	const struct evc_plan *plan = plan_of(target, "faults,odd/config=1/");
	size_t count = 7;
	int *cpus = NULL;

	assert_refused(evc_event_cpus(target, evc_plan_event(plan, 0), diags, &cpus, &count),
		       EVC_UNAVAILABLE, "does not tell which CPUs are online");
	assert_refused(evc_event_cpus(target, evc_plan_event(plan, 1), diags, &cpus, &count),
		       EVC_INVALID, "'ff', which is not a list of CPUs");
	ck_assert(!cpus && count == 7);
}
