// SPDX-License-Identifier: MIT
/* evc list --complete, for the shells: what may follow an unfinished event string. */
#include "list.h"

#include <stdlib.h>
#include <string.h>

struct completion {
	const char *text;
	const char *event; /* where the last event begins */
	const char *slash; /* that opens its terms, if they are still open */
	const char *word;  /* the name being typed */
};

static struct completion parse_unfinished(const char *text)
{
	struct completion completion = { text, text, NULL, text };

	for (const char *at = text; *at; at++) {
		bool is_length = *at == '/' && at > text && at[1] >= '0' && at[1] <= '9' &&
				 strncmp(completion.event, "mem:", strlen("mem:")) == 0;

		if (*at == '/' && !is_length) {
			completion.slash = completion.slash ? NULL : at;
			completion.word = completion.slash ? at + 1 : completion.event;
		} else if (strchr(",{ ", *at)) {
			completion.word = at + 1;
			completion.event = completion.slash ? completion.event : completion.word;
		}
	}
	return completion;
}

/* A name with parameters is given up to the first value. */
static void propose(const struct completion *completion, const char *name, const char *ending)
{
	size_t typed = strlen(completion->word), length = strcspn(name, "?");

	if (typed <= length && strncmp(name, completion->word, typed) == 0)
		printf("%s%.*s%s\n", completion->text, (int)(length - typed), name + typed, ending);
}

static void propose_event(const struct completion *completion, const struct evc_entry *entry)
{
	if (entry->kind == EVC_ENTRY_PMU) {
		propose(completion, entry->name, "/");
		for (const char *const *box = entry->boxes; *box; box++)
			if (strlen(completion->word) > strlen(entry->name))
				propose(completion, *box, "/");
	} else if (!(entry->flags & EVC_ENTRY_IS_FORM)) {
		/* A name with slashes is completed through its PMU. */
		if (!strchr(entry->name, '/'))
			propose(completion, entry->name, "");
		for (const char *const *alias = entry->aliases; *alias; alias++)
			propose(completion, *alias, "");
	}
}

static void propose_term(const struct completion *completion, const struct evc_entry *entry)
{
	if (entry->kind == EVC_ENTRY_PMU)
		for (const struct evc_entry_field *const *field = entry->fields; *field; field++)
			propose(completion, (*field)->name, (*field)->bits > 1 ? "=" : "");
	else if (entry->kind == EVC_ENTRY_TERM)
		propose(completion, entry->name, "");
	else if (entry->term)
		propose(completion, entry->term, "");
}

/* A failure is not reported: the word before the slash may be an event, and not a PMU. */
static void propose_each(const struct completion *completion, const char *pmu, uint64_t kinds)
{
	struct evc_list_options options = { sizeof(options), .kinds = kinds, .pmu = pmu };
	struct evc_listing *listing = NULL;
	const struct evc_entry *entry;

	if (evc_list(request_target(), &options, NULL, &listing) != EVC_OK)
		return;
	for (size_t i = 0; (entry = evc_listing_entry(listing, i)); i++)
		(completion->slash ? propose_term : propose_event)(completion, entry);
	evc_listing_free(listing);
}

void print_completions(const char *text)
{
	char *clean = evc_text_clean(copy_text(text));
	struct completion completion = parse_unfinished(clean);
	char *pmu = completion.slash
			    ? must(strndup(completion.event, completion.slash - completion.event))
			    : NULL;

	propose_each(&completion, pmu, 0);
	propose_each(&completion, pmu, EVC_KIND_BIT(EVC_ENTRY_PMU));
	if (completion.slash)
		propose_each(&completion, NULL, EVC_KIND_BIT(EVC_ENTRY_TERM));
	free(pmu);
	free(clean);
}
