// SPDX-License-Identifier: MIT
#include "kallsyms.h"

kernel_function_list kallsyms_functions(struct evc_target *target)
{
	struct arena *scratch = &target_job(target)->scratch;
	char *rest = arena_strdup(scratch, target_text(target, KALLSYMS)), *line;
	kernel_function_list functions = { 0 };

	/* ffffffffc0a01010 t xfs_file_open<tab>[xfs] */
	while ((line = strsep(&rest, "\n"))) {
		const char *address = strsep(&line, " "), *type = strsep(&line, " ");
		const char *name = strsep(&line, "\t");

		strsep(&line, "[");
		if (name && strpbrk(type, "tTwW"))
			PUSH(scratch, functions, { name, strsep(&line, "]"), address });
	}
	return functions;
}
