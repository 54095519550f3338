/* SPDX-License-Identifier: MIT */
/*
 * Measuring regions of the calling thread's own code:
 *
 *	evc_meter_open, evc_meter_start, the region, evc_meter_stop, evc_meter_output
 *
 * A meter's counters run from its opening on, and a region is the difference of two readings.
 * Starting, stopping and reading allocate nothing. They make one system call for each group of
 * events, and none for a group that the kernel lets user space read. TopDown's group needs one at
 * each start.
 */
#ifndef EVC_METER_H
#define EVC_METER_H

#include <evc/metric.h>

EVC_BEGIN_DECLS

struct evc_meter;

/*
 * Opens a stopped meter for the calling thread. An event that the kernel refuses is no failure: its
 * count says why. `target` is this machine, or NULL. The plan must outlive the meter, but the
 * target need not. `flags` is 0 or EVC_NO_SCALING.
 */
EVC_API int evc_meter_open(struct evc_target *target, const struct evc_plan *plan,
			   unsigned int flags, struct evc_diags *diags, struct evc_meter **meter);

struct evc_meter_options {
	size_t size;
	uint64_t flags; /* 0 or EVC_NO_SCALING */
};

/* The same, with `options`, which may be NULL. */
EVC_API int evc_meter_open_with(struct evc_target *target, const struct evc_plan *plan,
				const struct evc_meter_options *options, struct evc_diags *diags,
				struct evc_meter **meter);

/* Any thread may close a meter, and a forked child its copy. */
EVC_API void evc_meter_close(struct evc_meter *meter);

/*
 * Counts add up over all the stretches from a start to a stop. Reading brings them up to date
 * without stopping, and is not needed after a stop. A call that has nothing to do succeeds.
 *
 * These fail only in another thread than the one that opened the meter, or in a forked child: with
 * EVC_INVALID, and no effect. If a counter cannot be read, its count says so.
 */
EVC_API int evc_meter_start(struct evc_meter *meter, struct evc_diags *diags);
EVC_API int evc_meter_stop(struct evc_meter *meter, struct evc_diags *diags);
EVC_API int evc_meter_read(struct evc_meter *meter, struct evc_diags *diags);

/* Stops the meter, and forgets what it has counted. It fails as those above do. */
EVC_API int evc_meter_reset(struct evc_meter *meter, struct evc_diags *diags);

/*
 * The count of one of the plan's outputs or events, by its index there, up to the last stop or
 * read; NULL past the last. Counts are scaled and summed only when they are asked for, so ask again
 * after each stop, read or reset. Any thread may ask while no other is using the meter.
 */
EVC_API const struct evc_count *evc_meter_output(struct evc_meter *meter, size_t index);
EVC_API const struct evc_count *evc_meter_event(struct evc_meter *meter, size_t index);

/* As evc_metric_evaluate(), on those counts. A long formula may allocate while it is computed. */
EVC_API int evc_meter_metric(struct evc_meter *meter, size_t index, struct evc_metric_value *value);

/*
 * Whether the calling thread could read all of the meter's counters now with no system call. If
 * not, `*why` says why, and lives as long as the meter. `why` may be NULL.
 */
EVC_API bool evc_meter_in_user_space(const struct evc_meter *meter, const struct evc_note **why);

EVC_END_DECLS

#endif
