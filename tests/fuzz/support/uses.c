// SPDX-License-Identifier: MIT
/* What a caller does with a target and a plan. Each string that it would show must be clean. */
#include "fuzz.h"

#include <math.h>

/* Of a long plan or listing, so that a run stays short. */
#define MOST_TRIED 4

#define CLEAN(...)                                           \
	do {                                                 \
		const char *texts[] = { __VA_ARGS__ };       \
		for (size_t t = 0; t < COUNT_OF(texts); t++) \
			require_clean(texts[t]);             \
	} while (0)

static void check_fields(const struct evc_field *const *fields)
{
	for (; *fields; fields++)
		CLEAN((*fields)->name, (*fields)->symbol);
}

static void check_decoded(const struct evc_decoded *decoded)
{
	CLEAN(decoded->name, decoded->label, decoded->pmu);
	require_all_clean(decoded->other_names);
	check_fields(decoded->fields);
	check_fields(decoded->terms);
	check_fields(decoded->unexpressed);
}

struct evc_decoded *try_decode(struct evc_target *target, const struct evc_attr *attr)
{
	struct evc_decoded *decoded = NULL;

	if (succeeded(evc_decode(target, attr, diags, &decoded)))
		check_decoded(decoded);
	return decoded;
}

void try_cpus(struct evc_target *target, const struct evc_event *event)
{
	size_t count;
	int *cpus;

	if (!succeeded(evc_event_cpus(target, event, diags, &cpus, &count)))
		return;
	REQUIRE(!event || event->attr || !count, "an event without an attr");
	for (size_t i = 0; i < count; i++)
		REQUIRE(cpus[i] > (i ? cpus[i - 1] : -1), "an event's CPUs");
	free(cpus);
}

static void try_events(struct evc_target *target, const struct evc_plan *plan)
{
	const struct evc_output *output;
	const struct evc_event *event;
	struct evc_decoded *decoded;

	for (size_t i = 0; (output = evc_plan_output(plan, i)); i++) {
		CLEAN(output->name, output->unit);
		for (size_t part = 0; part < output->part_count; part++)
			REQUIRE(evc_plan_event(plan, output->parts[part]), output->name);
	}
	for (size_t i = 0; (event = evc_plan_event(plan, i)); i++) {
		CLEAN(event->unavailable, event->pmu, event->cpus, event->unit, event->group,
		      event->tracepoint, event->metric_id, event->driver_config, event->cgroup,
		      event->probe);
		REQUIRE(event->leader <= i && isfinite(event->scale), "an event");
		if (i < MOST_TRIED)
			try_cpus(target, event);
		if (i < MOST_TRIED && event->attr &&
		    succeeded(evc_decode_event(target, event, diags, &decoded))) {
			check_decoded(decoded);
			evc_decoded_free(decoded);
		}
	}
}

static void try_explaining(struct evc_target *target, const struct evc_plan *plan,
			   struct sources sources)
{
	const struct evc_assignment *event;
	const struct evc_counters *pmu;
	struct evc_explanation *result;

	if (!succeeded_on(sources, evc_explain(target, plan, 0, diags, &result)))
		return;
	for (size_t i = 0; (event = evc_explanation_event(result, i)); i++) {
		CLEAN(event->counter, event->allowed, event->group->reason);
		REQUIRE(!(event->share < 0 || event->share > 1), "a share");
		REQUIRE(event->pass == EVC_NONE ||
				event->pass < evc_explanation_passes(result)->count,
			"a pass");
	}
	for (size_t i = 0; (pmu = evc_explanation_pmu(result, i)); i++)
		CLEAN(pmu->pmu, pmu->source, pmu->remark, pmu->watchdog);
	evc_explanation_free(result);
}

static void try_emitting(struct evc_target *target, const struct evc_plan *plan,
			 struct sources sources, unsigned int choice)
{
	static const char *const languages[] = { "c", "rust", "go" };
	struct evc_emit_options options = { .size = sizeof(options),
					    .language = languages[choice % COUNT_OF(languages)] };
	char *code;

	if (!succeeded_on(sources, evc_emit(target, plan, &options, diags, &code)))
		return;
	require_clean_document(code);
	free(code);
}

static void try_metrics(const struct evc_plan *plan, unsigned int choice)
{
	static const struct evc_count samples[] = {
		{ .raw = 7, .scaled = 7, .value = 7, .enabled = 1, .running = 1 },
		{ .raw = 1, .scaled = UINT64_MAX, .value = 0x1p64, .flags = EVC_COUNT_SCALED },
		{ .value = 0 },
		{ .raw = 900, .scaled = 900, .value = 0.9, .enabled = 1, .running = 1 },
		{ .state = EVC_NOT_COUNTED },
	};
	const struct evc_metric *metric;

	for (size_t i = 0; (metric = evc_plan_metric(plan, i)); i++) {
		const struct evc_count **counts = calloc(metric->input_count + 1, sizeof(*counts));
		struct evc_metric_value value = { .size = sizeof(value) };

		CLEAN(metric->name, metric->unit, metric->formula, metric->description,
		      metric->unavailable, metric->pmu, metric->cgroup);
		for (size_t input = 0; input < metric->input_count; input++) {
			REQUIRE(evc_plan_output(plan, metric->inputs[input]), metric->name);
			counts[input] = &samples[input * choice / 32 % COUNT_OF(samples)];
		}
		REQUIRE(evc_metric_evaluate(plan, i, counts, 1000, &value) == EVC_OK, metric->name);
		REQUIRE(value.reason ? isnan(value.value) : isfinite(value.value), metric->name);
		require_clean(value.reason);
		free(counts);
	}
}

void try_plan(struct evc_target *target, const struct evc_plan *plan, struct sources sources,
	      unsigned int choice)
{
	try_events(target, plan);
	try_explaining(target, plan, sources);
	try_emitting(target, plan, sources, choice);
	try_metrics(plan, choice);
}

void try_inputs(struct evc_target *target, const struct evc_input *inputs, size_t count,
		unsigned int choice)
{
	struct sources sources = { inputs, count };
	uint32_t flags = choice % (2 * EVC_NO_THRESHOLDS);
	struct evc_plan *plan = NULL, *quiet = NULL;
	int status = evc_compile_inputs(target, inputs, count, flags, diags, &plan);

	/* With no diags, the library skips the work that only a message needs. */
	REQUIRE(evc_compile_inputs(target, inputs, count, flags, NULL, &quiet) == status,
		inputs->text);
	require_same_plan(plan, quiet);
	evc_plan_free(quiet);
	if (succeeded_on(sources, status))
		try_plan(target, plan, sources, choice);
	evc_plan_free(plan);
}

static void check_entry(const struct evc_entry *entry)
{
	CLEAN(entry->name, entry->term, entry->pmu, entry->encoding, entry->description,
	      entry->unit, entry->formula);
	require_all_clean(entry->aliases);
	require_all_clean(entry->boxes);
	require_all_clean(entry->groups);
	require_all_clean(entry->metrics);
	for (const struct evc_entry_field *const *field = entry->fields; field && *field; field++)
		CLEAN((*field)->name, (*field)->layout);
}

static void try_entries(struct evc_target *target, const struct evc_list_options *options,
			unsigned int choice)
{
	struct evc_listing *listing;
	size_t count;

	if (!succeeded(evc_list(target, options, diags, &listing)))
		return;
	count = evc_listing_count(listing);
	for (size_t i = 0; i < count; i++)
		check_entry(evc_listing_entry(listing, i));
	for (size_t i = 0; i < count; i += count / MOST_TRIED + 1) {
		const struct evc_entry *entry = evc_listing_entry(listing, (i + choice) % count);
		struct evc_input input = { entry->kind >= EVC_ENTRY_METRIC ? EVC_INPUT_METRICS
									   : EVC_INPUT_EVENTS,
					   entry->name };

		try_inputs(target, &input, 1, 0);
	}
	evc_listing_free(listing);
}

void try_listing(struct evc_target *target, uint64_t kinds, unsigned int choice)
{
	struct evc_list_options options = { .size = sizeof(options),
					    .kinds = kinds,
					    .flags = EVC_LIST_TRACEPOINT_FIELDS };

	try_entries(target, &options, choice);
}

/* One kind at a time, as a search of them all is slow. */
void try_searching(struct evc_target *target, const char *question, unsigned int choice)
{
	struct evc_list_options options = { .size = sizeof(options),
					    .kinds = EVC_KIND_BIT(choice %
								  (EVC_ENTRY_METRIC_GROUP + 1)),
					    .search = question };

	try_entries(target, &options, choice);
}
