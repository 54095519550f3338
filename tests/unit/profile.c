// SPDX-License-Identifier: MIT
#include "binary.h"
#include "suite.h"

#include <evc/profile.h>

#define USER 2
#define EXEC (1 << 13)
#define BUILD_ID (1 << 14)

static struct evc_profile *new_profile(void)
{
	struct evc_profile *profile = NULL;

	ck_assert_int_eq(evc_profile_new(NULL, NULL, &profile), EVC_OK);
	return profile;
}

static void add_record(struct evc_profile *profile, struct evc_record record)
{
	record.size = sizeof(record);
	record.tid = record.tid ?: record.pid;
	ck_assert_int_eq(evc_profile_add(profile, &record, NULL), EVC_OK);
}

#define ADD(kind, ...) \
	add_record(profile, (struct evc_record){ .type = EVC_RECORD_##kind, __VA_ARGS__ })

/* Each sample weighs less than the one before, so the pages come out in this order. */
TEST(mappings_follow_fork_and_exec)
{
	static const char *const expected[] = { "[old]", "[new]", "[new]", "none", "[new]" };
	struct evc_profile *profile = new_profile();

	ADD(MMAP, .pid = 1, .addr = 0x1000, .length = 0x9000, .name = "[old]");
	ADD(FORK, .pid = 2, .parent_pid = 1);
	ADD(MMAP, .pid = 1, .addr = 0x1000, .length = 0x9000, .name = "[new]");
	ADD(SAMPLE, .pid = 2, .addr = 0x1000, .weight = 5);
	ADD(SAMPLE, .pid = 1, .addr = 0x1000, .weight = 4);
	ADD(FORK, .pid = 1, .tid = 3, .parent_pid = 1);
	ADD(COMM, .pid = 1, .name = "renamed");
	ADD(SAMPLE, .pid = 1, .tid = 3, .addr = 0x2000, .weight = 3);
	ADD(COMM, .pid = 2, .misc = EXEC, .name = "program");
	ADD(SAMPLE, .pid = 2, .addr = 0x1000, .weight = 2);
	ADD(FORK, .pid = 2, .parent_pid = 1); /* the id is used again */
	ADD(SAMPLE, .pid = 2, .addr = 0x1000, .weight = 1);
	ck_assert_int_eq(evc_profile_finish(profile, NULL), EVC_OK);
	for (size_t n = 0; n < ARRAY_SIZE(expected); n++)
		ck_assert_str_eq(evc_profile_hotspot(profile, EVC_HOT_PAGES, n)->object ?: "none",
				 expected[n]);
	ck_assert_int_eq(evc_profile_finish(profile, NULL), EVC_INVALID);
	evc_profile_free(profile);
}

TEST(huge_weights_saturate)
{
	struct evc_profile *profile = new_profile();
	const struct evc_accesses *all;

	for (int n = 0; n < 2; n++)
		ADD(SAMPLE, .pid = 1, .weight = UINT64_MAX, .data_src = 0x268100142);
	ck_assert_int_eq(evc_profile_finish(profile, NULL), EVC_OK);
	all = evc_profile_level(profile, 0)->all;
	ck_assert_uint_eq(all->weight, UINT64_MAX);
	ck_assert_uint_ge(all->p50, UINT64_MAX - UINT64_MAX / 500);
	evc_profile_free(profile);
}

/* Samples this program's first function, under its build id with `damage` added to that. */
static bool is_named(struct arena *memory, uint8_t damage)
{
	struct evc_profile *profile = new_profile();
	const struct function *function;
	uint8_t bytes[72] = { 0 };
	struct binary self;
	const char *name;
	uint64_t offset;

	ck_assert_ptr_null(binary_read(memory, "/proc/self/exe", &self));
	ck_assert(self.build_id_size && self.build_id_size <= 20);
	function = self.functions.at;
	ck_assert(binary_offset_of(&self, function->address, &offset));
	bytes[40] = self.build_id_size;
	memcpy(bytes + 44, self.build_id, self.build_id_size);
	bytes[44] += damage;
	ADD(MMAP2, .pid = 1, .misc = BUILD_ID, .bytes = { bytes, sizeof(bytes) }, .addr = 0x5000,
	    .length = 1, .offset = offset, .name = "/proc/self/exe");
	ADD(SAMPLE, .pid = 1, .misc = USER, .fields = EVC_SAMPLE_IP, .ip = 0x5000);
	ck_assert_int_eq(evc_profile_finish(profile, NULL), EVC_OK);
	name = arena_strdup(memory, evc_profile_hotspot(profile, EVC_HOT_CODE, 0)->function);
	evc_profile_free(profile);
	return name && equal(name, function->name);
}

TEST(a_build_id_must_match)
{
	ck_assert(is_named(arena, 0));
	ck_assert(!is_named(arena, 1));
}
