// SPDX-License-Identifier: MIT
#include "memory_recipes.h"
#include "alias.h"
#include "text.h"

#include <inttypes.h>

#define KNOWN_FLAGS (BOTH_ACCESSES | EVC_MEMORY_PHYSICAL | EVC_MEMORY_LATENCY)
#define DEFAULT_LATENCY 30
#define DEFAULT_INTERVAL 4096 /* the longest that Arm lets a CPU ask for */

_Static_assert((int)LOADS == EVC_MEMORY_LOADS && (int)STORES == EVC_MEMORY_STORES, "shared bits");

struct evc_memory_options import_memory_options(struct job *job,
						const struct evc_memory_options *theirs)
{
	struct evc_memory_options options;

	job_import(job, &options, sizeof(options), theirs);
	if (options.flags & ~KNOWN_FLAGS)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE, "libevc %s does not know the flags %#x",
			 evc_version(), options.flags & ~KNOWN_FLAGS);
	if (options.period && options.frequency)
		job_fail(job, EVC_CODE_CONFLICT, NOWHERE,
			 "samples are taken at a period or at a frequency\ngive one");
	if (!(options.flags & BOTH_ACCESSES))
		options.flags |= BOTH_ACCESSES;
	if (!(options.flags & EVC_MEMORY_LATENCY))
		options.min_latency = DEFAULT_LATENCY;
	return options;
}

static void fill_in(struct text *text, const char *events, const char *pmu, uint64_t latency)
{
	text_separate(text, ",");
	for (const char *rest; *events; events = rest) {
		if ((rest = after(events, "PMU"))) {
			text_add(text, pmu);
		} else if ((rest = after(events, "LATENCY"))) {
			text_printf(text, "%" PRIu64, latency);
		} else {
			text_append(text, events, 1);
			rest = events + 1;
		}
	}
}

/* A virtual machine may list mem-loads though it has no PEBS. */
static bool lacks_precision(const struct memory_recipe *row, struct pmu *pmu)
{
	return row->events[strlen(row->events) - 1] == 'P' &&
	       equal(pmu_file(pmu, "caps/max_precise") ?: "", "0");
}

static bool has_needs(const struct memory_recipe *row, struct pmu *pmu)
{
	struct alias alias;
	strings files;

	if (!strchr(row->needs, '/'))
		return pmu_find_alias(pmu, row->needs, &alias);
	files = text_split(&target_job(pmu->target)->scratch, row->needs, " ");
	FOR_EACH(file, files)
		if (equal(pmu_file(pmu, *file) ?: "0", "0"))
			return false;
	return true;
}

static bool suits(const struct memory_recipe *row, struct pmu *pmu,
		  const struct evc_memory_options *options)
{
	if (row->most_latency && !(options->flags & EVC_MEMORY_LATENCY && options->min_latency))
		return false;
	return text_matches(row->pmus, pmu->name) && pmu_load(pmu) && !lacks_precision(row, pmu) &&
	       (!row->needs || has_needs(row, pmu));
}

static uint64_t period_of(const struct memory_recipe *row, struct pmu *pmu)
{
	uint64_t period;

	if (!row->period_file)
		return 0;
	return is_number(pmu_file(pmu, row->period_file), &period) ? period : DEFAULT_INTERVAL;
}

static struct recipe recipe_of(struct evc_target *target, const struct memory_recipe *first,
			       const struct evc_memory_options *options)
{
	uint64_t latency = options->min_latency;
	struct text events = { .arena = &target_job(target)->scratch };
	struct recipe recipe = {
		{ first->name, first->hardware, first->accesses, NULL, false }, first, 0, NULL
	};

	while (recipe.row[1].name && equal(recipe.row[1].name, first->name))
		recipe.row++;
	FOR_EACH(pmu, *target_pmus(target)) {
		const struct memory_recipe *row = first;

		while (row <= recipe.row && !suits(row, *pmu, options))
			row++;
		if (row > recipe.row)
			continue;
		fill_in(&events, row->events, (*pmu)->name, latency);
		recipe.period = MAX(recipe.period, period_of(row, *pmu));
		recipe.view.supported = true;
		if (strstr(row->events, "LATENCY"))
			recipe.latency_filter = row;
	}
	if (!recipe.view.supported)
		fill_in(&events, recipe.row->events, "PMU", latency);
	recipe.view.events = events.data;
	return recipe;
}

recipe_list target_recipes(struct evc_target *target, const struct evc_memory_options *options)
{
	const struct memory_recipe *row = target_arch(target)->memory_recipes;
	recipe_list recipes = { 0 };

	while (row && row->name) {
		PUSH(&target_job(target)->scratch, recipes, recipe_of(target, row, options));
		row = recipes.at[recipes.count - 1].row + 1;
	}
	return recipes;
}

struct owned_recipes {
	struct evc_recipes view;
	struct arena arena;
};

static struct evc_recipes *list_recipes(struct job *job, struct evc_target *target,
					const struct evc_memory_options *their_options)
{
	struct evc_memory_options options = import_memory_options(job, their_options);
	struct owned_recipes *owned = NEW(&job->result, struct owned_recipes);
	const struct evc_recipe **views;
	recipe_list recipes;

	recipes = target_recipes(target_enter(job, target), &options);
	views = NEW_ARRAY(&job->result, const struct evc_recipe *, recipes.count + 1);
	owned->view.recipes = views;
	FOR_EACH(recipe, recipes) {
		recipe->view.events = arena_strdup(&job->result, recipe->view.events);
		*views++ = arena_copy(&job->result, &recipe->view, sizeof(recipe->view));
	}
	job_hand_over(job, &owned->arena);
	return &owned->view;
}

int evc_memory_recipes(struct evc_target *target, const struct evc_memory_options *options,
		       struct evc_diags *diags, struct evc_recipes **recipes)
{
	struct job job;

	JOB_TRY(&job, diags)
		*recipes = list_recipes(&job, target, options);
	return job_end(&job);
}

void evc_recipes_free(struct evc_recipes *recipes)
{
	if (recipes)
		arena_free(&((struct owned_recipes *)recipes)->arena);
}
