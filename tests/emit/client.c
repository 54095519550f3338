// SPDX-License-Identifier: MIT
/*
 * A user of an emitted header, in C or C++.
 *
 *	client attrs    prints each attr's bytes
 *	client PAGES    counts the touching of so many pages, and prints a line for each output
 */
#include "counters.h"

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

static int count(long pages)
{
	struct counters_session session;
	struct counters_count counts[COUNTERS_OUTPUTS];

	if (counters_open(&session, 0, 0) != 0)
		return fail(session.error);
	touch(pages);
	if (counters_start(&session) != 0)
		return fail(session.error);
	touch(pages);
	if (counters_stop(&session) != 0)
		return fail(session.error);
	touch(pages);
	if (counters_read(&session, counts) != 0)
		return fail(session.error);
	counters_close(&session);
	for (int i = 0; i < COUNTERS_OUTPUTS; i++)
		fprintf(stderr, "%.0f %s %s\n", counts[i].value, counts[i].unit, counts[i].name);
	return 0;
}

int main(int argc, char **argv)
{
	if (argc != 2)
		return fail("usage: client attrs|PAGES");
	return strcmp(argv[1], "attrs") == 0 ? print_attrs() : count(strtol(argv[1], NULL, 10));
}
