// SPDX-License-Identifier: MIT
/* What the catalogs' tables say of a PMU: its events and its counters. */
#include "packed.h"
#include "vendor.h"

static struct alias alias_of(const struct catalog *catalog, size_t index, struct pmu *pmu)
{
	struct catalog_event event = catalog_event(catalog, index);

	return (struct alias){
		.pmu = pmu,
		.name = event.name,
		.terms = event.terms,
		.unit = event.unit,
		.scale = event.scale,
		.retire_latency = event.retire_latency,
		.per_package = event.flags & CATALOG_PER_PACKAGE,
		.deprecated = event.flags & CATALOG_DEPRECATED,
		.precise = event.flags & (CATALOG_PRECISE | CATALOG_PRECISE_ONLY),
		.precise_only = event.flags & CATALOG_PRECISE_ONLY,
		.description = event.description,
		.general_counters = event.general_counters,
		.fixed_counters = event.fixed_counters,
	};
}

static alias_list aliases_of(const struct catalog *catalog, size_t index, const pmu_list *pmus)
{
	struct arena *scratch = &target_job(pmus->at[0]->target)->scratch;
	alias_list aliases = { arena_take(scratch, pmus->count * sizeof(*aliases.at)), 0,
			       pmus->count };

	FOR_EACH(pmu, *pmus)
		aliases.at[aliases.count++] = alias_of(catalog, index, *pmu);
	return aliases;
}

alias_list vendor_find(struct evc_target *target, const char *name)
{
	alias_list found = { 0 };

	/* The last is the built-in metrics, where a look would cost a page fault and find no event.
	 */
	for (size_t n = 0; n + 1 < target->catalogs->count; n++) {
		struct target_catalog *catalog = &target->catalogs->at[n];
		struct event_range events = catalog_find(catalog->packed, name);
		const struct packed_event *row;

		/* Most names that come here are in no catalog, and need no look at the CPU. */
		if (!events.end)
			continue;
		if (!catalog->users)
			identify_catalog(target, catalog);
		row = catalog_rows(catalog->packed, events);
		for (size_t i = events.first; i < events.end; i++, row++) {
			const pmu_list *users = users_of(target, catalog, get32(row->table));
			alias_list more;

			if (!users->count)
				continue;
			more = aliases_of(catalog->packed, i, users);
			found = found.count ? aliases_merge(&found, &more, NULL) : more;
		}
	}
	return found;
}

static bool uses_table(const struct pmu *pmu, const struct target_catalog *catalog, size_t table)
{
	const pmu_list *users;

	/* Finding the PMUs of an uncore table reads every box, and a core PMU is never one. */
	if (pmu->core && !catalog->users[table] &&
	    after(catalog_table(catalog->packed, table).pmu, "uncore_"))
		return false;
	users = users_of(pmu->target, catalog, table);
	FOR_EACH(each, *users)
		if (*each == pmu)
			return true;
	return false;
}

/* Whether an earlier catalog or table gives the PMU an event of that name, which then wins. */
static bool has_earlier(const struct target_catalog *catalog, size_t table, struct pmu *pmu,
			const char *name)
{
	for (const struct target_catalog *each = pmu->target->catalogs->at; each <= catalog;
	     each++) {
		struct event_range events = catalog_find(each->packed, name);

		for (size_t i = events.first; i < events.end; i++) {
			size_t its = catalog_table_of(each->packed, i);

			if ((each < catalog || its < table) && uses_table(pmu, each, its))
				return true;
		}
	}
	return false;
}

alias_list vendor_events(struct pmu *pmu, uint64_t code)
{
	alias_list all = { 0 };
	struct arena *scratch = &target_job(pmu->target)->scratch;
	struct map from_files = { 0 }; /* the names so far, which spares asking those catalogs */
	size_t tables = 0;

	FOR_EACH(catalog, *target_catalogs(pmu->target)) {
		const struct catalog *packed = catalog->packed;

		for (size_t table = 0; table < catalog_table_count(packed); table++) {
			const uint8_t *codes;
			size_t count;

			if (!uses_table(pmu, catalog, table))
				continue;
			count = catalog_table(packed, table).event_count;
			codes = catalog_codes(packed, table);
			for (size_t i = 0; i < count; i++) {
				struct alias alias;

				if (codes[i] & ~code)
					continue;
				alias = alias_of(packed, catalog_event_of(packed, table, i), pmu);
				if (tables && (map_get(&from_files, alias.name) ||
					       has_earlier(catalog, table, pmu, alias.name)))
					continue;
				PUSH(scratch, all, alias);
				if (catalog_is_file(packed))
					map_add(scratch, &from_files, alias.name);
			}
			tables++;
		}
	}
	return all;
}

void vendor_add_names(struct pmu *pmu, strings *names)
{
	FOR_EACH(catalog, *target_catalogs(pmu->target)) {
		const struct catalog *packed = catalog->packed;

		for (size_t table = 0, end = catalog_table_count(packed); table < end; table++) {
			const pmu_list *users = users_of(pmu->target, catalog, table);

			if (!users->count || users->at[0] != pmu)
				continue;
			for (size_t i = 0; i < catalog_table(packed, table).event_count; i++)
				PUSH(&target_job(pmu->target)->scratch, *names,
				     catalog_event_name(packed,
							catalog_event_of(packed, table, i)));
		}
	}
}

bool vendor_counters(struct pmu *pmu, unsigned int *general, unsigned int *fixed)
{
	*general = *fixed = 0;
	FOR_EACH(catalog, *target_catalogs(pmu->target)) {
		for (size_t i = 0; i < catalog_table_count(catalog->packed); i++) {
			struct catalog_table table;

			if (!uses_table(pmu, catalog, i))
				continue;
			table = catalog_table(catalog->packed, i);
			*general = MAX(*general, table.general_counters);
			*fixed = MAX(*fixed, table.fixed_counters);
		}
		if (*general || *fixed)
			return true;
	}
	return false;
}
