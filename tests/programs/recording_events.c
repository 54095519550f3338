// SPDX-License-Identifier: MIT
/*
 * usage: recording_events NAME...
 * Writes a perf.data of these events on standard output, from lines on standard input:
 *
 *	code|data PID START LENGTH OFFSET NAME
 *	name PID TID NAME
 *	sample EVENT PID TID CPU IP ADDR PERIOD WEIGHT DATA_SRC TIMES [RETURN_ADDRESS...]
 */
#include "../support/recording_writer.h"

#include <err.h>
#include <linux/perf_event.h>
#include <stdlib.h>

#define ATTR_SIZE 64
#define NAME_ROOM 60
#define DEEPEST 16
#define FIELDS                                                                             \
	(PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME |    \
	 PERF_SAMPLE_ADDR | PERF_SAMPLE_CPU | PERF_SAMPLE_PERIOD | PERF_SAMPLE_CALLCHAIN | \
	 PERF_SAMPLE_WEIGHT | PERF_SAMPLE_DATA_SRC)

enum {
	EVENT,
	PID,
	TID,
	CPU,
	IP,
	ADDR,
	PERIOD,
	WEIGHT,
	DATA_SRC,
	TIMES,
	CALLERS
};

static size_t read_numbers(uint64_t *numbers, size_t most)
{
	const char *word;
	size_t count = 0;

	while (count < most && (word = strtok(NULL, " \t\n")))
		numbers[count++] = strtoull(word, NULL, 0);
	return count;
}

static void put_raw_attr(struct writer *w, int event)
{
	const uint64_t sample_id_all = 1 << 18, freq = 1 << 10;
	const uint64_t words[] = { event + 1, 1000, FIELDS, 0, sample_id_all | freq, 0, 0 };

	put(w, 4, PERF_TYPE_RAW);
	put(w, 4, ATTR_SIZE);
	for (size_t i = 0; i < sizeof(words) / sizeof(*words); i++)
		put(w, 8, words[i]);
}

static void put_events(struct writer *w, int count, char **names)
{
	put(w, 8, 0x32454c4946524550);
	put(w, 8, 16);
	for (int i = 0; i < count; i++) {
		put_header(w, 64, 0, 16 + ATTR_SIZE);
		put_raw_attr(w, i);
		put(w, 8, MADE_UP_ID + i);
	}
	put_header(w, 80, 0, 24 + (size_t)count * (ATTR_SIZE + 16 + NAME_ROOM + 4));
	put(w, 8, 12); /* the events' descriptions */
	put(w, 4, count);
	put(w, 4, ATTR_SIZE);
	for (int i = 0; i < count; i++) {
		put_raw_attr(w, i);
		put(w, 4, 1);
		put(w, 4, NAME_ROOM + 4);
		put_padded(w, names[i], NAME_ROOM + 4);
		put(w, 8, MADE_UP_ID + i);
	}
}

static void put_samples(struct writer *w)
{
	uint64_t n[CALLERS + DEEPEST] = { 0 };
	size_t count = read_numbers(n, CALLERS + DEEPEST);

	if (count < CALLERS)
		errx(2, "a sample has too few numbers");
	while (n[TIMES]--) {
		put_header(w, PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER,
			   104 + 8 * (count - CALLERS));
		put(w, 8, MADE_UP_ID + n[EVENT]);
		put(w, 8, n[IP]);
		put_task(w, n[PID], n[TID]);
		put(w, 8, w->time++);
		put(w, 8, n[ADDR]);
		put(w, 8, n[CPU]);
		put(w, 8, n[PERIOD]);
		put(w, 8, 2 + count - CALLERS);
		put(w, 8, PERF_CONTEXT_USER);
		put(w, 8, n[IP]);
		for (size_t i = CALLERS; i < count; i++)
			put(w, 8, n[i]);
		put(w, 8, n[WEIGHT]);
		put(w, 8, n[DATA_SRC]);
	}
}

static void put_name(struct writer *w)
{
	uint64_t task[2] = { 0 };

	read_numbers(task, 2);
	put_header(w, PERF_RECORD_COMM, 0, 64);
	put_task(w, task[0], task[1]);
	put_padded(w, strtok(NULL, "\n") ?: "", 16);
	put_trailer(w, task[0]);
}

int main(int argc, char **argv)
{
	struct writer w = { .file = stdout, .time = 1 };
	char line[4096];

	put_events(&w, argc - 1, argv + 1);
	while (fgets(line, sizeof(line), stdin)) {
		const char *kind = strtok(line, " \t\n") ?: "";
		uint64_t mapping[4] = { 0 };

		if (!strcmp(kind, "sample"))
			put_samples(&w);
		else if (!strcmp(kind, "name"))
			put_name(&w);
		else if (read_numbers(mapping, 4) == 4)
			put_mapping(&w, mapping[0], mapping + 1, *kind == 'c',
				    strtok(NULL, "\n") ?: "//anon");
		else
			errx(2, "cannot read a line that begins with %s", kind);
	}
	return ferror(stdout) || fclose(stdout);
}
