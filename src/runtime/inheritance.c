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

struct heir {
	int task;
	VEC(const struct dummy *) dummies;
};

struct cpu_log {
	int cpu, fd;
	struct ring ring;
};

struct heirs {
	struct arena *arena;
	VEC(struct cpu_log) logs;
	VEC(struct parent *) parents;
	struct map dummies, by_task;
	bool has_gap;
};

void heirs_close_parent(struct parent *parent)
{
	while (parent->dummies.count)
		close(parent->dummies.at[--parent->dummies.count]);
	parent->is_closed = true;
}

static void end_heirs(void *resource)
{
	struct heirs *heirs = resource;

	FOR_EACH(parent, heirs->parents)
		heirs_close_parent(*parent);
	FOR_EACH(log, heirs->logs) {
		ring_unmap(&log->ring);
		if (log->fd >= 0)
			close(log->fd);
	}
}

struct heirs *heirs_begin(struct opener *opener)
{
	struct heirs *heirs = NEW(&opener->job->scratch, struct heirs);
	struct evc_attr attr = dummy_attr();

	heirs->arena = &opener->job->scratch;
	FOR_EACH(cpu, *target_online_cpus(opener->target))
		PUSH(heirs->arena, heirs->logs, (struct cpu_log){ .cpu = *cpu, .fd = -1 });
	job_hold(opener->job, end_heirs, heirs);
	FOR_EACH(log, heirs->logs) {
		struct pid_cpu pid_cpu = { .task = CALLING_THREAD, .cpu = log->cpu };

		log->fd = kernel_open(&attr, &pid_cpu, NO_LEADER);
		heirs->has_gap |=
			log->fd < 0 || ring_map(&log->ring, log->fd, RING_BYTES / getpagesize());
	}
	return heirs;
}

bool heirs_are_known(const struct heirs *heirs)
{
	return !heirs->has_gap;
}

struct parent *heirs_add_parent(struct heirs *heirs, int task)
{
	struct parent *parent = NEW(heirs->arena, struct parent);

	/* The room comes first: a descriptor with nowhere to go would leak. */
	parent->task = task;
	parent->dummies.room = 2 * heirs->logs.count;
	parent->dummies.at = NEW_ARRAY(heirs->arena, int, parent->dummies.room);
	PUSH(heirs->arena, heirs->parents, parent);
	return parent;
}

void heirs_open_dummies(struct heirs *heirs, struct parent *parent, enum dummy_order order)
{
	struct evc_attr attr = dummy_attr();

	attr_set(&attr, ATTR_INHERIT, 1);
	attr_set(&attr, ATTR_CONTEXT_SWITCH, 1);
	attr_set(&attr, ATTR_SAMPLE_ID_ALL, 1);
	attr_set(&attr, ATTR_SAMPLE_TYPE, PERF_SAMPLE_TID | PERF_SAMPLE_IDENTIFIER);
	FOR_EACH(log, heirs->logs) {
		struct dummy *dummy = NEW(heirs->arena, struct dummy);
		struct pid_cpu pid_cpu = { .task = parent->task, .cpu = log->cpu };
		int fd = kernel_open(&attr, &pid_cpu, NO_LEADER);

		/* A thread that has ended, or is another user's, gets no counters either. */
		if (fd < 0) {
			heirs->has_gap |= fd != -ESRCH && fd != -EACCES;
			return;
		}
		parent->dummies.at[parent->dummies.count++] = fd;
		*dummy = (struct dummy){ .parent = parent, .order = order };
		heirs->has_gap |= ring_stream_id(fd, &dummy->id) || ring_share(log->fd, fd);
		*map_insert(heirs->arena, &heirs->dummies, &dummy->id, sizeof(dummy->id)) = dummy;
	}
}

static void add_switch(struct heirs *heirs, const struct switch_record *record)
{
	const struct dummy *dummy = map_find(&heirs->dummies, &record->id, sizeof(record->id));
	struct heir *heir = map_find(&heirs->by_task, &record->tid, sizeof(record->tid));

	if (!dummy)
		return;
	if (!heir) {
		heir = NEW(heirs->arena, struct heir);
		heir->task = record->tid;
		*map_insert(heirs->arena, &heirs->by_task, &heir->task, sizeof(heir->task)) = heir;
	}
	FOR_EACH(known, heir->dummies)
		if ((*known)->parent == dummy->parent && (*known)->order == dummy->order)
			return;
	PUSH(heirs->arena, heir->dummies, dummy);
}

void heirs_update(struct heirs *heirs)
{
	FOR_EACH(log, heirs->logs) {
		struct ring *ring = &log->ring;
		struct switch_record record;
		int size;

		if (heirs->has_gap)
			return;
		ring_begin(ring);
		heirs->has_gap = ring_is_full(ring, ring->head);
		while ((size = ring_peek(ring)) == sizeof(record)) {
			ring_take(ring, &record, sizeof(record));
			add_switch(heirs, &record);
		}
		/* The only other record is that of a loss. */
		heirs->has_gap |= size != 0;
		ring_end(ring);
	}
}

struct parent *heirs_parent_of(const struct heirs *heirs, int task, enum dummy_order order)
{
	const struct heir *heir = map_find(&heirs->by_task, &task, sizeof(task));

	if (!heir)
		return NULL;
	FOR_EACH(dummy, heir->dummies)
		if ((*dummy)->order == order && !(*dummy)->parent->is_closed)
			return (*dummy)->parent;
	return NULL;
}
