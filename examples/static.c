// SPDX-License-Identifier: MIT
/*
 * A program that needs no library where it runs. It encodes an event for this machine, or for the
 * one that it is given. The linker takes only the parts of libevc.a that this needs.
 *
 *	cc -static static.c $(pkg-config --static --cflags --libs evc)
 *	./a.out mem_load_retired.l1_miss skylake
 */
#include <evc/evc.h>
#include <linux/perf_event.h>
#include <stdio.h>

int main(int argc, char **argv)
{
	struct evc_target_options options = { sizeof(options), .name = argc > 2 ? argv[2] : NULL };
	const char *text = argc > 1 ? argv[1] : "page-faults";
	struct evc_diags *diags = evc_diags_new();
	struct evc_target *target = NULL;
	const struct evc_diag *diag;
	struct perf_event_attr attr;
	int status = evc_target_open(&options, diags, &target);

	if (status == EVC_OK)
		status = evc_encode(target, text, &attr, sizeof(attr), diags);
	if (status == EVC_OK)
		printf("type=%u config=%#llx\n", attr.type, (unsigned long long)attr.config);

	/* A library that a static program cannot load, or a table that is left out, is named here.
	 */
	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++)
		fputs(diag->text, stderr);
	evc_diags_free(diags);
	evc_target_close(target);
	return status != EVC_OK;
}
