// SPDX-License-Identifier: MIT
/*
 * From an event string to a struct perf_event_attr, of whichever size this program's kernel headers
 * give it. If the string sets a field that they lack, the error names it. One attr will not do for
 * every name, such as "cycles" on a hybrid CPU: open.c is right for all.
 *
 *	cc encode.c $(pkg-config --cflags --libs evc) && ./a.out page-faults:u
 */
#include <evc/evc.h>
#include <linux/perf_event.h>
#include <stdio.h>

int main(int argc, char **argv)
{
	const char *text = argc > 1 ? argv[1] : "page-faults:u";
	struct evc_diags *diags = evc_diags_new();
	const struct evc_diag *diag;
	struct perf_event_attr attr;
	int status = evc_encode(NULL, text, &attr, sizeof(attr), diags);

	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++)
		fputs(diag->text, stderr);
	evc_diags_free(diags);
	if (status != EVC_OK)
		return 1;

	printf("type=%u config=%#llx exclude_kernel=%d size=%u\n", attr.type,
	       (unsigned long long)attr.config, attr.exclude_kernel, attr.size);
	return 0;
}
