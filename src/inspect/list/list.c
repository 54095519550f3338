// SPDX-License-Identifier: MIT
/* The listing, its kinds, and which entries are wanted in it. */
#include "left_out.h"
#include "lister.h"
#include "suggest.h"
#include "text.h"

#include <fnmatch.h>

struct evc_listing {
	struct arena arena;
	const struct evc_entry **entries;
	size_t count;
};

/* clang-format off */
static const struct list_kind {
	struct evc_kind view;
	void (*source)(struct lister *l);
} kinds[ENTRY_KINDS] = {
	[EVC_ENTRY_HARDWARE] =	  { { "hardware", "hw", "Hardware events", true }, list_generic },
	[EVC_ENTRY_SOFTWARE] =	  { { "software", "sw", "Software events", true }, list_generic },
	[EVC_ENTRY_CACHE] =	  { { "cache", "hwcache", "Cache events", true }, list_caches },
	[EVC_ENTRY_TOOL] =	  { { "tool", NULL, "Tool events", true }, list_tool_events },
	[EVC_ENTRY_TRANSACTION] = { { "transaction", "tx", "Transaction events", true }, list_generic },
	[EVC_ENTRY_SYSFS] =	  { { "sysfs", NULL, "Kernel PMU events", true }, list_aliases },
	[EVC_ENTRY_VENDOR] =	  { { "vendor", NULL, "Vendor events", true }, list_aliases },
	[EVC_ENTRY_TRACEPOINT] =  { { "tracepoint", NULL, "Tracepoints", true }, list_tracepoints },
	[EVC_ENTRY_PROBE] =	  { { "probe", NULL, "Probes", true }, list_forms },
	[EVC_ENTRY_BREAKPOINT] =  { { "breakpoint", NULL, "Breakpoints", true }, list_forms },
	[EVC_ENTRY_RAW] =	  { { "raw", NULL, "Raw events", true }, list_forms },
	[EVC_ENTRY_PMU] =	  { { "pmu", NULL, "PMUs and their terms", false }, list_pmus },
	[EVC_ENTRY_TERM] =	  { { "term", NULL, "Terms of every event", false }, list_terms },
	[EVC_ENTRY_TARGET] =	  { { "target", NULL, "Built-in targets", false }, list_targets },
	[EVC_ENTRY_MODEL] =	  { { "model", NULL, "CPU models", false }, list_models },
	[EVC_ENTRY_METRIC] =	  { { "metric", NULL, "Metrics", false }, list_metrics },
	[EVC_ENTRY_METRIC_GROUP] = { { "metricgroup", NULL, "Groups of metrics", false }, list_metrics },
};
/* clang-format on */

const struct evc_kind *evc_list_kind(size_t kind)
{
	return kind < ENTRY_KINDS ? &kinds[kind].view : NULL;
}

bool wants_kind(const struct lister *l, enum evc_entry_kind kind)
{
	if (l->options.kinds)
		return l->options.kinds & BIT(kind);
	return kinds[kind].view.is_event ||
	       (l->options.flags & EVC_LIST_METRICS && kinds[kind].source == list_metrics);
}

static bool wants_name(const struct lister *l, const char *name)
{
	for (const char *const *glob = l->options.globs; name && *glob; glob++)
		if (text_is_glob(*glob) ? fnmatch(*glob, name, FNM_CASEFOLD) == 0
					: strcasestr(name, *glob) != NULL)
			return true;
	return false;
}

static bool wants_any_name(const struct lister *l, const struct evc_entry *entry)
{
	if (!l->options.globs || !*l->options.globs)
		return true;
	for (const char *const *alias = entry->aliases; alias && *alias; alias++)
		if (wants_name(l, *alias))
			return true;
	for (const char *const *group = entry->groups; group && *group; group++)
		if (wants_name(l, *group))
			return true;
	return wants_name(l, entry->name) || wants_name(l, entry->term);
}

bool wants_pmu(const struct lister *l, const struct pmu *pmu)
{
	FOR_EACH(chosen, l->chosen)
		if (*chosen == pmu)
			return true;
	return !l->options.pmu;
}

struct evc_entry *offer(struct lister *l, const struct evc_entry *entry)
{
	static const struct evc_entry_field *const no_fields[1];
	static const char *const no_names[1];
	struct evc_entry *kept;

	if (!wants_kind(l, entry->kind) || !wants_any_name(l, entry))
		return NULL;
	kept = arena_copy(l->arena, entry, sizeof(*entry));
	kept->aliases = entry->aliases ?: no_names;
	kept->boxes = entry->boxes ?: no_names;
	kept->groups = entry->groups ?: no_names;
	kept->metrics = entry->metrics ?: no_names;
	kept->fields = entry->fields ?: no_fields;
	kept->unit = entry->unit ?: "";
	kept->scale = entry->scale ?: 1;
	PUSH(&l->job->scratch, l->entries[entry->kind], kept);
	return kept;
}

void explain_none(struct lister *l, enum evc_entry_kind kind, const char *reason)
{
	if (l->options.kinds & BIT(kind))
		job_warn(l->job, EVC_CODE_UNAVAILABLE, NOWHERE, "no %s events: %s",
			 kinds[kind].view.name, reason);
}

static void choose_pmus(struct lister *l)
{
	struct suggestions nearest = { .arena = &l->job->scratch, .typed = l->options.pmu };
	const char *offline;

	l->chosen = target_match_pmus(l->target, target_spell_pmu(l->target, l->options.pmu));
	if (l->chosen.count)
		return;
	offline = target_why_offline(l->target, l->options.pmu);
	if (offline)
		job_fail_with(l->job, EVC_UNAVAILABLE, EVC_CODE_OFFLINE, NOWHERE, "%s", offline);
	FOR_EACH(pmu, *target_pmus(l->target)) {
		suggest(&nearest, (*pmu)->name);
		suggest(&nearest, pmu_stem(nearest.arena, (*pmu)->name));
	}
	job_fail(l->job, EVC_CODE_UNKNOWN_PMU, NOWHERE, "%s has no PMU '%s'\n%s",
		 target_noun(l->target),
		 evc_text_clean(arena_strdup(nearest.arena, l->options.pmu)),
		 suggestions_hint(&nearest,
				  job_printf(l->job, "%s shows them",
					     advice_on(l->job, EVC_ADVICE_LIST_KIND, "pmu"))));
}

/* One source may serve several kinds, and runs for the first of them that is wanted. */
static bool has_run(const struct lister *l, enum evc_entry_kind kind)
{
	for (enum evc_entry_kind earlier = 0; earlier < kind; earlier++)
		if (wants_kind(l, earlier) && kinds[earlier].source == kinds[kind].source)
			return true;
	return false;
}

static struct evc_listing *finish(struct lister *l)
{
	struct evc_listing *listing = NEW(l->arena, struct evc_listing);
	size_t count = 0;

	FOR_ARRAY(entries, l->entries)
		count += entries->count;
	listing->entries = NEW_ARRAY(l->arena, const struct evc_entry *, count + 1);
	FOR_ARRAY(entries, l->entries)
		FOR_EACH(entry, *entries)
			listing->entries[listing->count++] = *entry;
	if (l->options.search)
		listing->count = rank_entries(l, listing->entries, listing->count);
	job_hand_over(l->job, &listing->arena);
	return listing;
}

static struct evc_listing *list(struct job *job, struct evc_target *target,
				const struct evc_list_options *options)
{
	struct lister l = { .job = job, .arena = &job->result };

	job_import(job, &l.options, sizeof(l.options), options);
	if (l.options.kinds >> ENTRY_KINDS)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "this release of libevc lists no such kind");
	if (l.options.flags & ~(uint64_t)(EVC_LIST_TRACEPOINT_FIELDS | EVC_LIST_METRICS))
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "this release of libevc knows no such flag of a listing");
	l.target = target_enter(job, target);
	if (l.options.pmu)
		choose_pmus(&l);
	if (wants_kind(&l, EVC_ENTRY_VENDOR))
		warn_of_left_out_tables(l.target);
	for (enum evc_entry_kind kind = 0; kind < ENTRY_KINDS; kind++)
		if (wants_kind(&l, kind) && !has_run(&l, kind))
			kinds[kind].source(&l);
	return finish(&l);
}

int evc_list(struct evc_target *target, const struct evc_list_options *options,
	     struct evc_diags *diags, struct evc_listing **listing)
{
	struct job job;

	JOB_TRY(&job, diags)
		*listing = list(&job, target, options);
	return job_end(&job);
}

void evc_listing_free(struct evc_listing *listing)
{
	if (listing)
		arena_free(&listing->arena);
}

size_t evc_listing_count(const struct evc_listing *listing)
{
	return listing->count;
}

const struct evc_entry *evc_listing_entry(const struct evc_listing *listing, size_t index)
{
	return index < listing->count ? listing->entries[index] : NULL;
}
