// SPDX-License-Identifier: MIT
/* compile: a name's fate depends neither on diagnostics being wanted, nor on what came before. */
#include "plans.h"

/* clang-format off */
static const struct {
	const char *text;
	int status;
} names[] = {
	{ "cycels", EVC_INVALID },
	{ "no_such_event_anywhere", EVC_INVALID },
	{ "mem_load_retired.l3_mis", EVC_INVALID },
	{ "INSTRUCTONS_RETIRED", EVC_INVALID },
	{ "MEM_LOAD_RETIRED", EVC_INVALID },
	{ "MEM_LOAD_RETIRED:L1_MIS", EVC_INVALID },
	{ "MEM_LOAD_RETIRD:L1_MISS", EVC_INVALID },
	{ "Mem_Load_Retird:L1_Miss", EVC_INVALID },
	{ "mem_load_retired:l1_mis", EVC_INVALID },
	{ "NO_SUCH_EVENT:AT_ALL", EVC_INVALID },
	{ "skx::NO_SUCH_EVENT", EVC_INVALID },
	{ "sxk::INST_RETIRED", EVC_INVALID },
	{ "cpuu/cycles/", EVC_INVALID },
	{ "cpu/cycels/", EVC_INVALID },
	{ "cpu/evnt=0x3c/", EVC_INVALID },
	{ "cpu_core/cycels/", EVC_INVALID },
	{ "cycles:usr", EVC_INVALID },
	/* Unavailable: each is real elsewhere, or may be a tracepoint. */
	{ "ex_ret_instr", EVC_OK },
	{ "ptsc", EVC_OK },
	{ "RETIRED_SSE_AVX_FLOPS:ANY", EVC_OK },
	{ "cpu_core/cycles/", EVC_OK },
	{ "uncore_hac_arb/event=1/", EVC_OK },
	{ "mem_load_retired:far_from_every_mask", EVC_OK },
	{ "MyDriver:my_tracepoint", EVC_OK },
	{ "sched:sched_switch", EVC_OK },
};
/* clang-format on */

static int status_of(struct evc_target *target, const char *text, struct evc_diags *told)
{
	struct evc_plan *plan = NULL;
	int status = evc_compile(target, text, told, &plan);

	evc_plan_free(plan);
	return status;
}

TEST_EACH(the_status_is_the_same_without_diagnostics, names)
{
	struct evc_target *target = target_named("intel-skylakex");

	ck_assert_int_eq(status_of(target, names[i].text, NULL), names[i].status);
	ck_assert_int_eq(status_of(target, names[i].text, diags), names[i].status);
	ck_assert_int_eq(status_of(target, names[i].text, NULL), names[i].status);
}

static const struct {
	const char *text;
	uint64_t config;
} spellings[] = {
	{ "IDQ_UOPS_NOT_DELIVERED:CYCLES_0_UOPS_DELIV_CORE", 0x400019c },
	{ "MEM_LOAD_RETIRED:L1_MISS:L2_MISS", 0x18d1 },
	{ "FP_ARITH_INST_RETIRED:SCALAR_DOUBLE:SCALAR_SINGLE", 0x3c7 },
	{ "mem_load_retired:l3_miss:l1_hit", 0x21d1 },
};

TEST(one_target_encodes_many_unit_masks_of_the_same_events)
{
	struct evc_target *target = target_named("intel-skylakex");

	for (size_t n = 0; n < sizeof(spellings) / sizeof(*spellings); n++)
		ck_assert_uint_eq(
			field_of(evc_plan_event(plan_of(target, spellings[n].text), 0), "config"),
			spellings[n].config);
}
