/* SPDX-License-Identifier: MIT */
/* Decodes the packets that Arm's Statistical Profiling Extension writes to an AUX buffer. */
#ifndef SPE_H
#define SPE_H

#include "util.h"

#include <evc/record.h>

#define SPE_MAX_PACKET 10 /* two bytes of header and eight of payload */
#define SPE_SOURCE_CODES 32
#define SPE_SNOOPED_EVENT BIT(23)

/* Where a load found its data. Each core has its own codes for these. */
enum spe_source {
	SPE_UNKNOWN_SOURCE,
	SPE_L1,
	SPE_L2,
	SPE_L2_HITM,
	SPE_PEER_CORE,
	SPE_PEER_CORE_HITM,
	SPE_L3,
	SPE_L3_HITM,
	SPE_PEER_L3,
	SPE_PEER_CLUSTER,
	SPE_PEER_CLUSTER_HITM,
	SPE_REMOTE,
	SPE_REMOTE_CACHE,
	SPE_REMOTE_CACHE_HITM,
	SPE_RAM,
	SPE_REMOTE_RAM,
	SPE_DEVICE,
};

struct spe_core {
	/* From spe_sources_of(). Without these, the level comes from the record's events. */
	const uint8_t *sources;
	bool tells_snoops; /* SPE_SNOOPED_EVENT is among the PMU's caps/event_filter */
};

/* The packets that evc reads. */
enum spe_packet {
	SPE_UNKNOWN_PACKET,
	SPE_PC,
	SPE_VIRTUAL,
	SPE_PHYSICAL,
	SPE_LATENCY,
	SPE_CONTEXT,
	SPE_LOAD_STORE,
	SPE_EVENTS,
	SPE_DATA_SOURCE,
	SPE_TIMESTAMP,
	SPE_END,
	SPE_PACKETS
};

/* One for each AUX buffer. Set `core` and leave the rest zero. */
struct spe_decoder {
	struct spe_core core;
	uint64_t damaged, first_damage; /* records that were left out; the offset of the first */
	uint64_t others;		/* records of operations that are no loads or stores */

	const uint8_t *at; /* the rest of the piece */
	size_t left;
	uint64_t offset; /* of `at` */
	uint8_t cut[SPE_MAX_PACKET], cut_bytes;
	uint32_t to_skip;

	uint32_t seen; /* the record so far: a bit for each enum spe_packet */
	bool is_damaged;
	uint64_t record_offset, payloads[SPE_PACKETS];
};

/* A load or a store. It may be copied as bytes. */
struct spe_sample {
	uint64_t timestamp; /* of the generic timer; or 0 */
	uint64_t ip, addr, phys_addr, data_src;
	int32_t tid; /* from the context packet; or -1 */
	uint16_t latency, cpumode;
};

/*
 * Gives the next piece of the buffer, which has to last until spe_next() has returned false. A
 * packet may span pieces. `offset` is where the piece lies, and serves to report damage.
 */
void spe_feed(struct spe_decoder *decoder, const void *bytes, size_t size, uint64_t offset);

/* False when the piece is used up. */
bool spe_next(struct spe_decoder *decoder, struct spe_sample *sample);

/* Call this at the end, and where data is missing. A record that has begun counts as damaged. */
void spe_break(struct spe_decoder *decoder);

/* The caller adds `event`, `cpu`, `pid`, `period` and `time`, and `tid` if that is -1. */
void spe_to_record(const struct spe_sample *sample, struct evc_record *record);

/* The same, but faster, for a `record` that holds such a sample. What the caller added stays. */
void spe_to_record_over(const struct spe_sample *sample, struct evc_record *record);

/* The time_ members of a ring's first page, or of a PERF_RECORD_TIME_CONV. */
struct spe_clock {
	uint64_t shift, mult, zero; /* `shift` is below 64 */
	uint64_t cycles, mask;	    /* both 0 without cap_user_time_short */
};

/* The time that other records would have at that timestamp. */
static inline uint64_t spe_time(const struct spe_clock *clock, uint64_t timestamp)
{
	if (clock->mask)
		timestamp = clock->cycles + ((timestamp - clock->cycles) & clock->mask);
	return clock->zero + (timestamp >> clock->shift) * clock->mult +
	       ((timestamp & low_bits(clock->shift)) * clock->mult >> clock->shift);
}

/* The perf_mem_data_src of a whole record. */
uint64_t spe_data_src(const struct spe_decoder *decoder);

#endif
