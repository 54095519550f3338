// SPDX-License-Identifier: MIT
/*
 * Counts what it takes to fill 16 MiB of fresh memory.
 *
 *	cc region.c $(pkg-config --cflags --libs evc) && ./a.out '{cycles,instructions}:u'
 */
#include <evc/evc.h>
#include <stdio.h>
#include <string.h>

char memory[16 << 20];

static void print(const struct evc_count *count)
{
	if (count->state == EVC_COUNTED)
		printf("%14.0f  %s%s\n", count->value, count->name,
		       count->flags & EVC_COUNT_SCALED ? " (scaled)" : "");
	else
		printf("%14s  %s: %s\n", "-", count->name, count->notes[0]->message);
}

int main(int argc, char **argv)
{
	const char *events = argc > 1 ? argv[1] : "page-faults,{cycles,instructions}";
	struct evc_diags *diags = evc_diags_new();
	struct evc_target *target = NULL;
	struct evc_meter *meter = NULL;
	struct evc_plan *plan = NULL;
	const struct evc_diag *diag;
	bool failed = evc_target_open(NULL, diags, &target) ||
		      evc_compile(target, events, diags, &plan) ||
		      evc_meter_open(target, plan, 0, diags, &meter);

	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++)
		fputs(diag->text, stderr);
	if (!failed) {
		evc_meter_start(meter, NULL);
		memset(memory, 1, sizeof(memory));
		evc_meter_stop(meter, NULL);
		for (size_t i = 0; i < evc_plan_output_count(plan); i++)
			print(evc_meter_output(meter, i));
	}
	evc_meter_close(meter);
	evc_plan_free(plan);
	evc_target_close(target);
	evc_diags_free(diags);
	return failed;
}
