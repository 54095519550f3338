// SPDX-License-Identifier: MIT
/* num_cpus, smt_on and their kin, which describe the machine and what is measured on it. */
#include "facts.h"
#include "tool_pmu.h"
#include "topology.h"

static const struct evc_note untold = {
	"this machine does not tell that",
	NULL,
	EVC_CODE_UNAVAILABLE,
};

/* As in perf, cpu= and the list of CPUs to measure narrow these numbers. */
static int64_t narrowed(const struct tool_scope *scope, const struct evc_event *event, int64_t all)
{
	struct arena *scratch = &target_job(scope->target)->scratch;
	cpu_list own;

	if (!event->cpus || !cpus_parse(scratch, event->cpus, &own))
		return scope->cpus->count ? (int64_t)scope->cpus->count : all;
	return (int64_t)(scope->cpus->count ? cpus_intersect(scratch, &own, scope->cpus) : own)
		.count;
}

static int64_t core_wide(const struct tool_scope *scope, const struct evc_event *event, int64_t smt)
{
	struct arena *scratch = &target_job(scope->target)->scratch;
	struct map cores = { 0 };
	size_t threads = 0;

	(void)event;
	if (scope->tasks || !scope->cpus->count || !smt)
		return !scope->tasks;
	FOR_EACH(cpu, *scope->cpus) {
		const char *core = target_domain(scope->target, TOPOLOGY_CORE, *cpu);

		if (!core)
			return UNKNOWN_FACT;
		map_add(scratch, &cores, core);
	}
	FOR_EACH(cpu, *target_online_cpus(scope->target))
		threads +=
			!!map_get(&cores, target_domain(scope->target, TOPOLOGY_CORE, *cpu) ?: "");
	return threads == scope->cpus->count;
}

static int64_t target_cpu(const struct tool_scope *scope, const struct evc_event *event,
			  int64_t unused)
{
	(void)event;
	(void)unused;
	return !scope->tasks || scope->cpus->count;
}

/* clang-format off */
static const struct fact {
	const char *name, *description;
	int64_t (*of_machine)(struct evc_target *target);
	int64_t (*in_scope)(const struct tool_scope *scope, const struct evc_event *event,
			    int64_t of_machine);
	const char *arch; /* the only one that has it */
} facts[] = {
	{ "has_pmem", "1 if the machine has persistent memory", fact_has_pmem, NULL, NULL },
	{ "num_cores", "cores with an online CPU", fact_num_cores, NULL, NULL },
	{ "num_cpus", "CPUs, online or not", fact_num_cpus, narrowed, NULL },
	{ "num_cpus_online", "online CPUs", fact_num_cpus_online, narrowed, NULL },
	{ "num_dies", "dies with an online CPU", fact_num_dies, NULL, NULL },
	{ "num_packages", "packages with an online CPU", fact_num_packages, NULL, NULL },
	{ "slots", "operations that a core can issue in a cycle", fact_slots, NULL, "arm64" },
	{ "smt_on", "1 if cores run several threads", fact_smt_on, NULL, NULL },
	{ "system_tsc_freq", "ticks of the TSC in a second", fact_system_tsc_freq, NULL, "x86" },
	{ "core_wide", "1 if whole cores are measured", fact_smt_on, core_wide, NULL },
	{ "target_cpu", "1 if CPUs are measured, and not tasks", NULL, target_cpu, NULL },
};
/* clang-format on */

static void list_facts(struct evc_target *target, tool_event_list *events)
{
	FOR_ARRAY(fact, facts)
		PUSH(&target_job(target)->scratch, *events,
		     { .name = fact->name,
		       .unit = "",
		       .description = fact->description,
		       .scale = 1,
		       .tool = EVC_OTHER_TOOL,
		       .config = (uint64_t)(fact - facts),
		       .flags = EVC_EVENT_GAUGE,
		       .needs_pmu = fact->of_machine == fact_slots });
}

/* This machine is asked only when the event opens, as the TSC may have to be measured. */
static const char *lacks_fact(struct evc_target *target, const struct tool_event *event)
{
	const struct fact *fact = &facts[event->config];

	if (fact->arch && !equal(fact->arch, target_arch(target)->name))
		return job_printf(target_job(target), TOOL_PMU "/%s/ exists on %s; %s is %s",
				  fact->name, fact->arch, target_noun(target),
				  target_arch(target)->name);
	if (target->name && fact->of_machine && fact->of_machine(target) == UNKNOWN_FACT)
		return job_printf(target_job(target), "this target does not tell %s", fact->name);
	return NULL;
}

static const struct evc_note *open_fact(const struct tool_scope *scope,
					struct tool_counter *counter)
{
	const struct fact *fact = &facts[counter->event->tool_config];
	int64_t value = fact->of_machine ? fact->of_machine(scope->target) : 0;

	if (fact->in_scope)
		value = fact->in_scope(scope, counter->event, value);
	counter->state = arena_copy(scope->arena, &value, sizeof(value));
	return value == UNKNOWN_FACT ? &untold : NULL;
}

static struct tool_reading read_fact(struct tool_counter *counter, const struct tool_clocks *clocks)
{
	(void)clocks;
	return (struct tool_reading){ *(const int64_t *)counter->state, true, NULL };
}

const struct tool_pmu machine_pmu = {
	.names = TOOL_PMU,
	.list = list_facts,
	.lacks = lacks_fact,
	.open = open_fact,
	.read = read_fact,
};
