/* SPDX-License-Identifier: MIT */
/*
 * Why transactions aborted, from the samples of a profile that have PERF_SAMPLE_TRANSACTION. Such a
 * sample's weight is the cycles that its transaction had run, so EVC_HOT_CODE has the code that
 * aborts, by cycles lost.
 */
#ifndef EVC_ABORTS_H
#define EVC_ABORTS_H

#include <evc/profile.h>

EVC_BEGIN_DECLS

/* The kernel's PERF_TXN_ bits. */
enum evc_abort_flag {
	EVC_ABORT_ELISION = 1 << 0,
	EVC_ABORT_TRANSACTION = 1 << 1,
	EVC_ABORT_SYNC = 1 << 2, /* the sampled instruction caused it */
	EVC_ABORT_ASYNC = 1 << 3,
	EVC_ABORT_RETRY = 1 << 4, /* another try may succeed */
	EVC_ABORT_CONFLICT = 1 << 5,
	EVC_ABORT_CAPACITY_WRITE = 1 << 6,
	EVC_ABORT_CAPACITY_READ = 1 << 7,
};

/* The samples that have the same flags and code. */
struct evc_abort {
	const char *reason; /* such as "transaction: conflict, async, retry possible" */
	uint32_t flags;	    /* enum evc_abort_flag */
	uint32_t code;	    /* of an explicit abort. The kernel does not tell code 0 from none. */
	uint64_t samples, weight;
	uint64_t period, scaled_weight; /* the aborts that they stand for, and the cycles lost */
	const struct evc_abort *next;
};

/*
 * A list of the reasons in a finished profile, the costliest first: those of `code`, a row of
 * EVC_HOT_CODE, or of all samples if that is NULL. It is empty unless some sample has a reason.
 */
EVC_API const struct evc_abort *evc_profile_aborts(const struct evc_profile *profile,
						   const struct evc_hotspot *code);

EVC_END_DECLS

#endif
