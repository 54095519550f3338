/* SPDX-License-Identifier: MIT */
/* The AUX data of a recording. Arm's SPE becomes samples, and any other kind is passed over. */
#ifndef AUXTRACE_H
#define AUXTRACE_H

#include "header.h"
#include "ordered_events.h"
#include "sample_totals.h"
#include "spe.h"

enum {
	PERF_RECORD_AUXTRACE_INFO = 70,
	PERF_RECORD_TIME_CONV = 79,
};

/* A PERF_RECORD_AUXTRACE, which a part of an AUX buffer follows. */
struct auxtrace_piece {
	uint64_t position, size; /* in the file */
	uint64_t offset;	 /* in all that was written to the buffer */
	uint64_t time;		 /* for samples that have none of their own */
	uint32_t buffer;
	int tid, cpu; /* or -1 */
};

/* Set `header` and `totals`, and leave the rest zero. */
struct auxtrace {
	const struct perf_header *header;
	struct sample_totals *totals;
	uint32_t kind;	/* from AUXTRACE_INFO */
	uint64_t bytes; /* of all the pieces that the reader has passed */
	bool is_spe, started;

	uint32_t pmu_type;
	struct map cores_by_cpu;
	struct spe_core any_core; /* for a buffer of no known CPU */
	struct spe_clock clock;

	VEC(struct auxtrace_queue *) queues;
	struct map queues_by_buffer, queues_by_cpu, threads;
	struct ordered_events samples;
	size_t primed;			/* queues whose decoding has begun */
	struct auxtrace_queue *drained; /* has no sample in `samples`, and is to be decoded on */
	uint64_t overflows, damaged, first_damage, of_doubtful_thread;
};

struct auxtrace_piece auxtrace_piece_of(struct cursor body, uint64_t position);

/* Takes AUXTRACE_INFO and TIME_CONV, and ignores other types. */
void auxtrace_take_record(struct auxtrace *aux, uint32_t type, struct cursor body);

/* Sets `is_spe` if the header has an event of such a PMU. */
void auxtrace_find_spe_event(struct auxtrace *aux);

/* All pieces are added before the first is decoded. */
void auxtrace_add_piece(struct auxtrace *aux, const struct auxtrace_piece *piece);

static inline bool auxtrace_needs_decoding(const struct auxtrace *aux)
{
	return aux->is_spe && (!aux->started || aux->drained || aux->primed < aux->queues.count);
}

/* Decodes a little. Once no more is needed, the earliest sample of all is in `samples`. */
void auxtrace_decode(struct auxtrace *aux);

/* Removes the earliest sample, of which there has to be one. `record` holds the last result. */
void auxtrace_pop(struct auxtrace *aux, struct evc_record *record);

/* Learns of threads and losses from a record that is no sample. */
void auxtrace_follow(struct auxtrace *aux, const struct evc_record *record);

void auxtrace_warn(const struct auxtrace *aux, struct job *job);

#endif
