// SPDX-License-Identifier: MIT
/*
 * When an exec makes a task undumpable, the kernel takes its counters away, and their readings do
 * not show it. Its records do: the task seems to exit right after the exec, with nothing mapped.
 */
#include "record_header.h"
#include "session.h"

#include <evc/record.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <time.h>
#include <unistd.h>

/* An exec writes about 500 bytes of records. */
#define INHERITED_RINGS (256 << 10)
#define SMALLEST_RING (8 << 10)
#define MOST_TASKS 64
#define MOST_INHERITED 16 /* each fork copies the dummy of each CPU, in time that is counted */
#define MOST_EXECS 64	  /* that are under way at once */
#define NAME_BYTES 16

struct exec {
	int task;
	char name[NAME_BYTES];
};

struct exec_log {
	int fd;
	struct ring ring;
};

struct exec_watch {
	VEC(struct exec_log) logs;
	struct exec execs[MOST_EXECS]; /* by task */
	bool has_mapped, has_gap;
	char message[160];
	struct evc_note note;
};

struct task_record {
	struct perf_event_header header;
	union {
		struct {
			int32_t pid, tid;
			char name[NAME_BYTES];
		} comm; /* a mapping begins with the same ids */
		struct {
			int32_t pid, ppid, tid;
		} exit;
	};
};

static void open_log(struct opener *opener, struct pid_cpu pid_cpu, size_t logs)
{
	struct exec_watch *watch = opener->session->execs;
	size_t page = getpagesize(), bytes = pid_cpu.cpu == ANY ? SMALLEST_RING : INHERITED_RINGS;
	struct evc_attr attr = dummy_attr();
	struct exec_log *log;

	while (bytes > SMALLEST_RING && bytes * logs > INHERITED_RINGS)
		bytes /= 2;
	attr_set(&attr, ATTR_INHERIT, pid_cpu.cpu != ANY);
	attr_set(&attr, ATTR_COMM, 1);
	attr_set(&attr, ATTR_MMAP, 1);
	attr_set(&attr, ATTR_SAMPLE_ID_ALL, 1);
	attr_set(&attr, ATTR_SAMPLE_TYPE, PERF_SAMPLE_TIME);
	attr_set(&attr, ATTR_USE_CLOCKID, 1);
	attr_set(&attr, ATTR_CLOCKID, CLOCK_MONOTONIC);
	PUSH(&opener->job->result, watch->logs, (struct exec_log){ .fd = -1 });
	log = &watch->logs.at[watch->logs.count - 1];
	log->fd = kernel_open(&attr, &pid_cpu, NO_LEADER);
	if (log->fd != -ESRCH)
		watch->has_gap |=
			log->fd < 0 || ring_map(&log->ring, log->fd, MAX(bytes / page, 1));
}

/*
 * An inherited event needs a ring for each CPU. Where that is too many, only the tasks themselves
 * are watched. The same goes for root, who gains no privilege from a set-user-ID root program.
 */
void execs_watch(struct opener *opener)
{
	struct evc_session *session = opener->session;
	cpu_list cpus = { &(int){ ANY }, 1, 1 };
	bool inherits = false, is_needed = false, is_root = !getauxval(AT_EUID);

	for (size_t i = 0; i < session->plan->event_count; i++) {
		const struct counter *counter = &session->counters[i];

		if (!counter->opened || counter->on_machine)
			continue;
		inherits |= attr_get(&counter->attr, ATTR_INHERIT);
		is_needed = true;
	}
	if (!is_needed || session->subject == THE_CALLER || opener->tasks.count > MOST_TASKS)
		return;
	if (inherits && !is_root &&
	    opener->tasks.count * target_online_cpus(opener->target)->count <= MOST_INHERITED)
		cpus = *target_online_cpus(opener->target);
	session->execs = NEW(&opener->job->result, struct exec_watch);
	FOR_EACH(task, opener->tasks)
		FOR_EACH(cpu, cpus)
			open_log(opener, (struct pid_cpu){ .task = *task, .cpu = *cpu },
				 opener->tasks.count * cpus.count);
}

void execs_close(struct exec_watch *watch)
{
	if (!watch)
		return;
	FOR_EACH(log, watch->logs) {
		ring_unmap(&log->ring);
		if (log->fd >= 0)
			close(log->fd);
	}
}

static void note_drop(struct evc_session *session, struct exec *exec)
{
	struct exec_watch *watch = session->execs;

	exec->name[NAME_BYTES - 1] = '\0';
	snprintf(watch->message, sizeof(watch->message),
		 "the kernel dropped the counters of '%s' at its exec: it is set-user-ID, "
		 "set-group-ID or unreadable, or has capabilities",
		 exec->name);
	watch->note = (struct evc_note){
		evc_text_clean(watch->message),
		"run it as a user who gains nothing by it, or count the whole machine as root",
		EVC_CODE_LOST,
	};
	session->exec_loss_note = &watch->note;
	session->lost_at_first_exec = session->subject == THE_COMMAND && !watch->has_mapped;
}

static void take_record(struct evc_session *session, const struct task_record *record)
{
	uint32_t type = record->header.type;
	int task = type == EVC_RECORD_EXIT ? record->exit.tid : record->comm.tid;
	struct exec *exec = &session->execs->execs[(unsigned int)task % MOST_EXECS];

	if (type == EVC_RECORD_COMM && record->header.misc & PERF_RECORD_MISC_COMM_EXEC) {
		exec->task = task;
		memcpy(exec->name, record->comm.name, NAME_BYTES);
	} else if (type == EVC_RECORD_MMAP) {
		session->execs->has_mapped = true;
		if (exec->task == task)
			exec->task = 0;
	} else if (type == EVC_RECORD_EXIT && task && exec->task == task) {
		note_drop(session, exec);
	}
}

/* A record ends with its time. */
static uint64_t next_time(const struct ring *ring)
{
	struct ring at_end = *ring;
	int size = ring_peek(ring);
	uint64_t time = UINT64_MAX;

	if (size > 0) {
		at_end.tail += size - sizeof(time);
		ring_copy(&at_end, &time, sizeof(time));
	}
	return time;
}

/* The ring with the earliest record, if that is from before `limit`. */
static struct ring *earliest(struct exec_watch *watch, uint64_t limit)
{
	struct ring *first = NULL;

	FOR_EACH(log, watch->logs) {
		uint64_t time = next_time(&log->ring);

		if (time < limit) {
			first = &log->ring;
			limit = time;
		}
	}
	return first;
}

/* An mmap record that is lost, or still in another CPU's ring, would look like a drop. */
static void read_logs(struct evc_session *session, struct exec_watch *watch)
{
	uint64_t now = session_clocks(session).elapsed;
	struct ring *ring;

	FOR_EACH(log, watch->logs)
		if (log->ring.control)
			ring_begin(&log->ring);
	while (!session->exec_loss_note && !watch->has_gap && (ring = earliest(watch, now))) {
		struct task_record record = { 0 };
		size_t size = ring_peek(ring);

		ring_copy(ring, &record, MIN(size, sizeof(record)));
		ring->tail += size;
		take_record(session, &record);
		watch->has_gap = ring_is_full(ring, ring->tail);
	}
	FOR_EACH(log, watch->logs) {
		if (log->ring.control) {
			ring_begin(&log->ring);
			watch->has_gap |= ring_is_full(&log->ring, log->ring.head);
			ring_end(&log->ring);
		}
	}
}

void execs_read(struct evc_session *session)
{
	if (session->execs && !session->execs->has_gap)
		read_logs(session, session->execs);
}
