// SPDX-License-Identifier: MIT
#include "counterparts.h"
#include "absences.h"
#include "other_machines.h"
#include "text.h"

#define MOST_NAMED 3

static const struct optional_name *find_optional(const struct optional_name *rows,
						 struct evc_target *target, const struct pmu *pmu,
						 const char *name)
{
	for (const struct optional_name *row = rows; row->arch; row++)
		if ((!target || row->arch == target_arch(target)) &&
		    text_matches(row->names, name) && (!pmu || text_matches(row->pmus, pmu->name)))
			return row;
	return NULL;
}

const char *why_no_event(struct evc_target *target, const struct pmu *pmu, const char *name)
{
	const struct optional_name *row = find_optional(optional_events, target, pmu, name);

	if (!row)
		return NULL;
	if (!target_pmu(target, row->pmus))
		return job_printf(target_job(target),
				  "%s is an event of the PMU %s, which %s lacks", name, row->pmus,
				  target_noun(target));
	return job_printf(target_job(target), "%s has no %s: %s", row->pmus, name, row->why);
}

bool is_optional_event(const char *name)
{
	return find_optional(optional_events, NULL, NULL, name);
}

bool is_hidden_by_hypervisor(struct evc_target *target, const char *name)
{
	struct pmu *cpu = target_pmu(target, "cpu");

	return cpu && text_matches("slots topdown-* mem-loads* mem-stores", name) &&
	       pmu_file(cpu, "caps/pmu_name") &&
	       equal(pmu_file(cpu, "caps/max_precise") ?: "", "0");
}

static bool has_term(struct pmu *pmu, const char *term)
{
	return pmu_load(pmu) && pmu_format(pmu, term, strlen(term));
}

/* Nearly every core PMU has these terms, so they do not point to a vendor. */
static bool is_common_term(const char *term)
{
	return text_matches("event umask", term);
}

const char *whose_term(struct pmu *pmu, const char *term)
{
	struct evc_target *target = pmu->target;
	const struct optional_name *row = find_optional(optional_terms, target, pmu, term);
	const char *owner = field_owner(target, term);
	struct job *job = target_job(target);

	if (is_common_term(term))
		return NULL;
	FOR_EACH(other, *target_pmus(target))
		if (has_term(*other, term))
			return job_printf(job, "it is a term of %s",
					  pmu_stem(&job->scratch, (*other)->name));
	if (!owner)
		return NULL;
	return job_printf(job, "it is %s%s%s", owner, row ? ", " : "", row ? row->why : "");
}

static strings own_stems(struct evc_target *target)
{
	struct arena *scratch = &target_job(target)->scratch;
	struct map seen = { 0 };
	strings stems = { 0 };

	FOR_EACH(pmu, *target_pmus(target)) {
		const char *stem = pmu_stem(scratch, (*pmu)->name);

		if (map_add(scratch, &seen, stem))
			PUSH(scratch, stems, stem);
	}
	return stems;
}

/* Whether `typed` is one or more whole words of `name`, as umc and umc_0 are of amd_umc. */
static bool is_short_for(struct arena *scratch, const char *typed, const char *name)
{
	return strcasestr(arena_printf(scratch, "_%s_", name),
			  arena_printf(scratch, "_%s_", pmu_stem(scratch, typed)));
}

static strings names_for(struct arena *scratch, const char *typed, strings all)
{
	struct map seen = { 0 };
	strings names = { 0 };

	FOR_EACH(name, all)
		if (names.count < MOST_NAMED && is_short_for(scratch, typed, *name) &&
		    map_add(scratch, &seen, *name))
			PUSH(scratch, names, *name);
	return names;
}

static strings find_equivalents(struct evc_target *target, const char *typed, const char **what)
{
	struct arena *scratch = &target_job(target)->scratch;
	strings own = own_stems(target), found = { 0 };

	for (const struct equivalent_pmus *row = equivalent_pmus; row->what && !found.count;
	     row++) {
		if (!names_for(scratch, typed, text_split(scratch, row->pmus, " ")).count)
			continue;
		*what = row->what;
		FOR_EACH(stem, own)
			if (text_matches(row->pmus, *stem))
				PUSH(scratch, found, *stem);
	}
	return found;
}

const char *pmu_counterpart(struct evc_target *target, const char *name)
{
	struct job *job = target_job(target);
	const char *what = NULL;
	strings found = find_equivalents(target, name, &what);

	return found.count ? job_printf(job, "for the %s it has %s", what,
					text_list(&job->scratch, &found, MOST_NAMED, "and"))
			   : NULL;
}

void suggest_pmus(struct evc_target *target, struct suggestions *nearest)
{
	strings whole = names_for(nearest->arena, nearest->typed, own_stems(target)), others;
	const char *what;

	if (!whole.count)
		whole = find_equivalents(target, nearest->typed, &what);
	if (!whole.count && nearest->nearest.count && nearest->distance <= 1)
		return;
	others = pmus_of_any_machine(target);
	if (!whole.count)
		whole = names_for(nearest->arena, nearest->typed, others);
	if (whole.count) {
		nearest->nearest = whole;
		return;
	}
	FOR_EACH(name, others)
		suggest(nearest, *name);
}
