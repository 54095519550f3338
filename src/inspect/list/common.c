// SPDX-License-Identifier: MIT
/* The entries that no one PMU defines. */
#include "encode.h"
#include "generic.h"
#include "generic_support.h"
#include "left_out.h"
#include "lister.h"
#include "sketch.h"
#include "terms.h"
#include "trace_fields.h"
#include "tracefs.h"
#include "transaction.h"
#include "vendor.h"

#include <inttypes.h>

static bool wants_pmu_named(struct lister *l, const char *name)
{
	return !l->options.pmu || wants_pmu(l, target_pmu(l->target, name));
}

static bool wants_core(struct lister *l)
{
	FOR_EACH(core, *target_core_pmus(l->target))
		if (wants_pmu(l, *core))
			return true;
	return false;
}

static void explain_no_core(struct lister *l, enum evc_entry_kind kind)
{
	if (wants_kind(l, kind) && target_lacks_core_pmu(l->target))
		explain_none(l, kind, target_lacks_core_pmu(l->target));
}

static const char *numbers(struct lister *l, uint32_t type, uint64_t config)
{
	return arena_printf(l->arena, "%" PRIu32 ":0x%" PRIx64, type, config);
}

/* For each of these generic events, the names of the wanted core PMUs that have it. */
static const strings *cores_having(struct lister *l, uint32_t type, const uint32_t *configs,
				   size_t count)
{
	struct arena *scratch = &l->job->scratch;
	strings *cores = NEW_ARRAY(scratch, strings, count);
	bool *lacks = NEW_ARRAY(scratch, bool, count);

	FOR_EACH(core, *target_core_pmus(l->target)) {
		if (!wants_pmu(l, *core))
			continue;
		find_lacking_generics(*core, !l->target->name, type, configs, count, lacks);
		for (size_t i = 0; i < count; i++)
			if (!lacks[i])
				PUSH(scratch, cores[i], (*core)->name);
	}
	return cores;
}

/* The same for each hardware event, by its config. */
static const strings *cores_having_hardware(struct lister *l)
{
	VEC(uint32_t) configs = { 0 };

	while (generic_of_config(NODE_HARDWARE, configs.count)) {
		uint32_t config = configs.count;

		PUSH(&l->job->scratch, configs, config);
	}
	return cores_having(l, PERF_TYPE_HARDWARE, configs.at, configs.count);
}

/* False if no core has the event. If only some types have it, the entry names them. */
static bool is_on_cores(struct lister *l, const strings *cores, struct evc_entry *entry)
{
	if (cores->count && !l->options.pmu && cores->count < target_core_pmus(l->target)->count)
		entry->description =
			arena_printf(l->arena, "only on %s",
				     text_list(&l->job->scratch, cores, SIZE_MAX, "and"));
	return cores->count;
}

/* NULL if the target cannot count it. */
static const char *transaction_encoding(struct lister *l, const struct generic_event *event)
{
	struct pmu *generic = target_pmu(l->target, GENERIC_TRANSACTION_PMU);
	struct text sum = { .arena = l->arena };
	alias_list parts;

	if (generic)
		return wants_pmu(l, generic) ? numbers(l, generic->type, event->config) : NULL;
	parts = transaction_parts(l->target, event - generic_events);
	FOR_EACH(part, parts) {
		if (!wants_pmu(l, part->pmu) || encode_definition(part->pmu, part->terms).problem)
			return NULL;
		text_separate(&sum, " + ");
		text_printf(&sum, "%s/%s/", part->pmu->name, part->terms);
	}
	return sum.data;
}

/* Returns false if the target lacks the event. */
static bool describe_generic(struct lister *l, const struct generic_event *event,
			     const strings *hardware, struct evc_entry *entry)
{
	switch (entry->kind) {
	case EVC_ENTRY_HARDWARE:
		entry->term = event->name;
		entry->encoding = numbers(l, PERF_TYPE_HARDWARE, event->config);
		return hardware && is_on_cores(l, &hardware[event->config], entry);
	case EVC_ENTRY_SOFTWARE:
		entry->pmu = "software";
		entry->term = target_pmu(l->target, entry->pmu) ? event->name : NULL;
		entry->encoding = numbers(l, PERF_TYPE_SOFTWARE, event->config);
		if (event->config <= PERF_COUNT_SW_TASK_CLOCK) {
			entry->unit = "msec";
			entry->scale = 1e-6;
		}
		return wants_pmu_named(l, entry->pmu);
	case EVC_ENTRY_TRANSACTION:
		entry->encoding = transaction_encoding(l, event);
		return entry->encoding;
	default:
		return false;
	}
}

void list_generic(struct lister *l)
{
	static const enum evc_entry_kind kind_of[NODE_KINDS] = {
		[NODE_HARDWARE] = EVC_ENTRY_HARDWARE,
		[NODE_SOFTWARE] = EVC_ENTRY_SOFTWARE,
		[NODE_TOOL] = EVC_ENTRY_TOOL,
		[NODE_TRANSACTION] = EVC_ENTRY_TRANSACTION,
	};
	const strings *hardware =
		wants_kind(l, EVC_ENTRY_HARDWARE) ? cores_having_hardware(l) : NULL;

	for (const struct generic_event *event = generic_events; *event->name; event++) {
		const char **aliases =
			NEW_ARRAY(l->arena, const char *, ARRAY_SIZE(event->aliases) + 1);
		struct evc_entry entry = { kind_of[event->kind], .name = event->name,
					   .aliases = aliases };

		FOR_ARRAY(alias, event->aliases)
			if (**alias)
				*aliases++ = *alias;
		if (wants_kind(l, entry.kind) && describe_generic(l, event, hardware, &entry))
			offer(l, &entry);
	}
	explain_no_core(l, EVC_ENTRY_HARDWARE);
}

void list_caches(struct lister *l)
{
	strings names = wants_core(l) ? cache_names(l->arena) : (strings){ 0 };
	uint32_t *configs = NEW_ARRAY(&l->job->scratch, uint32_t, names.count);
	const strings *cores;
	bool any = false;

	for (size_t i = 0; i < names.count; i++) {
		uint64_t config = 0;

		cache_parse(names.at[i], false, &config);
		configs[i] = config;
	}
	cores = cores_having(l, PERF_TYPE_HW_CACHE, configs, names.count);
	for (size_t i = 0; i < names.count; i++) {
		struct evc_entry entry = { EVC_ENTRY_CACHE, .name = names.at[i],
					   .term = names.at[i],
					   .encoding = numbers(l, PERF_TYPE_HW_CACHE, configs[i]) };

		if (is_on_cores(l, &cores[i], &entry))
			offer(l, &entry);
		any |= cores[i].count;
	}
	explain_no_core(l, EVC_ENTRY_CACHE);
	if (names.count && !any)
		explain_none(l, EVC_ENTRY_CACHE, "the driver of the core PMU maps none of them");
}

static void add_trace_fields(struct lister *l, struct evc_entry *entry)
{
	trace_field_list fields = trace_fields(l->target, entry->name);
	const struct evc_entry_field **next =
		NEW_ARRAY(l->arena, const struct evc_entry_field *, fields.count + 1);

	entry->fields = next;
	FOR_EACH(field, fields) {
		struct evc_entry_field view = { evc_text_clean(arena_strdup(l->arena, field->name)),
						evc_text_clean(arena_strdup(l->arena, field->type)),
						8 * field->size };

		if (!field->is_common)
			*next++ = arena_copy(l->arena, &view, sizeof(view));
	}
}

/* Lists only those with an id: some of ftrace's folders have none, and cannot be counted. */
void list_tracepoints(struct lister *l)
{
	tracepoint_list all = { 0 };
	const char *obstacle =
		wants_pmu_named(l, "tracepoint") ? tracefs_find(l->target, "*", "*", &all) : NULL;
	struct job *job = target_job(l->target);
	const char *no_fields = all.count && l->options.flags & EVC_LIST_TRACEPOINT_FIELDS
					? trace_fields_obstacle(job)
					: NULL;

	if (no_fields)
		job_warn(job, EVC_CODE_NO_LIBRARY, NOWHERE, "tracepoints' fields are not shown: %s",
			 no_fields);
	FOR_EACH(one, all) {
		char *name = arena_printf(l->arena, "%s:%s", one->system, one->name);
		struct evc_entry *kept =
			offer(l, &(struct evc_entry){
					 EVC_ENTRY_TRACEPOINT, .name = evc_text_clean(name),
					 .pmu = "tracepoint",
					 .encoding = numbers(l, PERF_TYPE_TRACEPOINT, one->id) });

		if (kept && l->options.flags & EVC_LIST_TRACEPOINT_FIELDS)
			add_trace_fields(l, kept);
	}
	if (obstacle)
		explain_none(l, EVC_ENTRY_TRACEPOINT,
			     l->target->name ? "this snapshot has no tracefs" : obstacle);
}

static void offer_form(struct lister *l, enum evc_entry_kind kind, const char *form,
		       const char *what)
{
	offer(l, &(struct evc_entry){ kind, EVC_ENTRY_IS_FORM, form, .description = what });
}

static void list_probes(struct lister *l)
{
	static const struct {
		const char *pmu, *form, *what;
	} probes[] = {
		{ "kprobe", "kprobe:FUNCTION[+OFFSET]", "calls of a function of the kernel" },
		{ "kprobe", "kretprobe:FUNCTION", "returns from it" },
		{ "uprobe", "uprobe:FILE:FUNCTION[+OFFSET]",
		  "calls of a function of a program or library" },
		{ "uprobe", "uretprobe:FILE:FUNCTION", "returns from it" },
	};

	if (!target_pmu(l->target, "kprobe") && !target_pmu(l->target, "uprobe"))
		explain_none(l, EVC_ENTRY_PROBE, "there is no kprobe or uprobe PMU");
	FOR_ARRAY(probe, probes)
		if (target_pmu(l->target, probe->pmu) && wants_pmu_named(l, probe->pmu))
			offer_form(l, EVC_ENTRY_PROBE, probe->form, probe->what);
}

void list_forms(struct lister *l)
{
	list_probes(l);
	if (wants_pmu_named(l, "breakpoint"))
		offer_form(l, EVC_ENTRY_BREAKPOINT, "mem:ADDRESS[/LENGTH][:rwx]",
			   "reads, writes or executions of an address");
	if (wants_core(l))
		offer_form(l, EVC_ENTRY_RAW, "rNNN", "the core PMU's config, in hex");
	offer_form(l, EVC_ENTRY_RAW, "PMU/TERM=VALUE,.../",
		   arena_printf(l->arena, "%s shows each PMU's terms",
				advice_on(l->job, EVC_ADVICE_LIST_KIND, "pmu")));
	offer_form(l, EVC_ENTRY_RAW, "TYPE:CONFIG", "those two fields of the attr");
}

static void offer_name(struct lister *l, enum evc_entry_kind kind, const char *name)
{
	offer(l, &(struct evc_entry){ kind, .name = name });
}

void list_terms(struct lister *l)
{
	FOR_ARRAY(word, whole_words)
		offer_name(l, EVC_ENTRY_TERM, word->name);
	for (const struct builtin_term *term = builtin_terms; term->name; term++)
		if (!equal(term->name, DRIVER_CONFIG_KEY))
			offer_name(l, EVC_ENTRY_TERM, term->name);
}

void list_targets(struct lister *l)
{
	named_cpu_list cpus = named_cpus(l->arena);

	for (const struct machine *machine = builtin_machines; machine->name; machine++)
		offer_name(l, EVC_ENTRY_TARGET, machine->name);
	FOR_EACH(cpu, cpus)
		if (!equal(cpu->names.at[0], cpu->builtin_machine ?: "") &&
		    !left_out_arch(target_job(l->target), cpu->arch))
			offer(l,
			      &(struct evc_entry){ EVC_ENTRY_TARGET, .name = cpu->names.at[0],
						   .description = sketch_summary(l->arena, cpu) });
}

void list_models(struct lister *l)
{
	strings names = target_model_names(l->target);

	FOR_EACH(name, names)
		offer_name(l, EVC_ENTRY_MODEL, evc_text_clean(arena_strdup(l->arena, *name)));
}
