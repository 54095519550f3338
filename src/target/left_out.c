// SPDX-License-Identifier: MIT
#include "left_out.h"
#include "choice.h"
#include "text.h"

static const char *leaves_out(struct job *job, const char *what, const char *whose)
{
	return job_printf(job, "this build of evc leaves out the %s of %s (EVC_TABLES=%s)", what,
			  whose, builtin_tables);
}

static enum tables_kept kept_of(const struct arch *arch)
{
	return arch == &arch_other ? ALL_TABLES : tables_kept(builtin_tables, arch->name);
}

const char *left_out_arch(struct job *job, const struct arch *arch)
{
	return kept_of(arch) == NO_TABLES ? leaves_out(job, "tables", arch->name) : NULL;
}

static const char *left_out_own(struct evc_target *target)
{
	const struct arch *arch = target_arch(target);

	if (kept_of(arch) == CORE_TABLES)
		return leaves_out(target_job(target), "uncore tables", arch->name);
	return left_out_arch(target_job(target), arch);
}

const char *left_out_machines(struct job *job)
{
	strings names = { 0 };

	for (const struct arch *const *arch = architectures; *arch; arch++)
		if (kept_of(*arch) == NO_TABLES)
			PUSH(&job->scratch, names, (*arch)->name);
	if (!names.count)
		return NULL;
	return leaves_out(job, "machines", text_list(&job->scratch, &names, SIZE_MAX, "and"));
}

void warn_of_left_out_tables(struct evc_target *target)
{
	const char *why = equal(builtin_tables, "all") ? NULL : left_out_own(target);

	if (why)
		job_warn(target_job(target), EVC_CODE_NO_LIBRARY, NOWHERE, "%s", why);
}
