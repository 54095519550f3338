/* SPDX-License-Identifier: MIT */
/* The machine that events are compiled for. */
#ifndef EVC_TARGET_H
#define EVC_TARGET_H

#include <evc/base.h>

EVC_BEGIN_DECLS

/*
 * A target reads what it needs when it first needs it, and keeps what it read: open a new one to
 * see a change in the machine. Threads may share one, and their calls then take turns.
 *
 * Each call that takes a target also takes NULL, for this machine, read anew for that one call.
 */
struct evc_target;

struct evc_target_options {
	size_t size;
	const char *name; /* a built-in machine or a snapshot file; NULL for this machine */
	/* Files with more events, which come before the built-in ones. The list ends with NULL. */
	const char *const *catalogs;
	/* Whose tables to use instead of the target's: "GenuineIntel-6-55-4", or "skylakex". */
	const char *cpu_id;
	/*
	 * Folders of installed catalogs, NAME.catalog; the list ends with NULL. These add to the
	 * built-in tables, and change none of their encodings. A folder need not exist.
	 */
	const char *const *catalog_folders;
	/*
	 * Where packed copies of catalogs are kept, so that opening one costs next to nothing; or
	 * NULL. It is made if need be, and used only if it is the effective user's own.
	 */
	const char *cache_folder;
	/* A snapshot's bytes, which need no NUL; or NULL. `name` is then only for messages. */
	const void *snapshot;
	size_t snapshot_size;
	/*
	 * Where this machine's sysfs and procfs are mounted, such as "/host/sys" and "/host/proc";
	 * NULL for /sys and /proc. tracefs and cgroups are then found under that sysfs. Ids of
	 * tasks and paths of programs stay the caller's own.
	 */
	const char *sysfs_root, *procfs_root;
};

/* `options` may be NULL, for this machine. */
EVC_API int evc_target_open(const struct evc_target_options *options, struct evc_diags *diags,
			    struct evc_target **target);
EVC_API void evc_target_close(struct evc_target *target);

/* The name of a built-in machine, as a static string; NULL past the last. */
EVC_API const char *evc_target_builtin(size_t index);

enum evc_snapshot_flag {
	EVC_SNAPSHOT_TRACEPOINTS = 1 << 0, /* ids and formats; EVC_UNAVAILABLE without tracefs */
};

struct evc_snapshot_options {
	size_t size;
	uint64_t flags; /* enum evc_snapshot_flag */
};

/* Describes the target in the snapshot format. `options` may be NULL. free() the text. */
EVC_API int evc_target_snapshot(struct evc_target *target,
				const struct evc_snapshot_options *options, struct evc_diags *diags,
				char **text);

EVC_END_DECLS

#endif
