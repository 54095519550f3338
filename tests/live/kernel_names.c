// SPDX-License-Identifier: MIT
/* A recording's kernel has names only if it is the build that runs, at the same address. */
#include "kallsyms.h"
#include "notes.h"
#include "suite.h"

#include <evc/profile.h>
#include <stdio.h>
#include <stdlib.h>

#define KERNEL_MODE 1

__attribute__((constructor)) static void need_the_kernels_addresses(void)
{
	FILE *kallsyms = fopen("/proc/kallsyms", "re");
	bool is_shown = false;
	char line[1024];

	while (kallsyms && !is_shown && fgets(line, sizeof(line), kallsyms))
		is_shown = strtoull(line, NULL, 16);
	if (kallsyms)
		fclose(kallsyms);
	if (is_shown && build_id_of_notes("/sys/kernel/notes").size)
		return;
	puts("SKIP live/kernel_names: the kernel hides its build id or its addresses");
	exit(77);
}

static uint64_t address_of(kernel_function_list functions, const char *name)
{
	FOR_EACH(function, functions)
		if (equal(function->name, name))
			return strtoull(function->address, NULL, 16);
	return 0;
}

static void close_target(void *target)
{
	evc_target_close(target);
}

static kernel_function_list running_functions(void)
{
	struct evc_target *target;

	assert_ok(evc_target_open(NULL, diags, &target));
	job_hold(&job, close_target, target);
	target_enter(&job, target);
	return kallsyms_functions(target);
}

static const struct {
	uint8_t added_to_id;
	uint64_t added_to_address;
	const char *warning;
} recordings[] = {
	{ 0, 0, NULL },
	{ 1, 0, "another kernel" },
	{ 0, 1 << 21, "another boot" },
};

TEST_EACH(the_build_and_the_address_must_match, recordings)
{
	kernel_function_list functions = running_functions();
	struct mmap_build_id id = build_id_of_notes("/sys/kernel/notes");
	uint64_t text = address_of(functions, "_stext") + recordings[i].added_to_address;
	struct evc_record mapping = { .size = sizeof(mapping),
				      .type = EVC_RECORD_MMAP,
				      .misc = KERNEL_MODE,
				      .pid = -1,
				      .addr = text,
				      .length = 1 << 20,
				      .offset = text,
				      .name = "[kernel.kallsyms]_stext",
				      .build_id = { id.bytes, id.size } };
	struct evc_record sample = { .size = sizeof(sample),
				     .type = EVC_RECORD_SAMPLE,
				     .misc = KERNEL_MODE,
				     .fields = EVC_SAMPLE_IP,
				     .ip = address_of(functions, "vfs_read") };
	struct evc_profile *profile;

	id.bytes[0] += recordings[i].added_to_id;
	assert_ok(evc_profile_new(NULL, diags, &profile));
	assert_ok(evc_profile_add(profile, &mapping, diags));
	assert_ok(evc_profile_add(profile, &sample, diags));
	assert_ok(evc_profile_finish(profile, diags));
	ck_assert_pstr_eq(evc_profile_hotspot(profile, EVC_HOT_CODE, 0)->function,
			  recordings[i].warning ? NULL : "vfs_read");
	if (recordings[i].warning)
		assert_contains(last_diag()->message, recordings[i].warning);
	evc_profile_free(profile);
}
