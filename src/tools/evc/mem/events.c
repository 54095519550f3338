// SPDX-License-Identifier: MIT
/* Samples of different events must not be added up, so each event has a profile of its own. */
#include "mem.h"

#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define AUXILIARY (1 << 7)

/* PMUs whose names begin alike count the same events, each on its own cores. */
static const char *const core_families[] = { "cpu", "armv", "apple_", "arm_spe" };

/* What marks a part of a recipe in an event's name. */
static const struct {
	const char *word, *recipe;
	unsigned int accesses;
} recipe_words[] = {
	{ "mem-loads-aux", "ldlat-loads", AUXILIARY },
	{ "mem-loads", "ldlat-loads", EVC_MEMORY_LOADS },
	{ "mem-stores", "ldlat-stores", EVC_MEMORY_STORES },
	{ "load_filter=1", "spe-load", EVC_MEMORY_LOADS },
	{ "store_filter=1", "spe-store", EVC_MEMORY_STORES },
};

struct named_source {
	char *name, *pmu;
	const char *stem;   /* the name without a core's PMU */
	const char *recipe; /* or NULL */
	unsigned int accesses;
	bool is_dummy, is_chosen;
	struct mem_event *event; /* or NULL */
};

static bool is_core(const char *pmu)
{
	for (size_t i = 0; i < ARRAY_SIZE(core_families); i++)
		if (strncmp(pmu, core_families[i], strlen(core_families[i])) == 0)
			return true;
	return false;
}

static struct named_source name_source(const struct evc_source *source)
{
	struct named_source named = { 0 };
	uint64_t type = 0, config = 0;
	const char *slash;

	if (source->attr) {
		evc_attr_get(source->attr, "type", &type);
		evc_attr_get(source->attr, "config", &config);
	}
	named.is_dummy =
		!source->attr || (type == PERF_TYPE_SOFTWARE && config == PERF_COUNT_SW_DUMMY);
	named.name = source->name ? format_clean("%s", source->name)
				  : format_text("type=%" PRIu64 ",config=%#" PRIx64, type, config);
	slash = strchr(named.name, '/');
	named.pmu = slash ? format_text("%.*s", (int)(slash - named.name), named.name)
			  : copy_text(source->pmu ?: "");
	named.stem = slash && is_core(named.pmu) ? slash + 1 : named.name;
	for (size_t i = 0; i < ARRAY_SIZE(recipe_words) && named.accesses != AUXILIARY; i++) {
		if (!strstr(named.name, recipe_words[i].word))
			continue;
		named.recipe = named.recipe ? "spe-ldst" : recipe_words[i].recipe;
		named.accesses |= recipe_words[i].accesses;
	}
	return named;
}

/* Two that could both sample one access stay apart. */
static bool belong_together(const struct named_source *a, const struct named_source *b)
{
	bool on_other_cores = strcmp(a->pmu, b->pmu) != 0 && is_core(a->pmu) && is_core(b->pmu);

	if (a->accesses && b->accesses)
		return on_other_cores || !(a->accesses & b->accesses);
	return on_other_cores && strcmp(a->stem, b->stem) == 0;
}

/* The length of `name` if the list begins with it, or 0. A name may have commas of its own. */
static size_t leading_length(const char *list, const char *name, size_t length)
{
	return strncmp(list, name, length) == 0 && (!list[length] || list[length] == ',') ? length
											  : 0;
}

static size_t match_length(const struct named_source *source, const char *list)
{
	const char *recipe = source->recipe ?: "";

	return leading_length(list, source->name, strlen(source->name)) ?:
	       leading_length(list, source->stem, strcspn(source->stem, ",:/")) ?:
	       leading_length(list, recipe, strlen(recipe));
}

static void append_name(char **list, const char *separator, const char *name)
{
	char *earlier = *list;

	*list = format_text("%s%s%s", earlier ?: "", earlier ? separator : "", name);
	free(earlier);
}

static void join_event(struct mem_events *events, struct named_source *sources, size_t index)
{
	struct named_source *source = &sources[index];
	struct mem_event *event = events->at;

	for (; event < events->at + events->count; event++) {
		size_t i = 0;

		while (i < index &&
		       (sources[i].event != event || belong_together(source, &sources[i])))
			i++;
		if (i == index)
			break;
	}
	events->count += event == events->at + events->count;
	source->event = event;
	if (!event->name || strcmp(event->name, source->name) != 0)
		append_name(&event->name, ",", source->name);
}

static _Noreturn void refuse_choice(const struct named_source *sources, size_t count,
				    const char *chosen)
{
	char *names = NULL;

	for (size_t i = 0; i < count; i++)
		if (!sources[i].is_dummy)
			append_name(&names, ", ", sources[i].name);
	die("the recording has no event '%s'\nit has %s", chosen, names ?: "none");
}

static void choose(struct named_source *sources, size_t count, const char *list)
{
	for (size_t longest = 0;; list += longest + 1, longest = 0) {
		for (size_t i = 0; i < count; i++)
			longest = MAX(longest, match_length(&sources[i], list));
		if (!longest)
			refuse_choice(sources, count, list);
		for (size_t i = 0; i < count; i++)
			sources[i].is_chosen |= match_length(&sources[i], list) == longest;
		if (!list[longest])
			return;
	}
}

static const struct evc_source *source_at(const struct evc_sampler *sampler,
					  const struct evc_recording *recording, size_t index)
{
	return sampler ? evc_sampler_source(sampler, index)
		       : evc_recording_source(recording, index);
}

void events_open(struct mem_events *events, const struct evc_sampler *sampler,
		 const struct evc_recording *recording, const char *chosen,
		 struct evc_profile_options options)
{
	struct named_source *sources;
	size_t count = 0;

	while (source_at(sampler, recording, count))
		count++;
	sources = must(calloc(count + 1, sizeof(*sources)));
	*events = (struct mem_events){
		.at = must(calloc(count + 1, sizeof(*events->at))),
		.of_source = must(calloc(count + 1, sizeof(struct evc_profile *))),
		.source_count = count,
	};
	for (size_t i = 0; i < count; i++)
		sources[i] = name_source(source_at(sampler, recording, i));
	if (chosen)
		choose(sources, count, chosen);
	for (size_t i = 0; i < count; i++)
		if (chosen ? sources[i].is_chosen : !sources[i].is_dummy)
			join_event(events, sources, i);
	options.layout = data_layout;
	options.symfs = mem.symfs;
	options.flags = mem.tables;
	options.most_rows = mem.rows ?: 1;
	events->count = events->count ?: 1;
	for (size_t i = 0; i < events->count; i++)
		check(evc_profile_new(&options, diags, &events->at[i].profile));
	for (size_t i = 0; i < count; i++) {
		events->of_source[i] = sources[i].event ? sources[i].event->profile : NULL;
		free(sources[i].name);
		free(sources[i].pmu);
	}
	free(sources);
}

int events_add(struct mem_events *events, const struct evc_record *record)
{
	struct evc_profile *profile;
	int status = EVC_OK;

	if (record->type != EVC_RECORD_SAMPLE) {
		for (size_t i = 0; i < events->count && status == EVC_OK; i++)
			status = evc_profile_add(events->at[i].profile, record, diags);
		return status;
	}
	profile = record->event < events->source_count ? events->of_source[record->event] : NULL;
	return profile ? evc_profile_add(profile, record, diags) : EVC_OK;
}

void events_close(struct mem_events *events)
{
	for (size_t i = 0; i < events->count; i++) {
		evc_profile_free(events->at[i].profile);
		free(events->at[i].name);
	}
	free(events->at);
	free(events->of_source);
}
