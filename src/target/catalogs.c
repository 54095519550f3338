// SPDX-License-Identifier: MIT
/* Opens a target's catalogs: those that are named, those that are installed, and the built-in. */
#include "cache.h"
#include "compressed.h"
#include "text.h"
#include "vendor.h"

#include <dirent.h>
#include <stdlib.h>

struct opening {
	struct job *job;
	target_catalog_list *catalogs;
	struct catalog_source source;
};

static void open_one(void *context)
{
	struct opening *opening = context;
	struct arena *result = &opening->job->result;

	PUSH(result, *opening->catalogs, { .packed = catalog_open(result, &opening->source) });
}

static void close_folder(void *folder)
{
	closedir(folder);
}

static int compare_paths(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static strings catalogs_in(struct job *job, const char *path)
{
	DIR *folder = opendir(path);
	strings paths = { 0 };

	if (!folder)
		return paths;
	job_hold(job, close_folder, folder);
	for (const struct dirent *entry; (entry = readdir(folder));)
		if (text_matches("[!.]*.catalog", entry->d_name))
			PUSH(&job->scratch, paths, job_printf(job, "%s/%s", path, entry->d_name));
	job_release(job);
	SORT(paths, compare_paths);
	return paths;
}

/* The user did not ask for these, so a bad one does not stop what needs none of them. */
static void open_installed(struct opening *opening, const char *folder)
{
	strings paths = catalogs_in(opening->job, folder);
	struct failure failure;

	FOR_EACH(path, paths) {
		opening->source.path = *path;
		if (!job_attempt(opening->job, open_one, opening, &failure))
			job_warn(opening->job, EVC_CODE_BAD_FILE, NOWHERE,
				 "an installed catalog is left out: %s\n"
				 "install it again, or remove it",
				 failure.message);
	}
}

/* Only chosen tables are compressed. Asking the catalog itself would cost a page fault. */
static const struct catalog *open_builtin(struct job *job, const char *embedded)
{
	return equal(builtin_tables, "all") ? (const struct catalog *)embedded
					    : catalog_of_builtin(&job->result, embedded);
}

void open_catalogs(struct job *job, struct evc_target *target,
		   const struct evc_target_options *options)
{
	struct opening opening = { job,
				   NEW(&job->result, target_catalog_list),
				   { .cache_folder = options->cache_folder,
				     .format = PACKED_FORMAT,
				     .owner = &target->arena } };
	const struct catalog *events = open_builtin(job, builtin_events);

	/* A catalog may be read before the target has its arena. */
	target->arena.job = job;
	target->catalogs = opening.catalogs;
	for (const char *const *path = options->catalogs; path && *path; path++) {
		opening.source.path = *path;
		open_one(&opening);
	}
	opening.source.authority = events;
	for (const char *const *folder = options->catalog_folders; folder && *folder; folder++)
		open_installed(&opening, *folder);
	PUSH(&job->result, *target->catalogs, { .packed = events });
	PUSH(&job->result, *target->catalogs, { .packed = open_builtin(job, builtin_metrics) });
}
