// SPDX-License-Identifier: MIT
/* An installed catalog may be older than the built-in one, so it yields wherever both speak. */
#include "packer.h"

static bool is_of_model(const struct packer *packer, const struct catalog_table *table)
{
	struct catalog_model model = catalog_model(packer->authority, table->model);

	return equal(model.name, packer->model.name) && equal(model.arch, packer->model.arch);
}

void correct_table(const struct packer *packer, struct catalog_table *table)
{
	for (size_t i = 0; i < catalog_table_count(packer->authority); i++) {
		struct catalog_table known = catalog_table(packer->authority, i);

		if ((known.general_counters || known.fixed_counters) &&
		    equal(known.pmu, table->pmu) && is_of_model(packer, &known)) {
			table->general_counters = known.general_counters;
			table->fixed_counters = known.fixed_counters;
		}
	}
}

bool correct_event(const struct packer *packer, struct catalog_event *event)
{
	struct event_range events = catalog_find(packer->authority, event->name);
	const struct catalog_table *ours = &packer->table;
	bool has_moved = false;

	for (size_t i = events.first; i < events.end; i++) {
		struct catalog_table table =
			catalog_table(packer->authority, catalog_table_of(packer->authority, i));

		if (!is_of_model(packer, &table))
			continue;
		if (equal(table.pmu, ours->pmu) && equal(table.compat ?: "", ours->compat ?: "")) {
			struct catalog_event known = catalog_event(packer->authority, i);

			known.retire_latency = known.retire_latency ?: event->retire_latency;
			*event = known;
			return true;
		}
		/* One core type may gain an event that another has. */
		has_moved |= !after(table.pmu, "cpu_") || !after(ours->pmu, "cpu_");
	}
	return !has_moved;
}
