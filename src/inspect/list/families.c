// SPDX-License-Identifier: MIT
/* Folds the numbered boxes of an uncore unit into the one name that selects them all. */
#include "lister.h"
#include "sysfs_alias.h"
#include "vendor.h"

/* hisi_sccl1_l3c0 has its number with no '_' before it, but amd_l3 is no box of amd_l. */
static const char *stem_before_digits(struct lister *l, const struct pmu *pmu)
{
	const char *word = strrchr(pmu->name, '_') ?: pmu->name, *end = strchr(word, '\0');
	const char *stem;

	while (end > word && end[-1] >= '0' && end[-1] <= '9')
		end--;
	if (!*end || end - word <= 2)
		return pmu->name;
	stem = arena_strndup(&l->job->scratch, pmu->name, end - pmu->name);
	FOR_EACH(other, *target_pmus(l->target))
		if (*other != pmu && pmu_name_has_stem((*other)->name, stem))
			return stem;
	return pmu->name;
}

static const char *family_name(struct lister *l, const struct pmu *pmu)
{
	const char *stem = pmu->uncore ? pmu_stem(&l->job->scratch, pmu->name) : pmu->name;

	if (pmu->uncore && stem == pmu->name)
		stem = stem_before_digits(l, pmu);
	/* If a PMU is named exactly as the stem, that name would select it and not the boxes. */
	return target_pmu(l->target, stem) ? pmu->name : stem;
}

static family_list all_families(struct lister *l)
{
	struct arena *scratch = &l->job->scratch;
	family_list families = { 0 };

	FOR_EACH(pmu, *target_pmus(l->target)) {
		const char *name = pmu_load(*pmu) ? family_name(l, *pmu) : NULL;
		size_t i = 0;

		if (!name)
			continue;
		while (i < families.count && !equal(families.at[i].name, name))
			i++;
		if (i == families.count)
			PUSH(scratch, families, (struct pmu_family){ .name = name });
		PUSH(scratch, families.at[i].boxes, *pmu);
	}
	return families;
}

static void add_family(struct lister *l, family_list *families, const char *name, pmu_list boxes)
{
	const char **names = NEW_ARRAY(l->arena, const char *, boxes.count + 1);

	for (size_t i = 0; i < boxes.count; i++)
		names[i] = arena_strdup(l->arena, boxes.at[i]->name);
	PUSH(&l->job->scratch, *families,
	     (struct pmu_family){ arena_strdup(l->arena, name), names, boxes });
}

/* Where only some boxes of a unit are wanted, each keeps its own name. */
family_list wanted_families(struct lister *l)
{
	family_list all = all_families(l), wanted = { 0 };

	FOR_EACH(family, all) {
		bool whole = true;

		FOR_EACH(box, family->boxes)
			whole &= wants_pmu(l, *box);
		if (whole)
			add_family(l, &wanted, family->name, family->boxes);
		FOR_EACH(box, family->boxes)
			if (!whole && wants_pmu(l, *box))
				add_family(l, &wanted, (*box)->name, (pmu_list){ box, 1, 1 });
	}
	return wanted;
}

struct pmu_family family_of_box(struct lister *l, const struct pmu_family *family, size_t box)
{
	const char *names[] = { family->box_names[box], NULL };

	return (struct pmu_family){ names[0],
				    arena_copy(l->arena, names, sizeof(names)),
				    { &family->boxes.at[box], 1, 1 } };
}

static bool uses_table(const pmu_list *users, const struct pmu *pmu)
{
	FOR_EACH(user, *users)
		if (*user == pmu)
			return true;
	return false;
}

static bool have_same_tables(struct pmu *a, struct pmu *b)
{
	FOR_EACH(catalog, *target_catalogs(a->target))
		for (size_t i = 0; i < catalog_table_count(catalog->packed); i++)
			if (!catalog->users[i] ||
			    uses_table(catalog->users[i], a) != uses_table(catalog->users[i], b))
				return false;
	return true;
}

static bool have_same_files(struct pmu *a, struct pmu *b)
{
	alias_list ours = sysfs_events(a), theirs = sysfs_events(b);

	if (ours.count != theirs.count)
		return false;
	for (size_t i = 0; i < ours.count; i++)
		if (!equal(ours.at[i].name, theirs.at[i].name) ||
		    !equal(ours.at[i].terms, theirs.at[i].terms))
			return false;
	return true;
}

bool family_is_uniform(const struct pmu_family *family)
{
	struct pmu **boxes = family->boxes.at;

	for (size_t i = 1; i < family->boxes.count; i++)
		if (!have_same_tables(boxes[0], boxes[i]) || !have_same_files(boxes[0], boxes[i]))
			return false;
	return true;
}
