// SPDX-License-Identifier: MIT
/* A literal has what a snapshot captured, or is unavailable. A copy of the snapshot says the same.
 */
#include "plans.h"
#include "text.h"

#include <stdlib.h>

#define PMU "/sys/bus/event_source/devices/"
#define CPU "/sys/devices/system/cpu/"
#define NFIT "/sys/firmware/acpi/tables/NFIT"
#define TRACING "/sys/kernel/tracing/events"
#define X86 "/proc/sys/kernel/arch:x86_64\n"
#define NAMED X86 "/proc/cpuinfo:model name\t: Intel(R) Xeon(R) Gold 6148 CPU @ 2.40GHz\n"
#define BASE_FREQUENCY PMU "cpu/type:4\n" CPU "cpu0/cpufreq/base_frequency:2700000\n"

#define IDS(cpu, package, core)                                                      \
	CPU "cpu" #cpu "/topology/physical_package_id:" #package "\n" CPU "cpu" #cpu \
	    "/topology/core_id:" #core "\n"
#define SHARES(cpu, list) CPU "cpu" #cpu "/topology/core_cpus_list:" list "\n"
#define DIE(cpu, id) CPU "cpu" #cpu "/topology/die_id:" #id "\n"
#define FOUR CPU "online:0-3\n"
#define CLUSTERS FOUR IDS(0, 0, 0) IDS(1, 0, 1) IDS(2, 0, 0) IDS(3, 0, 1)
#define OWN_CORES SHARES(0, "0") SHARES(1, "1") SHARES(2, "2") SHARES(3, "3")
#define SHARED_CORES SHARES(0, "0,2") SHARES(1, "1,3") SHARES(2, "0,2") SHARES(3, "1,3")
#define SOCKETS FOUR IDS(0, 0, 0) IDS(1, 0, 1) IDS(2, 1, 0) IDS(3, 1, 1)
#define ARM(n, slots)                                                                      \
	PMU "armv8_pmuv3_" #n "/type:1" #n "\n" PMU "armv8_pmuv3_" #n "/cpus:" #n "\n" PMU \
	    "armv8_pmuv3_" #n "/caps/slots:" slots "\n"

#define UNTOLD "does not tell"

static const struct {
	const char *snapshot, *formula;
	double value;
	const char *reason;
} cases[] = {
	{ "", "#smt_on", .reason = UNTOLD },
	{ "", "#core_wide", .reason = UNTOLD },
	{ "", "#num_cpus_online", .reason = UNTOLD },
	{ FOUR, "#num_cpus", .reason = UNTOLD },
	{ FOUR CPU "present:0-7\n", "#num_cpus", .value = 8 },
	{ FOUR, "#num_cores", .reason = UNTOLD },
	{ FOUR, "#num_dies", .reason = UNTOLD },
	{ FOUR IDS(0, 0, 0), "#num_packages", .reason = UNTOLD },

	{ CLUSTERS OWN_CORES, "#num_cores", .value = 4 },
	{ CLUSTERS OWN_CORES, "#smt_on", .value = 0 },
	{ CLUSTERS SHARED_CORES, "#num_cores", .value = 2 },
	{ CLUSTERS SHARED_CORES, "#core_wide", .value = 0 },
	{ CLUSTERS CPU "smt/active:0\n", "#num_cores", .value = 4 },
	{ CLUSTERS CPU "smt/active:1\n", "#num_cores", .value = 2 },
	{ SOCKETS, "#num_packages", .value = 2 },
	{ SOCKETS, "#num_dies", .value = 2 },
	{ SOCKETS DIE(0, 0) DIE(1, 1) DIE(2, 0) DIE(3, 1), "#num_dies", .value = 4 },

	{ "", "#slots", .reason = UNTOLD },
	{ ARM(0, "0x05") ARM(1, "0x05"), "#slots", .value = 5 },
	{ ARM(0, "0x03") ARM(1, "0x05"), "#slots", .reason = UNTOLD },

	{ "", "#has_pmem", .reason = UNTOLD },
	{ "# denied /sys/firmware\n", "#has_pmem", .reason = UNTOLD },
	{ "# captured " NFIT "\n", "#has_pmem", .value = 0 },
	{ "# denied " NFIT "\n", "#has_pmem", .value = 1 },
	{ NFIT ":\n", "#has_pmem", .value = 1 },

	{ X86 BASE_FREQUENCY, "#system_tsc_freq", .reason = UNTOLD },
	{ NAMED BASE_FREQUENCY, "#system_tsc_freq", .value = 2.4e9 },
	{ NAMED CPU "cpu0/tsc_freq_khz:2394000\n", "#system_tsc_freq", .value = 2.394e9 },

	{ "", "has_event(sched:sched_switch)", .reason = "sched:sched_switch: " },
	{ "", "has_event(msr@tsc@)", .value = 0 },
	{ "", "strcmp_cpuid_str(0x410fd490)", .reason = UNTOLD },
};

static const struct evc_plan *plan_with(struct evc_target *target, const char *formula)
{
	struct evc_input input = { EVC_INPUT_METRICS, arena_printf(arena, "x=%s", formula) };
	struct evc_plan *plan = NULL;

	assert_ok(evc_compile_inputs(target, &input, 1, 0, diags, &plan));
	return kept_plan(plan);
}

static void expect(struct evc_target *target, const char *formula, double number,
		   const char *reason)
{
	struct evc_metric_value value = { .size = sizeof(value) };

	assert_ok(evc_metric_evaluate(plan_with(target, formula), 0, NULL, 1, &value));
	if (reason)
		assert_contains(value.reason ?: "it has a value", reason);
	else
		ck_assert_msg(value.value == number, "%s is %g", formula, value.value);
}

static struct evc_target *target_of(const char *lines)
{
	return target_named(file_with(arena_printf(arena, PMU "software/type:1\n%s", lines)));
}

TEST_EACH(in_a_snapshot_and_in_its_copy, cases)
{
	struct evc_target *target = target_of(cases[i].snapshot);
	char *copy = NULL;

	expect(target, cases[i].formula, cases[i].value, cases[i].reason);
	assert_ok(evc_target_snapshot(target, NULL, diags, &copy));
	at_test_end(free, copy);
	expect(target_named(file_with(copy)), cases[i].formula, cases[i].value, cases[i].reason);
}

TEST(captured_tracepoints_tell_which_there_are)
{
	struct evc_target *target =
		target_of("# captured " TRACING "\n" TRACING "/sched/sched_switch/id:7\n");

	expect(target, "has_event(sched:sched_switch)", 1, NULL);
	expect(target, "has_event(sched:sched_wakeup)", 0, NULL);
}

TEST(a_name_of_a_model_tells_no_identifier)
{
	struct evc_target_options options = { .size = sizeof(options),
					      .name = "arm64-neoverse-n1",
					      .cpu_id = "neoverse-n2-v2" };
	struct evc_target *target = NULL;

	assert_ok(evc_target_open(&options, diags, &target));
	expect(target, "strcmp_cpuid_str(0x410fd493)", 0, "needs a CPU's identifier");
	evc_target_close(target);
}
