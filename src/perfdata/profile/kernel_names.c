// SPDX-License-Identifier: MIT
/* The kernel's functions, from the kallsyms of the one that runs. */
#include "kallsyms.h"
#include "names.h"
#include "notes.h"
#include "text.h"

#include <stdlib.h>

static int by_address(const void *a, const void *b)
{
	const struct function *x = a, *y = b;

	if (x->address != y->address)
		return COMPARE(x->address, y->address);
	return COMPARE(strspn(x->name, "_"), strspn(y->name, "_")) ?: strcmp(x->name, y->name);
}

/* kallsyms has no sizes, so a function extends to the next, unless that is implausibly far. */
static void read_kallsyms(struct job *job, struct evc_target *target, bool with_modules,
			  struct binary *kernel)
{
	const uint64_t largest_function = 1 << 16;
	kernel_function_list functions;
	uint64_t address;

	functions = kallsyms_functions(target_enter(job, target));
	FOR_EACH(function, functions)
		if ((with_modules || !function->module) &&
		    text_number(function->address, 16, &address, NULL) == NUMBER_OK && address)
			PUSH(&job->scratch, kernel->functions,
			     { .name = function->name, .address = address });
	SORT(kernel->functions, by_address);
	for (size_t i = kernel->functions.count; i-- > 1;) {
		struct function *next = &kernel->functions.at[i], *function = next - 1;
		uint64_t gap = next->address - function->address;

		function->size = gap > largest_function ? 0 : gap ?: next->size;
	}
}

/*
 * One build at one address has each function in the same place. That does not hold for modules and
 * BPF programs, which come and go, so they are left out. Returns NULL, or why it does not hold.
 */
static const char *read_if_running(struct job *job, struct dso *kernel)
{
	struct mmap_build_id running = build_id_of_notes("/sys/kernel/notes");
	const struct dso_id *recorded = &kernel->identity;

	if (!running.size)
		return "/sys/kernel/notes does not tell which kernel runs";
	if (running.size != recorded->build_id_size ||
	    memcmp(running.bytes, recorded->build_id, running.size) != 0)
		return "the recording is of another kernel";
	read_kallsyms(job, NULL, false, &kernel->binary);
	if (!kernel->binary.functions.count)
		return "/proc/kallsyms shows its addresses only to root";
	FOR_EACH(function, kernel->binary.functions)
		if (function->address == kernel->ref_address &&
		    equal(function->name, kernel->ref_symbol))
			return NULL;
	return "the recording is of another boot";
}

void kernel_names_read(struct evc_profile *profile)
{
	struct job *job = profile->arena.job;
	struct dso *kernel = &profile->kernel;
	const char *problem = NULL;

	if (profile->options.live)
		read_kallsyms(job, profile->options.live, true, &kernel->binary);
	else if (kernel->identity.build_id_size)
		problem = read_if_running(job, kernel);
	if (!problem)
		return;
	kernel->binary = (struct binary){ 0 };
	job_warn(job, EVC_CODE_NO_DETAIL, NOWHERE, "the kernel's functions are not named: %s",
		 problem);
}
