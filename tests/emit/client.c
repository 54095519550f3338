// SPDX-License-Identifier: MIT
/*
 * A user of an emitted header, in C or C++.
 *
 *	client attrs    prints each attr's bytes
 *	client PAGES    counts the touching of so many pages, and prints a line for each output
 *	client hop      counts a loop of 20 million instructions on each of its CPUs in turn
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "counters.h"

#include <sched.h>
#include <sys/mman.h>

#define ATTR_SIZE 128

static int fail(const char *message)
{
	fprintf(stderr, "%s\n", message);
	return 1;
}

static int print_attrs(void)
{
	unsigned char attr[ATTR_SIZE] = { 0 };
	char error[COUNTERS_ERROR_SIZE];

	for (size_t i = 0; i < COUNTERS_EVENTS; i++) {
		if (counters_attr(i, attr, sizeof(attr), error) != 0)
			return fail(error);
		for (size_t at = 0; at < sizeof(attr); at++)
			printf("%02x", attr[at]);
		putchar('\n');
	}
	return 0;
}

static void touch(long pages)
{
	long size = sysconf(_SC_PAGESIZE);
	volatile char *memory = (char *)mmap(NULL, pages * size + 1, PROT_READ | PROT_WRITE,
					     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	madvise((void *)memory, pages * size, MADV_NOHUGEPAGE);
	for (long i = 0; i < pages; i++)
		memory[i * size] = 1;
}

static void hop(void)
{
	cpu_set_t all, one;

	sched_getaffinity(0, sizeof(all), &all);
	for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
		if (!CPU_ISSET(cpu, &all))
			continue;
		CPU_ZERO(&one);
		CPU_SET(cpu, &one);
		sched_setaffinity(0, sizeof(one), &one);
		for (long turns = 0; turns < 20000000 / 1000; turns++)
			__asm__ volatile(".rept 998; nop; .endr");
	}
}

static void print_count(const struct counters_count *count)
{
	if (count->counted)
		fprintf(stderr, "%.0f", count->value);
	else
		fputs("<not counted>", stderr);
	fprintf(stderr, " %s %s%s%s%s\n", count->unit, count->name,
		count->estimated ? " # estimated" : "", count->partial ? " # partial" : "",
		count->some_cores ? " # some cores" : "");
}

/* With no pages, it hops. */
static int count(long pages)
{
	struct counters_session session;
	struct counters_count counts[COUNTERS_OUTPUTS];

	if (counters_open(&session, 0, 0) != 0)
		return fail(session.error);
	touch(pages);
	if (counters_start(&session) != 0)
		return fail(session.error);
	if (pages)
		touch(pages);
	else
		hop();
	if (counters_stop(&session) != 0)
		return fail(session.error);
	touch(pages);
	if (counters_read(&session, counts) != 0)
		return fail(session.error);
	counters_close(&session);
	for (int i = 0; i < COUNTERS_OUTPUTS; i++)
		print_count(&counts[i]);
	return 0;
}

int main(int argc, char **argv)
{
	if (argc != 2)
		return fail("usage: client attrs|PAGES|hop");
	return strcmp(argv[1], "attrs") == 0 ? print_attrs() : count(strtol(argv[1], NULL, 10));
}
