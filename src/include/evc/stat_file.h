/* SPDX-License-Identifier: MIT */
/* Counts in a perf.data, as `perf stat record` writes them. One thread at a time may use each. */
#ifndef EVC_STAT_FILE_H
#define EVC_STAT_FILE_H

#include <evc/count.h>
#include <evc/recording.h>

EVC_BEGIN_DECLS

struct evc_stat_event {
	const struct evc_attr *attr; /* in a file to write, NULL for an event that has none */
	const char *name, *unit;
	double scale;
	size_t leader;
	size_t counters; /* that it was opened on, or 0 if it was not; the writer finds this out */
};

/* What one counter counted since the round before. It is not scaled. */
struct evc_stat_count {
	size_t event;
	int cpu; /* or -1 */
	uint64_t value, enabled, running;
};

/* An interval, or the whole run. */
struct evc_stat_round {
	uint64_t time; /* of its end, in nanoseconds from the start */
	const struct evc_stat_count *counts;
	size_t count;
};

struct evc_stat_cpu {
	int socket, die, core;
};

struct evc_stat_header {
	size_t size;
	const struct evc_stat_event *events;
	size_t event_count;
	const struct evc_stat_cpu *cpus; /* by number; a pipe has none */
	size_t cpu_count;
	char *const *argv; /* the writer's command line, or NULL; it ends with NULL */
	enum evc_aggregation aggregation; /* that was asked for */
	uint32_t interval;		  /* in milliseconds, or 0 */
	bool no_scaling;
};

struct evc_stat_file;

/*
 * Reads the whole of a file or a pipe, in either byte order. The path "-" is standard input. One
 * that is cut short gives its complete rounds and a warning, or fails if it has none.
 */
EVC_API int evc_stat_file_open(const char *path, const struct evc_recording_options *options,
			       struct evc_diags *diags, struct evc_stat_file **file);
EVC_API void evc_stat_file_close(struct evc_stat_file *file);
EVC_API const struct evc_stat_header *evc_stat_file_header(const struct evc_stat_file *file);

/* NULL past the last. */
EVC_API const struct evc_stat_round *evc_stat_file_round(const struct evc_stat_file *file,
							 size_t index);

struct evc_stat_writer;

/*
 * Writes a file at `path` or, if that is NULL, the pipe format to `fd`, which stays the caller's.
 * `target` is this machine. It and all that `header` points to must outlive the writer.
 */
EVC_API int evc_stat_writer_open(const char *path, int fd, struct evc_target *target,
				 const struct evc_stat_header *header, struct evc_diags *diags,
				 struct evc_stat_writer **writer);

/* All rounds list the same counters in the same order, which is that of their events. */
EVC_API int evc_stat_writer_add(struct evc_stat_writer *writer, const struct evc_stat_round *round,
				struct evc_diags *diags);

/* A file gets its name here. Until then an older one of that name stays. */
EVC_API int evc_stat_writer_finish(struct evc_stat_writer *writer, struct evc_diags *diags);
EVC_API void evc_stat_writer_close(struct evc_stat_writer *writer);

EVC_END_DECLS

#endif
