// SPDX-License-Identifier: MIT
/* Made-up samples in a function of this program, whose every instruction has a known state. */
#include "binary.h"
#include "cfi.h"
#include "suite.h"

#include <evc/profile.h>
#include <stdio.h>

#define USER 2
#define CHAIN_USER ((uint64_t)-512)
#define CODE 0x5000
#define CALLERS 0x9000

/* The offsets of the instructions. */
enum {
	ENTRY = 0,
	PUSH_RBP = 1,
	PUSHED = 2,
	FRAMED = 5
};

#if defined(__x86_64__) && !defined(__ILP32__)
#define HAS_CODE true
__asm__(".pushsection .text; .globl known_states; .type known_states, @function\n"
	"known_states: .cfi_startproc; nop\n"
	"push %rbp; .cfi_def_cfa_offset 16\n"
	"mov %rsp, %rbp; .cfi_def_cfa_register %rbp\n"
	"ud2; .cfi_endproc; .size known_states, . - known_states; .popsection");
#else
#define HAS_CODE false
#endif

static void add(struct evc_profile *profile, struct evc_record record)
{
	record.size = sizeof(record);
	record.pid = record.tid = 1;
	ck_assert_int_eq(evc_profile_add(profile, &record, NULL), EVC_OK);
}

static void map_code(struct arena *memory, struct evc_profile *profile)
{
	struct binary self;
	uint64_t offset = 0;

	ck_assert_ptr_null(binary_read(memory, "/proc/self/exe", &self));
	FOR_EACH(function, self.functions)
		if (equal(function->name, "known_states"))
			ck_assert(binary_offset_of(&self, function->address, &offset));
	add(profile, (struct evc_record){ .type = EVC_RECORD_MMAP2,
					  .addr = CODE,
					  .length = 16,
					  .offset = offset,
					  .name = "/proc/self/exe",
					  .build_id = { self.build_id, self.build_id_size } });
	add(profile,
	    (struct evc_record){
		    .type = EVC_RECORD_MMAP, .addr = CALLERS, .length = 16, .name = "[callers]" });
}

static const struct {
	uint64_t sampled, interrupted;
	size_t stack_bytes;
	uint64_t chained, expected; /* the next in the chain, and the nearest caller */
} cases[] = {
	{ ENTRY, ENTRY, 16, 3, 1 },  { ENTRY, PUSH_RBP, 16, 3, 1 },  { PUSHED, PUSHED, 16, 3, 2 },
	{ PUSHED, PUSHED, 8, 3, 3 }, { PUSH_RBP, PUSHED, 16, 3, 3 }, { FRAMED, FRAMED, 16, 3, 3 },
	{ FRAMED, ENTRY, 16, 3, 3 }, { ENTRY, ENTRY, 0, 3, 3 },	     { ENTRY, ENTRY, 16, 1, 1 },
};

TEST(the_stack_is_used_only_in_the_sampled_state)
{
	const struct evc_profile_options options = { .size = sizeof(options),
						     .flags = EVC_PROFILE_STACKS };
	const uint64_t stack[] = { CALLERS + 1, CALLERS + 2 };

	if (!HAS_CODE || cfi_problem(&job)) {
		puts("SKIP unit/frameless: it needs x86-64 and libdw");
		return;
	}
	FOR_ARRAY(each, cases) {
		const uint64_t chain[] = { CHAIN_USER, CODE + each->interrupted,
					   CALLERS + each->chained };
		const struct evc_hotspot *caller;
		struct evc_profile *profile;

		ck_assert_int_eq(evc_profile_new(&options, NULL, &profile), EVC_OK);
		map_code(arena, profile);
		add(profile, (struct evc_record){ .type = EVC_RECORD_SAMPLE,
						  .misc = USER,
						  .fields = EVC_SAMPLE_IP,
						  .ip = CODE + each->sampled,
						  .callchain = { chain, sizeof(chain) },
						  .user_stack = { stack, each->stack_bytes } });
		ck_assert_int_eq(evc_profile_finish(profile, NULL), EVC_OK);
		caller = evc_profile_hotspot(profile, EVC_HOT_STACKS, 0)->caller;
		ck_assert_uint_eq(caller->address, CALLERS + each->expected - 1);
		ck_assert_int_eq(!caller->caller, each->expected == each->chained);
		evc_profile_free(profile);
	}
}
