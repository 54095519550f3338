// SPDX-License-Identifier: MIT
/*
 * A record is a run of packets up to an End or a Timestamp. A packet's header tells its size, so
 * one that is unknown can be skipped. All is little-endian. See "Statistical Profiling Extension
 * Sample Record Specification" in the Arm Architecture Reference Manual.
 */
#include "spe.h"

#include "constants.h"

#include <endian.h>

enum {
	PADDING = 0x00,
	FIRST_EXTENDED = 0x20, /* A second byte of header follows. */
	FIRST_WITH_PAYLOAD = 0x40,
	ALIGNMENT = 0x00, /* as that second byte */
};

#define ANY_SIZE(header, packet)                                               \
	[header] = packet, [header | 0x10] = packet, [header | 0x20] = packet, \
	[header | 0x30] = packet

static const uint8_t packet_of_header[256] = {
	[0x01] = SPE_END,	 ANY_SIZE(0x42, SPE_EVENTS), ANY_SIZE(0x43, SPE_DATA_SOURCE),
	[0x49] = SPE_LOAD_STORE, [0x64] = SPE_CONTEXT, /* CONTEXTIDR_EL1 */
	[0x65] = SPE_CONTEXT,			       /* CONTEXTIDR_EL2 */
	[0x71] = SPE_TIMESTAMP,	 [0x98] = SPE_LATENCY, /* the total */
	[0xb0] = SPE_PC,	 [0xb2] = SPE_VIRTUAL,	     [0xb3] = SPE_PHYSICAL,
};

#define ADDRESS_BITS 56 /* Above these are a tag, or the exception level. */
#define ENDS (BIT(SPE_END) | BIT(SPE_TIMESTAMP))

static inline size_t header_bytes(uint8_t first)
{
	return first >= FIRST_EXTENDED && first < FIRST_WITH_PAYLOAD ? 2 : 1;
}

static inline size_t payload_bytes(uint8_t header)
{
	return header < FIRST_WITH_PAYLOAD ? 0 : 1 << (header >> 4 & 3);
}

static inline void advance(struct spe_decoder *d, size_t size)
{
	d->at += size;
	d->left -= size;
	d->offset += size;
}

static void skip_filler(struct spe_decoder *d)
{
	size_t size = MIN(d->to_skip, d->left);

	advance(d, size);
	d->to_skip -= size;
}

/* Gathers a packet in `cut`. Returns its size, or 0 if more has to come. */
static size_t gather(struct spe_decoder *d)
{
	while (d->left) {
		size_t header, size;

		d->cut[d->cut_bytes++] = *d->at;
		advance(d, 1);
		header = header_bytes(d->cut[0]);
		size = d->cut_bytes;
		if (size >= header && size == header + payload_bytes(d->cut[header - 1])) {
			d->cut_bytes = 0;
			return size;
		}
	}
	return 0;
}

static void drop_record(struct spe_decoder *d)
{
	if (!d->damaged++)
		d->first_damage = d->record_offset;
	d->seen = 0;
	d->is_damaged = false;
}

static enum spe_packet extended_packet(struct spe_decoder *d, const uint8_t *header)
{
	if (header[1] == ALIGNMENT) {
		d->to_skip = -d->offset & low_bits((header[0] & 0xf) + 1);
		skip_filler(d);
	} else if (header[1] < FIRST_WITH_PAYLOAD) {
		d->is_damaged = true;
	} else if (header[0] == FIRST_EXTENDED && header[1] & 0x80) {
		/* The first byte has the high bits of an address's or a counter's index. */
		return packet_of_header[header[1]];
	}
	return SPE_UNKNOWN_PACKET;
}

/* `payload` has room for the longest. The packet begins at `offset`. */
static inline void take_packet(struct spe_decoder *d, enum spe_packet packet,
			       const uint8_t *payload, size_t size, uint64_t offset)
{
	uint64_t word;

	/* A record has one of each, but for contexts. So the end of the last one is missing. */
	if (d->seen & BIT(packet) & ~(BIT(SPE_UNKNOWN_PACKET) | BIT(SPE_CONTEXT)))
		drop_record(d);
	if (!d->seen)
		d->record_offset = offset;
	memcpy(&word, payload, sizeof(word));
	d->payloads[packet] = le64toh(word) & low_bits(8 * size);
	d->seen |= BIT(packet);
}

/* Takes packets with a header of one byte, until the record ends or the piece is about to. */
static inline void take_short_packets(struct spe_decoder *d)
{
	const uint8_t *piece = d->at;
	size_t left = d->left, used = 0;

	while (used + SPE_MAX_PACKET <= left && header_bytes(piece[used]) == 1) {
		uint8_t header = piece[used++];
		size_t size = payload_bytes(header);

		if (header == PADDING)
			continue;
		take_packet(d, packet_of_header[header], piece + used, size, d->offset + used - 1);
		used += size;
		if (d->seen & ENDS)
			break;
	}
	advance(d, used);
}

static void take_any_packet(struct spe_decoder *d)
{
	size_t size = gather(d), header = header_bytes(d->cut[0]);
	uint64_t offset = d->offset - size;
	enum spe_packet packet;

	if (!size)
		return;
	packet = header == 1 ? packet_of_header[d->cut[0]] : extended_packet(d, d->cut);
	if (d->cut[header - 1] != PADDING) /* nor ALIGNMENT */
		take_packet(d, packet, d->cut + header, size - header, offset);
}

static inline uint64_t payload_of(const struct spe_decoder *d, enum spe_packet packet)
{
	return d->seen & BIT(packet) ? d->payloads[packet] : 0;
}

/* Bit 55 tells the kernel's half of the address space from the user's. */
static uint64_t virtual_address(uint64_t payload)
{
	return payload & BIT(ADDRESS_BITS - 1) ? payload | ~low_bits(ADDRESS_BITS)
					       : payload & low_bits(ADDRESS_BITS);
}

static bool finish_record(struct spe_decoder *d, struct spe_sample *sample)
{
	bool is_access = d->seen & BIT(SPE_LOAD_STORE);
	uint64_t pc = d->payloads[SPE_PC], exception_level = pc >> 61 & 3;

	if (d->is_damaged || !(d->seen & BIT(SPE_PC))) {
		drop_record(d);
		return false;
	}
	if (is_access)
		*sample = (struct spe_sample){
			.timestamp = payload_of(d, SPE_TIMESTAMP),
			.ip = virtual_address(pc),
			.addr = virtual_address(payload_of(d, SPE_VIRTUAL)),
			.phys_addr = payload_of(d, SPE_PHYSICAL) & low_bits(ADDRESS_BITS),
			.data_src = spe_data_src(d),
			.tid = d->seen & BIT(SPE_CONTEXT) ? (int32_t)d->payloads[SPE_CONTEXT] : -1,
			.latency = payload_of(d, SPE_LATENCY),
			.cpumode =
				exception_level ? PERF_RECORD_MISC_KERNEL : PERF_RECORD_MISC_USER,
		};
	d->others += !is_access;
	d->seen = 0;
	return is_access;
}

void spe_feed(struct spe_decoder *d, const void *bytes, size_t size, uint64_t offset)
{
	d->at = bytes;
	d->left = size;
	d->offset = offset;
	skip_filler(d);
}

bool spe_next(struct spe_decoder *d, struct spe_sample *sample)
{
	while (d->left) {
		if (!d->cut_bytes)
			take_short_packets(d);
		if (!(d->seen & ENDS))
			take_any_packet(d);
		if (d->seen & ENDS && finish_record(d, sample))
			return true;
	}
	return false;
}

void spe_break(struct spe_decoder *d)
{
	if (!d->seen)
		d->record_offset = d->offset - d->cut_bytes;
	if (d->seen || d->cut_bytes)
		drop_record(d);
	d->cut_bytes = 0;
	d->to_skip = 0;
}

void spe_to_record_over(const struct spe_sample *sample, struct evc_record *record)
{
	record->misc = sample->cpumode;
	record->fields = EVC_SAMPLE_IP | EVC_SAMPLE_TID | EVC_SAMPLE_ADDR | EVC_SAMPLE_WEIGHT |
			 EVC_SAMPLE_DATA_SRC | (sample->phys_addr ? EVC_SAMPLE_PHYS_ADDR : 0);
	record->tid = sample->tid;
	record->ip = sample->ip;
	record->addr = sample->addr;
	record->phys_addr = sample->phys_addr;
	record->data_src = sample->data_src;
	record->weight = sample->latency;
}

void spe_to_record(const struct spe_sample *sample, struct evc_record *record)
{
	*record = (struct evc_record){ .size = sizeof(*record),
				       .order = EVC_LITTLE_ENDIAN,
				       .type = EVC_RECORD_SAMPLE,
				       .event = EVC_NONE,
				       .pid = -1 };
	spe_to_record_over(sample, record);
}
