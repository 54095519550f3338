/* SPDX-License-Identifier: MIT */
/*
 * A sampler is a session whose events open on each CPU and write to that CPU's ring. It adds one
 * event to the plan, the tracker: a dummy that reports tasks and mappings. That runs from the
 * opening to the closing, so that the addresses of samples after a pause can still be resolved.
 */
#ifndef SAMPLER_H
#define SAMPLER_H

#include "ordered_events.h"
#include "record.h"
#include "ring.h"
#include "sample_totals.h"
#include "session.h"
#include "spe.h"

#include <evc/sample.h>
#include <poll.h>

#define HOST_IS_BIG_ENDIAN (__BYTE_ORDER == __BIG_ENDIAN)
#define FLUSH_DELAY_MS 50

/* An event opened on one (pid, cpu), with the copies that children inherit. */
struct stream {
	uint64_t id, lost;
	size_t source;
	int fd, cpu;
};

struct task_switch {
	uint64_t time;
	uint32_t pid, tid;
	bool is_out;
};

struct spe_reader {
	struct spe_decoder decoder;
	VEC(struct task_switch) switches; /* those that may yet tell a sample's thread */
	uint64_t last_end;		  /* the time of the last PERF_RECORD_AUX */
	bool is_truncated;		  /* so the kernel has disabled an event */
};

struct cpu_ring {
	struct ring ring;
	struct spe_reader spe; /* if the ring has an AUX buffer */
	int cpu;
	VEC(struct stream *) streams; /* the first owns the ring */
};

struct sampled_event {
	struct evc_source view;
	struct word_offsets time;
};

struct evc_sampler {
	struct arena arena;
	struct evc_plan plan; /* the caller's events, and then the tracker */
	struct evc_session session;
	size_t tracker;
	struct sampled_event *sources; /* by event */
	VEC(struct stream) streams;    /* by id */
	VEC(struct cpu_ring) rings;
	VEC(struct pollfd) polled; /* the command's pidfd, and then the tracker's streams */
	size_t live_trackers;
	bool has_epoll; /* evc_sampler_fd() has made these two */
	int epoll_fd, timer_fd;
	bool has_lost_counts; /* the kernel has PERF_FORMAT_LOST */
	bool has_spe;
	uint64_t *counts; /* room to read any stream */
	size_t counts_size;

	struct ordered_events queue;
	uint64_t flush_limit;	 /* No record from this time or before is still to come. */
	uint64_t next_flush;	 /* the next value of that */
	uint64_t next_flush_due; /* in milliseconds of CLOCK_MONOTONIC */
	bool in_round, stopped;
	unsigned int given;
	uint8_t *incoming; /* room for a record on its way to the queue */
	uint8_t *outgoing; /* the bytes of `record` */
	struct evc_record record;
	struct sample_totals totals;
};

/* attrs.c */

/* Gives the sampler its plan, and the opener an attr for each event of that. */
void plan_sampling(struct opener *opener, struct evc_sampler *sampler, const struct evc_plan *plan,
		   const struct evc_sampler_options *options);

/* deliver.c */

/* For the functions that are called too often to begin a job unless they fail. */
int sampler_fail(struct evc_diags *diags, const char *verb, int error);

/* waiting.c */

void choose_polled(struct job *job, struct evc_sampler *sampler);
void close_waiting(struct evc_sampler *sampler);

/* These do nothing until evc_sampler_fd() has been called. */
int epoll_begin_round(struct evc_sampler *sampler, struct evc_diags *diags);
void epoll_end_round(struct evc_sampler *sampler);
void epoll_wake(struct evc_sampler *sampler);

/* spe_samples.c */

bool is_spe(const struct evc_event *event);
void spe_adjust_attr(struct job *job, const struct evc_event *event, struct evc_attr *attr);
void spe_prepare(struct opener *opener, struct evc_sampler *sampler);

/* Such records go to spe_take_record() and not to the caller. That is false for a damaged one. */
bool is_for_spe(const struct evc_sampler *sampler, uint32_t type);
bool spe_take_record(struct evc_sampler *sampler, struct cpu_ring *each,
		     const struct stream *stream, struct cursor record, uint64_t time);

/* Enables again what a full buffer has disabled. */
void spe_end_drain(struct evc_sampler *sampler, struct cpu_ring *each);

/* Has the kernel announce all that SPE has written so far. */
void spe_flush(struct evc_sampler *sampler);

/* streams.c */

size_t default_ring_pages(struct opener *opener);
void connect_streams(struct opener *opener, struct evc_sampler *sampler, size_t ring_pages);
const struct stream *stream_with_id(const struct evc_sampler *sampler, uint64_t id);

/* synthesize.c */

/* Queues records for the kernel, tasks and mappings that exist before sampling begins. */
void synthesize_existing(struct opener *opener, struct evc_sampler *sampler);
void synthesize_lost(struct evc_sampler *sampler, const struct stream *stream, uint64_t lost,
		     uint64_t time);
void synthesize_lost_samples(struct evc_sampler *sampler, const struct stream *stream,
			     uint64_t lost, uint64_t time);

#endif
