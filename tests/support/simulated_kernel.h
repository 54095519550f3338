/* SPDX-License-Identifier: MIT */
/*
 * A suite that includes this links without src/runtime/kernel.c, and its sessions count on a
 * built-in machine. The suite says what the kernel refuses, and what each counter reads.
 */
#ifndef SIMULATED_KERNEL_H
#define SIMULATED_KERNEL_H

#include "plans.h"
#include "session.h"
#include "text.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct simulated {
	struct evc_attr attr;
	struct pid_cpu pid_cpu;
	int leader;
	ino_t identity;
	void *page; /* if it was mapped */
};

static struct {
	int (*refuse)(const struct simulated *counter); /* an errno, or 0 */
	struct totals (*count)(const struct simulated *counter);
	size_t room; /* for pinned events; 0 is no limit */
	int read_error;
	bool sandboxed;
	struct simulated counters[1024]; /* by descriptor */
} kernel;

int kernel_open(const struct evc_attr *attr, const struct pid_cpu *pid_cpu, int leader)
{
	struct simulated counter = { *attr, *pid_cpu, leader, 0, NULL };
	int error = kernel.refuse ? kernel.refuse(&counter) : 0, fd;
	struct stat status;

	if (error)
		return -error;
	fd = memfd_create("counter", MFD_CLOEXEC);
	ck_assert(fd >= 0 && fd < (int)ARRAY_SIZE(kernel.counters) && !fstat(fd, &status));
	counter.identity = status.st_ino;
	kernel.counters[fd] = counter;
	return fd;
}

static bool is_open(int fd)
{
	struct stat status;

	return kernel.counters[fd].identity && !fstat(fd, &status) &&
	       status.st_ino == kernel.counters[fd].identity;
}

int kernel_probe(const struct evc_attr *attr, const struct pid_cpu *pid_cpu)
{
	return kernel.refuse
		       ? -kernel.refuse(&(struct simulated){ *attr, *pid_cpu, NO_LEADER, 0, NULL })
		       : 0;
}

bool kernel_is_reachable(void)
{
	return !kernel.sandboxed;
}

int kernel_filter(int fd, const char *filter)
{
	return is_open(fd) && *filter ? 0 : -EINVAL;
}

int kernel_enable(int leader, __attribute__((unused)) bool on)
{
	return is_open(leader) ? 0 : -EBADF;
}

int kernel_set_output(int owner, int fd)
{
	return is_open(owner) && is_open(fd) ? 0 : -EBADF;
}

int kernel_id(int fd, uint64_t *id)
{
	*id = kernel.counters[fd].identity;
	return is_open(fd) ? 0 : -EBADF;
}

/* The ring stays empty. */
int kernel_map_ring(__attribute__((unused)) int fd, __attribute__((unused)) size_t offset,
		    size_t size, void **memory)
{
	*memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	return *memory == MAP_FAILED ? -errno : 0;
}

const void *kernel_map(int fd)
{
	return kernel.counters[fd].page = mmap(NULL, getpagesize(), PROT_READ | PROT_WRITE,
					       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

ssize_t kernel_read(int leader, struct reading *reading, size_t count)
{
	const struct simulated *first = &kernel.counters[leader];

	if (kernel.read_error)
		return -kernel.read_error;
	reading->count = 0;
	for (int fd = leader; reading->count < count; fd++) {
		const struct simulated *counter = &kernel.counters[fd];
		struct totals totals = { 100, 1000, 1000 };

		if (fd != leader && (counter->leader != leader || !is_open(fd)))
			continue;
		if (kernel.count)
			totals = kernel.count(counter);
		reading->values[reading->count++] = totals.value;
		reading->enabled = totals.enabled;
		reading->running = totals.running;
	}
	if (attr_get(&first->attr, ATTR_PINNED) &&
	    (!reading->running || (kernel.room && count > kernel.room)))
		return 0;
	return (ssize_t)reading_size(count);
}

static inline void close_session(void *session)
{
	evc_session_close(session);
}

static inline struct evc_session *session_of(struct evc_target *target, const struct evc_plan *plan,
					     struct evc_session_options options)
{
	struct evc_session *session = NULL;
	const char *name = target->name;

	options.size = sizeof(options);
	target->name = NULL; /* so it passes for this machine */
	assert_ok(evc_session_open(target, plan, &options, diags, &session));
	target->name = name;
	at_test_end(close_session, session);
	assert_ok(evc_session_start(session, diags));
	assert_ok(evc_session_stop(session, diags));
	assert_ok(evc_session_read(session, diags));
	return session;
}

/* Of its first note, or EVC_CODE_OTHER. */
static inline enum evc_code code_of(const struct evc_count *count)
{
	return count->notes[0] ? count->notes[0]->code : EVC_CODE_OTHER;
}

static inline const char *notes_of(const struct evc_count *count)
{
	struct text text = { .arena = arena };

	for (const struct evc_note *const *note = count->notes; *note; note++)
		text_printf(&text, "%s\n%s\n", (*note)->message, (*note)->hint ?: "");
	return text_string(&text);
}

#endif
