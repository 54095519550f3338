// SPDX-License-Identifier: MIT
/* Writes a snapshot from a CPU's description. arch/README.md defines those. */
#include "sketch.h"
#include "compressed.h"
#include "left_out.h"
#include "snapshot.h"
#include "text.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#define CPUS 8
#define MOST_ID_WORDS 6

#define KERNEL_PMUS                                                                      \
	PMU_DIR "/software/type:1\n" PMU_DIR "/tracepoint/type:2\n" PMU_DIR              \
		"/breakpoint/type:5\n" PMU_DIR "/kprobe/type:11\n" PMU_DIR               \
		"/kprobe/format/retprobe:config:0\n" PMU_DIR "/uprobe/type:12\n" PMU_DIR \
		"/uprobe/format/retprobe:config:0\n" PMU_DIR                             \
		"/uprobe/format/ref_ctr_offset:config:32-63\n"

struct description {
	const char *like; /* a built-in machine, or NULL */
	int paired_cpus;
	strings pmus;  /* their names */
	strings parts; /* for each PMU, those that it is made of */
};

/* The files of a PMU's folder, each as FILE:TEXT. */
struct folder {
	struct arena *arena;
	const struct named_cpu *cpu;
	strings files;
};

static struct description describe(struct arena *arena, const struct named_cpu *cpu)
{
	strings words = text_split(arena, cpu->description, " ");
	struct description description = { 0 };
	const char *rest;

	FOR_EACH(word, words) {
		if ((rest = after(*word, "like=") ?: after(*word, "is="))) {
			description.like = rest;
		} else if ((rest = after(*word, "smt"))) {
			description.paired_cpus = *rest ? (int)strtol(rest + 1, NULL, 10) : CPUS;
		} else {
			PUSH(arena, description.pmus,
			     arena_strndup(arena, *word, strcspn(*word, ":")));
			PUSH(arena, description.parts, *word);
		}
	}
	return description;
}

static void add_file(struct folder *folder, const char *file)
{
	size_t name_length = strcspn(file, ":") + 1;

	FOR_EACH(earlier, folder->files) {
		if (strncmp(*earlier, file, name_length) == 0) {
			*earlier = file;
			return;
		}
	}
	PUSH(folder->arena, folder->files, file);
}

static void add_catalog_events(struct folder *folder, const char *range)
{
	const struct catalog *catalog = catalog_of_builtin(folder->arena, builtin_events);
	size_t model = catalog_find_model(catalog, folder->cpu->id);
	char *rest;
	uint64_t first = strtoull(range, &rest, 0), last = strtoull(rest, NULL, 0), code;

	for (size_t t = 0; t < catalog_table_count(catalog); t++) {
		struct catalog_table table = catalog_table(catalog, t);

		if (table.model != model || !equal(table.pmu, CORE_TABLE))
			continue;
		for (size_t i = 0; i < table.event_count; i++) {
			struct catalog_event event =
				catalog_event(catalog, catalog_event_of(catalog, t, i));

			if (is_number(after(event.terms, "event="), &code) && code >= first &&
			    code <= last)
				add_file(folder,
					 arena_printf(folder->arena, "events/%s:event=0x%04" PRIx64,
						      event.name, code));
		}
	}
}

/* What follows the part's name in cpus.txt. */
static const char *find_part(const struct folder *folder, const char *name)
{
	const char *heading = arena_printf(folder->arena, "\npart %s", name);
	const char *at = folder->cpu->arch->cpus;

	do {
		at = strstr(at, heading);
		assert(at);
		at += strlen(heading);
	} while (*at != ' ' && *at != '\n');
	return at;
}

static void add_parts(struct folder *folder, const char *list)
{
	strings names = text_split(folder->arena, list, " :+");

	FOR_EACH(name, names) {
		const char *at = find_part(folder, *name), *end = strchr(at, '\n'), *range;

		add_parts(folder, arena_strndup(folder->arena, at, end - at));
		while ((at = after(end, "\n\t"))) {
			end = strchr(at, '\n');
			if ((range = after(at, "catalog ")))
				add_catalog_events(folder, range);
			else
				add_file(folder, arena_strndup(folder->arena, at, end - at));
		}
	}
}

static const char *builtin_snapshot(const char *name)
{
	const struct machine *machine = builtin_machines;

	while (!equal(machine->name, name))
		machine++;
	return machine->snapshot;
}

static bool tells_identity(const struct arch *arch, const char *line)
{
	FOR_ARRAY(file, arch->identity_files)
		if (file->path && after(line, file->path))
			return true;
	return after(line, CPUINFO) ||
	       (arch->cpu_identity_file && strstr(line, arch->cpu_identity_file));
}

static bool is_of_pmus(const strings *pmus, const char *line)
{
	const char *name = after(line, PMU_DIR "/");

	FOR_EACH(pmu, *pmus)
		if (name && is_word(name, strcspn(name, "/"), *pmu))
			return true;
	return false;
}

static void copy_machine(struct text *out, const struct arch *arch,
			 const struct description *description)
{
	strings lines = text_split(out->arena, builtin_snapshot(description->like), "\n");

	FOR_EACH(line, lines)
		if (!tells_identity(arch, *line) && !is_of_pmus(&description->pmus, *line))
			text_printf(out, "%s\n", *line);
}

static void write_machine(struct text *out, const struct named_cpu *cpu, int paired_cpus)
{
	text_printf(out, KERNEL_PMUS ARCH_FILE ":%s\n", cpu->machine);
	text_add(out, SYSCTL_DIR "/perf_event_paranoid:2\n");
	if (cpu->arch->watchdog_counts)
		text_printf(out, SYSCTL_DIR "/nmi_watchdog:%d\n", !cpu->arch->watchdog_needs);
	text_printf(out, CPU_DIR "/smt/active:%d\n", paired_cpus > 0);
	text_printf(out, CPU_DIR "/online:0-%d\n", CPUS - 1);
	text_printf(out, CPU_DIR "/present:0-%d\n", CPUS - 1);
	text_printf(out, CPU_DIR "/possible:0-%d\n", CPUS - 1);
	for (int i = 0; i < CPUS; i++) {
		text_printf(out, CPU_DIR "/cpu%d/topology/physical_package_id:0\n", i);
		text_printf(out, CPU_DIR "/cpu%d/topology/core_id:%d\n", i,
			    i < paired_cpus ? i / 2 : i);
	}
}

static void write_identity(struct text *out, const struct named_cpu *cpu)
{
	strings words = text_split(out->arena, cpu->id, "-,");

	while (words.count < MOST_ID_WORDS)
		PUSH(out->arena, words, NULL);
	for (int i = 0; i < CPUS; i++)
		text_add(out, cpu->arch->identity_lines(out->arena, words.at, i));
}

const char *sketch_snapshot(struct arena *arena, const struct named_cpu *cpu)
{
	struct description description = describe(arena, cpu);
	const char *left_out = left_out_arch(arena->job, cpu->arch);
	struct text out = { .arena = arena };

	if (left_out)
		job_fail(arena->job, EVC_CODE_NO_LIBRARY, NOWHERE, "%s cannot be a target: %s",
			 cpu->names.at[0], left_out);
	if (cpu->builtin_machine)
		return builtin_snapshot(cpu->builtin_machine);
	text_printf(&out, SKETCH_LINE "%s\n", cpu->names.at[0]);
	write_identity(&out, cpu);
	if (description.like)
		copy_machine(&out, cpu->arch, &description);
	else
		write_machine(&out, cpu, description.paired_cpus);
	for (size_t i = 0; i < description.pmus.count; i++) {
		struct folder folder = { arena, cpu, { 0 } };

		add_parts(&folder, description.parts.at[i]);
		FOR_EACH(file, folder.files)
			text_printf(&out, PMU_DIR "/%s/%s\n", description.pmus.at[i], *file);
	}
	return out.data;
}

const char *sketch_summary(struct arena *arena, const struct named_cpu *cpu)
{
	struct description description = describe(arena, cpu);

	if (cpu->builtin_machine)
		return arena_printf(arena, "the same as %s", cpu->builtin_machine);
	if (description.like)
		return arena_printf(arena, "a sketch, with the PMUs of %s", description.like);
	return arena_printf(arena, "a sketch, with only %s",
			    text_list(arena, &description.pmus, SIZE_MAX, "and"));
}
