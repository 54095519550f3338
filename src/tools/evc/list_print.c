// SPDX-License-Identifier: MIT
/* A listing as text, JSON or names. It has thousands of rows, so the usual ones avoid printf. */
#include "list.h"

#include <search.h>
#include <string.h>

#define NAME_COLUMN 48
#define DETAIL_INDENT "      "

static const struct {
	uint32_t flag;
	const char *key, *label;
} flags[] = {
	{ EVC_ENTRY_IS_FORM, "form", NULL },
	{ EVC_ENTRY_IS_DEPRECATED, "deprecated", "  [deprecated]" },
	{ EVC_ENTRY_IS_PRECISE, "precise", "  [precise]" },
	{ EVC_ENTRY_IS_PRECISE_ONLY, "precise_only", "  [only with :p]" },
};

static size_t put(const char *text)
{
	return fwrite_unlocked(text, 1, strlen(text), stdout);
}

static void pad(size_t width)
{
	char blanks[NAME_COLUMN];

	fwrite_unlocked(memset(blanks, ' ', sizeof(blanks)), 1,
			width + 2 < NAME_COLUMN ? NAME_COLUMN - width : 2, stdout);
}

static bool is_folded(const struct evc_entry *entry)
{
	return *entry->boxes && strcmp(*entry->boxes, entry->pmu) != 0;
}

static void print_list(const char *label, const char *const *names)
{
	for (size_t i = 0; names[i]; i++)
		printf("%s %s%s", i ? "" : label, names[i], names[i + 1] ? "" : "\n");
}

static void print_formula(const struct evc_entry *entry)
{
	printf(DETAIL_INDENT "= %s\n", entry->formula);
	if (entry->scale != 1)
		printf(DETAIL_INDENT "times %g\n", entry->scale);
	if (*entry->unit)
		printf(DETAIL_INDENT "shown as '%s'\n", entry->unit);
}

static void print_details(const struct evc_entry *entry)
{
	if (entry->formula)
		print_formula(entry);
	else if (*entry->unit || entry->scale != 1)
		printf(DETAIL_INDENT "each count is %g%s%s\n", entry->scale,
		       *entry->unit ? " " : "", entry->unit);
	if (is_folded(entry))
		print_list(DETAIL_INDENT "on", entry->boxes);
	print_list(DETAIL_INDENT "in", entry->groups);
	for (const struct evc_entry_field *const *field = entry->fields; *field; field++)
		printf(DETAIL_INDENT "%-*s %s\n", NAME_COLUMN - (int)sizeof(DETAIL_INDENT),
		       (*field)->name, (*field)->layout);
}

/* `label` tells the kind where no heading does. */
static void print_entry(const struct evc_entry *entry, const char *label, bool verbose)
{
	const char *remark = entry->encoding ?: entry->description;
	size_t width = put("  ");

	width += put(entry->name);
	for (const char *const *alias = entry->aliases; *alias; alias++) {
		width += put(" OR ");
		width += put(*alias);
	}
	if (entry->formula && entry->pmu)
		width += (size_t)printf(" [%s]", entry->pmu);
	if (label)
		width += (size_t)printf(" [%s]", label);
	if (remark) {
		pad(width);
		put(remark);
	}
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		if (entry->flags & flags[i].flag && flags[i].label)
			put(flags[i].label);
	if (entry->description && entry->description != remark)
		printf("\n" DETAIL_INDENT "%s", entry->description);
	for (size_t i = 0; entry->kind == EVC_ENTRY_PMU && !verbose && entry->fields[i]; i++)
		printf("%s%s", i ? " " : "\n" DETAIL_INDENT, entry->fields[i]->name);
	put("\n");
	print_list(DETAIL_INDENT "has", entry->metrics);
	if (verbose)
		print_details(entry);
}

void print_listing(const struct evc_listing *listing, bool verbose)
{
	const struct evc_entry *entry, *previous = NULL;

	for (size_t i = 0; (entry = evc_listing_entry(listing, i)); i++, previous = entry) {
		if (!previous || previous->kind != entry->kind)
			printf("%s%s:\n", previous ? "\n" : "", evc_list_kind(entry->kind)->title);
		print_entry(entry, NULL, verbose);
	}
}

void print_ranking(const struct evc_listing *listing, size_t most, bool verbose)
{
	size_t count = evc_listing_count(listing);

	for (size_t i = 0; i < count && i < most; i++) {
		const struct evc_entry *entry = evc_listing_entry(listing, i);
		const struct evc_kind *kind = evc_list_kind(entry->kind);

		print_entry(entry, kind->is_event ? NULL : kind->name, verbose);
	}
	if (count > most)
		printf("and %zu more, which --all shows\n", count - most);
}

static void json_names(struct json *json, const char *key, const char *const *names)
{
	if (*names)
		json_strings(json, key, names);
}

static void json_entry_fields(struct json *json, const struct evc_entry_field *const *fields)
{
	if (!*fields)
		return;
	json_begin_array(json, "fields");
	for (; *fields; fields++) {
		json_begin_object(json, NULL);
		json_text(json, "name", (*fields)->name);
		json_optional(json, "layout", (*fields)->layout);
		json_whole(json, "bits", (*fields)->bits);
		json_end_object(json);
	}
	json_end_array(json);
}

static void json_entry(struct json *json, const struct evc_entry *entry)
{
	json_begin_object(json, NULL);
	json_text(json, "name", entry->name);
	json_optional(json, "kind", evc_list_kind(entry->kind)->name);
	json_names(json, "aliases", entry->aliases);
	json_optional(json, "pmu", entry->pmu);
	if (is_folded(entry))
		json_names(json, "boxes", entry->boxes);
	json_optional(json, "encoding", entry->encoding);
	json_optional(json, "formula", entry->formula);
	json_names(json, "groups", entry->groups);
	json_names(json, "metrics", entry->metrics);
	json_optional(json, "description", entry->description);
	json_optional(json, "unit", *entry->unit ? entry->unit : NULL);
	if (entry->scale != 1)
		json_double(json, "scale", entry->scale);
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		if (entry->flags & flags[i].flag)
			json_flag(json, flags[i].key, true);
	json_entry_fields(json, entry->fields);
	json_end_object(json);
}

void json_listing(const struct evc_listing *listing)
{
	struct json json = { .out = stdout };
	const struct evc_entry *entry;

	json_begin_array(&json, NULL);
	for (size_t i = 0; (entry = evc_listing_entry(listing, i)); i++) {
		json_break_line(&json);
		json_entry(&json, entry);
	}
	json_break_line(&json);
	json_end_array(&json);
	put("\n");
}

/* Both core types of a hybrid CPU may have an event of the same name. */
void print_names(const struct evc_listing *listing, char separator)
{
	const struct evc_entry *entry;
	size_t printed = 0;

	if (!hcreate(2 * evc_listing_count(listing) + 1))
		must(NULL);
	for (size_t i = 0; (entry = evc_listing_entry(listing, i)); i++) {
		ENTRY name = { (char *)entry->name, (void *)entry };

		if (entry->flags & EVC_ENTRY_IS_FORM || hsearch(name, ENTER)->data != entry)
			continue;
		if (printed++)
			putchar(separator);
		put(entry->name);
	}
	put(printed ? "\n" : "");
	hdestroy();
}
