// SPDX-License-Identifier: MIT
#include "inheritance.h"
#include "record_header.h"

#include <unistd.h>

#define RING_BYTES (512 << 10) /* what any user may lock for each CPU */

struct switch_record {
	struct perf_event_header header;
	int32_t pid, tid;
	uint64_t id;
};

struct dummy {
	uint64_t id;
	struct parent *parent;
	enum dummy_order order;
};

struct inheriting_thread {
	int task;
	VEC(const struct dummy *) dummies;
};

struct cpu_log {
	int cpu, fd;
	struct ring ring;
};

struct inheritance {
	struct arena *arena;
	VEC(struct cpu_log) logs;
	VEC(struct parent *) parents;
	struct map dummies, by_task;
	bool has_gap;
};

void inheritance_close_parent(struct parent *parent)
{
	while (parent->dummies.count)
		close(parent->dummies.at[--parent->dummies.count]);
	parent->is_closed = true;
}

static void end_inheritance(void *resource)
{
	struct inheritance *inheritance = resource;

	FOR_EACH(parent, inheritance->parents)
		inheritance_close_parent(*parent);
	FOR_EACH(log, inheritance->logs) {
		ring_unmap(&log->ring);
		if (log->fd >= 0)
			close(log->fd);
	}
}

struct inheritance *inheritance_begin(struct opener *opener)
{
	struct inheritance *inheritance = NEW(&opener->job->scratch, struct inheritance);
	struct evc_attr attr = dummy_attr();

	inheritance->arena = &opener->job->scratch;
	FOR_EACH(cpu, *target_online_cpus(opener->target))
		PUSH(inheritance->arena, inheritance->logs,
		     (struct cpu_log){ .cpu = *cpu, .fd = -1 });
	job_hold(opener->job, end_inheritance, inheritance);
	FOR_EACH(log, inheritance->logs) {
		struct pid_cpu pid_cpu = { .task = CALLING_THREAD, .cpu = log->cpu };

		log->fd = kernel_open(&attr, &pid_cpu, NO_LEADER);
		inheritance->has_gap |=
			log->fd < 0 || ring_map(&log->ring, log->fd, RING_BYTES / getpagesize());
	}
	return inheritance;
}

bool inheritance_is_known(const struct inheritance *inheritance)
{
	return !inheritance->has_gap;
}

struct parent *inheritance_add_parent(struct inheritance *inheritance, int task)
{
	struct parent *parent = NEW(inheritance->arena, struct parent);

	/* Allocate before opening, or a failed allocation would leak a descriptor. */
	parent->task = task;
	parent->dummies.room = 2 * inheritance->logs.count;
	parent->dummies.at = NEW_ARRAY(inheritance->arena, int, parent->dummies.room);
	PUSH(inheritance->arena, inheritance->parents, parent);
	return parent;
}

void inheritance_open_dummies(struct inheritance *inheritance, struct parent *parent,
			      enum dummy_order order)
{
	struct evc_attr attr = dummy_attr();

	attr_set(&attr, ATTR_INHERIT, 1);
	attr_set(&attr, ATTR_CONTEXT_SWITCH, 1);
	attr_set(&attr, ATTR_SAMPLE_ID_ALL, 1);
	attr_set(&attr, ATTR_SAMPLE_TYPE, PERF_SAMPLE_TID | PERF_SAMPLE_IDENTIFIER);
	FOR_EACH(log, inheritance->logs) {
		struct dummy *dummy = NEW(inheritance->arena, struct dummy);
		struct pid_cpu pid_cpu = { .task = parent->task, .cpu = log->cpu };
		int fd = kernel_open(&attr, &pid_cpu, NO_LEADER);

		/* A thread that has ended, or is another user's, gets no counters either. */
		if (fd < 0) {
			inheritance->has_gap |= fd != -ESRCH && fd != -EACCES;
			return;
		}
		parent->dummies.at[parent->dummies.count++] = fd;
		*dummy = (struct dummy){ .parent = parent, .order = order };
		inheritance->has_gap |= kernel_id(fd, &dummy->id) || kernel_set_output(log->fd, fd);
		*map_insert(inheritance->arena, &inheritance->dummies, &dummy->id,
			    sizeof(dummy->id)) = dummy;
	}
}

static void add_switch(struct inheritance *inheritance, const struct switch_record *record)
{
	const struct dummy *dummy =
		map_find(&inheritance->dummies, &record->id, sizeof(record->id));
	struct inheriting_thread *thread =
		map_find(&inheritance->by_task, &record->tid, sizeof(record->tid));

	if (!dummy)
		return;
	if (!thread) {
		thread = NEW(inheritance->arena, struct inheriting_thread);
		thread->task = record->tid;
		*map_insert(inheritance->arena, &inheritance->by_task, &thread->task,
			    sizeof(thread->task)) = thread;
	}
	FOR_EACH(known, thread->dummies)
		if ((*known)->parent == dummy->parent && (*known)->order == dummy->order)
			return;
	PUSH(inheritance->arena, thread->dummies, dummy);
}

void inheritance_update(struct inheritance *inheritance)
{
	FOR_EACH(log, inheritance->logs) {
		struct ring *ring = &log->ring;
		struct switch_record record;
		int size;

		if (inheritance->has_gap)
			return;
		ring_begin(ring);
		inheritance->has_gap = ring_is_full(ring, ring->head);
		while ((size = ring_peek(ring)) == sizeof(record)) {
			ring_take(ring, &record, sizeof(record));
			add_switch(inheritance, &record);
		}
		/* The only other record is that of a loss. */
		inheritance->has_gap |= size != 0;
		ring_end(ring);
	}
}

struct parent *inheritance_parent_of(const struct inheritance *inheritance, int task,
				     enum dummy_order order)
{
	const struct inheriting_thread *thread =
		map_find(&inheritance->by_task, &task, sizeof(task));

	if (!thread)
		return NULL;
	FOR_EACH(dummy, thread->dummies)
		if ((*dummy)->order == order && !(*dummy)->parent->is_closed)
			return (*dummy)->parent;
	return NULL;
}
