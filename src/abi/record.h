/* SPDX-License-Identifier: MIT */
/* The layout of records. */
#ifndef RECORD_H
#define RECORD_H

#include "attr.h"
#include "cursor.h"
#include "record_header.h"

#define RECORD_HEADER_BYTES 8
#define FIRST_TOOL_RECORD 64 /* from here on perf writes them, and none has a trailer */

/* The trailer (struct sample_id) that sample_id_all appends to records other than samples. */
#define TRAILER_FIELDS                                                                 \
	(PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | \
	 PERF_SAMPLE_CPU | PERF_SAMPLE_IDENTIFIER)

/* An mmap2 record may have this in place of a device and an inode. */
struct mmap_build_id {
	uint8_t size, reserved[3], bytes[20];
};

static inline struct perf_event_header take_header(struct cursor *c)
{
	struct perf_event_header header;

	header.type = take32(c);
	header.misc = take16(c);
	header.size = take16(c);
	return header;
}

static inline uint64_t trailer_fields(const struct evc_attr *attr)
{
	if (!attr_get(attr, ATTR_SAMPLE_ID_ALL))
		return 0;
	return attr_get(attr, ATTR_SAMPLE_TYPE) & TRAILER_FIELDS;
}

/* As evc_record_decode(), but it fills all of `record`, even when it fails. */
bool record_decode(const struct evc_attr *attr, bool big_endian, const void *bytes, size_t size,
		   struct evc_record *record);

/*
 * The same, for a `record` that is zeroed or holds any earlier result. It clears that only when it
 * has to, since clearing it for every sample slows a whole report by a sixth.
 */
bool record_decode_over(const struct evc_attr *attr, bool big_endian, const void *bytes,
			size_t size, struct evc_record *record);

/* Where a word lies in an attr's records, to read it without decoding the rest. 0 if absent. */
struct word_offsets {
	uint8_t in_sample; /* bytes from the start */
	uint8_t in_other;  /* bytes back from the end */
};

struct word_offsets offsets_of_id(const struct evc_attr *attr);
struct word_offsets offsets_of_time(const struct evc_attr *attr);

/* `record` spans one whole record. Gives 0 if that has no such word. */
static inline uint64_t record_word(struct cursor record, uint32_t type, struct word_offsets offsets)
{
	size_t offset =
		type == EVC_RECORD_SAMPLE ? offsets.in_sample : record.left - offsets.in_other;

	if (offset < RECORD_HEADER_BYTES)
		return 0;
	take_bytes(&record, offset);
	return take64(&record);
}

#endif
