// SPDX-License-Identifier: MIT
/* What a core is, and which of an uncore's CPUs stands for which others. */
#include "simulated_kernel.h"

#define HOUR UINT64_C(3600000000000)

static struct totals by_cpu(const struct simulated *counter)
{
	return (struct totals){ BIT(counter->pid_cpu.cpu), HOUR, HOUR };
}

static struct evc_session *count_on(const char *machine, const char *events, const char *cpus,
				    enum evc_aggregation aggregation)
{
	struct evc_target *target = target_named(machine);

	kernel.count = by_cpu;
	return session_of(target, plan_of(target, events),
			  (struct evc_session_options){ .flags = EVC_SYSTEM_WIDE,
							.cpus = cpus,
							.aggregation = aggregation });
}

/* One package of eight CPUs, of which each has one of `values` in its `file`. */
static const char *machine_with(const char *core_ids, const char *lines, const char *file,
				const char *values)
{
	strings each = text_split(arena, values, " ");
	struct text text = { .arena = arena };

	text_printf(&text, PMU_DIR "/software/type:1\n" CPU_DIR "/online:0-7\n%s", lines);
	for (int cpu = 0; cpu < 8; cpu++) {
		text_printf(&text, CPU_DIR "/cpu%d/topology/physical_package_id:0\n", cpu);
		text_printf(&text, CPU_DIR "/cpu%d/topology/core_id:%c\n", cpu, core_ids[cpu]);
		text_printf(&text, CPU_DIR "/cpu%d/%s:%s\n", cpu, file, each.at[cpu]);
	}
	return file_with(text_string(&text));
}

static const struct {
	const char *file, *values, *rows;
} cores[] = {
	{ "topology/core_cpus_list", "0 1 2 3 4 5 6 7", "0=1 1=2 2=4 3=8 4=10 5=20 6=40 7=80" },
	{ "topology/thread_siblings_list", "0 1 2 3 4,6 5,7 4,6 5,7", "0=1 1=2 2=4 3=8 4=50 5=a0" },
	{ "topology/core_cpus_list", "0,4,6 1,5,7 2 3 0,4,6 1,5,7 0,4,6 1,5,7",
	  "0=51 1=a2 2=4 3=8" },
	{ "online", "1 1 1 1 1 1 1 1", "0=51 1=a2 2=4 3=8" },
};

TEST_EACH(a_core_is_its_list_of_cpus, cores)
{
	struct evc_session *session =
		count_on(machine_with("01230101", "", cores[i].file, cores[i].values), "faults",
			 NULL, EVC_PER_CORE);
	struct text rows = { .arena = arena };

	for (size_t place = 0; evc_session_place(session, place); place++) {
		text_separate(&rows, " ");
		text_printf(&rows, "%d=%x", evc_session_place(session, place)->core,
			    (unsigned int)evc_session_output(session, place, 0)->raw);
	}
	ck_assert_str_eq(text_string(&rows), cores[i].rows);
}

TEST(each_thread_of_a_core_can_show_its_sum)
{
	struct evc_target *target = target_named(machine_with(
		"01230123", "", "topology/core_cpus_list", "0,4 1,5 2,6 3,7 0,4 1,5 2,6 3,7"));
	struct evc_session *session;

	kernel.count = by_cpu;
	session = session_of(
		target, plan_of(target, "software/config=2,percore/,faults"),
		(struct evc_session_options){ .flags = EVC_SYSTEM_WIDE | EVC_PERCORE_SHOW_THREAD,
					      .aggregation = EVC_PER_CPU });
	for (size_t cpu = 0; cpu < 8; cpu++) {
		ck_assert_uint_eq(evc_session_output(session, cpu, 0)->raw, 0x11U << cpu % 4);
		ck_assert(!(evc_session_output(session, cpu, 0)->flags & EVC_COUNT_NO_ROW));
		ck_assert_uint_eq(evc_session_output(session, cpu, 1)->raw, BIT(cpu));
	}
}

#define CACHE(cpu, index, level) CPU_DIR "/cpu" #cpu "/cache/index" #index "/level:" #level "\n"
#define CACHES(cpu) CACHE(cpu, 0, 1) CACHE(cpu, 1, 3)
#define NODE(cpu, node) CPU_DIR "/cpu" #cpu "/node" #node "/cpulist:" #cpu "\n"

/* A row is node/cluster/level/cache=CPUs. */
static const struct {
	enum evc_aggregation aggregation;
	const char *lines, *file, *values, *rows;
} domains[] = {
	{ EVC_PER_NODE, NODE(0, 10) NODE(1, 2) NODE(2, 10) NODE(3, 2), "online", "1 1 1 1 1 1 1 1",
	  "2/-1/-1/-1=a 10/-1/-1/-1=5" },
	{ EVC_PER_NODE, "", "online", "1 1 1 1 1 1 1 1", "0/-1/-1/-1=f" },
	{ EVC_PER_CLUSTER, "", "topology/cluster_id", "8 8 8 0 0 0 0 0",
	  "-1/0/-1/-1=8 -1/8/-1/-1=7" },
	{ EVC_PER_CACHE, CACHES(0) CACHES(1) CACHES(2) CACHES(3), "cache/index1/shared_cpu_list",
	  "0-1 0-1 2-7 2-7 2-7 2-7 2-7 2-7", "-1/-1/3/0=3 -1/-1/3/2=c" },
};

TEST_EACH(cpus_are_summed_by_node_cluster_and_cache, domains)
{
	struct evc_session *session = count_on(
		machine_with("01234567", domains[i].lines, domains[i].file, domains[i].values),
		"faults", "0-3", domains[i].aggregation);
	struct text rows = { .arena = arena };
	const struct evc_place *at;

	for (size_t place = 0; (at = evc_session_place(session, place)); place++) {
		text_separate(&rows, " ");
		text_printf(&rows, "%d/%d/%d/%d=%x", at->node, at->cluster, at->cache_level,
			    at->cache, (unsigned int)evc_session_output(session, place, 0)->raw);
	}
	ck_assert_str_eq(text_string(&rows), domains[i].rows);
}

#define BOX(mask) PMU_DIR "/box/type:20\n" PMU_DIR "/box/cpumask:" mask "\n"
#define SERVING(cpus) PMU_DIR "/box/associated_cpus:" cpus "\n"

static const struct {
	const char *pmu, *cpus;
	uint64_t opened_on;
} scopes[] = {
	{ BOX("0"), "7", 0x01 },
	{ BOX("0"), "1-7", 0x01 },
	{ BOX("0,4"), "3", 0x01 },
	{ BOX("0,4"), "7", 0x10 },
	{ BOX("0,4"), "2-7", 0x11 },
	{ BOX("4") SERVING("4-5"), "5", 0x10 },
	{ BOX("4") SERVING("4-5"), "6-7", 0 },
};

TEST_EACH(an_uncore_counts_once_for_the_cpus_that_share_it, scopes)
{
	const char *machine =
		machine_with("01234567", scopes[i].pmu, "cache/index3/shared_cpu_list",
			     "0-3 0-3 0-3 0-3 4-7 4-7 4-7 4-7");
	const struct evc_count *count;

	count = evc_session_output(
		count_on(machine, "box/config=1/", scopes[i].cpus, EVC_ALL_IN_ONE), 0, 0);
	ck_assert_uint_eq(count->raw, scopes[i].opened_on);
	ck_assert_int_eq(count->state, scopes[i].opened_on ? EVC_COUNTED : EVC_NOT_COUNTED);
}

TEST(an_uncore_s_row_is_that_of_a_measured_cpu)
{
	struct evc_session *session =
		count_on("intel-skylakex", "power/energy-pkg/", "1,3", EVC_PER_CPU);

	ck_assert_int_eq(evc_session_place(session, 1)->cpu, 3);
	ck_assert_uint_eq(evc_session_output(session, 0, 0)->raw, BIT(0));
	ck_assert_uint_eq(evc_session_output(session, 1, 0)->raw, BIT(2));
}
