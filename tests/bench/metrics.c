// SPDX-License-Identifier: MIT
/* Compiling and placing all of Sapphire Rapids' imported metrics, beside their events alone. */
#include "bench.h"

#include <err.h>
#include <evc/explain.h>
#include <evc/metric.h>
#include <stdio.h>
#include <unistd.h>

#define CATALOG PROGRAMS "/sapphirerapids.catalog"
#define FEWEST_METRICS 290

static void must(int status)
{
	if (status != EVC_OK)
		errx(1, "%s does not load, or its metrics do not compile", CATALOG);
}

/* From nothing, so reading the catalog is part of it. */
static struct evc_plan *compile_and_explain(struct evc_input input)
{
	struct evc_target_options options = { .size = sizeof(options),
					      .name = "intel-sapphirerapids",
					      .catalogs = (const char *const[]){ CATALOG, NULL } };
	struct evc_target *target;
	struct evc_plan *plan;
	struct evc_explanation *explanation;

	if (access(CATALOG, R_OK) != 0)
		err(1, "not measured: scripts/bench makes %s from Linux 6.12's source", CATALOG);
	must(evc_target_open(&options, NULL, &target));
	must(evc_compile_inputs(target, &input, 1, 0, NULL, &plan));
	must(evc_explain(target, plan, 0, NULL, &explanation));
	evc_explanation_free(explanation);
	evc_target_close(target);
	return plan;
}

static const struct evc_input all_metrics = { EVC_INPUT_METRICS, "all" };

static double compile_ms(const void *input)
{
	double start = now_ms();

	evc_plan_free(compile_and_explain(*(const struct evc_input *)input));
	return now_ms() - start;
}

/* The events that the metrics count, each on its own. The text is never freed. */
static const char *events_of_metrics(void)
{
	struct evc_plan *plan = compile_and_explain(all_metrics);
	const struct evc_metric *metric;
	const struct evc_output *output;
	size_t available = 0, size;
	char *text;
	FILE *out = open_memstream(&text, &size);

	for (size_t i = 0; (metric = evc_plan_metric(plan, i)); i++)
		available += !metric->unavailable;
	if (!out || available < FEWEST_METRICS)
		errx(1, "only %zu metrics are available, so the time would mean little", available);
	for (size_t i = 0; (output = evc_plan_output(plan, i)); i++)
		fprintf(out, "%s%s", i ? "," : "", output->name);
	fclose(out);
	evc_plan_free(plan);
	return text;
}

static double events_ms(const void *unused)
{
	static struct evc_input events = { EVC_INPUT_EVENTS, NULL };

	(void)unused;
	events.text = events.text ?: events_of_metrics();
	return compile_ms(&events);
}

/* clang-format off */
const struct row metric_rows[] = {
	{ "explain all TMA metrics", "ms", 31, { 0, compile_ms, &all_metrics }, { "events alone", events_ms, 0 }, 0, 50 },
	{ 0 },
};
/* clang-format on */
