/* SPDX-License-Identifier: MIT */
/* Which of the catalogs' tables belong to which of the target's PMUs. */
#ifndef VENDOR_H
#define VENDOR_H

#include "alias.h"

/* Reads the user's catalogs into the target that is being opened. */
void vendor_open(struct job *job, struct evc_target *target,
		 const struct evc_target_options *options);

/* Finds the CPU's model in a catalog. This must be done before its tables are used. */
void identify_catalog(struct evc_target *target, struct target_catalog *catalog);

/* The target's catalogs, each with the CPU's model found. */
const target_catalog_list *target_catalogs(struct evc_target *target);

/* perf's identifier of the first CPU, or the one that the user gave; NULL if it is unknown. */
const char *target_cpu_id(struct evc_target *target);

/* Warns, once, if the target counts with a CPU that no catalog has. */
void warn_of_unknown_cpu(struct evc_target *target);

/* As in "skylakex"; NULL for a CPU that no catalog knows. */
const char *target_model_name(struct evc_target *target);
const char *pmu_model_name(struct pmu *pmu);

/* Every model of CPU in the catalogs. */
strings target_model_names(struct evc_target *target);

const pmu_list *find_table_users(struct evc_target *target, const struct target_catalog *catalog,
				 size_t index);

/* The PMUs that use a table. identify_catalog() must have been called on `catalog`. */
static inline const pmu_list *users_of(struct evc_target *target,
				       const struct target_catalog *catalog, size_t table)
{
	if (!catalog->users[table])
		catalog->users[table] = find_table_users(target, catalog, table);
	return catalog->users[table];
}

/* Whether the metrics of a 'for' model apply to the model `name`, which may be NULL. */
bool model_serves(struct evc_target *target, struct catalog_model model, const char *name);

/* catalogs.c */

void open_catalogs(struct job *job, struct evc_target *target,
		   const struct evc_target_options *options);

/* vendor_events.c */

/* The vendors' events of that name, in the order of their PMUs. */
alias_list vendor_find(struct evc_target *target, const char *lower_case_name);

/* The PMU's numbers of counters, from the first catalog that has them. */
bool vendor_counters(struct pmu *pmu, unsigned int *general, unsigned int *fixed);

/* Adds the names of the events in each table that the PMU is the first to use. */
void vendor_add_names(struct pmu *pmu, strings *names);

/* `code` is as for pmu_aliases_near(). */
alias_list vendor_events(struct pmu *pmu, uint64_t code);

#endif
