// SPDX-License-Identifier: MIT
/* Turns a CPU's identifier into the procfs and sysfs checks that emitted code makes. */
#include "codegen.h"
#include "vendor.h"

#include <stdlib.h>

static void add_fact(const struct cpu_id_query *query, const char *path, const char *key,
		     const char *globs)
{
	struct program *program = query->context;

	FOR_EACH(fact, program->facts)
		if (equal(fact->cpu, query->id) && equal(fact->path, path) && equal(fact->key, key))
			return;
	PUSH(query->arena, program->facts, { query->id, path, key, globs });
}

static bool has_same_tables(const struct cpu_id_query *query, const char *other_id)
{
	const struct program *program = query->context;

	FOR_EACH(catalog, *program->target->catalogs)
		if (catalog_find_model(catalog->packed, other_id) !=
		    catalog_find_model(catalog->packed, query->id))
			return false;
	return true;
}

const char *require_cpu(struct program *program, const struct portable_event *event)
{
	struct evc_target *target = program->target;
	const struct arch *arch = target_arch(target);
	struct cpu_id_query query = { &program->job->scratch, target_cpu_id(target),
				      .add_fact = add_fact, .has_same_tables = has_same_tables,
				      .context = program };

	if (event->event->flags & EVC_EVENT_CORE && event->event->cpus)
		query.cpu = (int)strtol(event->event->cpus, NULL, 10);
	if (arch->cpu_identity_file && !target->cpu_id_given)
		query.id = target_identify(target, arch, query.cpu);
	query.words = text_split(query.arena, query.id ?: "", "-,");
	/* The caller may have named a CPU of any architecture, so the identifier's form decides. */
	for (const struct arch *const *each = architectures; *each; each++) {
		const struct cpu_id_rules *rules = &(*each)->cpu_id;

		if (rules->form && query.words.count >= rules->least_words &&
		    text_matches(rules->form, query.id)) {
			rules->find_facts(&query);
			return query.id;
		}
	}
	job_fail(program->job, EVC_CODE_UNKNOWN_CPU, event->event->span,
		 "cannot emit '%s': its encoding is for one CPU, and %s does not tell which\n%s",
		 event->name, target_noun(target), advice(program->job, EVC_ADVICE_GIVE_CPU_ID));
}
