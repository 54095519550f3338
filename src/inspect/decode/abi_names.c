// SPDX-License-Identifier: MIT
/* Names that need no PMU's help: those of the kernel's ABI, and bare numbers. */
#include "decoder.h"
#include "generic.h"
#include "tracefs.h"
#include "transaction.h"

bool is_reserved(const char *word)
{
	struct probe probe;
	uint64_t number;

	return generic_find(word, false) ||
	       cache_parse(word, false, &number) != NOT_A_CACHE_EVENT || raw_parse(word, &number) ||
	       text_number(word, 0, &number, NULL) != NOT_A_NUMBER || equal(word, "mem") ||
	       probe_of_keyword(word, &probe);
}

static void add_words_from(struct reverse *r, struct node *node, size_t first)
{
	for (size_t i = first; i < CONFIG_WORDS; i++)
		if (r->words[i])
			add_term(r, node, whole_words[i].name, number_text(r->job, r->words[i]));
}

static void add_exact(struct reverse *r, struct node node, size_t first_unsaid_word)
{
	add_words_from(r, &node, first_unsaid_word);
	add_name(r, &node);
	r->exact = true;
}

static struct node named(const char *name)
{
	return (struct node){ .kind = NODE_NAME, .name.text = name };
}

static strings spellings_of(struct reverse *r, enum node_kind kind, uint64_t config)
{
	const struct generic_event *event = generic_of_config(kind, config);
	const char *cache = kind == NODE_CACHE ? cache_name(&r->job->scratch, config) : NULL;
	strings names = { 0 };

	if (cache)
		PUSH(&r->job->scratch, names, cache);
	if (!event)
		return names;
	PUSH(&r->job->scratch, names, event->name);
	FOR_ARRAY(alias, event->aliases)
		if (**alias)
			PUSH(&r->job->scratch, names, *alias);
	return names;
}

static void name_everywhere(struct reverse *r, enum node_kind kind)
{
	strings names = spellings_of(r, kind, r->words[0]);

	FOR_EACH(name, names)
		add_exact(r, named(*name), 1);
}

/* Between a PMU's slashes its own alias would win, so such a name is pinned by its CPUs instead. */
static void name_on_core_type(struct reverse *r, const strings *names)
{
	struct node node;
	struct alias alias;

	FOR_EACH(name, *names) {
		if (pmu_find_alias(r->pmu, *name, &alias))
			continue;
		node = named(r->pmu->name);
		add_term(r, &node, *name, NULL);
		add_exact(r, node, 1);
	}
	if (!r->names.count && names->count && r->pmu->cpus && *r->pmu->cpus) {
		node = named(names->at[0]);
		add_term(r, &node, "cpu", r->pmu->name);
		add_exact(r, node, 1);
	}
}

static void name_hardware(struct reverse *r, enum node_kind kind)
{
	strings names = spellings_of(r, kind, (uint32_t)r->words[0]);
	const pmu_list *cores = target_core_pmus(r->target);
	bool is_hybrid = cores->count && pmu_needs_extended_type(cores->at[0]);
	bool names_pmu = r->words[0] >> PERF_PMU_TYPE_SHIFT;

	if (!is_hybrid && !names_pmu)
		name_everywhere(r, kind);
	else if (is_hybrid && names_pmu && r->pmu && r->pmu->core)
		name_on_core_type(r, &names);
	if (!r->names.count && names.count)
		r->label = names.at[0];
}

static void name_tracepoint(struct reverse *r)
{
	const char *known = r->event ? r->event->tracepoint : NULL;
	char *name =
		arena_strdup(&r->job->scratch, known ?: tracefs_name_of(r->target, r->words[0]));
	struct node node = { .kind = NODE_TRACEPOINT, .name.text = strsep(&name, ":") };

	if (!name)
		return;
	node.parts = &(struct term){ .key.text = name };
	if (is_reserved(node.name.text))
		r->label = job_printf(r->job, "%s:%s", node.name.text, name);
	else
		add_exact(r, node, 1);
}

static void name_breakpoint(struct reverse *r)
{
	struct node node = { .kind = NODE_BREAKPOINT };

	node.breakpoint.address = r->words[1];
	node.breakpoint.length = r->words[2];
	node.breakpoint.access = (unsigned int)attr_get(r->attr, ATTR_BP_TYPE);
	if (!node.breakpoint.access ||
	    node.breakpoint.access > (HW_BREAKPOINT_R | HW_BREAKPOINT_W | HW_BREAKPOINT_X))
		return;
	if (r->words[0])
		add_term(r, &node, "config", number_text(r->job, r->words[0]));
	if (!r->words[2])
		add_term(r, &node, "config2", "0");
	add_exact(r, node, 3);
	r->says_access = true;
}

static void name_probe(struct reverse *r, const char *place)
{
	const struct format *bit = pmu_format(r->pmu, "retprobe", strlen("retprobe"));
	struct probe probe = { .in_file = equal(r->pmu->name, "uprobe"), .offset = r->words[2] };
	struct node node = { .kind = NODE_PROBE, .probe = &probe };
	uint64_t rest = r->words[0] & ~(bit ? bit->mask : 0);

	probe.on_return = rest != r->words[0];
	(probe.in_file ? &probe.file : &probe.function)->text = place;
	if (rest)
		add_term(r, &node, "config", number_text(r->job, rest));
	add_exact(r, node, 3);
}

/* config1 points to a file's or function's name, which only a plan knows. config2 is an offset. */
static void name_on_probe_pmu(struct reverse *r)
{
	if (r->event && r->event->probe) {
		name_probe(r, r->event->probe);
	} else if (r->words[1]) {
		r->hides_place = true;
		r->words[1] = r->words[2] = 0;
		name_on_pmu(r);
		r->label = equal(r->pmu->name, "uprobe")
				   ? "a probe in the file whose name config1 points to"
				   : "a probe on the function whose name config1 points to";
	} else if (r->words[2] && equal(r->pmu->name, "kprobe")) {
		name_probe(r, NULL);
	}
}

static bool is_on(const struct reverse *r, const char *pmu)
{
	return r->pmu && r->pmu->type == r->type && equal(r->pmu->name, pmu);
}

void name_generic(struct reverse *r)
{
	if (r->type == PERF_TYPE_HARDWARE)
		name_hardware(r, NODE_HARDWARE);
	else if (r->type == PERF_TYPE_HW_CACHE)
		name_hardware(r, NODE_CACHE);
	else if (r->type == PERF_TYPE_SOFTWARE && !r->pmu)
		name_everywhere(r, NODE_SOFTWARE);
	else if (r->type == PERF_TYPE_TRACEPOINT)
		name_tracepoint(r);
	else if (r->type == PERF_TYPE_BREAKPOINT)
		name_breakpoint(r);
	else if (is_on(r, "kprobe") || is_on(r, "uprobe"))
		name_on_probe_pmu(r);
	if (is_on(r, GENERIC_TRANSACTION_PMU)) {
		name_everywhere(r, NODE_TRANSACTION);
		r->label = r->names.count ? NULL : "invalid-transaction";
	}
}

void name_by_number(struct reverse *r)
{
	bool is_raw = r->type == PERF_TYPE_RAW && !raw_type_may_stray(r->pmu);
	struct node node = { .kind = is_raw ? NODE_RAW : NODE_NUMERIC };

	node.type = r->type;
	node.config = r->words[0];
	add_words_from(r, &node, 1);
	add_name(r, &node);
}
