// SPDX-License-Identifier: MIT
/* Names that do not come from a PMU's aliases: those of the kernel's ABI, and bare numbers. */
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

static void add_words_from(struct attr_decoder *d, struct node *node, size_t first)
{
	for (size_t i = first; i < CONFIG_WORDS; i++)
		if (d->words[i])
			add_term(d, node, whole_words[i].name, number_text(d->job, d->words[i]));
}

static void add_exact(struct attr_decoder *d, struct node node, size_t first_term_word)
{
	add_words_from(d, &node, first_term_word);
	add_name(d, &node);
	d->exact = true;
}

static struct node named(const char *name)
{
	return (struct node){ .kind = NODE_NAME, .name.text = name };
}

static strings spellings_of(struct attr_decoder *d, enum node_kind kind, uint64_t config)
{
	const struct generic_event *event = generic_of_config(kind, config);
	const char *cache = kind == NODE_CACHE ? cache_name(&d->job->scratch, config) : NULL;
	strings names = { 0 };

	if (cache)
		PUSH(&d->job->scratch, names, cache);
	if (!event)
		return names;
	PUSH(&d->job->scratch, names, event->name);
	FOR_ARRAY(alias, event->aliases)
		if (**alias)
			PUSH(&d->job->scratch, names, *alias);
	return names;
}

static void name_everywhere(struct attr_decoder *d, enum node_kind kind)
{
	strings names = spellings_of(d, kind, d->words[0]);

	FOR_EACH(name, names)
		add_exact(d, named(*name), 1);
}

/* In PMU/NAME/ an alias of that name would win. If all names have one, write NAME/cpu=PMU/. */
static void name_on_core_type(struct attr_decoder *d, const strings *names)
{
	struct node node;
	struct alias alias;

	FOR_EACH(name, *names) {
		if (pmu_find_alias(d->pmu, *name, &alias))
			continue;
		node = named(d->pmu->name);
		add_term(d, &node, *name, NULL);
		add_exact(d, node, 1);
	}
	if (!d->names.count && names->count && d->pmu->cpus && *d->pmu->cpus) {
		node = named(names->at[0]);
		add_term(d, &node, "cpu", d->pmu->name);
		add_exact(d, node, 1);
	}
}

static void name_hardware(struct attr_decoder *d, enum node_kind kind)
{
	strings names = spellings_of(d, kind, (uint32_t)d->words[0]);
	const pmu_list *cores = target_core_pmus(d->target);
	bool is_hybrid = cores->count && pmu_needs_extended_type(cores->at[0]);
	bool names_pmu = d->words[0] >> PERF_PMU_TYPE_SHIFT;

	if (!is_hybrid && !names_pmu)
		name_everywhere(d, kind);
	else if (is_hybrid && names_pmu && d->pmu && d->pmu->core)
		name_on_core_type(d, &names);
	if (!d->names.count && names.count)
		d->label = names.at[0];
}

static void name_tracepoint(struct attr_decoder *d)
{
	const char *known = d->event ? d->event->tracepoint : NULL;
	char *name =
		arena_strdup(&d->job->scratch, known ?: tracefs_name_of(d->target, d->words[0]));
	struct node node = { .kind = NODE_TRACEPOINT, .name.text = strsep(&name, ":") };

	if (!name)
		return;
	node.parts = &(struct term){ .key.text = name };
	if (is_reserved(node.name.text))
		d->label = job_printf(d->job, "%s:%s", node.name.text, name);
	else
		add_exact(d, node, 1);
}

static void name_breakpoint(struct attr_decoder *d)
{
	struct node node = { .kind = NODE_BREAKPOINT };

	node.breakpoint.address = d->words[1];
	node.breakpoint.length = d->words[2];
	node.breakpoint.access = (unsigned int)attr_get(d->attr, ATTR_BP_TYPE);
	if (!node.breakpoint.access ||
	    node.breakpoint.access > (HW_BREAKPOINT_R | HW_BREAKPOINT_W | HW_BREAKPOINT_X))
		return;
	if (d->words[0])
		add_term(d, &node, "config", number_text(d->job, d->words[0]));
	if (!d->words[2])
		add_term(d, &node, "config2", "0");
	add_exact(d, node, 3);
	d->names_access = true;
}

static void name_probe(struct attr_decoder *d, const char *location)
{
	const struct format *bit = pmu_format(d->pmu, "retprobe", strlen("retprobe"));
	struct probe probe = { .in_file = equal(d->pmu->name, "uprobe"), .offset = d->words[2] };
	struct node node = { .kind = NODE_PROBE, .probe = &probe };
	uint64_t rest = d->words[0] & ~(bit ? bit->mask : 0);

	probe.on_return = rest != d->words[0];
	(probe.in_file ? &probe.file : &probe.function)->text = location;
	if (rest)
		add_term(d, &node, "config", number_text(d->job, rest));
	add_exact(d, node, 3);
}

/* config1 points to a file's or function's name, which only a plan knows. config2 is an offset. */
static void name_on_probe_pmu(struct attr_decoder *d)
{
	if (d->event && d->event->probe) {
		name_probe(d, d->event->probe);
	} else if (d->words[1]) {
		d->hides_location = true;
		d->words[1] = d->words[2] = 0;
		name_on_pmu(d);
		d->label = equal(d->pmu->name, "uprobe")
				   ? "a probe in the file whose name config1 points to"
				   : "a probe on the function whose name config1 points to";
	} else if (d->words[2] && equal(d->pmu->name, "kprobe")) {
		name_probe(d, NULL);
	}
}

static bool is_on(const struct attr_decoder *d, const char *pmu)
{
	return d->pmu && d->pmu->type == d->type && equal(d->pmu->name, pmu);
}

void name_generic(struct attr_decoder *d)
{
	if (d->type == PERF_TYPE_HARDWARE)
		name_hardware(d, NODE_HARDWARE);
	else if (d->type == PERF_TYPE_HW_CACHE)
		name_hardware(d, NODE_CACHE);
	else if (d->type == PERF_TYPE_SOFTWARE && !d->pmu)
		name_everywhere(d, NODE_SOFTWARE);
	else if (d->type == PERF_TYPE_TRACEPOINT)
		name_tracepoint(d);
	else if (d->type == PERF_TYPE_BREAKPOINT)
		name_breakpoint(d);
	else if (is_on(d, "kprobe") || is_on(d, "uprobe"))
		name_on_probe_pmu(d);
	if (is_on(d, GENERIC_TRANSACTION_PMU)) {
		name_everywhere(d, NODE_TRANSACTION);
		d->label = d->names.count ? NULL : "invalid-transaction";
	}
}

void name_by_number(struct attr_decoder *d)
{
	bool is_raw = d->type == PERF_TYPE_RAW && !raw_type_may_be_offline(d->pmu);
	struct node node = { .kind = is_raw ? NODE_RAW : NODE_NUMERIC };

	node.type = d->type;
	node.config = d->words[0];
	add_words_from(d, &node, 1);
	add_name(d, &node);
}
