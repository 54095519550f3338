// SPDX-License-Identifier: MIT
/*
 * From a struct perf_event_attr back to its name, on a machine that need not be this one.
 *
 *	cc decode.c $(pkg-config --cflags --libs evc) && ./a.out
 */
#include <evc/evc.h>
#include <linux/perf_event.h>
#include <stdio.h>

int main(void)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr), .type = PERF_TYPE_RAW, .config = 0x1cd, .config1 = 64
	};
	struct evc_target_options machine = { .size = sizeof(machine), .name = "intel-skylakex" };
	struct evc_diags *diags = evc_diags_new();
	struct evc_target *target = NULL;
	struct evc_attrs *attrs = NULL;
	struct evc_decoded *decoded = NULL;
	const struct evc_diag *diag;
	bool failed = evc_target_open(&machine, diags, &target) ||
		      evc_attrs_import(&attr, sizeof(attr), EVC_HOST_ORDER, diags, &attrs) ||
		      evc_decode(target, evc_attrs_get(attrs, 0)->attr, diags, &decoded);

	if (!failed)
		puts(decoded->name);
	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++)
		fputs(diag->text, stderr);

	evc_decoded_free(decoded);
	evc_attrs_free(attrs);
	evc_target_close(target);
	evc_diags_free(diags);
	return failed;
}
