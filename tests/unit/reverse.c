// SPDX-License-Identifier: MIT
/* reverse: a name compiles back to its attr, and what it cannot say is reported. */
#include "attr.h"
#include "plans.h"

static void free_decoded(void *decoded)
{
	evc_decoded_free(decoded);
}

static const struct evc_decoded *decode(struct evc_target *target, const struct evc_attr *attr)
{
	struct evc_decoded *decoded = NULL;

	assert_ok(evc_decode(target, attr, diags, &decoded));
	at_test_end(free_decoded, decoded);
	return decoded;
}

static void assert_compiles_back(const char *machine, struct evc_target *target,
				 const struct evc_attr *attr)
{
	const char *name = decode(target, attr)->name;
	const struct evc_plan *plan = plan_of(target, name);
	const struct evc_event *event;
	size_t typed = 0, same = 0;

	for (size_t n = 0; (event = evc_plan_event(plan, n)); n++) {
		typed += event->output != EVC_NONE;
		same += event->attr && attr_selects_same(event->attr, attr);
	}
	ck_assert_msg(typed == 1 && same, "on %s, %s gives\n%s", machine, name, plan_text(plan));
}

static const char *const events[] = {
	"cycles,instructions:u,branch-misses:kpp,ref-cycles:G,cache-misses:HD",
	"faults,cs:k,task-clock:Ie,dummy:h",
	"L1-dcache-loads,LLC-store-misses:u,dTLB-load-misses,branch-loads",
	"r1a8,r0,rffffffffffffffff:u",
	"mem:0x1000,mem:0x1000/2:w:u,mem:0x1000:x",
	"tx-start,tx-commit,tx-abort,tx-conflict:u,tx-capacity,le-start,le-capacity",
	"1:99,0:99,3:0x999999,999:1",
	"software/config=2,config1=3,config2=4,config3=5/",
};

TEST_EACH(a_name_compiles_back_to_its_attr, events)
{
	const struct evc_event *event;
	const char *machine;

	for (size_t m = 0; (machine = evc_target_builtin(m)); m++) {
		struct evc_target *target = target_named(machine);
		const struct evc_plan *plan = plan_of(target, events[i]);

		for (size_t n = 0; (event = evc_plan_event(plan, n)); n++)
			if (event->attr)
				assert_compiles_back(machine, target, event->attr);
	}
}

static const struct {
	const char *machine;
	uint64_t type, config;
	const char *name;
} names[] = {
	{ "intel-skylakex", 1, 2, "page-faults" },
	{ "intel-skylakex", 4, 0x154, "transaction-abort-conflict" },
	{ "generic-tx", 6, 0x205, "elision-abort-capacity" },
	{ "s390-z15", 23, 0x8c, "TX_C_TEND" },
};

TEST_EACH(names_come_from_the_attr, names)
{
	struct evc_attr attr = { 0 };

	attr_set(&attr, ATTR_TYPE, names[i].type);
	attr_set(&attr, ATTR_CONFIG, names[i].config);
	ck_assert_str_eq(decode(target_named(names[i].machine), &attr)->name, names[i].name);
}

TEST(a_generic_transaction_out_of_range_is_labelled)
{
	struct evc_attr attr = { 0 };

	attr_set(&attr, ATTR_TYPE, 6);
	attr_set(&attr, ATTR_CONFIG, 0x302);
	ck_assert_pstr_eq(decode(target_named("generic-tx"), &attr)->label, "invalid-transaction");
	ck_assert_pstr_ne(decode(target_named("intel-skylakex"), &attr)->label,
			  "invalid-transaction");
}

TEST(what_no_syntax_can_say_is_reported)
{
	struct evc_attr attr = { 0 };
	const struct evc_decoded *decoded;

	attr_set(&attr, ATTR_SIGTRAP, 1);
	decoded = decode(target_named("intel-skylakex"), &attr);
	ck_assert_ptr_nonnull(decoded->unexpressed[0]);
	ck_assert_str_eq(decoded->unexpressed[0]->name, "sigtrap");
}
