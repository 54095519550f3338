// SPDX-License-Identifier: MIT
/*
 * A process to attach to. It starts its threads and prints their ids on one line. For each line of
 * stdin, the first thread then touches N fresh pages, the second 2N and so on, and it prints
 * "done".
 */
#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define THREADS 3

struct hand {
	size_t pages;
	pid_t id;
};

static pthread_barrier_t together;

static void touch(size_t pages)
{
	size_t page = sysconf(_SC_PAGESIZE), size = pages * page;
	char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (memory == MAP_FAILED)
		err(1, "mmap");
	madvise(memory, size, MADV_NOHUGEPAGE);
	for (volatile char *at = memory; at < memory + size; at += page)
		*at = 1;
	munmap(memory, size);
}

static void *work(void *argument)
{
	struct hand *hand = argument;

	hand->id = gettid();
	for (;;) {
		pthread_barrier_wait(&together);
		pthread_barrier_wait(&together);
		touch(hand->pages);
	}
	return NULL;
}

int main(int argc, char **argv)
{
	static struct hand hands[THREADS];
	char line[80];

	if (argc != 2)
		errx(2, "usage: crew N");
	setvbuf(stdout, NULL, _IOLBF, 0);
	pthread_barrier_init(&together, NULL, THREADS + 1);
	for (size_t i = 0; i < THREADS; i++) {
		pthread_t thread;

		hands[i].pages = (i + 1) * strtoul(argv[1], NULL, 0);
		if (pthread_create(&thread, NULL, work, &hands[i]))
			errx(1, "cannot start a thread");
	}
	pthread_barrier_wait(&together);
	printf("%d %d %d\n", hands[0].id, hands[1].id, hands[2].id);
	while (fgets(line, sizeof(line), stdin)) {
		pthread_barrier_wait(&together);
		pthread_barrier_wait(&together);
		puts("done");
	}
	return 0;
}
