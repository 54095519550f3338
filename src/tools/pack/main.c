// SPDX-License-Identifier: MIT
/* usage: pack OUTPUT CHOICE CATALOG... The build runs it, to make the tables that evc embeds. */
#include "catalog.h"
#include "choice.h"
#include "compress.h"
#include "packer.h"

#include <err.h>
#include <stdio.h>

static void copy_metric(struct packer *packer, struct catalog_metric metric, const char *choice)
{
	if (tables_kept(choice, packer->model.arch) != ALL_TABLES) {
		metric.formula = metric.threshold = metric.description = metric.main_event = NULL;
		metric.unavailable = arena_printf(
			packer->arena, "this build of evc leaves it out (EVC_TABLES=%s)", choice);
	}
	pack_metric(packer, &metric);
	pack_metric_threshold(packer, metric.threshold);
	pack_metric_description(packer, metric.description);
}

static void copy_table(struct packer *packer, const struct catalog *all, size_t index,
		       const char *choice)
{
	struct catalog_table table = catalog_table(all, index);
	struct event_range metrics = catalog_metrics_of(all, index);
	bool is_kept = table_is_kept(choice, packer->model.arch, table.pmu);

	pack_table(packer, &table);
	for (size_t i = 0; is_kept && i < table.event_count; i++) {
		struct catalog_event event = catalog_event(all, catalog_event_of(all, index, i));

		pack_event(packer, &event);
	}
	for (size_t i = metrics.first; i < metrics.end; i++)
		copy_metric(packer, catalog_metric(all, i), choice);
}

static void copy_patterns(struct packer *packer, const struct catalog *all, size_t model)
{
	const char *labels = (const char *)all + get32(all->sections[LABELS].offset);
	const struct packed_pattern *patterns =
		(const void *)((const char *)all + get32(all->sections[PATTERNS].offset));

	for (size_t i = 0; i < get32(all->sections[PATTERNS].count); i++)
		if (get32(patterns[i].model) == model)
			pack_pattern(packer, labels + get32(patterns[i].glob),
				     get32(patterns[i].rank));
}

/*
 * Every model, table and metric keeps its name, even if its contents are left out. So no CPU falls
 * to another's pattern, and no metric to another's formula.
 */
static const struct catalog *choose(struct job *job, const struct catalog *all, const char *choice,
				    size_t *size)
{
	struct packer packer = { .arena = &job->scratch,
				 .strings.text.arena = &job->scratch,
				 .labels.text.arena = &job->scratch };

	for (size_t i = 0; i < catalog_model_count(all); i++) {
		struct catalog_model model = catalog_model(all, i);

		pack_model(&packer, &model);
		copy_patterns(&packer, all, i);
		for (size_t table = 0; table < catalog_table_count(all); table++)
			if (catalog_table(all, table).model == i)
				copy_table(&packer, all, table, choice);
	}
	return pack_finish(&packer, &job->result, size);
}

static void pack(struct job *job, const char *output, const char *choice, const char *const *inputs,
		 size_t count)
{
	size_t size;
	const struct catalog *catalog = catalog_load(&job->result, inputs, count, &size);
	FILE *out;

	if (!equal(choice, "all"))
		catalog =
			catalog_compress(&job->result, choose(job, catalog, choice, &size), &size);
	out = fopen(output, "wb");
	if (!out || fwrite(catalog, 1, size, out) != size || fclose(out) != 0)
		err(1, "%s", output);
}

int main(int argc, char **argv)
{
	struct evc_diags *diags = evc_diags_new();
	const struct evc_diag *diag;
	struct job job;

	if (argc < 3)
		errx(2, "usage: pack OUTPUT CHOICE CATALOG...");
	JOB_TRY(&job, diags)
		pack(&job, argv[1], argv[2], (const char *const *)argv + 3, argc - 3);
	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++)
		fputs(diag->text, stderr);
	evc_diags_free(diags);
	return job_end(&job) != EVC_OK;
}
