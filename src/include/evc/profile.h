/* SPDX-License-Identifier: MIT */
/*
 * Sums samples of memory accesses: by where the data was, by the code that asked for it, and by its
 * address. It takes memory for each distinct one of those, and none for a sample. One thread at a
 * time may use a profile. It adds up all that it is given, so give each event a profile of its own.
 */
#ifndef EVC_PROFILE_H
#define EVC_PROFILE_H

#include <evc/memory.h>
#include <evc/record.h>

EVC_BEGIN_DECLS

struct evc_profile;

/* Each asks for one more table. */
enum evc_profile_flag {
	EVC_PROFILE_SOURCE_LINES = 1 << 0,
	EVC_PROFILE_THREADS = 1 << 1,
	EVC_PROFILE_CPUS = 1 << 2,
	EVC_PROFILE_STACKS = 1 << 3,
};

/*
 * A file names functions only if it is the one that was mapped: by its build id where the records
 * have one, and otherwise by its inode, which must not have changed since.
 */
struct evc_profile_options {
	size_t size;
	/* This machine, if it is being sampled now; or NULL. It must outlive the profile. */
	struct evc_target *live;
	/* Otherwise when, in nanoseconds since 1970, or 0 if the records are of another machine. */
	uint64_t recorded_at;
	enum evc_data_layout layout;
	uint32_t page_size; /* where a sample does not tell; 0 for 4096 */
	uint32_t line_size; /* 0 for 64 */
	/* A folder that stands for / when files are read, or NULL. It must outlive the profile. */
	const char *symfs;
	uint64_t flags;	  /* enum evc_profile_flag */
	size_t most_rows; /* to keep of each table but the stacks, which saves time; 0 for all */
};

/* `options` may be NULL. */
EVC_API int evc_profile_new(const struct evc_profile_options *options, struct evc_diags *diags,
			    struct evc_profile **profile);
EVC_API void evc_profile_free(struct evc_profile *profile);

/* Takes records of every type, in order of time, and copies what it needs. */
EVC_API int evc_profile_add(struct evc_profile *profile, const struct evc_record *record,
			    struct evc_diags *diags);

/*
 * The latencies are of the samples that have a weight, and 0 if none has. A percentile is exact
 * below 1024, and at most 0.2% low from there on. Sums saturate.
 *
 * A sample stands for as many events as its period says, or for one if it has none. Here and below,
 * `period` is the sum of those, and `scaled_weight` the sum of each weight times its period.
 */
struct evc_accesses {
	uint64_t samples, weight;
	uint64_t p50, p90, p99, max;
	uint64_t period, scaled_weight;
};

struct evc_level {
	const char *name; /* as in struct evc_data_source */
	const struct evc_accesses *all, *loads, *stores;
	const struct evc_accesses *others; /* that say neither */
};

/* What does not apply to a row's table, or is not known, is 0 or NULL. All names are clean. */
struct evc_hotspot {
	uint64_t samples, weight;
	/* For code without a function, its offset in `object`; its address if that is no file. */
	uint64_t address;
	uint64_t length;
	uint64_t physical; /* where the page or line was at its last sample */
	uint64_t remote;   /* samples that another node served */
	const char *object, *function;
	const char *task;
	int pid;
	uint64_t period, scaled_weight;
	const char *file;    /* of the source */
	const char *inlined; /* the function that has the line, if that is inlined in `function` */
	uint32_t line;
	int tid;
	int cpu;	 /* in the table of CPUs; -1 for the samples that do not tell */
	uint32_t access; /* in a part of a cache line: EVC_DATA_LOAD, EVC_DATA_STORE or 0 */
	uint64_t offset; /* of that part in its line */
	/* The global that holds all of the sampled addresses, and the offset of the lowest in it.
	 */
	const char *variable;
	uint64_t variable_offset;
	const struct evc_hotspot *caller; /* of a stack: the same without its innermost frame */
	/*
	 * A list, the hottest first. A row of code has the stacks that end in it. A cache line has
	 * a part for each offset, kind of access, code and thread, from its first sample with HitM
	 * on.
	 */
	const struct evc_hotspot *first_part, *next_part;
};

enum evc_hotspot_kind {
	EVC_HOT_CODE,
	EVC_HOT_MAPPINGS,
	EVC_HOT_PAGES,
	EVC_HOT_LINES, /* of the samples with HitM alone */
	EVC_HOT_SOURCE_LINES,
	EVC_HOT_THREADS,
	EVC_HOT_CPUS,
	EVC_HOT_STACKS, /* a row names its innermost frame */
};

/* Names the functions and sorts the rows. No record may follow. A stale file earns a warning. */
EVC_API int evc_profile_finish(struct evc_profile *profile, struct evc_diags *diags);

/*
 * Finishes a profile for which memory has run out, with a warning. It names no function, and leaves
 * out the last samples if they have no rows yet. It keeps at most 1,000 rows of a table.
 */
EVC_API int evc_profile_salvage(struct evc_profile *profile, struct evc_diags *diags);

struct evc_access_totals {
	uint64_t samples, weight;
	uint64_t addressed; /* samples that have a data address */
	uint64_t period, scaled_weight;
};

EVC_API const struct evc_access_totals *evc_profile_totals(const struct evc_profile *profile);

/*
 * Of a finished profile; NULL past the last. Levels go from the core outwards, and there are none
 * unless some sample has one. Hotspots go by scaled weight and then by period, the most first.
 */
EVC_API const struct evc_level *evc_profile_level(const struct evc_profile *profile, size_t index);
EVC_API const struct evc_hotspot *evc_profile_hotspot(const struct evc_profile *profile,
						      enum evc_hotspot_kind kind, size_t index);

/* With the rows that were not kept. */
EVC_API size_t evc_profile_hotspot_count(const struct evc_profile *profile,
					 enum evc_hotspot_kind kind);

EVC_END_DECLS

#endif
