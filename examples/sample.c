// SPDX-License-Identifier: MIT
/*
 * Samples each page fault of this thread with its address, and counts those in one buffer.
 *
 *	cc sample.c $(pkg-config --cflags --libs evc) && ./a.out
 */
#include <evc/evc.h>
#include <stdio.h>
#include <unistd.h>

#define PAGES 16
#define LARGEST_PAGE 65536

static _Alignas(LARGEST_PAGE) volatile char buffer[PAGES * LARGEST_PAGE];

static int sample(struct evc_sampler *sampler, struct evc_diags *diags)
{
	size_t page_size = sysconf(_SC_PAGESIZE), inside = 0;
	const struct evc_record *record;
	int status = evc_sampler_start(sampler, diags);

	if (status != EVC_OK)
		return status;
	for (size_t i = 0; i < PAGES; i++)
		buffer[i * page_size] = 1;
	status = evc_sampler_stop(sampler, diags);

	/* A longer run would take records as it goes, before the rings fill. */
	while (!status && !(status = evc_sampler_next(sampler, diags, &record)) && record)
		if (record->type == EVC_RECORD_SAMPLE)
			inside += record->addr - (uintptr_t)buffer < sizeof(buffer);
	if (status == EVC_OK)
		printf("%zu faults in %d pages, %llu samples lost\n", inside, PAGES,
		       (unsigned long long)evc_sampler_totals(sampler)->lost);
	return status;
}

int main(void)
{
	struct evc_sampler_options options = { .size = sizeof(options), .fields = EVC_SAMPLE_ADDR };
	struct evc_diags *diags = evc_diags_new();
	struct evc_target *target = NULL;
	struct evc_plan *plan = NULL;
	struct evc_sampler *sampler = NULL;
	const struct evc_diag *diag;
	bool failed = evc_target_open(NULL, diags, &target) ||
		      evc_compile(target, "page-faults/period=1/u", diags, &plan) ||
		      evc_sampler_open(target, plan, &options, diags, &sampler) ||
		      sample(sampler, diags);

	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++)
		fputs(diag->text, stderr);

	evc_sampler_close(sampler);
	evc_plan_free(plan);
	evc_target_close(target);
	evc_diags_free(diags);
	return failed;
}
