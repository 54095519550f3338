// SPDX-License-Identifier: MIT
#include "library.h"

#include <dlfcn.h>

/*
 * In a static program, a loaded library brings a second libc and finds no room for its thread-local
 * variables, so it crashes. There dlsym() finds no dlopen(), and the linker has none to warn of.
 */
const char *library_load(struct job *job, const struct library *library, const char *names,
			 void *functions)
{
	__typeof__(dlopen) *load = dlsym(RTLD_DEFAULT, "dlopen");
	char *member = functions;
	void *handle;

	if (!load)
		return job_printf(job, "a static program cannot load %s\nbuild evc with -D%s=LINK",
				  library->file, library->option);
	handle = load(library->file, RTLD_LAZY | RTLD_LOCAL);
	if (!handle)
		return job_printf(job, "%s does not load: %s\ninstall the package %s",
				  library->file, dlerror(), library->package);
	for (const char *name = names; *name; name += strlen(name) + 1) {
		void *function = dlsym(handle, name);

		if (!function)
			return job_printf(job, "%s has no %s()\nupgrade the package %s",
					  library->file, name, library->package);
		member = mempcpy(member, &function, sizeof(function));
	}
	return NULL;
}

const char *library_left_out(struct job *job, const struct library *library)
{
	return job_printf(job,
			  "this build of evc leaves out %.*s\nbuild it with -D%s=DLOPEN or LINK",
			  (int)strcspn(library->file, "."), library->file, library->option);
}
