// SPDX-License-Identifier: MIT
/* Chooses the recipes that sample memory accesses, and compiles them to a sampling plan. */
#include "aborts.h"
#include "compile.h"
#include "memory_recipes.h"
#include "text.h"

#include <inttypes.h>

#define MEMORY_FIELDS                                                             \
	(PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR | \
	 PERF_SAMPLE_CPU | PERF_SAMPLE_PERIOD | PERF_SAMPLE_DATA_SRC)

struct recipe_selection {
	struct job *job;
	struct evc_target *target;
	struct evc_memory_options options;
	recipe_list recipes;
	struct text events;
	unsigned int accesses;
	uint64_t period;
	bool filters_latency;
};

static const char *const access_nouns[] = { NULL, "loads", "stores", "loads and stores" };

static const char *what_would_work(const struct recipe_selection *selection)
{
	strings ways = { 0 };

	FOR_EACH(recipe, selection->recipes)
		if (recipe->view.supported)
			PUSH(&selection->job->scratch, ways,
			     job_printf(
				     selection->job, "%s for %s",
				     advice_on(selection->job, EVC_ADVICE_EVENT, recipe->view.name),
				     access_nouns[recipe->view.accesses]));
	if (!ways.count)
		return job_printf(selection->job,
				  "%s gives the addresses of first touches, with no levels",
				  advice_on(selection->job, EVC_ADVICE_EVENT, "minor-faults"));
	return job_printf(selection->job, "it has %s",
			  text_list(&selection->job->scratch, &ways, SIZE_MAX, "and"));
}

static const char *needs_of(const struct recipe_selection *selection,
			    const struct memory_recipe *row)
{
	return job_printf(selection->job, "%s needs %s (%s%s)", row->name, row->hardware,
			  row->needs ? "the event " : "the PMU ", row->needs ?: row->pmus);
}

static _Noreturn void refuse_accesses(const struct recipe_selection *selection,
				      unsigned int accesses)
{
	struct text needs = { .arena = &selection->job->scratch };
	bool any_works = false;

	FOR_EACH(recipe, selection->recipes) {
		any_works |= recipe->view.supported;
		if (recipe->view.supported || recipe->view.accesses & ~accesses)
			continue;
		text_separate(&needs, "; ");
		text_add(&needs, needs_of(selection, recipe->row));
	}
	if (needs.data && !any_works)
		text_add(&needs, "; a virtual machine seldom has such hardware");
	job_fail_with(selection->job, EVC_UNAVAILABLE, EVC_CODE_UNAVAILABLE, NOWHERE,
		      "%s cannot sample %s%s: %s\n%s", target_noun(selection->target),
		      accesses == BOTH_ACCESSES ? "" : "just ", access_nouns[accesses],
		      needs.data ?: "its architecture has no event for that",
		      what_would_work(selection));
}

static void take(struct recipe_selection *selection, const struct recipe *recipe)
{
	const struct memory_recipe *filter = recipe->latency_filter;
	uint64_t latency = selection->options.min_latency;

	if (filter && filter->most_latency &&
	    (latency < filter->least_latency || latency > filter->most_latency))
		job_fail(selection->job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "%s cannot filter by a latency of %" PRIu64 "\nit takes %u to %u cycles",
			 filter->hardware, latency, filter->least_latency, filter->most_latency);
	text_separate(&selection->events, ",");
	text_add(&selection->events, recipe->view.events);
	selection->accesses |= recipe->view.accesses;
	selection->period = MAX(selection->period, recipe->period);
	selection->filters_latency |= filter != NULL;
}

static const struct recipe *recipe_for(const struct recipe_selection *selection,
				       unsigned int accesses)
{
	FOR_EACH(recipe, selection->recipes)
		if (recipe->view.supported && recipe->view.accesses == accesses)
			return recipe;
	return NULL;
}

static void choose_by_access(struct recipe_selection *selection)
{
	unsigned int wanted = selection->options.flags & BOTH_ACCESSES;
	const struct recipe *loads = recipe_for(selection, LOADS),
			    *stores = recipe_for(selection, STORES);

	if (recipe_for(selection, wanted)) {
		take(selection, recipe_for(selection, wanted));
	} else if (wanted == BOTH_ACCESSES && loads && stores) {
		take(selection, loads);
		take(selection, stores);
	} else {
		refuse_accesses(selection, wanted == BOTH_ACCESSES && loads ? STORES : wanted);
	}
}

static const struct memory_recipe *row_named(const struct arch *arch, const char *name)
{
	for (const struct memory_recipe *row = arch->memory_recipes; row && row->name; row++)
		if (strcasecmp(row->name, name) == 0)
			return row;
	return NULL;
}

/* False if no architecture has a recipe of that name. */
static bool choose_by_name(struct recipe_selection *selection, const char *name)
{
	const struct memory_recipe *lacking = NULL;

	FOR_EACH(recipe, selection->recipes) {
		if (strcasecmp(recipe->view.name, name) != 0)
			continue;
		if (recipe->view.supported) {
			take(selection, recipe);
			return true;
		}
		lacking = recipe->row;
	}
	for (const struct arch *const *arch = architectures; *arch && !lacking; arch++)
		lacking = row_named(*arch, name);
	if (lacking)
		job_fail_with(selection->job, EVC_UNAVAILABLE, EVC_CODE_UNAVAILABLE, NOWHERE,
			      "%s, which %s lacks\n%s", needs_of(selection, lacking),
			      target_noun(selection->target), what_would_work(selection));
	return false;
}

static void choose(struct recipe_selection *selection)
{
	const char *typed = selection->options.events;
	strings names = text_split(&selection->job->scratch, typed ?: "", ", ");

	if (!typed) {
		choose_by_access(selection);
	} else if (names.count && choose_by_name(selection, names.at[0])) {
		for (size_t i = 1; i < names.count; i++)
			if (!choose_by_name(selection, names.at[i]))
				job_fail(selection->job, EVC_CODE_CONFLICT, NOWHERE,
					 "'%s' is no recipe, and recipes do not mix with events\n"
					 "%s shows the events of each recipe",
					 names.at[i], advice(selection->job, EVC_ADVICE_RECIPES));
	} else {
		text_add(&selection->events, typed);
	}
	if (selection->accesses)
		job_mark_untyped(selection->job, text_string(&selection->events));
	if (selection->options.flags & EVC_MEMORY_LATENCY && !selection->filters_latency)
		job_warn(selection->job, EVC_CODE_IGNORED, NOWHERE,
			 "the least latency is ignored: '%s' has no filter for it",
			 text_string(&selection->events));
}

/* These events fire once for each occurrence, so they can be sampled with a period of 1. */
static bool is_occurrence(const struct evc_event *event)
{
	uint64_t type = attr_get(event->attr, ATTR_TYPE);

	if (type == PERF_TYPE_SOFTWARE)
		return attr_get(event->attr, ATTR_CONFIG) > PERF_COUNT_SW_TASK_CLOCK;
	return type == PERF_TYPE_TRACEPOINT || type == PERF_TYPE_BREAKPOINT || event->probe;
}

static uint64_t fields_for(const struct recipe_selection *selection, const struct evc_event *event)
{
	unsigned int accesses = selection->accesses ?: selection->options.flags;
	bool has_latency = accesses & LOADS && !kernel_pmu_name(attr_get(event->attr, ATTR_TYPE));

	return MEMORY_FIELDS | (has_latency ? PERF_SAMPLE_WEIGHT : 0) |
	       (selection->options.flags & EVC_MEMORY_PHYSICAL ? PERF_SAMPLE_PHYS_ADDR : 0);
}

static uint64_t capability(const struct recipe_selection *selection, const struct evc_event *event,
			   const char *file, uint64_t otherwise)
{
	struct pmu *pmu = event->pmu ? target_pmu(selection->target, event->pmu) : NULL;
	uint64_t value;

	return pmu && is_number(pmu_file(pmu, file), &value) ? value : otherwise;
}

static uint64_t most_precision(const struct recipe_selection *selection,
			       const struct evc_event *event)
{
	uint64_t most = capability(selection, event, "caps/max_precise", MOST_PRECISE);

	return MIN(most, MOST_PRECISE);
}

static void make_sampling(const struct recipe_selection *selection, struct evc_event *event)
{
	uint64_t period = selection->period;
	struct evc_attr *attr;

	if (!event->attr || event->flags & EVC_EVENT_UNCORE)
		job_fail(selection->job, EVC_CODE_CANNOT_SAMPLE, event->span,
			 "this event can be counted, but not sampled");
	event->attr = attr = arena_copy(&selection->job->result, event->attr, sizeof(*attr));
	attr_or(attr, ATTR_SAMPLE_TYPE, fields_for(selection, event));
	if (event->flags & EVC_EVENT_MOST_PRECISE)
		attr_set(attr, ATTR_PRECISE_IP, most_precision(selection, event));
	if (attr_get(attr, ATTR_SAMPLE_PERIOD))
		return;
	period = period ?: capability(selection, event, "caps/min_interval", is_occurrence(event));
	attr_set(attr, ATTR_FREQ, !period);
	attr_set(attr, ATTR_SAMPLE_PERIOD, period ?: DEFAULT_FREQUENCY);
}

static struct evc_plan *compile_selection(const struct recipe_selection *selection)
{
	const struct evc_memory_options *options = &selection->options;
	uint64_t rate = options->period ?: options->frequency;
	struct arena *scratch = &selection->job->scratch;
	VEC(struct evc_input) inputs = { 0 };

	if (options->cpus)
		PUSH(scratch, inputs, { EVC_INPUT_CPUS, options->cpus });
	if (rate)
		PUSH(scratch, inputs,
		     { EVC_INPUT_TERMS, job_printf(selection->job, "%s=%" PRIu64,
						   options->period ? "period" : "freq", rate) });
	PUSH(scratch, inputs, { EVC_INPUT_EVENTS, text_string(&selection->events) });
	return compile_own_inputs(selection->job, selection->target, inputs.at, inputs.count,
				  options->compile_flags | EVC_STRICT);
}

static struct evc_plan *compile_memory(struct job *job, struct evc_target *target,
				       const struct evc_memory_options *options)
{
	struct recipe_selection selection = { .job = job, .events.arena = &job->scratch };
	struct evc_plan *plan;

	selection.options = import_memory_options(job, options);
	selection.target = target = target_enter(job, target);
	selection.recipes = target_recipes(target, &selection.options);
	choose(&selection);
	plan = compile_selection(&selection);
	for (size_t i = 0; i < plan->event_count; i++)
		make_sampling(&selection, plan->events[i]);
	ask_for_abort_reasons(target, plan);
	job_hand_over(job, &plan->arena);
	return plan;
}

int evc_compile_memory(struct evc_target *target, const struct evc_memory_options *options,
		       struct evc_diags *diags, struct evc_plan **plan)
{
	struct job job;

	JOB_TRY(&job, diags)
		*plan = compile_memory(&job, target, options);
	return job_end(&job);
}
