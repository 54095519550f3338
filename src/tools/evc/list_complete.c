// SPDX-License-Identifier: MIT
/* For the shells' completions: where an unfinished event string stands, and what may follow. */
#include "list.h"

#include <stdlib.h>
#include <string.h>

struct place {
	const char *text;
	const char *event; /* where the last event begins */
	const char *slash; /* that opens its terms, if they are still open */
	const char *word;  /* the name being typed */
};

static struct place find_place(const char *text)
{
	struct place place = { text, text, NULL, text };

	for (const char *at = text; *at; at++) {
		bool is_length = *at == '/' && at > text && at[1] >= '0' && at[1] <= '9' &&
				 strncmp(place.event, "mem:", strlen("mem:")) == 0;

		if (*at == '/' && !is_length) {
			place.slash = place.slash ? NULL : at;
			place.word = place.slash ? at + 1 : place.event;
		} else if (strchr(",{ ", *at)) {
			place.word = at + 1;
			place.event = place.slash ? place.event : place.word;
		}
	}
	return place;
}

/* A name with parameters is given up to the first value. */
static void propose(const struct place *place, const char *name, const char *ending)
{
	size_t typed = strlen(place->word), length = strcspn(name, "?");

	if (typed <= length && strncmp(name, place->word, typed) == 0)
		printf("%s%.*s%s\n", place->text, (int)(length - typed), name + typed, ending);
}

static void propose_event(const struct place *place, const struct evc_entry *entry)
{
	if (entry->kind == EVC_ENTRY_PMU) {
		propose(place, entry->name, "/");
		for (const char *const *box = entry->boxes; *box; box++)
			if (strlen(place->word) > strlen(entry->name))
				propose(place, *box, "/");
	} else if (!(entry->flags & EVC_ENTRY_IS_FORM)) {
		/* What has slashes is reached through its PMU. */
		if (!strchr(entry->name, '/'))
			propose(place, entry->name, "");
		for (const char *const *alias = entry->aliases; *alias; alias++)
			propose(place, *alias, "");
	}
}

static void propose_term(const struct place *place, const struct evc_entry *entry)
{
	if (entry->kind == EVC_ENTRY_PMU)
		for (const struct evc_entry_field *const *field = entry->fields; *field; field++)
			propose(place, (*field)->name, (*field)->bits > 1 ? "=" : "");
	else if (entry->kind == EVC_ENTRY_TERM)
		propose(place, entry->name, "");
	else if (entry->term)
		propose(place, entry->term, "");
}

/* A listing that fails proposes nothing: before slashes may stand an event, which is no PMU. */
static void propose_each(const struct place *place, const char *pmu, uint64_t kinds)
{
	struct evc_list_options options = { sizeof(options), .kinds = kinds, .pmu = pmu };
	struct evc_listing *listing = NULL;
	const struct evc_entry *entry;

	if (evc_list(request_target(), &options, NULL, &listing) != EVC_OK)
		return;
	for (size_t i = 0; (entry = evc_listing_entry(listing, i)); i++)
		(place->slash ? propose_term : propose_event)(place, entry);
	evc_listing_free(listing);
}

void print_completions(const char *text)
{
	char *clean = evc_text_clean(copy_text(text));
	struct place place = find_place(clean);
	char *pmu = place.slash ? must(strndup(place.event, place.slash - place.event)) : NULL;

	propose_each(&place, pmu, 0);
	propose_each(&place, pmu, EVC_KIND_BIT(EVC_ENTRY_PMU));
	if (place.slash)
		propose_each(&place, NULL, EVC_KIND_BIT(EVC_ENTRY_TERM));
	free(pmu);
	free(clean);
}
