// SPDX-License-Identifier: MIT
#include "library.h"

#include <dlfcn.h>

void *library_open(struct job *job, const struct library *library)
{
	void *handle = dlopen(library->file, RTLD_LAZY | RTLD_LOCAL);

	if (!handle)
		job_fail_with(job, EVC_SYSTEM, EVC_CODE_NO_LIBRARY, NOWHERE,
			      "%s needs a library that does not load: %s\ninstall the package %s",
			      library->purpose, dlerror(), library->package);
	return handle;
}

void *library_function(struct job *job, void *handle, const char *name)
{
	void *function = dlsym(handle, name);

	if (!function)
		job_fail_with(job, EVC_SYSTEM, EVC_CODE_NO_LIBRARY, NOWHERE,
			      "%s\nupgrade that library", dlerror());
	return function;
}
