/* SPDX-License-Identifier: MIT */
/* Makes up a perf.data, with no help from the library that is to read it. */
#ifndef RECORDING_WRITER_H
#define RECORDING_WRITER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define MADE_UP_ID 77
#define MADE_UP_SAMPLE_BYTES 72

/* Its one event is cpu/mem-loads/, with precise_ip 2. The file format needs a seekable `file`. */
struct writer {
	FILE *file;
	bool big_endian, piped;
	bool transactions; /* samples have a period and a transaction too */
	unsigned int attr_size;
	uint64_t time; /* of the next record */
	long data_start;
};

struct made_up_sample {
	uint64_t pid, tid, ip, addr, weight, data_src, period, transaction;
};

static inline void put(struct writer *w, int bytes, uint64_t value)
{
	for (int i = 0; i < bytes; i++)
		putc_unlocked((uint8_t)(value >> 8 * (w->big_endian ? bytes - 1 - i : i)), w->file);
}

static inline void put_padded(struct writer *w, const char *text, size_t size)
{
	fputs(text, w->file);
	for (size_t i = strlen(text); i < size; i++)
		put(w, 1, 0);
}

static inline void put_header(struct writer *w, int type, int misc, size_t size)
{
	put(w, 4, type);
	put(w, 2, misc);
	put(w, 2, size);
}

static inline void put_attr(struct writer *w)
{
	put(w, 4, 4);
	put(w, 4, w->attr_size);
	put(w, 8, 0x1cd);
	put(w, 8, 1);
	/* ip, tid, time, addr, cpu, weight, data_src, identifier; period, transaction */
	put(w, 8, 0x1c08f | (w->transactions ? 0x20100 : 0));
	put(w, 8, 0);
	/* exclude_kernel, precise_ip 2 and sample_id_all, as each compiler lays bit fields out */
	put(w, 8, w->big_endian ? 0x0401200000000000 : 0x50020);
	put(w, 8, 0);
	put(w, 8, 30);
	put_padded(w, "", w->attr_size - 64);
}

static inline void put_string(struct writer *w, const char *text)
{
	put(w, 4, 28);
	put_padded(w, text, 28);
}

/* The architecture, the event's name and the PMUs: in records, or behind a table of sections. */
static inline void put_features(struct writer *w)
{
	const uint64_t numbers[] = { 6, 12, 16 }, sizes[] = { 32, 52 + w->attr_size, 40 };
	uint64_t offset = ftell(w->file) + 3L * 16;

	for (int i = 0; i < 3 && !w->piped; offset += sizes[i++]) {
		put(w, 8, offset);
		put(w, 8, sizes[i]);
	}
	for (int i = 0; i < 3; i++) {
		if (w->piped) {
			put_header(w, 80, 0, 16 + sizes[i]);
			put(w, 8, numbers[i]);
		}
		if (i == 0) {
			put_string(w, "x86_64");
		} else if (i == 1) {
			put(w, 4, 1);
			put(w, 4, w->attr_size);
			put_attr(w);
			put(w, 4, 1);
			put_string(w, "cpu/mem-loads/");
			put(w, 8, MADE_UP_ID);
		} else {
			put(w, 4, 1);
			put(w, 4, 4);
			put_string(w, "cpu");
		}
	}
}

static inline void writer_begin(struct writer *w)
{
	uint64_t entry = w->attr_size + 16;
	const uint64_t header[] = {
		104, entry, 112, entry, 112 + entry, 0, 0, 0, 0x11040, 0, 0, 0
	};

	put(w, 8, 0x32454c4946524550);
	if (w->piped) {
		put(w, 8, 16);
		put_header(w, 64, 0, entry);
		put_attr(w);
		put(w, 8, MADE_UP_ID);
		put_features(w);
	} else {
		for (size_t i = 0; i < sizeof(header) / sizeof(*header); i++)
			put(w, 8, header[i]);
		put(w, 8, MADE_UP_ID);
		put_attr(w);
		put(w, 8, 104);
		put(w, 8, 8);
	}
	w->data_start = ftell(w->file);
}

static inline void writer_end(struct writer *w)
{
	long end = ftell(w->file);

	if (!w->piped) {
		put_features(w);
		fseek(w->file, 48, SEEK_SET);
		put(w, 8, end - w->data_start);
	}
	fflush(w->file);
}

static inline void put_task(struct writer *w, uint64_t pid, uint64_t tid)
{
	put(w, 4, pid);
	put(w, 4, tid);
}

static inline void put_trailer(struct writer *w, uint64_t pid)
{
	put_task(w, pid, pid);
	put(w, 8, w->time++);
	put(w, 8, 0);
	put(w, 8, MADE_UP_ID);
}

static inline void put_mapping(struct writer *w, uint64_t pid,
			       const uint64_t start_length_offset[3], bool executable,
			       const char *name)
{
	size_t room = strlen(name) / 8 * 8 + 8;

	put_header(w, 1, executable ? 2 : 0x2002, 72 + room);
	put_task(w, pid, pid);
	for (int i = 0; i < 3; i++)
		put(w, 8, start_length_offset[i]);
	put_padded(w, name, room);
	put_trailer(w, pid);
}

static inline void put_sample(struct writer *w, const struct made_up_sample *sample)
{
	put_header(w, 9, 2, MADE_UP_SAMPLE_BYTES + (w->transactions ? 16 : 0));
	put(w, 8, MADE_UP_ID);
	put(w, 8, sample->ip);
	put_task(w, sample->pid, sample->tid);
	put(w, 8, w->time++);
	put(w, 8, sample->addr);
	put(w, 8, 0);
	if (w->transactions)
		put(w, 8, sample->period);
	put(w, 8, sample->weight);
	put(w, 8, sample->data_src);
	if (w->transactions)
		put(w, 8, sample->transaction);
}

static inline void put_lost(struct writer *w, uint64_t count)
{
	put_header(w, 2, 0, 56);
	put(w, 8, MADE_UP_ID);
	put(w, 8, count);
	put_trailer(w, 0);
}

static inline void put_round(struct writer *w)
{
	put_header(w, 68, 0, 8);
}

#endif
