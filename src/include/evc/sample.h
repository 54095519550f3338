/* SPDX-License-Identifier: MIT */
/*
 * Sampling a plan's events on this machine, into one ring for each CPU. For a command:
 *
 *	evc_command_fork, evc_sampler_open, evc_sampler_start, evc_command_release,
 *	evc_sampler_wait and evc_sampler_next until the command has ended,
 *	evc_sampler_stop, and evc_sampler_next until it gives NULL
 *
 * One thread at a time may use a sampler.
 */
#ifndef EVC_SAMPLE_H
#define EVC_SAMPLE_H

#include <evc/count.h>
#include <evc/record.h>

EVC_BEGIN_DECLS

struct evc_sampler;

struct evc_sampler_options {
	size_t size;
	const struct evc_session_options *scope; /* what to sample; NULL for the calling thread */
	uint64_t fields;   /* enum evc_sample_field bits, beside those that the plan asks for */
	size_t ring_pages; /* a power of two; 0 for the default */
};

/*
 * Unless an event says otherwise, EVC_SAMPLE_STACK_USER takes 64 bytes, and EVC_SAMPLE_REGS_USER on
 * arm64 the link register. In these a profile finds the caller of a function that has no frame.
 *
 * Opens the events, stopped. It fails with the cause if the kernel refuses one, and warns of a
 * fallback. An event without a rate gets 4000 Hz. `target` is this machine, or NULL. The plan and
 * the command must outlive the sampler, but the target need not. `options` may be NULL.
 */
EVC_API int evc_sampler_open(struct evc_target *target, const struct evc_plan *plan,
			     const struct evc_sampler_options *options, struct evc_diags *diags,
			     struct evc_sampler **sampler);
EVC_API void evc_sampler_close(struct evc_sampler *sampler);

EVC_API int evc_sampler_start(struct evc_sampler *sampler, struct evc_diags *diags);
EVC_API int evc_sampler_stop(struct evc_sampler *sampler, struct evc_diags *diags);

/* Sleeps until a ring wants reading, the tasks have ended, a signal comes or the time is up. */
EVC_API int evc_sampler_wait(struct evc_sampler *sampler, int milliseconds,
			     struct evc_diags *diags);

/*
 * A descriptor to give to poll() or epoll, instead of calling evc_sampler_wait(). It is the
 * sampler's to read and close. Each time that it is readable, call evc_sampler_next() until that
 * gives NULL. There may be no record, since each is held for some 100 ms to put it in order.
 *
 * It is readable when a ring wants reading, once when the command ends and when the tasks do, once
 * after a stop, and every 50 ms while tasks are sampled or records are held. Else it is quiet, and
 * it never hangs up. To have the last records at once, call evc_sampler_stop().
 */
EVC_API int evc_sampler_fd(struct evc_sampler *sampler, struct evc_diags *diags, int *fd);

/*
 * Whether all of the tasks have ended, as of the last wait; or, after evc_sampler_fd(), as of the
 * last NULL from evc_sampler_next(). The machine never ends.
 */
EVC_API bool evc_sampler_has_ended(const struct evc_sampler *sampler);

/*
 * The next record in order of time, or NULL if none is ready. It lasts until the next call. Tasks
 * and mappings that were there before the start have records too.
 */
EVC_API int evc_sampler_next(struct evc_sampler *sampler, struct evc_diags *diags,
			     const struct evc_record **record);

/* An event whose records a sampler or a recording gives. */
struct evc_source {
	const struct evc_attr *attr; /* as it was opened; NULL if it was not */
	const char *name;	     /* or NULL */
	const char *pmu;	     /* or NULL */
	size_t leader;
	const uint64_t *ids;
	size_t id_count;
};

/* The plan's events, then any that the sampler added for its own needs; NULL past the last. */
EVC_API const struct evc_source *evc_sampler_source(const struct evc_sampler *sampler,
						    size_t index);

/*
 * Of the records given so far. After a stop and the last record, `samples` and `lost` add up to all
 * that were taken; but a kernel before Linux 6.0 does not tell of a loss that no record follows.
 * With Arm's SPE `lost` is a lower bound: each collision or truncation counts as one.
 */
struct evc_sample_totals {
	uint64_t samples;
	uint64_t lost;	       /* samples that the kernel had no room for */
	uint64_t throttled;    /* times that the kernel paused an event for sampling too fast */
	uint64_t lost_changes; /* records of tasks and mappings; in `lost` before Linux 6.0 */
};

EVC_API const struct evc_sample_totals *evc_sampler_totals(const struct evc_sampler *sampler);

EVC_END_DECLS

#endif
