// SPDX-License-Identifier: MIT
#include "metrics.h"
#include "text.h"
#include "vendor.h"

#define MOST_MODELS_NAMED 3

/* What a table's metrics apply to: the whole machine, some core types, or nothing. */
struct table_scope {
	bool whole_machine;
	pmu_list cores;
};

typedef struct table_scope scope_finder(struct evc_target *target,
					const struct target_catalog *catalog, size_t table);

struct metric_collection {
	struct job *job;
	struct map numbers;	  /* 1 + the index in `all`, by name and PMU */
	struct map merged_groups; /* of struct merged_groups, by that number */
	definition_list all;
};

/* The groups of a metric, joined with those of the later definitions that it overrides. */
struct merged_groups {
	struct text groups;
	struct map names; /* in lower case */
};

/* The lists of models for which a metric or a group is defined. */
struct metric_models {
	strings lists;
	const char *text; /* NULL until it is asked for */
};

static struct table_scope scope_on_target(struct evc_target *target,
					  const struct target_catalog *catalog, size_t index)
{
	struct catalog_table table = catalog_table(catalog->packed, index);
	struct catalog_model model = catalog_model(catalog->packed, table.model);
	const pmu_list *pmus = users_of(target, catalog, index);

	if (pmus->count && pmus->at[0]->core && pmus->count < target_core_pmus(target)->count)
		return (struct table_scope){ .cores = *pmus };
	if (pmus->count || table.compat ||
	    (after(table.pmu, "cpu_") && target_core_pmus(target)->count))
		return (struct table_scope){ .whole_machine = pmus->count };
	/* The PMU is missing, and the metric's events will say so. */
	return (struct table_scope){ .whole_machine =
					     model.serves ? model_serves(target, model,
									 target_model_name(target))
							  : table.model == catalog->model };
}

static struct table_scope scope_on_any_cpu(struct evc_target *target,
					   const struct target_catalog *catalog, size_t index)
{
	struct catalog_table table = catalog_table(catalog->packed, index);
	struct catalog_model model = catalog_model(catalog->packed, table.model);

	(void)target;
	return (struct table_scope){ .whole_machine = equal(model.arch, ANY_ARCH) &&
						      equal(model.serves ?: "", "*") &&
						      equal(table.pmu, CORE_TABLE) };
}

static void join_groups(struct arena *scratch, struct merged_groups *merged, const char *groups)
{
	strings names = text_split(scratch, groups ?: "", ";");

	FOR_EACH(name, names) {
		if (map_add(scratch, &merged->names, text_lower(scratch, *name))) {
			text_separate(&merged->groups, ";");
			text_add(&merged->groups, *name);
		}
	}
}

/* An imported catalog names AMD's TopDown group differently. Both names must find its metrics. */
static void merge_groups(struct metric_collection *c, uintptr_t number, const char *groups)
{
	struct arena *scratch = &c->job->scratch;
	struct metric_definition *definition = &c->all.at[number - 1];
	void **slot = map_insert(scratch, &c->merged_groups,
				 arena_copy(scratch, &number, sizeof(number)), sizeof(number));
	struct merged_groups *merged = *slot;

	if (!merged) {
		*slot = merged = NEW(scratch, struct merged_groups);
		merged->groups.arena = scratch;
		join_groups(scratch, merged, definition->groups);
	}
	join_groups(scratch, merged, groups);
	definition->groups = merged->groups.data;
}

static struct metric_definition definition_of(const struct catalog_metric *metric, struct pmu *pmu)
{
	return (struct metric_definition){
		.name = metric->name,
		.formula = metric->formula,
		.threshold = metric->threshold,
		.unit = metric->unit,
		.scale = metric->scale,
		.groups = metric->groups,
		.description = metric->description,
		.main_event = metric->main_event,
		.unavailable = metric->unavailable,
		.pmu = pmu,
		.ungrouped = metric->ungrouped,
	};
}

/* The first definition wins. One for the whole machine also overrides those for a core type. */
static void add(struct metric_collection *c, const struct catalog_metric *metric, struct pmu *pmu)
{
	struct arena *scratch = &c->job->scratch;
	const char *name = text_lower(scratch, metric->name);
	const char *key = pmu ? job_printf(c->job, "%s %s", name, pmu->name) : name;
	uintptr_t earlier = (uintptr_t)(map_get(&c->numbers, key) ?: map_get(&c->numbers, name));
	struct metric_definition definition = definition_of(metric, pmu);

	if (earlier) {
		struct metric_definition *first = &c->all.at[earlier - 1];

		merge_groups(c, earlier, metric->groups);
		if (!first->displaced && first->pmu == pmu &&
		    after(metric->groups ?: "", "TopdownL"))
			first->displaced = arena_copy(scratch, &definition, sizeof(definition));
		/* A threshold is in terms of the unscaled value. */
		if (!first->threshold && first->scale == metric->scale)
			first->threshold = metric->threshold;
		return;
	}
	*map_put(scratch, &c->numbers, key) = (void *)(uintptr_t)(c->all.count + 1);
	PUSH(scratch, c->all, { 0 });
	c->all.at[c->all.count - 1] = definition;
}

/* Other CPUs' metrics are not even read: a catalog's cache costs only what is read of it. */
static void add_table(struct metric_collection *c, const struct catalog *catalog,
		      struct event_range metrics, struct table_scope scope)
{
	if (!scope.whole_machine && !scope.cores.count)
		return;
	for (size_t i = metrics.first; i < metrics.end; i++) {
		struct catalog_metric metric = catalog_metric(catalog, i);

		if (scope.whole_machine)
			add(c, &metric, NULL);
		FOR_EACH(core, scope.cores)
			add(c, &metric, *core);
	}
}

static definition_list collect(struct evc_target *target, const target_catalog_list *catalogs,
			       scope_finder *scope_of)
{
	struct metric_collection c = { .job = target_job(target) };

	FOR_EACH(catalog, *catalogs) {
		for (size_t table = 0; table < catalog_table_count(catalog->packed); table++) {
			struct event_range metrics = catalog_metrics_of(catalog->packed, table);

			if (metrics.first < metrics.end)
				add_table(&c, catalog->packed, metrics,
					  scope_of(target, catalog, table));
		}
	}
	return c.all;
}

definition_list target_metrics(struct evc_target *target)
{
	return collect(target, target_catalogs(target), scope_on_target);
}

definition_list common_metrics(struct evc_target *target)
{
	return collect(target, target->catalogs, scope_on_any_cpu);
}

static void add_models(struct arena *scratch, struct map *index, const char *name,
		       const char *models)
{
	void **slot = map_put(scratch, index, text_lower(scratch, name));
	struct metric_models *found = *slot = *slot ?: NEW(scratch, struct metric_models);

	if (!found->lists.count || found->lists.at[found->lists.count - 1] != models)
		PUSH(scratch, found->lists, models);
}

static void index_models(struct arena *scratch, struct map *index, const struct catalog *catalog)
{
	for (size_t i = 0; i < catalog_metric_count(catalog); i++) {
		struct catalog_metric metric = catalog_metric(catalog, i);
		struct catalog_model model =
			catalog_model(catalog, catalog_table(catalog, metric.table).model);
		strings groups = text_split(scratch, metric.groups ?: "", ";");

		if (metric.unavailable)
			continue;
		add_models(scratch, index, metric.name, model.serves ?: model.name);
		FOR_EACH(group, groups)
			add_models(scratch, index, *group, model.serves ?: model.name);
	}
}

static const char *models_text(struct arena *scratch, const struct metric_models *found)
{
	strings names = { 0 };
	struct map seen = { 0 };

	FOR_EACH(list, found->lists) {
		strings models = text_split(scratch, *list, " ");

		FOR_EACH(each, models)
			if (map_add(scratch, &seen, *each))
				PUSH(scratch, names, *each);
	}
	return text_list(scratch, &names, MOST_MODELS_NAMED, "and");
}

const char *models_with_metric_indexed(struct evc_target *target, const char *name,
				       struct map *index)
{
	struct arena *scratch = &target_job(target)->scratch;
	struct metric_models *found;

	if (!index->count)
		FOR_EACH(catalog, *target->catalogs)
			index_models(scratch, index, catalog->packed);
	found = map_get(index, text_lower(scratch, name));
	if (found && !found->text)
		found->text = models_text(scratch, found);
	return found ? found->text : NULL;
}

const char *models_with_metric(struct evc_target *target, const char *name)
{
	return models_with_metric_indexed(target, name, &(struct map){ 0 });
}
