/* SPDX-License-Identifier: MIT */
/* The benchmark is rows. Each measures evc and a peer in turn, and compares the medians. */
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>

struct side {
	const char *name;		      /* of the peer; evc's side needs none */
	double (*measure)(const void *input); /* takes one sample, of which less is better */
	const void *input;
};

struct row {
	const char *name, *unit;
	int samples;
	struct side evc, peer;
	double most_ratio; /* the target for evc / peer, or 0 */
	double most;	   /* the target for evc in `unit`, or 0 */
	bool on_any_cpu;   /* or else all runs on one */
};

/* A table ends with an empty row. */
extern const struct row startup_rows[];
extern const struct row encoding_rows[];
extern const struct row scaling_rows[];
extern const struct row counting_rows[];
extern const struct row comparing_rows[];
extern const struct row name_rows[];
extern const struct row decoding_rows[];
extern const struct row memory_rows[];
extern const struct row spe_rows[];
extern const struct row metric_rows[];

double now_ms(void);

/* Each runs `argv`, a list that ends with NULL. It must succeed; its output is thrown away. */
double command_ms(const void *argv);
double command_cpu_ms(const void *argv); /* user and system time, with its children's */
double command_mib(const void *argv);	 /* the peak resident set */

/* The number that a command prints, having measured itself. */
double command_says(const void *argv);

#endif
