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

static void print_entry(const struct evc_entry *entry, bool verbose)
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
		print_entry(entry, verbose);
	}
}

static void json_names(const char *key, const char *const *names)
{
	if (*names)
		json_strings(stdout, key, names);
}

static void json_entry_fields(const struct evc_entry_field *const *fields)
{
	for (size_t i = 0; fields[i]; i++) {
		put(i ? ",{\"name\":" : ",\"fields\":[{\"name\":");
		json_string(stdout, fields[i]->name);
		json_member(stdout, "layout", fields[i]->layout);
		printf(",\"bits\":%u}%s", fields[i]->bits, fields[i + 1] ? "" : "]");
	}
}

static void json_entry(const struct evc_entry *entry)
{
	put("{\"name\":");
	json_string(stdout, entry->name);
	json_member(stdout, "kind", evc_list_kind(entry->kind)->name);
	json_names("aliases", entry->aliases);
	json_member(stdout, "pmu", entry->pmu);
	if (is_folded(entry))
		json_names("boxes", entry->boxes);
	json_member(stdout, "encoding", entry->encoding);
	json_member(stdout, "formula", entry->formula);
	json_names("groups", entry->groups);
	json_names("metrics", entry->metrics);
	json_member(stdout, "description", entry->description);
	json_member(stdout, "unit", *entry->unit ? entry->unit : NULL);
	if (entry->scale != 1)
		json_real(stdout, "scale", entry->scale);
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		if (entry->flags & flags[i].flag)
			json_flag(stdout, flags[i].key, true);
	json_entry_fields(entry->fields);
	put("}");
}

void json_listing(const struct evc_listing *listing)
{
	const struct evc_entry *entry;

	put("[");
	for (size_t i = 0; (entry = evc_listing_entry(listing, i)); i++) {
		put(i ? ",\n" : "\n");
		json_entry(entry);
	}
	put("\n]\n");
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
