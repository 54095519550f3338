// SPDX-License-Identifier: MIT
/* Work whose counts are known in advance. */
#include <err.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MOST_WORKERS 64
#define WATCHED_WORD 0x10000000

static const char usage[] = "usage: workload pages|writes|calls|spin N [forks|threads WORKERS]\n"
			    "       workload address word|function\n"
			    "  pages   touch N fresh pages\n"
			    "  writes  write N times to the word\n"
			    "  calls   call the function, called(), N times\n"
			    "  spin    use N milliseconds of CPU time\n"
			    "Each worker does all N, and the main thread then does none.\n";

static unsigned long amount;

static void *map(uintptr_t address, size_t size)
{
	void *memory =
		mmap((void *)address, size, PROT_READ | PROT_WRITE,
		     MAP_PRIVATE | MAP_ANONYMOUS | (address ? MAP_FIXED_NOREPLACE : 0), -1, 0);

	if (memory == MAP_FAILED)
		err(1, "mmap");
	return memory;
}

static void touch_pages(void)
{
	size_t page = sysconf(_SC_PAGESIZE), size = (amount + 1) * page;
	volatile char *memory = map(0, size);

	/* A huge page would take one fault for hundreds. */
	madvise((void *)memory, size, MADV_NOHUGEPAGE);
	for (size_t i = 0; i < amount; i++)
		memory[i * page] = 1;
}

static void write_word(void)
{
	for (unsigned long i = 0; i < amount; i++)
		*(volatile uint64_t *)WATCHED_WORD = i;
}

void called(void);

__attribute__((noinline)) void called(void)
{
	__asm__ volatile("nop");
}

static void call_function(void)
{
	for (unsigned long i = 0; i < amount; i++)
		called();
}

static uint64_t cpu_nanoseconds(void)
{
	struct timespec used;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
	return used.tv_sec * 1000000000ULL + used.tv_nsec;
}

/* The thread's clock began at the fork, but a counter of the command begins only at the exec. */
static void spin(void)
{
	uint64_t end = cpu_nanoseconds() + amount * 1000000ULL;

	while (cpu_nanoseconds() < end)
		for (volatile int i = 0; i < 100000; i++)
			;
}

static const struct work {
	const char *name;
	void (*run)(void);
} works[] = {
	{ "pages", touch_pages },
	{ "writes", write_word },
	{ "calls", call_function },
	{ "spin", spin },
	{ 0 },
};

static void in_forks(const struct work *work, unsigned long workers)
{
	int status;

	while (workers--) {
		pid_t child = fork();

		if (child < 0)
			err(1, "fork");
		if (child == 0) {
			work->run();
			_exit(0);
		}
	}
	while (wait(&status) > 0)
		if (status)
			errx(1, "a worker failed");
}

static void *thread_main(void *work)
{
	((const struct work *)work)->run();
	return NULL;
}

static void in_threads(const struct work *work, unsigned long workers)
{
	pthread_t threads[MOST_WORKERS];

	if (workers > MOST_WORKERS)
		errx(2, "at most %d threads", MOST_WORKERS);
	for (size_t i = 0; i < workers; i++)
		if (pthread_create(&threads[i], NULL, thread_main, (void *)work))
			errx(1, "cannot start a thread");
	for (size_t i = 0; i < workers; i++)
		pthread_join(threads[i], NULL);
}

int main(int argc, char **argv)
{
	const struct work *work = works;

	if (argc == 3 && !strcmp(argv[1], "address")) {
		printf("%#" PRIxPTR "\n",
		       strcmp(argv[2], "word") ? (uintptr_t)called : WATCHED_WORD);
		return 0;
	}
	while (argc > 1 && work->name && strcmp(work->name, argv[1]))
		work++;
	if (!work->name || (argc != 3 && argc != 5)) {
		fputs(usage, stderr);
		return 2;
	}
	amount = strtoul(argv[2], NULL, 0);
	map(WATCHED_WORD, sizeof(uint64_t));
	if (argc == 3)
		work->run();
	else
		(strcmp(argv[3], "forks") ? in_threads : in_forks)(work, strtoul(argv[4], NULL, 0));
	return 0;
}
