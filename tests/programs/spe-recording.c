// SPDX-License-Identifier: MIT
/*
 * usage: spe-recording [OPTION...] MIDR COUNT FILE
 *
 * Makes up a recording of Arm's SPE with COUNT records, on two CPUs. Of every eight, six are
 * loads, one is a store and one a branch. Two processes take turns on each CPU, and map another
 * file at the same address half way. As in a real one, the AUX data comes rounds later.
 *
 * --v2 describes each CPU, as perf does from 6.13 on. --switches has switch records in the place
 * of context packets. --faults adds a collision, a truncation and a record without an end.
 * --odd has remote accesses, and data sources that the core does not define. --untimed has no
 * timestamps. --pipe writes that format, and --raw the packets alone.
 */
#include "../support/recording_writer.h"

#include <err.h>
#include <getopt.h>
#include <stdlib.h>

#define CPUS 2
#define PMU_TYPE 20
#define ATTR_BYTES 112
#define TURN 100   /* records between switches */
#define PIECE 6400 /* records of all CPUs between writes of AUX data */
#define RECORD_BYTES 64
#define TIME_ZERO 5000
#define CODE 0x400000
#define DATA 0x10000000
#define FIRST_PID 100

static int piped, v2, switches, untimed, faults, odd, raw;
static uint64_t midr, count;

/* Where each AUXTRACE record lies. Without this index, perf reads a buffer's first piece alone. */
static uint64_t *places, place_count;

static uint64_t timestamp_of(uint64_t record)
{
	return 1000 + 4 * record;
}

/* Just before that record. A tick is 40 ns. */
static uint64_t time_before(uint64_t record)
{
	return TIME_ZERO + 40 * timestamp_of(record) - 80;
}

static int cpu_of(uint64_t record)
{
	return (int)(record / 8 % CPUS);
}

static int pid_of(uint64_t record)
{
	return FIRST_PID * (1 + (int)(record / TURN % 2));
}

/* Each process has a thread for each CPU. */
static int tid_of(uint64_t record, int cpu)
{
	return pid_of(record) + cpu;
}

static void put_spe_attr(struct writer *w)
{
	put(w, 4, PMU_TYPE);
	put(w, 4, ATTR_BYTES);
	put(w, 8, untimed ? 2 : 3);
	put(w, 8, 1024);
	put(w, 8, 0x9c08f); /* ip, tid, time, addr, cpu, weight, data_src, identifier, phys */
	put(w, 8, 0);
	put(w, 8, 0x40000); /* sample_id_all */
	put_padded(w, "", ATTR_BYTES - 48);
}

static void put_spe_features(struct writer *w)
{
	const uint64_t numbers[] = { 6, 7, 9, 12, 16, 18 };
	const uint64_t sizes[] = { 32, 8, 32, 52 + ATTR_BYTES, 40, 8 + 16 * place_count };
	const int features = piped ? 5 : 6;
	uint64_t offset = ftell(w->file) + 16L * features;
	char cpu_id[20];

	snprintf(cpu_id, sizeof(cpu_id), "0x%016llx", (unsigned long long)midr);
	for (int i = 0; i < features && !piped; offset += sizes[i++]) {
		put(w, 8, offset);
		put(w, 8, sizes[i]);
	}
	for (int i = 0; i < features; i++) {
		if (piped) {
			put_header(w, 80, 0, 16 + sizes[i]);
			put(w, 8, numbers[i]);
		}
		if (i == 0 || i == 2) {
			put_string(w, i ? cpu_id : "aarch64");
		} else if (i == 1) {
			put_task(w, CPUS, CPUS);
		} else if (i == 3) {
			put_task(w, 1, ATTR_BYTES);
			put_spe_attr(w);
			put(w, 4, 1);
			put_string(w, "arm_spe_0//");
			put(w, 8, MADE_UP_ID);
		} else if (i == 4) {
			put_task(w, 1, PMU_TYPE);
			put_string(w, "arm_spe_0");
		} else {
			put(w, 8, place_count);
			for (uint64_t j = 0; j < place_count; j++) {
				put(w, 8, places[j]);
				put(w, 8, 48);
			}
		}
	}
}

static void put_words(struct writer *w, const uint64_t *words, size_t size)
{
	for (size_t i = 0; i < size / 8; i++)
		put(w, 8, words[i]);
}

#define PUT_WORDS(w, ...) \
	put_words(w, (uint64_t[]){ __VA_ARGS__ }, sizeof((uint64_t[]){ __VA_ARGS__ }))

static void put_beginning(struct writer *w)
{
	const uint64_t entry = ATTR_BYTES + 16;

	put(w, 8, 0x32454c4946524550);
	if (piped) {
		put(w, 8, 16);
		put_header(w, 64, 0, entry);
		put_spe_attr(w);
		put(w, 8, MADE_UP_ID);
		put_spe_features(w);
	} else {
		PUT_WORDS(w, 104, entry, 112, entry, 112 + entry, 0, 0, 0, 0x512c0, 0, 0, 0);
		put(w, 8, MADE_UP_ID);
		put_spe_attr(w);
		PUT_WORDS(w, 104, 8);
	}
	w->data_start = ftell(w->file);
	put_header(w, 79, 0, 56);
	PUT_WORDS(w, 10, 40 << 10, TIME_ZERO, 0, (UINT64_C(1) << 56) - 1, 0x101);
	put_header(w, 70, 0, v2 ? 48 + CPUS * 56 : 32);
	if (!v2) {
		PUT_WORDS(w, 4, PMU_TYPE, 1);
		return;
	}
	PUT_WORDS(w, 4, 2, 4, PMU_TYPE, CPUS);
	for (int cpu = 0; cpu < CPUS; cpu++)
		PUT_WORDS(w, 0x1010101010101010, cpu, 4, midr, PMU_TYPE, 1024, odd << 23);
}

static void put_trailer_on(struct writer *w, int pid, int tid, int cpu)
{
	put_task(w, pid, tid);
	PUT_WORDS(w, w->time, cpu, MADE_UP_ID);
}

static void put_threads(struct writer *w, int pid)
{
	for (int cpu = 0; cpu < CPUS; cpu++) {
		put_header(w, 3, 0, 56);
		put_task(w, pid, pid + cpu);
		put_padded(w, pid == FIRST_PID ? "first" : "second", 8);
		put_trailer_on(w, pid, pid + cpu, cpu);
	}
}

static void put_mappings(struct writer *w, const char *data)
{
	for (int pid = FIRST_PID; pid <= 2 * FIRST_PID; pid += FIRST_PID) {
		put_mapping(w, pid, (uint64_t[]){ CODE, 0x10000, 0 }, true, "/no/program");
		put_mapping(w, pid, (uint64_t[]){ DATA, 0x1000000, 0 }, false, data);
	}
}

static void put_side_band(struct writer *w, uint64_t record)
{
	w->time = time_before(record);
	if (!record) {
		put_threads(w, FIRST_PID);
		put_threads(w, 2 * FIRST_PID);
		put_mappings(w, "/no/early");
	} else if (record == count / 2) {
		put_mappings(w, "/no/late");
	}
	if (record % TURN)
		return;
	for (int cpu = 0; cpu < CPUS && switches; cpu++) {
		put_header(w, 15, 0x2000, 48);
		put_task(w, pid_of(record), tid_of(record, cpu));
		put_trailer_on(w, pid_of(record + TURN), tid_of(record + TURN, cpu), cpu);
	}
	put_round(w);
}

static int put_packet(struct writer *w, int header, uint64_t payload)
{
	int size = 1 << (header >> 4 & 3);

	put(w, 1, header);
	put(w, size, payload);
	return 1 + size;
}

/* Goes through the codes of the core's implementer. */
static int data_source_of(uint64_t record)
{
	static const uint8_t arm[] = { 0, 8, 9, 10, 11, 12, 13, 14 },
			     ampere[] = { 0, 3, 5, 7, 8, 9 },
			     hisilicon[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 16, 17, 18 };
	uint64_t n = record / 3;

	if (odd)
		return (int)(record % 37);
	if (midr >> 24 == 0xc0)
		return ampere[n % sizeof(ampere)];
	return midr >> 24 == 0x48 ? hisilicon[n % sizeof(hisilicon)] : arm[n % sizeof(arm)];
}

/* The events are hits and misses of L1 and the LLC; with --odd, any. */
static void put_spe_record(struct writer *w, uint64_t record)
{
	static const uint16_t events[] = { 0x16, 0x1e, 0x11e, 0x33e };
	uint64_t key = record * 389 % 1000, kind = record % 8;
	int size = put_packet(w, 0xb0, UINT64_C(1) << 63 | (CODE + 4 * key));

	if (!switches)
		size += put_packet(w, 0x65, tid_of(record, cpu_of(record)));
	size += put_packet(w, kind == 7 ? 0x4a : 0x49, kind == 6);
	size += put_packet(w, 0x62, odd ? record * 2654435761 >> 7 : events[record / 5 % 4]);
	size += put_packet(w, 0x99, 3); /* the latency of issue */
	size += put_packet(w, 0x98, 10 + key);
	if (kind != 7) {
		size += put_packet(w, 0xb2, UINT64_C(0x5a) << 56 | (DATA + 4096 * key));
		size += put_packet(w, 0xb3, UINT64_C(1) << 63 | (0x80000000 + 4096 * key));
	}
	if (kind < 6)
		size += put_packet(w, 0x53, data_source_of(record));
	if (faults && record == 0) {
		put_padded(w, "", RECORD_BYTES - size);
	} else if (untimed) {
		put_padded(w, "", RECORD_BYTES - size - 1);
		put(w, 1, 1);
	} else {
		put_padded(w, "", RECORD_BYTES - size - 9);
		put_packet(w, 0x71, timestamp_of(record));
	}
}

static void put_piece(struct writer *w, int cpu, uint64_t begin, uint64_t end)
{
	static uint64_t offsets[CPUS];
	uint64_t size = 0;

	for (uint64_t record = begin; record < end; record++)
		size += cpu_of(record) == cpu ? RECORD_BYTES : 0;
	if (!raw) {
		w->time = time_before(end);
		put_header(w, 11, 0, 64);
		PUT_WORDS(w, offsets[cpu], size, faults && !begin ? (cpu ? 8 : 1) : 0);
		put_trailer_on(w, pid_of(end - 1), tid_of(end - 1, cpu), cpu);
		places[place_count++] = ftell(w->file);
		put_header(w, 71, 0, 48);
		PUT_WORDS(w, size, offsets[cpu], 0);
		put_task(w, cpu, FIRST_PID);
		put_task(w, cpu, 0);
	}
	offsets[cpu] += size;
	for (uint64_t record = begin; record < end; record++)
		if (cpu_of(record) == cpu)
			put_spe_record(w, record);
}

int main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "pipe", 0, &piped, 1 },	 { "v2", 0, &v2, 1 },
		{ "switches", 0, &switches, 1 }, { "untimed", 0, &untimed, 1 },
		{ "faults", 0, &faults, 1 },	 { "odd", 0, &odd, 1 },
		{ "raw", 0, &raw, 1 },		 { 0 },
	};
	struct writer w = { 0 };
	int option;

	while (!(option = getopt_long(argc, argv, "", options, NULL)))
		;
	if (option != -1 || argc - optind != 3)
		errx(2, "give options, a MIDR, a count and a file");
	midr = strtoull(argv[optind], NULL, 0);
	count = strtoull(argv[optind + 1], NULL, 0);
	w.file = fopen(argv[optind + 2], "w");
	places = calloc((count / PIECE + 1) * CPUS, sizeof(*places));
	if (!w.file || !places)
		err(1, "%s", argv[optind + 2]);
	if (!raw)
		put_beginning(&w);
	for (uint64_t begin = 0, end; begin < count; begin = end) {
		end = begin + PIECE < count ? begin + PIECE : count;
		for (uint64_t record = begin; record < end && !raw; record++)
			put_side_band(&w, record);
		for (int cpu = 0; cpu < CPUS; cpu++)
			put_piece(&w, cpu, begin, end);
	}
	if (!piped && !raw) {
		long end = ftell(w.file);

		put_spe_features(&w);
		fseek(w.file, 48, SEEK_SET);
		put(&w, 8, end - w.data_start);
	}
	if (fclose(w.file))
		err(1, "%s", argv[optind + 2]);
	return 0;
}
