// SPDX-License-Identifier: MIT
/*
 * usage: recording [--big-endian] [--pipe] [--no-rounds] [--transaction] FILE
 * Writes a perf.data from lines on standard input, whose numbers are as in C:
 *
 *	code PID START LENGTH OFFSET NAME
 *	data PID START LENGTH OFFSET NAME
 *	sample PID TID IP ADDR WEIGHT DATA_SRC [TIMES [STRIDE]]
 *	abort PID IP PERIOD CYCLES TRANSACTION [TIMES]
 *	lost COUNT
 */
#include "../support/recording_writer.h"

#include <err.h>
#include <stdlib.h>

#define SAMPLES_IN_A_ROUND 4096

static bool rounds = true;

static uint64_t number(void)
{
	const char *word = strtok(NULL, " \t\n");

	return word ? strtoull(word, NULL, 0) : 0;
}

static void add_samples(struct writer *w)
{
	struct made_up_sample sample = { .period = 1 };
	uint64_t times, stride;

	sample.pid = number();
	sample.tid = number();
	sample.ip = number();
	sample.addr = number();
	sample.weight = number();
	sample.data_src = number();
	times = number() ?: 1;
	for (stride = number(); times--; sample.addr += stride) {
		put_sample(w, &sample);
		if (rounds && w->time % SAMPLES_IN_A_ROUND == 0)
			put_round(w);
	}
}

static void add_aborts(struct writer *w)
{
	struct made_up_sample sample = { 0 };

	sample.pid = sample.tid = number();
	sample.ip = number();
	sample.period = number();
	sample.weight = number();
	sample.transaction = number();
	for (uint64_t times = number() ?: 1; times--;)
		put_sample(w, &sample);
}

static void add_mapping(struct writer *w, bool executable)
{
	uint64_t pid = number(), place[3];

	for (int i = 0; i < 3; i++)
		place[i] = number();
	put_mapping(w, pid, place, executable, strtok(NULL, "\n") ?: "//anon");
}

int main(int argc, char **argv)
{
	struct writer w = { .attr_size = 128, .time = 1 };
	char line[4096];

	for (; argc > 2; argc--, argv++) {
		if (!strcmp(argv[1], "--big-endian"))
			w.big_endian = true;
		else if (!strcmp(argv[1], "--pipe"))
			w.piped = true;
		else if (!strcmp(argv[1], "--no-rounds"))
			rounds = false;
		else if (!strcmp(argv[1], "--transaction"))
			w.transactions = true;
		else
			errx(2, "no option %s", argv[1]);
	}
	if (argc != 2)
		errx(2, "name the file to write");
	w.file = fopen(argv[1], "w");
	if (!w.file)
		err(1, "%s", argv[1]);
	writer_begin(&w);
	while (fgets(line, sizeof(line), stdin)) {
		const char *kind = strtok(line, " \t\n") ?: "#";

		if (!strcmp(kind, "sample"))
			add_samples(&w);
		else if (!strcmp(kind, "abort"))
			add_aborts(&w);
		else if (!strcmp(kind, "code") || !strcmp(kind, "data"))
			add_mapping(&w, *kind == 'c');
		else if (!strcmp(kind, "lost"))
			put_lost(&w, number());
		else if (*kind != '#')
			errx(2, "no line begins with %s", kind);
	}
	if (rounds)
		put_round(&w);
	writer_end(&w);
	return ferror(w.file) || fclose(w.file);
}
