// SPDX-License-Identifier: MIT
/*
 * Builds a target for the machine that made a recording. The header gives only its PMUs' names and
 * types, so their formats and events are copied from the most similar built-in machine, or from
 * the sketch of its CPU.
 */
#include "left_out.h"
#include "sketch.h"
#include "snapshot.h"
#include "text.h"
#include "vendor.h"

#include <evc/recording.h>
#include <inttypes.h>

/* A built-in machine of the same architecture and vendor. */
struct similar_machine {
	const char *snapshot;
	bool same_model;
};

typedef VEC(struct similar_machine) similar_machine_list;

static const char *catalog_id(struct job *job, const struct arch *arch, const char *id)
{
	strings words = text_split(&job->scratch, id ?: "", ",");

	return (arch->cpu_id.from_header ? arch->cpu_id.from_header(&job->scratch, &words) : NULL)
		       ?: id;
}

static size_t builtin_model(const char *id)
{
	return id ? catalog_find_model((const struct catalog *)builtin_events, id) : EVC_NONE;
}

static bool same_vendor(struct job *job, const struct arch *arch, const char *id, const char *other)
{
	return !arch->cpu_id.vendor || equal(arch->cpu_id.vendor(&job->scratch, NULL, id),
					     arch->cpu_id.vendor(&job->scratch, NULL, other));
}

static similar_machine_list find_similar_machines(struct job *job, const struct arch *arch,
						  const char *id)
{
	size_t model = builtin_model(id);
	similar_machine_list similar = { 0 };
	struct named_cpu cpu;

	for (const struct machine *machine = builtin_machines; machine->name; machine++) {
		struct evc_target *target = target_enter(job, target_open_for(job, machine->name));
		const char *its_id = target_arch(target) == arch ? target_cpu_id(target) : NULL;

		if (its_id && same_vendor(job, arch, id, its_id))
			PUSH(&job->scratch, similar,
			     { machine->snapshot,
			       model != EVC_NONE && builtin_model(its_id) == model });
		job_release(job);
		job_release(job);
	}
	if (id && cpu_by_id(&job->scratch, id, &cpu) && cpu.arch == arch &&
	    !left_out_arch(job, arch))
		PUSH(&job->scratch, similar, { sketch_snapshot(&job->scratch, &cpu), true });
	return similar;
}

/* Another model has the same format fields, except on uncore PMUs, but not the same events. */
static strings pmu_lines(struct job *job, const struct similar_machine *machine, const char *pmu)
{
	const char *folder = job_printf(job, PMU_DIR "/%s/", pmu);
	strings lines = { 0 };

	if (!machine->same_model && after(pmu, "uncore_"))
		return lines;
	for (const char *at = machine->snapshot; (at = strstr(at, folder));) {
		at += strlen(folder);
		if (!after(at, "type:") && (machine->same_model || !after(at, "events/")))
			PUSH(&job->scratch, lines,
			     arena_strndup(&job->scratch, at, strcspn(at, "\n")));
	}
	return lines;
}

static bool is_named_after_core(const struct arch *arch, const char *pmu)
{
	return text_matches(arch->core_pmus ?: "", pmu);
}

static void add_pmu(struct job *job, const struct arch *arch, struct text *out,
		    const similar_machine_list *similar, const struct evc_recorded_pmu *pmu)
{
	const char *builtin_name =
		is_named_after_core(arch, pmu->name) ? arch->builtin_core_pmu : pmu->name;
	strings best = { 0 };

	if (strpbrk(pmu->name, "/:") || !text_is_clean(pmu->name))
		return;
	FOR_EACH(machine, *similar) {
		strings lines = pmu_lines(job, machine, builtin_name);

		if (lines.count > (machine->same_model ? 0 : best.count))
			best = lines;
		if (lines.count && machine->same_model)
			break;
	}
	text_printf(out, PMU_DIR "/%s/type:%" PRIu32 "\n", pmu->name, pmu->type);
	FOR_EACH(line, best)
		text_printf(out, PMU_DIR "/%s/%s\n", pmu->name, *line);
}

/* The header identifies one CPU, and does not say which kind of core it is. */
static bool mixes_core_types(const struct arch *arch, const struct evc_origin *origin)
{
	size_t kinds = 0;

	for (const struct evc_recorded_pmu *const *pmu = origin->pmus; *pmu; pmu++)
		kinds += is_named_after_core(arch, (*pmu)->name);
	return kinds > 1;
}

static struct evc_target *open_origin(struct job *job, const struct evc_origin *origin,
				      const struct evc_target_options *given)
{
	const struct arch *arch = arch_of_machine(origin->machine ?: "");
	const char *id =
		mixes_core_types(arch, origin) ? NULL : catalog_id(job, arch, origin->cpu_id);
	struct text snapshot = { .arena = &job->result };
	struct evc_target_options options;
	struct evc_target *target;
	similar_machine_list similar;

	job_import(job, &options, sizeof(options), given);
	if (options.name || options.snapshot)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "a target has a name, a snapshot or an origin, and only one");
	options.name = "the recording's machine";
	similar = find_similar_machines(job, arch, options.cpu_id && !id ? options.cpu_id : id);
	text_printf(&snapshot, CAPTURED_LINE PMU_DIR "\n" ARCH_FILE ":%s\n", origin->machine ?: "");
	for (const struct evc_recorded_pmu *const *pmu = origin->pmus; *pmu; pmu++)
		add_pmu(job, arch, &snapshot, &similar, *pmu);
	/* Before Linux 3.7 a header has no list. */
	if (!*origin->pmus)
		add_pmu(job, arch, &snapshot, &similar, &(struct evc_recorded_pmu){ "cpu", 4 });
	if (!options.cpu_id && builtin_model(id) != EVC_NONE)
		options.cpu_id = id;
	target = target_new(job, &options, snapshot.data, snapshot.length);
	if (!target->cpu_id) {
		target->cpu_id = arena_strdup(&job->result, id);
		target->cpu_id_given = id;
	}
	job_hand_over(job, &target->arena);
	return target;
}

int evc_target_open_origin(const struct evc_origin *origin,
			   const struct evc_target_options *options, struct evc_diags *diags,
			   struct evc_target **target)
{
	struct job job;

	JOB_TRY(&job, diags)
		*target = open_origin(&job, origin, options);
	return job_end(&job);
}
