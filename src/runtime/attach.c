// SPDX-License-Identifier: MIT
/*
 * Attaching to processes that start threads meanwhile. A thread that is new to the list has
 * inherited its creator's counters, or needs its own, or has inherited only some. With two sets it
 * would count twice.
 */
#include "inheritance.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define MOST_LISTINGS 200
#define MOST_THREADS_TIMES_CPUS (1 << 16)
#define MOST_SLEEPS 5000
#define SLEEP_MICROSECONDS 200

struct attacher {
	struct opener *opener;
	struct inheritance *inheritance;
	struct map parents; /* by task */
	task_list opened;
	unsigned int sleeps;
};

static bool has_free_descriptor(void)
{
	int fd = open("/", O_PATH | O_CLOEXEC);

	return fd >= 0 && !close(fd);
}

static bool is_inherited(const struct counter *counter)
{
	return counter->should_open && attr_get(&counter->attr, ATTR_INHERIT);
}

static bool new_threads_inherit(const struct opener *opener)
{
	const struct evc_session *session = opener->session;
	const int *processes = opener->options.processes;

	if (session->subject != EVERY_THREAD &&
	    (session->subject != GIVEN_TASKS || !processes || !*processes))
		return false;
	for (size_t i = 0; i < session->plan->event_count; i++)
		if (is_inherited(&session->counters[i]) &&
		    (session->counters[i].opened || opener->lost_a_task))
			return true;
	return false;
}

/*
 * The kernel's list may skip a thread when another ends. So a thread that has gone from it, or that
 * ended before it was opened, may have started one that no listing showed.
 */
static bool is_list_whole(struct opener *opener)
{
	task_list tasks = list_tasks(opener);

	if (tasks.count != opener->tasks.count)
		return false;
	for (size_t i = 0; i < tasks.count; i++)
		if (tasks.at[i] != opener->tasks.at[i])
			return false;
	return !opener->lost_a_task;
}

static bool is_parent(const struct attacher *a, int task)
{
	const struct parent *parent = map_find(&a->parents, &task, sizeof(task));

	return parent && !parent->is_closed;
}

static bool has_counters(const struct attacher *a, int task)
{
	return is_parent(a, task) || inheritance_parent_of(a->inheritance, task, AFTER_COUNTERS);
}

static bool can_go_on(const struct attacher *a)
{
	return inheritance_is_known(a->inheritance) && has_free_descriptor();
}

static void open_parent(struct attacher *a, int task)
{
	struct arena *scratch = &a->opener->job->scratch;
	struct parent *parent = inheritance_add_parent(a->inheritance, task);

	*map_insert(scratch, &a->parents, &parent->task, sizeof(task)) = parent;
	PUSH(scratch, a->opened, task);
	inheritance_open_dummies(a->inheritance, parent, BEFORE_COUNTERS);
	open_task(a->opener, task);
	inheritance_open_dummies(a->inheritance, parent, AFTER_COUNTERS);
	inheritance_update(a->inheritance);
}

/* A thread shows what it has inherited only once it runs. False if that takes too long. */
static bool await_first_run(struct attacher *a, int task)
{
	for (;;) {
		bool has_run = target_thread_has_run(a->opener->target, task);

		inheritance_update(a->inheritance);
		if (has_run || has_counters(a, task))
			return true;
		if (a->sleeps++ >= MOST_SLEEPS)
			return false;
		usleep(SLEEP_MICROSECONDS);
	}
}

/* Returns whether the thread had its counters already. */
static bool attach_thread(struct attacher *a, int task)
{
	struct parent *parent;

	if (has_counters(a, task))
		return true;
	if (!await_first_run(a, task))
		return false;
	if (has_counters(a, task))
		return true;
	/*
	 * It began while its creator's counters were being opened, so it has only some. Closing
	 * those removes its copies too, and the next round opens them again.
	 */
	while ((parent = inheritance_parent_of(a->inheritance, task, BEFORE_COUNTERS))) {
		close_task(a->opener, parent->task);
		inheritance_close_parent(parent);
	}
	open_parent(a, task);
	return false;
}

/* The newest threads go first, as they are the likeliest to end soon. */
static bool attach_listed_threads(struct attacher *a)
{
	task_list tasks = list_tasks(a->opener);
	bool had_all = true;

	inheritance_update(a->inheritance);
	for (size_t i = tasks.count; i-- > 0 && inheritance_is_known(a->inheritance);)
		if (!attach_thread(a, tasks.at[i])) {
			had_all = false;
			if (!can_go_on(a))
				break;
		}
	return had_all;
}

/* Returns whether all threads have counters. The kernel's list may skip one when another ends. */
static bool open_until_none_is_new(struct attacher *a)
{
	task_list first = list_tasks(a->opener);
	int whole_listings = 0;

	for (size_t i = first.count; i-- > 0 && can_go_on(a);)
		open_parent(a, first.at[i]);
	for (int i = 0; i < MOST_LISTINGS && whole_listings < 2 && can_go_on(a); i++)
		whole_listings = attach_listed_threads(a) ? whole_listings + 1 : 0;
	return whole_listings == 2;
}

static bool attach_plainly(struct opener *opener)
{
	close_task(opener, EACH_TASK);
	opener->lost_a_task = false;
	opener->tasks = list_tasks(opener);
	FOR_EACH(task, opener->tasks)
		open_task(opener, *task);
	return has_free_descriptor() && is_list_whole(opener);
}

static bool attach_tracking_inheritance(struct opener *opener)
{
	struct attacher a = { .opener = opener };
	bool is_whole, is_sound;

	if (opener->tasks.count * target_online_cpus(opener->target)->count >
	    MOST_THREADS_TIMES_CPUS)
		return attach_plainly(opener);
	close_task(opener, EACH_TASK);
	a.inheritance = inheritance_begin(opener);
	is_whole = open_until_none_is_new(&a);
	is_sound = can_go_on(&a);
	opener->tasks.count = 0;
	FOR_EACH(task, a.opened)
		if (is_parent(&a, *task))
			PUSH(&opener->job->scratch, opener->tasks, *task);
	sort_tasks(&opener->tasks);
	job_release(opener->job);
	return is_sound ? is_whole : attach_plainly(opener);
}

static void note_missed_threads(struct opener *opener)
{
	const struct evc_note *note = note_printf(
		opener, EVC_CODE_PARTIAL,
		"threads that began while the counters were being opened may be missed\n"
		"try again with a higher ulimit -n, or count the process's cgroup");

	for (size_t i = 0; i < opener->session->plan->event_count; i++) {
		struct counter *counter = &opener->session->counters[i];

		if (!is_inherited(counter) || !counter->opened)
			continue;
		/* Each thread's own count is whole, though a thread may be absent. */
		if (opener->options.aggregation == EVC_PER_THREAD)
			tally_note(&counter->start, note);
		else
			tally_miss(&counter->start, EVC_NOT_COUNTED, note);
	}
}

void attach_new_threads(struct opener *opener)
{
	if (!new_threads_inherit(opener))
		return;
	if (!has_free_descriptor()) {
		note_missed_threads(opener);
	} else if (!is_list_whole(opener)) {
		if (!attach_tracking_inheritance(opener))
			note_missed_threads(opener);
		renew_thread_aggr_ids(opener);
	}
}
