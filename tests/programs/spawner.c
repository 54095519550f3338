// SPDX-License-Identifier: MIT
/*
 * A process that keeps starting threads while a tool attaches to it. It prints the event that
 *counts the writes to one word. After a line of stdin it makes some, and prints how many.
 *
 *	spawner pool	one thread starts workers, which all stay and write
 *	spawner relay	each thread starts the next and ends, and the last one writes
 */
#include <err.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define IDLERS 200
#define MOST_WORKERS 600
#define WRITES 10

static volatile long watched;
static atomic_bool go;
static sem_t may_write, has_written;
static int writers = 1;

static void start(void *(*routine)(void *))
{
	pthread_attr_t attr;
	pthread_t thread;

	pthread_attr_init(&attr);
	pthread_attr_setstacksize(&attr, 256 << 10);
	pthread_attr_setdetachstate(&attr, PTHREAD_CREATE_DETACHED);
	if (pthread_create(&thread, &attr, routine, NULL))
		errx(1, "cannot start a thread");
	pthread_attr_destroy(&attr);
}

static void *idle(void *unused)
{
	pause();
	return unused;
}

static void *work(void *unused)
{
	sem_wait(&may_write);
	for (int i = 0; i < WRITES; i++)
		watched = i;
	sem_post(&has_written);
	return unused;
}

static void *fill_pool(void *unused)
{
	for (; writers < MOST_WORKERS && !go; writers++) {
		start(work);
		usleep(500);
	}
	sem_post(&has_written);
	return work(unused);
}

static void *relay(void *unused)
{
	usleep(500);
	if (!go) {
		start(relay);
		return unused;
	}
	sem_post(&has_written);
	return work(unused);
}

int main(int argc, char **argv)
{
	if (argc != 2)
		errx(2, "usage: spawner pool|relay");
	setvbuf(stdout, NULL, _IOLBF, 0);
	sem_init(&may_write, 0, 0);
	sem_init(&has_written, 0, 0);
	for (int i = 0; i < IDLERS; i++)
		start(idle);
	start(strcmp(argv[1], "pool") ? relay : fill_pool);
	printf("mem:%p/%zu:w:u\n", (void *)&watched, sizeof(watched));
	if (getchar() == EOF)
		return 1;
	go = true;
	sem_wait(&has_written);
	for (int i = 0; i < writers; i++)
		sem_post(&may_write);
	for (int i = 0; i < writers; i++)
		sem_wait(&has_written);
	printf("%d\n", writers * WRITES);
	while (getchar() != EOF)
		;
	return 0;
}
