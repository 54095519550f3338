/* SPDX-License-Identifier: MIT */
/* Reading and writing perf.data. One thread at a time may use each object. */
#ifndef EVC_RECORDING_H
#define EVC_RECORDING_H

#include <evc/sample.h>
#include <evc/target.h>

EVC_BEGIN_DECLS

struct evc_recording;

/* Reads the file or the pipe format, in either byte order. The path "-" is standard input. */
EVC_API int evc_recording_open(const char *path, struct evc_diags *diags,
			       struct evc_recording **recording);

struct evc_recording_options {
	size_t size;
	const char *temporary_folder; /* for the copy that a pipe may need; NULL for /tmp */
};

/* The same, with `options`, which may be NULL. */
EVC_API int evc_recording_open_with(const char *path, const struct evc_recording_options *options,
				    struct evc_diags *diags, struct evc_recording **recording);
EVC_API void evc_recording_close(struct evc_recording *recording);

struct evc_recorded_pmu {
	const char *name;
	uint32_t type;
};

/* Where it was made. What the file does not say is NULL, and no string has a control character. */
struct evc_origin {
	enum evc_byte_order order;
	const char *machine; /* as `uname -m` prints it */
	const char *cpu_id, *cpu_name, *host, *kernel, *command;
	const struct evc_recorded_pmu *const *pmus; /* ends with NULL */
};

EVC_API const struct evc_origin *evc_recording_origin(const struct evc_recording *recording);

/*
 * Opens that machine as a target: its PMUs' numbers and its CPU's tables, with the PMUs' fields of
 * a built-in machine of that family. `origin` is a recording's, which the target outlives.
 * `options` may be NULL, and has no name.
 */
EVC_API int evc_target_open_origin(const struct evc_origin *origin,
				   const struct evc_target_options *options,
				   struct evc_diags *diags, struct evc_target **target);

/* NULL past the last. */
EVC_API const struct evc_source *evc_recording_source(const struct evc_recording *recording,
						      size_t index);

/* That source's attr as the file has it, with any fields that are newer than this library. */
EVC_API const struct evc_bytes *evc_recording_attr_bytes(const struct evc_recording *recording,
							 size_t index);

/*
 * The next record in order of time, or NULL at the end. It lasts until the next call. A file that
 * is cut short ends with a warning.
 */
EVC_API int evc_recording_next(struct evc_recording *recording, struct evc_diags *diags,
			       const struct evc_record **record);

EVC_API const struct evc_sample_totals *evc_recording_totals(const struct evc_recording *recording);

/* Writes a sampler's records to a file that perf reads. */
struct evc_recorder;

/* `target` is this machine, and `argv` is kept as the command line; it may be NULL. */
EVC_API int evc_recorder_open(const char *path, struct evc_target *target,
			      const struct evc_sampler *sampler, char *const *argv,
			      struct evc_diags *diags, struct evc_recorder **recorder);
EVC_API int evc_recorder_add(struct evc_recorder *recorder, const struct evc_record *record,
			     struct evc_diags *diags);

/*
 * Completes the file. One that is closed without this reads as cut short; if it had hardly begun,
 * it is dropped, and an older file of that name stays. So it does after a write that failed.
 */
EVC_API int evc_recorder_finish(struct evc_recorder *recorder, struct evc_diags *diags);
EVC_API void evc_recorder_close(struct evc_recorder *recorder);

EVC_END_DECLS

#endif
