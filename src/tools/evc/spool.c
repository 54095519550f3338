// SPDX-License-Identifier: MIT
/*
 * A write that may block is left to a thread, which starts with the first such write. O_NONBLOCK
 * would not do: the command shares the open file, and would get the flag too.
 */
#include "spool.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/queue.h>
#include <time.h>
#include <unistd.h>

#define MOST_WAITING (1 << 20)
#define PIECE_BYTES (64 << 10) /* what a pipe holds; progress is seen a piece at a time */
#define WAIT_NANOSECONDS 20000000
#define WAITS_AFTER_SIGNAL 50

struct piece {
	STAILQ_ENTRY(piece) link;
	int descriptor;
	atomic_int *error;
	size_t size;
	char text[];
};

static STAILQ_HEAD(, piece) pieces = STAILQ_HEAD_INITIALIZER(pieces);
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static atomic_size_t waiting; /* bytes, with the piece that is being written */
static bool is_started, has_writer;

/* The command shares evc's streams, and may have made them non-blocking. */
int write_all(int descriptor, const char *text, size_t size)
{
	while (size) {
		ssize_t written = write(descriptor, text, size);

		if (written >= 0) {
			text += written;
			size -= written;
		} else if (errno == EAGAIN) {
			poll(&(struct pollfd){ .fd = descriptor, .events = POLLOUT }, 1, -1);
		} else if (errno != EINTR) {
			return errno;
		}
	}
	return 0;
}

static void write_now(int descriptor, const char *text, size_t size, atomic_int *error)
{
	if (!*error)
		*error = write_all(descriptor, text, size);
}

static void *write_pieces(void *unused)
{
	pthread_mutex_lock(&lock);
	for (;;) {
		struct piece *piece;

		while (!(piece = STAILQ_FIRST(&pieces)))
			pthread_cond_wait(&changed, &lock);
		pthread_mutex_unlock(&lock);
		write_now(piece->descriptor, piece->text, piece->size, piece->error);
		pthread_mutex_lock(&lock);
		STAILQ_REMOVE_HEAD(&pieces, link);
		waiting -= piece->size;
		free(piece);
		pthread_cond_broadcast(&changed);
	}
	return unused;
}

static bool start_writer(void)
{
	pthread_t writer;

	if (!has_writer && pthread_create(&writer, NULL, write_pieces, NULL) == 0) {
		has_writer = true;
		pthread_detach(writer);
		atexit(spool_drain);
	}
	return has_writer;
}

/* Returns whether the writer made progress. */
static bool await_writer(void)
{
	size_t before = waiting;
	struct timespec until;

	clock_gettime(CLOCK_MONOTONIC, &until);
	until.tv_nsec += WAIT_NANOSECONDS;
	until.tv_sec += until.tv_nsec / 1000000000;
	until.tv_nsec %= 1000000000;
	pthread_mutex_lock(&lock);
	if (waiting)
		pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &until);
	pthread_mutex_unlock(&lock);
	return waiting < before;
}

/* Without a thread or memory, evc waits for the reader rather than lose the text. */
static void enqueue(int descriptor, const char *text, size_t size, atomic_int *error)
{
	struct piece *piece = start_writer() ? malloc(sizeof(*piece) + size) : NULL;

	if (!piece) {
		while (waiting)
			await_writer();
		write_now(descriptor, text, size, error);
		return;
	}
	*piece = (struct piece){ .descriptor = descriptor, .error = error, .size = size };
	memcpy(piece->text, text, size);
	pthread_mutex_lock(&lock);
	STAILQ_INSERT_TAIL(&pieces, piece, link);
	waiting += size;
	pthread_cond_broadcast(&changed);
	pthread_mutex_unlock(&lock);
}

/* A pipe that polls as writable has room for PIPE_BUF bytes. */
static bool may_block(int descriptor, size_t size)
{
	return size > PIPE_BUF ||
	       poll(&(struct pollfd){ .fd = descriptor, .events = POLLOUT }, 1, 0) != 1;
}

void spool_write(int descriptor, const char *text, size_t size, atomic_int *error)
{
	if (!is_started || (!waiting && !may_block(descriptor, size))) {
		write_now(descriptor, text, size, error);
		return;
	}
	for (size_t done = 0; done < size; done += PIECE_BYTES)
		enqueue(descriptor, text + done, MIN(size - done, PIECE_BYTES), error);
}

static ssize_t write_message(void *cookie, const char *text, size_t size)
{
	static atomic_int error;

	(void)cookie;
	spool_write(STDERR_FILENO, text, size, &error);
	return (ssize_t)size;
}

void spool_start(void)
{
	stderr = must(fopencookie(NULL, "w", (cookie_io_functions_t){ .write = write_message }));
	setvbuf(stderr, NULL, _IONBF, 0);
	is_started = true;
}

bool spool_is_full(void)
{
	return waiting >= MOST_WAITING;
}

void spool_drain(void)
{
	for (int idle_waits = 0; waiting;) {
		if (idle_waits == WAITS_AFTER_SIGNAL)
			_exit(STATUS_SIGNALLED + signals_interruption());
		signals_take(NULL);
		idle_waits = await_writer() || !signals_interruption() ? 0 : idle_waits + 1;
	}
}
