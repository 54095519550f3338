// SPDX-License-Identifier: MIT
#include "metrics.h"
#include "text.h"
#include "vendor.h"

#define MOST_PLACES 3

/* Whom a table's metrics are for: the whole machine, some kinds of core, or nobody. */
struct audience {
	bool everyone;
	pmu_list cores;
};

typedef struct audience audience_finder(struct evc_target *target,
					const struct target_catalog *known, size_t table);

struct collection {
	struct job *job;
	struct map numbers; /* 1 + the index in `all`, by name and PMU */
	struct map heirs;   /* of struct heir, by that number */
	definition_list all;
};

/* The groups of a definition that hides others. */
struct heir {
	struct text groups;
	struct map names; /* in lower case */
};

/* The lists of models for which a metric or a group is defined. */
struct homes {
	strings lists;
	const char *text; /* NULL until it is asked for */
};

static struct audience audience_here(struct evc_target *target, const struct target_catalog *known,
				     size_t index)
{
	struct catalog_table table = catalog_table(known->catalog, index);
	struct catalog_model model = catalog_model(known->catalog, table.model);
	const pmu_list *users = users_of(target, known, index);

	if (users->count && users->at[0]->core && users->count < target_core_pmus(target)->count)
		return (struct audience){ .cores = *users };
	if (users->count || table.compat ||
	    (after(table.pmu, "cpu_") && target_core_pmus(target)->count))
		return (struct audience){ .everyone = users->count };
	/* The PMU is missing, and the metric's events will say so. */
	return (struct audience){ .everyone = model.serves ? model_serves(target, model,
									  target_model_name(target))
							   : table.model == known->model };
}

static struct audience audience_anywhere(struct evc_target *target,
					 const struct target_catalog *known, size_t index)
{
	struct catalog_table table = catalog_table(known->catalog, index);
	struct catalog_model model = catalog_model(known->catalog, table.model);

	(void)target;
	return (struct audience){ .everyone = equal(model.arch, ANY_ARCH) &&
					      equal(model.serves ?: "", "*") &&
					      equal(table.pmu, CORE_TABLE) };
}

static void join_groups(struct arena *scratch, struct heir *heir, const char *groups)
{
	strings names = text_split(scratch, groups ?: "", ";");

	FOR_EACH(name, names) {
		if (map_add(scratch, &heir->names, text_lower(scratch, *name))) {
			text_separate(&heir->groups, ";");
			text_add(&heir->groups, *name);
		}
	}
}

/* perf has AMD's TopDown in a group of another name, and --topdown is to find it all the same. */
static void inherit_groups(struct collection *c, uintptr_t number, const char *groups)
{
	struct arena *scratch = &c->job->scratch;
	struct metric_definition *definition = &c->all.at[number - 1];
	void **slot = map_insert(scratch, &c->heirs, arena_copy(scratch, &number, sizeof(number)),
				 sizeof(number));
	struct heir *heir = *slot;

	if (!heir) {
		*slot = heir = NEW(scratch, struct heir);
		heir->groups.arena = scratch;
		join_groups(scratch, heir, definition->groups);
	}
	join_groups(scratch, heir, groups);
	definition->groups = heir->groups.data;
}

/* A definition for the whole machine also hides later ones for a kind of core. */
static void add(struct collection *c, const struct catalog_metric *metric, struct pmu *pmu)
{
	struct arena *scratch = &c->job->scratch;
	const char *name = text_lower(scratch, metric->name);
	const char *key = pmu ? job_printf(c->job, "%s %s", name, pmu->name) : name;
	uintptr_t earlier = (uintptr_t)(map_get(&c->numbers, key) ?: map_get(&c->numbers, name));

	if (earlier) {
		inherit_groups(c, earlier, metric->groups);
		return;
	}
	*map_put(scratch, &c->numbers, key) = (void *)(uintptr_t)(c->all.count + 1);
	PUSH(scratch, c->all,
	     { .name = metric->name,
	       .formula = metric->formula,
	       .unit = metric->unit,
	       .scale = metric->scale,
	       .groups = metric->groups,
	       .description = metric->description,
	       .main_event = metric->main_event,
	       .unavailable = metric->unavailable,
	       .pmu = pmu,
	       .ungrouped = metric->ungrouped });
}

static definition_list collect(struct evc_target *target, const target_catalog_list *catalogs,
			       audience_finder *audience_of)
{
	struct collection c = { .job = target_job(target) };

	FOR_EACH(known, *catalogs) {
		struct audience audience = { 0 };
		size_t table = EVC_NONE;

		for (size_t i = 0; i < catalog_metric_count(known->catalog); i++) {
			struct catalog_metric metric = catalog_metric(known->catalog, i);

			if (metric.table != table)
				audience = audience_of(target, known, table = metric.table);
			if (audience.everyone)
				add(&c, &metric, NULL);
			FOR_EACH(core, audience.cores)
				add(&c, &metric, *core);
		}
	}
	return c.all;
}

definition_list target_metrics(struct evc_target *target)
{
	return collect(target, target_catalogs(target), audience_here);
}

definition_list common_metrics(struct evc_target *target)
{
	return collect(target, target->catalogs, audience_anywhere);
}

static void add_home(struct arena *scratch, struct map *index, const char *name, const char *models)
{
	void **slot = map_put(scratch, index, text_lower(scratch, name));
	struct homes *homes = *slot = *slot ?: NEW(scratch, struct homes);

	if (!homes->lists.count || homes->lists.at[homes->lists.count - 1] != models)
		PUSH(scratch, homes->lists, models);
}

static void index_homes(struct arena *scratch, struct map *index, const struct catalog *catalog)
{
	for (size_t i = 0; i < catalog_metric_count(catalog); i++) {
		struct catalog_metric metric = catalog_metric(catalog, i);
		struct catalog_model model =
			catalog_model(catalog, catalog_table(catalog, metric.table).model);
		strings groups = text_split(scratch, metric.groups ?: "", ";");

		if (metric.unavailable)
			continue;
		add_home(scratch, index, metric.name, model.serves ?: model.name);
		FOR_EACH(group, groups)
			add_home(scratch, index, *group, model.serves ?: model.name);
	}
}

static const char *homes_text(struct arena *scratch, const struct homes *homes)
{
	strings places = { 0 };
	struct map seen = { 0 };

	FOR_EACH(list, homes->lists) {
		strings models = text_split(scratch, *list, " ");

		FOR_EACH(each, models)
			if (map_add(scratch, &seen, *each))
				PUSH(scratch, places, *each);
	}
	return text_list(scratch, &places, MOST_PLACES, "and");
}

const char *metric_elsewhere_indexed(struct evc_target *target, const char *name, struct map *index)
{
	struct arena *scratch = &target_job(target)->scratch;
	struct homes *homes;

	if (!index->count)
		FOR_EACH(known, *target->catalogs)
			index_homes(scratch, index, known->catalog);
	homes = map_get(index, text_lower(scratch, name));
	if (homes && !homes->text)
		homes->text = homes_text(scratch, homes);
	return homes ? homes->text : NULL;
}

const char *is_metric_anywhere(struct evc_target *target, const char *name)
{
	return metric_elsewhere_indexed(target, name, &(struct map){ 0 });
}
