// SPDX-License-Identifier: MIT
#include "plans.h"
#include "text.h"

static const char *const machines[] = { "intel-sapphirerapids", "amd-zen4", "arm64-neoverse-n1",
					"power9", "s390-z15" };

/* For each machine, globs of which one must be among the first five. A model chose them. */
static const struct {
	const char *words, *expected[ARRAY_SIZE(machines)];
} questions[] = {
	{ "L3 miss",
	  { "longest_lat_cache.miss", "l3_lookup_state.l3_miss", "ll_cache_miss_rd", "pm_l3_miss",
	    "*MEMORY_SOURCED*" } },
	{ "page walk",
	  { "dtlb_load_misses.walk_completed", "ls_l1_d_tlb_miss.all_l2_miss", "dtlb_walk",
	    "pm_tablewalk_cyc", "TLB2_ENGINES_BUSY" } },
	{ "branch mispredictions",
	  { "br_misp_retired.all_branches", "ex_ret_brn_misp", "br_mis_pred_retired",
	    "pm_br_mpred_cmpl", NULL } },
	{ "dtlb store misses",
	  { "dtlb_store_misses.walk_completed", "ls_l1_d_tlb_miss.all", "l1d_tlb_refill_wr",
	    "pm_dtlb_miss", "DTLB2_MISSES" } },
	{ "divider busy", { "arith.div_active", "ex_div_busy", NULL, "pm_vsu_fsqrt_fdiv", NULL } },
	{ "memory bandwidth",
	  { "memory_bandwidth_total", "memory_bandwidth_total", "memory_bandwidth_total",
	    "pm_mem_read", "*MEMORY_SOURCED*" } },
	{ "floating point ops",
	  { "fp_arith_inst_retired.scalar", "fp_ret_sse_avx_ops.all", "vfp_spec", "pm_flop_cmpl",
	    NULL } },
	{ "false sharing",
	  { "*.xsnp_fwd", "ls_dmnd_fills_from_sys.near_cache", "l1d_cache_inval",
	    "pm_data_from_*_mod", "*_IV" } },
	{ "icache",
	  { "icache_data.stalls", "L1-icache-load-misses", "l1i_cache", "L1-icache-loads",
	    "L1I_DIR_WRITES" } },
	{ "remote numa",
	  { "mem_load_l3_miss_retired.remote_dram", "*.dram_io_far", "remote_access",
	    "pm_data_from_rmem", "L1D_OFFDRAWER_MEMORY_*" } },
	{ "instructions retired",
	  { "instructions inst_retired.any*", "instructions ex_ret_instr",
	    "instructions inst_retired" } },
	{ "L2 cache hits",
	  { "mem_load_retired.l2_hit l2_rqsts.*hit", "l2_cache_req_stat.*hit_in_l2", NULL } },
	{ "instruction TLB misses",
	  { "iTLB-load-misses itlb_misses.walk_completed",
	    "iTLB-load-misses bp_l1_tlb_miss_l2_tlb_miss.all",
	    "iTLB-load-misses l1i_tlb_refill" } },
	{ "front-end stalls",
	  { "topdown-fe-bound tma_frontend_bound idq_uops_not_delivered.core idq_bubbles.core",
	    "stalled-cycles-frontend de_no_dispatch_per_slot.no_ops_from_frontend frontend_bound",
	    "stalled-cycles-frontend stall_frontend" } },
	{ "mispredicted indirect jumps",
	  { "br_misp_retired.indirect", "ex_ret_brn_ind_misp", NULL } },
	{ "unaligned loads",
	  { "mem_inst_retired.split_loads", "ls_misal_loads.*", "unaligned_ld_spec" } },
	{ "hardware interrupts received", { NULL, "ls_int_taken", "exc_irq" } },
	{ "SIMD instructions",
	  { "fp_arith_inst_retired.vector int_vec_retired.*",
	    "fp_ret_sse_avx_ops.all sse_avx_ops_retired.all fp_ops_retired_by_type.vector_all",
	    "ase_spec" } },
	{ "locked operations",
	  { "mem_inst_retired.lock_loads", "ls_locks.bus_lock", "ldrex_spec strex_spec" } },
	{ "dirty lines written back from L2",
	  { "l2_lines_out.non_silent l2_trans.l2_wb", NULL, "l2d_cache_wb l2d_cache_wb_victim" } },
	{ "loads that went to DRAM",
	  { "mem_load_l3_miss_retired.local_dram ocr.demand_data_rd.dram",
	    "ls_dmnd_fills_from_sys.dram_io_near ls_any_fills_from_sys.*dram_io*",
	    "ll_cache_miss_rd LLC-load-misses" } },
	{ "uop cache misses",
	  { "frontend_retired.*dsb_miss", "op_cache_hit_miss.op_cache_miss", NULL } },
	{ "function returns",
	  { "br_inst_retired.near_return", "ex_ret_near_ret", "br_return_spec" } },
	{ "useless prefetches", { "l2_lines_out.useless_hwpf", "ls_inef_sw_pref.all", NULL } },
	{ "L1 data cache misses",
	  { "L1-dcache-load-misses mem_load_retired.l1_miss l1d.replacement",
	    "L1-dcache-load-misses ls_any_fills_from_sys.all",
	    "L1-dcache-load-misses l1d_cache_refill" } },
	{ "waiting for memory",
	  { "tma_memory_bound topdown-mem-bound cycle_activity.*mem_any "
	    "exe_activity.bound_on_loads topdown.memory_bound_slots",
	    "ex_no_retire.load_not_complete", "stall_backend stalled-cycles-backend" } },
	{ "store queue full",
	  { "resource_stalls.sb exe_activity.bound_on_stores",
	    "de_dis_dispatch_token_stalls1.store_queue_rsrc_stall", NULL } },
	{ "memory barriers", { "misc2_retired.lfence", NULL, "dmb_spec dsb_spec" } },
	{ "taken branches", { "br_inst_retired.near_taken", "ex_ret_brn_tkn", "pc_write_spec" } },
	{ "unhalted clock ticks",
	  { "cycles cpu-cycles cpu_clk_unhalted.thread*", "cycles cpu-cycles ls_not_halted_cyc",
	    "cycles cpu-cycles cpu_cycles" } },
	{ "L2 misses",
	  { "l2_rqsts.miss mem_load_retired.l2_miss", "l2_cache_req_stat.ic_dc_miss_in_l2",
	    "l2d_cache_refill" } },
	{ "back end bound",
	  { "tma_backend_bound topdown-be-bound topdown.backend_bound_slots",
	    "backend_bound de_no_dispatch_per_slot.backend_stalls",
	    "stalled-cycles-backend stall_backend backend_cycles_idle" } },
	{ "stores retired",
	  { "mem_inst_retired.all_stores mem-stores", "ls_dispatch.store_dispatch",
	    "st_spec mem_access_wr" } },
	{ "micro-ops retired", { "uops_retired.slots", "ex_ret_ops", "inst_retired" } },
	{ "TLB flushes", { NULL, "ls_tlb_flush.all", NULL } },
	{ "software prefetch instructions",
	  { "sw_prefetch_access.*", "ls_pref_instr_disp.*", NULL } },
	{ "conditional branches", { "br_inst_retired.cond", "ex_ret_cond", "br_immed_spec" } },
	{ "AVX-512 usage",
	  { "fp_arith_inst_retired.512b*", "fp_ops_retired_by_width.pack_512_uops_retired",
	    NULL } },
	{ "cache line evictions",
	  { "l1d.replacement l2_lines_out.*", NULL, "l1d_cache_wb* l2d_cache_wb*" } },
	{ "memory writes",
	  { "memory_bandwidth_write cas_count_write mem-stores",
	    "memory_bandwidth_write umc_cas_cmd.wr", "mem_access_wr" } },
	{ "load latency",
	  { "mem_trans_retired.load_latency* mem-loads", "l3_xi_sampled_latency.*", NULL } },
	{ "pipeline flushes",
	  { "machine_clears.count tma_machine_clears", "resyncs_or_nc_redirects", NULL } },
	{ "instruction fetch misses",
	  { "L1-icache-load-misses frontend_retired.l1i_miss",
	    "L1-icache-load-misses ic_tag_hit_miss.instruction_cache_miss",
	    "L1-icache-load-misses l1i_cache_refill" } },
	{ "huge page tlb misses",
	  { "dtlb_*_misses.walk_completed_2m_4m dtlb_*_1g",
	    "ls_l1_d_tlb_miss.tlb_reload_2m* ls_l1_d_tlb_miss.tlb_reload_1g*", NULL } },
	{ "failed compare and swap", { NULL, NULL, "strex_fail_spec" } },
	{ "microcoded instructions",
	  { "uops_retired.ms idq.ms_uops", "ex_ret_ucode_instr", NULL } },
	{ "store to load forwarding", { "ld_blocks.store_forward", "ls_stlf", NULL } },
	{ "wrong branch guesses",
	  { "branch-misses br_misp_retired.all_branches", "branch-misses ex_ret_brn_misp",
	    "branch-misses br_mis_pred*" } },
	{ "AES encryption", { NULL, "*aes", "crypto_spec" } },
	{ "data TLB accesses", { "dTLB-loads", "dTLB-loads", "dTLB-loads l1d_tlb" } },
};

static void free_listing(void *listing)
{
	evc_listing_free(listing);
}

static const struct evc_listing *search(const char *machine, const char *words)
{
	struct evc_list_options options = { sizeof(options), .flags = EVC_LIST_METRICS,
					    .search = words };
	struct evc_listing *listing = NULL;

	assert_ok(evc_list(target_named(machine), &options, diags, &listing));
	at_test_end(free_listing, listing);
	return listing;
}

static size_t rank_of(const struct evc_listing *listing, const char *globs)
{
	const struct evc_entry *entry;

	for (size_t n = 0; (entry = evc_listing_entry(listing, n)); n++)
		if (text_matches(globs, entry->term ?: entry->name))
			return n;
	return SIZE_MAX;
}

TEST_TIMES(an_expected_event_is_among_the_first_five, ARRAY_SIZE(questions))
{
	for (size_t n = 0; n < ARRAY_SIZE(machines); n++) {
		const char *words = questions[i].words, *expected = questions[i].expected[n];

		if (expected)
			ck_assert_msg(rank_of(search(machines[n], words), expected) < 5,
				      "'%s' on %s lacks %s", words, machines[n], expected);
	}
}

TEST(the_form_of_a_word_does_not_matter)
{
	static const char *const forms[] = { "branch mispredictions", "Mispredicted Branches",
					     "BR_MISP", "how many branches were mispredicted?" };

	FOR_ARRAY(words, forms)
		ck_assert_uint_lt(rank_of(search("amd-zen4", *words), "ex_ret_brn_misp"), 2);
}

TEST(the_core_comes_before_the_uncore)
{
	const struct evc_listing *listing = search("arm64-neoverse-n1", "bus access");

	ck_assert_str_eq(evc_listing_entry(listing, 0)->name, "armv8_pmuv3_0/bus_access/");
	ck_assert_str_eq(evc_listing_entry(listing, 3)->name, "arm_dsu/bus_access/");
}

TEST(deprecated_events_come_last)
{
	const struct evc_listing *listing = search("intel-sapphirerapids", "divider active");
	const struct evc_entry *entry;
	uint32_t seen = 0;

	for (size_t n = 0; (entry = evc_listing_entry(listing, n)); n++) {
		ck_assert_uint_ge(entry->flags & EVC_ENTRY_IS_DEPRECATED, seen);
		seen = entry->flags & EVC_ENTRY_IS_DEPRECATED;
	}
	ck_assert(seen);
}

TEST(a_caller_of_the_first_release_does_not_search)
{
	struct evc_list_options options = { offsetof(struct evc_list_options, search),
					    .search = "" };
	struct evc_listing *listing = NULL;

	assert_ok(evc_list(target_named("power9"), &options, diags, &listing));
	evc_listing_free(listing);
	options.size = sizeof(options);
	assert_refused(evc_list(target_named("power9"), &options, diags, &listing), EVC_INVALID,
		       "no word");
}
