// SPDX-License-Identifier: MIT
/* The metrics of arch/, against arithmetic done by hand. */
#include "plans.h"
#include "text.h"

#include <stdlib.h>

#define SLOTS                                                                        \
	"slots=1000 topdown-retiring=400 topdown-bad-spec=100 topdown-fe-bound=200 " \
	"topdown-be-bound=300 "
#define LEVEL_2                                                               \
	"topdown-retiring=400 topdown-bad-spec=100 topdown-fe-bound=200 "     \
	"topdown-be-bound=300 topdown-heavy-ops=50 topdown-br-mispredict=80 " \
	"topdown-fetch-lat=130 topdown-mem-bound=210 "
#define DROPPED "slots=1000 int_misc.uop_dropping=20"
#define E_CORE "topdown-retiring=300 topdown-fe-bound=150 topdown-be-bound=90 "
#define BY_CYCLES \
	"idq_uops_not_delivered.core=200 uops_issued.any=450 uops_retired.retire_slots=400 "
#define ZEN                                                                                       \
	"ls_not_halted_cyc=1000 ex_ret_ops=2400 de_src_op_disp.all=3000 "                         \
	"de_no_dispatch_per_slot.backend_stalls=1200 de_no_dispatch_per_slot.smt_contention=300 " \
	"de_no_dispatch_per_slot.no_ops_from_frontend=1500"
#define ARM "cpu_cycles=1000 br_mis_pred=10 op_spec=500 op_retired=400 stall_slot_backend=2000 "
#define ESTIMATES                                                           \
	"br_misp_retired.all_branches=30 machine_clears.count=10 "          \
	"cycle_activity.stalls_mem_any=50 exe_activity.bound_on_stores=10 " \
	"cycle_activity.stalls_total=60 exe_activity.1_ports_util=10 "      \
	"exe_activity.2_ports_util=50 "
#define SKYLAKE_2                                                                              \
	BY_CYCLES ESTIMATES "cpu_clk_unhalted.thread_any=500 int_misc.recovery_cycles_any=25 " \
			    "idq_uops_not_delivered.cycles_0_uops_deliv.core=30 "              \
			    "inst_retired.any=370 uops_retired.macro_fused=20"
#define ICE_LAKE_2                                                                           \
	SLOTS ESTIMATES "int_misc.uop_dropping=20 int_misc.clears_count=6 "                  \
			"idq_uops_not_delivered.cycles_0_uops_deliv.core=30 idq.ms_uops=50 " \
			"uops_issued.any=500 "                                               \
			"uops_retired.slots=400 uops_decoded.dec0=30 "                       \
			"cpu/uops_decoded.dec0,cmask=1/=20 idq.mite_uops=200"
#define ZEN_2                                                                                  \
	"ls_not_halted_cyc=1000 ex_ret_ops=2400 de_src_op_disp.all=3000 ex_ret_ucode_ops=600 " \
	"de_no_dispatch_per_slot.backend_stalls=1200 "                                         \
	"de_no_dispatch_per_slot.no_ops_from_frontend=1500 "                                   \
	"ex_no_retire.load_not_complete=60 ex_no_retire.not_complete=100 ex_ret_brn_misp=40 "
#define ZEN_EMPTY(width) "cpu/de_no_dispatch_per_slot.no_ops_from_frontend,cmask=" #width "/=100 "
#define ARM_FLUSH                                                             \
	"cpu_cycles=1000 stall_frontend_flush=40 op_spec=500 op_retired=400 " \
	"stall_slot_backend=2000 stall_slot_frontend=1000 stall_slot=3000"
#define ARM_2                                                                      \
	"stall_backend=400 stall_backend_cpubound=100 stall_backend_membound=300 " \
	"stall_frontend=200 stall_frontend_cpubound=120 stall_frontend_membound=80"
#define SKYLAKE "intel-skylakex"
#define SAPPHIRE "intel-sapphirerapids"
#define ALDER "intel-alderlake"
#define N1 "arm64-neoverse-n1"

/* Counts are over two seconds, and each is needed. TopDown's values are in the order of their
 * names. */
static const struct example {
	const char *machine, *cpu, *pmu, *metrics;
	unsigned int flags;
	const char *counts, *values;
} examples[] = {
	/* Alone on its core a quarter of the time: 2 * 400 * 1.25 slots. Recovery takes 2 * 25. */
	{ SKYLAKE, NULL, NULL, "TopdownL1", 0,
	  BY_CYCLES "cycles=400 cpu_clk_unhalted.one_thread_active=10 cpu_clk_unhalted.ref_xclk=40 "
		    "int_misc.recovery_cycles_any=25",
	  "30 10 20 40" },
	{ "intel-haswell", NULL, NULL, "TopdownL1", EVC_WHOLE_CORES,
	  BY_CYCLES "cpu_clk_unhalted.thread_any=500 int_misc.recovery_cycles_any=50",
	  "25 15 20 40" },
	/* Dropped micro-operations move from the front end to bad speculation. */
	{ SAPPHIRE, NULL, NULL, "TopdownL1", 0, SLOTS "int_misc.uop_dropping=20", "30 12 18 40" },
	{ ALDER, NULL, "cpu_core", "TopdownL1", 0, SLOTS "int_misc.uop_dropping=20",
	  "30 12 18 40" },
	/* And 5 * 6 slots from there to the back end. */
	{ SAPPHIRE, "icelakex", NULL, "TopdownL1", 0,
	  SLOTS "int_misc.uop_dropping=20 int_misc.clears_count=6", "33 9 18 40" },
	{ SAPPHIRE, "GenuineIntel-19-1-0", NULL, "TopdownL1", 0,
	  "topdown-retiring=400 topdown-bad-spec=100 topdown-fe-bound=200 topdown-be-bound=300",
	  "30 10 20 40" },
	/* Dropped micro-operations move from fetch latency to machine clears. */
	{ SAPPHIRE, NULL, NULL, "TopdownL2", 0, LEVEL_2 DROPPED, "8 9 7 11 5 35 4 21" },
	{ SAPPHIRE, "emeraldrapids", NULL, "TopdownL2", 0, LEVEL_2 DROPPED, "8 9 7 11 5 35 4 21" },
	{ SAPPHIRE, "graniterapids", NULL, "TopdownL2", 0, LEVEL_2 DROPPED, "8 9 7 11 5 35 4 21" },
	{ ALDER, NULL, "cpu_core", "TopdownL2", 0, LEVEL_2 DROPPED, "8 9 7 11 5 35 4 21" },
	{ ALDER, "meteorlake", "cpu_core", "TopdownL2", 0, LEVEL_2 DROPPED, "8 9 7 11 5 35 4 21" },
	{ ALDER, "lunarlake", "cpu_core", "TopdownL2", 0, LEVEL_2, "8 9 7 13 5 35 2 21" },
	{ SAPPHIRE, "GenuineIntel-19-1-0", NULL, "TopdownL2", 0, LEVEL_2, "8 9 7 13 5 35 2 21" },
	{ ALDER, "arrowlake", "cpu_core", "TopdownL2", 0, LEVEL_2, "8 9 7 13 5 35 2 21" },
	{ ALDER, "pantherlake", "cpu_core", "TopdownL2", 0, LEVEL_2, "8 9 7 13 5 35 2 21" },
	{ ALDER, "novalake", "cpu_core", "TopdownL2", 0, LEVEL_2, "8 9 7 13 5 35 2 21" },
	/* Three flushes in four are branches', and 60 of the back end's 100 cycles are memory's. */
	{ SKYLAKE, "skylake", NULL, "TopdownL2", EVC_WHOLE_CORES, SKYLAKE_2,
	  "7.5 12 8 12 5 35 2.5 18" },
	{ SKYLAKE, "skylakex", NULL, "TopdownL2", EVC_WHOLE_CORES, SKYLAKE_2,
	  "7.5 12 8 12 5 35 2.5 18" },
	{ SKYLAKE, "cascadelakex", NULL, "TopdownL2", EVC_WHOLE_CORES, SKYLAKE_2,
	  "7.5 12 8 12 5 35 2.5 18" },
	/* Heavy operations are 4% from microcode, and 2% from the decoder. */
	{ SAPPHIRE, "icelake", NULL, "TopdownL2", 0, ICE_LAKE_2, "6.75 13.2 5 13 6 34 2.25 19.8" },
	{ SAPPHIRE, "icelakex", NULL, "TopdownL2", 0, ICE_LAKE_2, "6.75 13.2 5 13 6 34 2.25 19.8" },
	{ SAPPHIRE, "tigerlake", NULL, "TopdownL2", 0, ICE_LAKE_2,
	  "6.75 13.2 5 13 6 34 2.25 19.8" },
	{ SAPPHIRE, "rocketlake", NULL, "TopdownL2", 0, ICE_LAKE_2,
	  "6.75 13.2 5 13 6 34 2.25 19.8" },
	/* 600 slots: five a cycle, six, eight, and their sum. */
	{ ALDER, NULL, "cpu_atom", "TopdownL1", 0, E_CORE "cycles=120", "15 10 25 50" },
	{ ALDER, "meteorlake", "cpu_atom", "TopdownL1", 0, E_CORE "cycles=100 topdown-bad-spec=30",
	  "15 5 25 50" },
	{ ALDER, "lunarlake", "cpu_atom", "TopdownL1", 0, E_CORE "cycles=75 topdown-bad-spec=30",
	  "15 5 25 50" },
	{ ALDER, "arrowlake", "cpu_atom", "TopdownL1", 0, E_CORE "cycles=75 topdown-bad-spec=30",
	  "15 5 25 50" },
	{ ALDER, "pantherlake", "cpu_atom", "TopdownL1", 0, E_CORE "topdown-bad-spec=60",
	  "15 10 25 50" },
	{ ALDER, "novalake", "cpu_atom", "TopdownL1", 0, E_CORE "topdown-bad-spec=60",
	  "15 10 25 50" },
	{ SAPPHIRE, "clearwaterforest", NULL, "TopdownL1", 0, E_CORE "topdown-bad-spec=60",
	  "15 10 25 50" },
	/* 6000 slots, and 8000. */
	{ "amd-zen4", NULL, NULL, "TopdownL1", 0, ZEN, "20 10 25 40 5" },
	{ "amd-zen4", "amdzen5", NULL, "TopdownL1", 0, ZEN, "15 7.5 18.75 30 3.75" },
	{ "amd-zen4", "amdzen6", NULL, "TopdownL1", 0, ZEN, "15 7.5 18.75 30 3.75" },
	/* The front end delivers nothing in a tenth of the cycles. */
	{ "amd-zen4", NULL, NULL, "TopdownL2", 0, ZEN_2 ZEN_EMPTY(6) "resyncs_or_nc_redirects=10",
	  "8 12 8 2 15 10 30 10" },
	{ "amd-zen4", "amdzen5", NULL, "TopdownL2", 0, ZEN_2 ZEN_EMPTY(8) "bp_redirects.resync=10",
	  "6 9 6 1.5 8.75 10 22.5 7.5" },
	{ "amd-zen4", "amdzen6", NULL, "TopdownL2", 0, ZEN_2 ZEN_EMPTY(8) "bp_fe_redir.resync=10",
	  "6 9 6 1.5 8.75 10 22.5 7.5" },
	/* N2 stalls in 3000 of 5000 slots, and counts 1000 more before r0p3. */
	{ N1, "0x00000000410fd492", NULL, "TopdownL1", 0,
	  ARM "stall_slot=4000 stall_slot_frontend=2000", "37 12 19 32" },
	{ N1, "0x00000000410fd493", NULL, "TopdownL1", 0,
	  ARM "stall_slot=3000 stall_slot_frontend=1000", "37 12 19 32" },
	/* V2 and V1 stall in 4000 of 8000. */
	{ N1, "0x00000000410fd4f0", NULL, "TopdownL1", 0,
	  ARM "stall_slot=4000 stall_slot_frontend=2000", "22 14 24 40" },
	{ N1, "0x00000000411fd401", NULL, "TopdownL1", 0,
	  ARM "stall_slot=4000 stall_slot_frontend=2000", "25 14 21 40" },
	/* N3 stalls in 3000 of 5000, and V3 of 10000. */
	{ N1, "neoverse-n3", NULL, "TopdownL1", 0, ARM_FLUSH, "40 12 16 32" },
	{ N1, "neoverse-v3", NULL, "TopdownL1", 0, ARM_FLUSH, "20 18 6 56" },
	{ N1, "neoverse-n3", NULL, "TopdownL2", 0, ARM_2, "25 75 60 40" },
	{ N1, "neoverse-v3", NULL, "TopdownL2", 0, ARM_2, "25 75 60 40" },

	/* A million lines in two seconds are 32 MB/s. */
	{ SKYLAKE, NULL, NULL, "Bandwidth", 0,
	  "uncore_imc/cas_count_read/=3e6 uncore_imc/cas_count_write/=1e6", "96 32 128" },
	{ "intel-haswell", NULL, NULL, "Bandwidth", 0,
	  "uncore_imc/data_reads/=3e6 uncore_imc/data_writes/=1e6", "96 32 128" },
	{ ALDER, NULL, NULL, "Bandwidth", 0,
	  "uncore_imc_free_running/data_read/=3e6 uncore_imc_free_running/data_write/=1e6",
	  "96 32 128" },
	{ SAPPHIRE, "graniterapids", NULL, "Bandwidth", 0,
	  "unc_m_cas_count_sch0.rd=1e6 unc_m_cas_count_sch1.rd=2e6 unc_m_cas_count_sch0.wr=4e5 "
	  "unc_m_cas_count_sch1.wr=6e5",
	  "96 32 128" },
	{ "amd-zen4", NULL, NULL, "Bandwidth", 0, "umc_cas_cmd.rd=3e6 umc_cas_cmd.wr=1e6",
	  "96 32 128" },
	{ "amd-zen4", "amdzen6", NULL, "Bandwidth", 0, "umc_cas_cmd.rd=3e6 umc_cas_cmd.wr=1e6",
	  "96 32 128" },
	{ N1, NULL, NULL, "Bandwidth", 0, "arm_cmn/hnf_mc_reqs/=5e6 arm_cmn/hnf_mc_retries/=1e6",
	  "128" },

	/* The abort rate, the shares of cycles in transactions and in aborted ones, and the length.
	 */
	{ SKYLAKE, NULL, NULL, "transaction", 0,
	  "cycles=10000 cycles-t=4000 cycles-ct=3000 tx-start=40 el-start=10 tx-abort=8",
	  "20 40 10 80" },
	{ SAPPHIRE, NULL, NULL, "transaction", 0,
	  "cycles=10000 cycles-t=4000 cycles-ct=3000 tx-start=40 tx-abort=8", "20 40 10 100" },
	{ SKYLAKE, NULL, NULL, "el_abort_rate", 0, "el-start=10 el-abort=3", "30" },
	{ "power9", NULL, NULL, "transaction", 0,
	  "pm_run_cyc=10000 pm_tm_trans_run_cyc=4000 pm_tm_tx_pass_run_cyc=3000 tx-start=40 "
	  "tx-abort=8",
	  "20 40 10 100" },
	{ "power9", "power8", NULL, "tx_abort_rate", 0, "tx-start=40 tx-commit=30", "25" },
	{ "s390-z15", NULL, NULL, "transaction", 0, "tx-start=40 tx-abort=8", "20" },

	{ SKYLAKE, NULL, NULL, "Summary", 0,
	  "task-clock=3e9 cycles=6e9 instructions=9e9 branches=1000 branch-misses=25",
	  "1.5 2 1.5 2.5" },
	{ SKYLAKE, NULL, NULL, "cache_miss_rate,l1d_miss_rate,llc_miss_rate,dtlb_miss_rate", 0,
	  "cache-references=50 cache-misses=5 L1-dcache-loads=200 L1-dcache-load-misses=6 "
	  "LLC-loads=20 LLC-load-misses=5 dTLB-loads=400 dTLB-load-misses=2",
	  "10 3 25 0.5" },
};

static const struct evc_plan *plan_for(const struct example *example)
{
	struct evc_target_options options = { .size = sizeof(options),
					      .name = example->machine,
					      .cpu_id = example->cpu };
	struct evc_input input = { EVC_INPUT_METRICS, example->metrics };
	struct evc_target *target = NULL;
	struct evc_plan *plan = NULL;

	assert_ok(evc_target_open(&options, diags, &target));
	assert_ok(evc_compile_inputs(target, &input, 1, example->flags, diags, &plan));
	evc_target_close(target);
	return kept_plan(plan);
}

static const struct evc_count *count_of(const struct example *example, const char *name,
					struct map *used)
{
	strings counts = text_split(arena, example->counts, " ");
	struct evc_count *count = NEW(arena, struct evc_count);

	map_add(arena, used, name);
	FOR_EACH(each, counts) {
		const char *number = after(*each, arena_printf(arena, "%s=", name));

		if (number) {
			count->scaled = (uint64_t)strtod(number, NULL);
			return count;
		}
	}
	ck_abort_msg("%s is counted, and should not be", name);
}

TEST_EACH(values, examples)
{
	const struct example *row = &examples[i];
	const struct evc_plan *plan = plan_for(row);
	const struct evc_metric *metric;
	struct text values = { .arena = arena };
	struct map used = { 0 };

	for (size_t m = 0; (metric = evc_plan_metric(plan, m)); m++) {
		const struct evc_count **counts =
			NEW_ARRAY(arena, const struct evc_count *, metric->input_count);
		struct evc_metric_value value = { .size = sizeof(value) };

		if (!equal(metric->pmu ?: "", row->pmu ?: ""))
			continue;
		for (size_t j = 0; j < metric->input_count; j++)
			counts[j] = count_of(row, evc_plan_output(plan, metric->inputs[j])->name,
					     &used);
		assert_ok(evc_metric_evaluate(plan, m, counts, 2000000000, &value));
		ck_assert_msg(!value.reason, "%s: %s", metric->name, value.reason);
		text_separate(&values, " ");
		text_printf(&values, "%g", value.value);
	}
	ck_assert_str_eq(text_string(&values), row->values);
	ck_assert_uint_eq(used.count, text_split(arena, row->counts, " ").count);
}
