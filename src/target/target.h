/* SPDX-License-Identifier: MIT */
/* A machine: the only reader of sysfs, procfs and tracefs. */
#ifndef TARGET_H
#define TARGET_H

#include "arch.h"
#include "catalog.h"
#include "cpus.h"
#include "job.h"
#include "map.h"

#include <evc/target.h>
#include <pthread.h>

#define PMU_DIR "/sys/bus/event_source/devices"
#define CPU_DIR "/sys/devices/system/cpu"
#define SYSCTL_DIR "/proc/sys/kernel"
#define ARCH_FILE SYSCTL_DIR "/arch"

enum presence {
	PRESENT,
	ABSENT,
	DENIED,
	NOT_CAPTURED
};

/* Both put their results in `arena`, or in memory that lasts as long as the target. */
struct backend {
	enum presence (*read)(struct evc_target *target, struct arena *arena, const char *path,
			      size_t limit, const char **text);
	enum presence (*list)(struct evc_target *target, struct arena *arena, const char *path,
			      strings *names);
};

typedef VEC(struct pmu *) pmu_list;

/* A catalog, and what has been found out about it on one target. */
struct target_catalog {
	const struct catalog *packed;
	size_t model;		/* of the first CPU, or EVC_NONE */
	const pmu_list **users; /* the PMUs that use each table; NULL until needed */
};

/* The user's catalogs, then the built-in one. The first to have a name decides what it means. */
typedef VEC(struct target_catalog) target_catalog_list;

/*
 * The members from `arch` on are filled on first use. A job may fail in the middle of that, so each
 * is set only when its value is complete.
 */
struct evc_target {
	struct arena arena;
	pthread_mutex_t lock;
	const char *name;		      /* NULL for the live machine */
	const char *sysfs_root, *procfs_root; /* NULL for /sys and /proc: see roots.h */
	const struct backend *backend;
	const char *builtin; /* the text of a built-in machine: see builtin.c */
	size_t builtin_size;
	struct snapshot *snapshot;
	target_catalog_list *catalogs;
	const char *cpu_id;
	bool cpu_id_given, warned_of_cpu;
	const struct arch *arch;
	struct pmu_index *pmus;
	struct map *aliases;
	const cpu_list *online;
	uint64_t tsc_khz;
	const struct other_machines *other_machines;
	const char *tracefs_root;
	const struct tracefs_walk *tracefs_start;
	const struct map *tracepoints; /* names by id */
};

extern const struct backend live_backend;

/*
 * Builds a target in the job's result arena, which must hold `snapshot`. With none, it is the
 * built-in machine that the options name, or else the live one.
 */
struct evc_target *target_new(struct job *job, const struct evc_target_options *options,
			      char *snapshot, size_t size);

/* Opens a target that the job holds, and so closes when it ends. */
struct evc_target *target_open_for(struct job *job, const char *name);

/*
 * Locks the target until the job ends, and returns it. For NULL it opens this machine for that
 * long. Call this before any function below.
 */
struct evc_target *target_enter(struct job *job, struct evc_target *target);

/* Reads afresh, into the job's scratch memory. Text comes without its last newline. */
enum presence target_read(struct evc_target *target, const char *path, const char **text);

/* The same for a path to be formatted. NULL unless it is present. */
const char *target_text(struct evc_target *target, const char *format, ...) PRINTF(2, 3);

/* A folder's entries, with numbers in numerical order. */
enum presence target_list(struct evc_target *target, const char *path, strings *names);

/* A file that holds one integer, which may be negative. */
bool target_integer(struct evc_target *target, const char *path, int64_t *value);

/* "this machine", "this target" or "this sketch of a machine", for messages. */
const char *target_noun(const struct evc_target *target);

/* perf's identifier of `cpu`, if the target is of that architecture and tells; else NULL. */
const char *target_identify(struct evc_target *target, const struct arch *arch, int cpu);

const struct arch *target_arch(struct evc_target *target);
const cpu_list *target_online_cpus(struct evc_target *target);

static inline struct job *target_job(struct evc_target *target)
{
	return target->arena.job;
}

#endif
