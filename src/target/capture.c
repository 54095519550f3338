// SPDX-License-Identifier: MIT
/*
 * Writes a target as a snapshot. It copies only the files named here, none of which identifies the
 * machine's owner.
 */
#include "pmem.h"
#include "pmu.h"
#include "snapshot.h"
#include "text.h"
#include "tool_pmu.h"
#include "tracefs.h"
#include "tsc.h"
#include "watchdog.h"

#include <inttypes.h>
#include <sys/utsname.h>

struct capture {
	struct evc_target *target;
	struct job *job;
	struct text out;
};

static const char *const pmu_files[] = { "type",  "cpus",      "cpumask", "associated_cpus",
					 "alias", "identifier" };
static const char *const pmu_folders[] = { "caps", "events", "format", "interface" };
static const char *const cpu_files[] = {
	"cache/index3/shared_cpu_list",
	"topology/cluster_cpus_list",
	"topology/core_cpus_list",
	"topology/core_id",
	"topology/die_id",
	"topology/physical_package_id",
	"topology/thread_siblings_list",
};
static const char *const machine_files[] = {
	SYSCTL_DIR "/nmi_watchdog", SYSCTL_DIR "/perf_event_paranoid",
	CPU_DIR "/online",	    CPU_DIR "/possible",
	CPU_DIR "/present",	    CPU_DIR "/smt/active",
};

static void add_line(struct capture *capture, const char *path, const char *line)
{
	if (text_is_clean(line))
		text_printf(&capture->out, "%s:%s\n", path, line);
}

static void add_file(struct capture *capture, const char *path)
{
	const char *text;
	enum presence presence = target_read(capture->target, path, &text);
	char *rest, *line;

	if (presence == DENIED)
		text_printf(&capture->out, DENIED_LINE "%s\n", path);
	if (presence != PRESENT)
		return;
	rest = arena_strdup(&capture->job->scratch, text);
	while ((line = strsep(&rest, "\n")))
		add_line(capture, path, line);
}

static void add_folder(struct capture *capture, const char *path)
{
	strings names;

	if (target_list(capture->target, path, &names) == DENIED)
		text_printf(&capture->out, DENIED_LINE "%s\n", path);
	FOR_EACH(name, names)
		add_file(capture, job_printf(capture->job, "%s/%s", path, *name));
}

/* Keeps the first line that begins with each key. */
static void add_identity(struct capture *capture, const struct identity_file *file)
{
	struct arena *scratch = &capture->job->scratch;
	strings lines = text_split(scratch, target_text(capture->target, "%s", file->path), "\n");
	strings keys = text_split(scratch, file->keys, "|");

	FOR_EACH(key, keys) {
		FOR_EACH(line, lines) {
			if (after(*line, *key)) {
				add_line(capture, file->path, *line);
				break;
			}
		}
	}
}

static void add_tsc(struct capture *capture)
{
	uint64_t khz = target_tsc_khz(capture->target);

	if (khz)
		text_printf(&capture->out, TSC_FILE ":%" PRIu64 "\n", khz);
}

/* Records only whether the NFIT exists, because it holds serial numbers. */
static void add_pmem(struct capture *capture)
{
	enum presence presence = target_pmem(capture->target);

	if (presence == PRESENT)
		add_line(capture, NFIT_FILE, "");
	else if (presence == ABSENT)
		text_add(&capture->out, CAPTURED_LINE NFIT_FILE "\n");
}

static void add_machine(struct capture *capture, const struct arch *arch)
{
	const char *option = target_watchdog_option(capture->target);
	struct utsname uts;

	if (!capture->target->name && uname(&uts) == 0)
		add_line(capture, ARCH_FILE, uts.machine);
	else
		add_file(capture, ARCH_FILE);
	FOR_ARRAY(file, arch->identity_files)
		if (file->path)
			add_identity(capture, file);
	FOR_ARRAY(path, machine_files)
		add_file(capture, *path);
	if (option)
		add_line(capture, BOOT_OPTIONS, option);
	add_tsc(capture);
	add_pmem(capture);
}

static void add_cpu(struct capture *capture, const struct arch *arch, int cpu)
{
	FOR_ARRAY(file, cpu_files)
		add_file(capture, job_printf(capture->job, CPU_DIR "/cpu%d/%s", cpu, *file));
	if (arch->cpu_identity_file)
		add_file(capture, job_printf(capture->job, CPU_DIR "/cpu%d/%s", cpu,
					     arch->cpu_identity_file));
}

static void add_pmu(struct capture *capture, const char *name)
{
	FOR_ARRAY(file, pmu_files)
		add_file(capture, job_printf(capture->job, PMU_DIR "/%s/%s", name, *file));
	FOR_ARRAY(folder, pmu_folders)
		add_folder(capture, job_printf(capture->job, PMU_DIR "/%s/%s", name, *folder));
}

static void add_tracepoints(struct capture *capture)
{
	struct evc_target *target = capture->target;
	const char *root = tracefs_root(target), *text;
	strings names = tracefs_names(target, "*");
	tracepoint_list readable;
	const char *why_unreadable = tracefs_find(target, "*", "*", &readable);

	if (why_unreadable)
		job_fail_with(capture->job, EVC_UNAVAILABLE, EVC_CODE_UNAVAILABLE, NOWHERE, "%s",
			      target->name ? "this snapshot has no tracefs" : why_unreadable);
	/* The copy of a snapshot that has only some tracepoints must not claim to have all. */
	if (target_read(target, job_printf(capture->job, "%s/-", root), &text) == ABSENT)
		text_printf(&capture->out, CAPTURED_LINE "%s\n", root);
	FOR_EACH(name, names) {
		add_file(capture, tracefs_path(target, *name, "format"));
		add_file(capture, tracefs_path(target, *name, "id"));
	}
}

static char *capture_target(struct job *job, struct evc_target *target,
			    const struct evc_snapshot_options *given)
{
	struct capture capture = { .job = job, .out = { .arena = &job->scratch } };
	struct evc_snapshot_options options;

	job_import(job, &options, sizeof(options), given);
	if (options.flags & ~(uint64_t)EVC_SNAPSHOT_TRACEPOINTS)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "this release of libevc captures no such thing");
	capture.target = target = target_enter(job, target);
	text_printf(&capture.out, VERSION_LINE "%d\n" CAPTURED_LINE PMU_DIR "\n", SNAPSHOT_VERSION);
	if (target_sketched_cpu(target))
		text_printf(&capture.out, SKETCH_LINE "%s\n", target_sketched_cpu(target));
	add_machine(&capture, target_arch(target));
	FOR_EACH(cpu, *target_online_cpus(target))
		add_cpu(&capture, target_arch(target), *cpu);
	FOR_EACH(pmu, *target_pmus(target))
		add_pmu(&capture, (*pmu)->name);
	tool_pmus_capture(target, &capture.out);
	if (options.flags & EVC_SNAPSHOT_TRACEPOINTS)
		add_tracepoints(&capture);
	return job_export(job, capture.out.data);
}

int evc_target_snapshot(struct evc_target *target, const struct evc_snapshot_options *options,
			struct evc_diags *diags, char **text)
{
	struct job job;

	JOB_TRY(&job, diags)
		*text = capture_target(&job, target, options);
	return job_end(&job);
}
