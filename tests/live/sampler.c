// SPDX-License-Identifier: MIT
/* Samples from the running kernel, of a child that touches pages whose addresses are known. */
#include "binary.h"
#include "kernel.h"
#include "plans.h"

#include <errno.h>
#include <grp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define THREADS 4
#define PAGES 100000
#define QUIET_MS 300 /* well over the period of the sampler's timer */
#define NOBODY 65534

/* The probe is a count, so that no fault of the sampler's can pass for a reason to skip. */
static bool can_count(const char *who, uint64_t read_format)
{
	struct evc_attr attr = { 0 };
	int error;

	attr_set(&attr, ATTR_TYPE, PERF_TYPE_SOFTWARE);
	attr_set(&attr, ATTR_EXCLUDE_KERNEL, 1);
	attr_set(&attr, ATTR_READ_FORMAT, read_format);
	error = -kernel_probe(&attr, &(struct pid_cpu){ .task = CALLING_THREAD, .cpu = ANY });
	if (error)
		dprintf(STDOUT_FILENO, "SKIP live/sampler: %s: %s\n", who, strerror(error));
	return !error;
}

__attribute__((constructor)) static void skip_without_events(void)
{
	if (!can_count("this user cannot count", 0))
		exit(77);
}

static struct evc_sampler *sampler;
static uint8_t *pages, hits[PAGES];
static size_t page_size;
static pid_t child;
static int go[2];

static struct {
	size_t by_event[4], by_type[16], in_function, out_of_order;
	uint64_t time, lost, period;
	uint64_t function, function_size;
	bool has_code, has_data;
} seen;

/* A sanitizer would touch pages of its own. */
static __attribute__((noinline, no_sanitize("address", "undefined"))) void *touch_pages(void *first)
{
	for (size_t i = 0; i < PAGES / THREADS; i++)
		((volatile uint8_t *)first)[i * page_size] = 1;
	return NULL;
}

static _Noreturn void run_child(void)
{
	pthread_t threads[THREADS];
	char byte;

	close(go[1]);
	if (read(go[0], &byte, 1) != 1)
		_exit(1);
	for (size_t i = 0; i < THREADS; i++)
		if (pthread_create(&threads[i], NULL, touch_pages,
				   pages + i * (PAGES / THREADS) * page_size))
			_exit(1);
	for (size_t i = 0; i < THREADS; i++)
		pthread_join(threads[i], NULL);
	_exit(0);
}

static void fork_child(void)
{
	struct binary binary;

	ck_assert_ptr_null(binary_read(arena, "/proc/self/exe", &binary));
	seen.function = (uintptr_t)touch_pages;
	FOR_EACH(function, binary.functions)
		if (equal(function->name, "touch_pages"))
			seen.function_size = function->size;
	page_size = getpagesize();
	pages = mmap(NULL, PAGES * page_size, PROT_READ | PROT_WRITE,
		     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	ck_assert(pages != MAP_FAILED && !pipe(go));
	madvise(pages, PAGES * page_size, MADV_NOHUGEPAGE);
	child = fork();
	ck_assert_int_ge(child, 0);
	if (!child)
		run_child();
}

/* Whoever is not root is unprivileged already. */
static bool give_up_root(void)
{
	if (!geteuid())
		ck_assert(!setgroups(0, NULL) && !setgid(NOBODY) && !setuid(NOBODY) &&
			  !prctl(PR_SET_DUMPABLE, 1));
	return can_count("in part, as nobody cannot count", 0);
}

static void close_sampler(void *resource)
{
	evc_sampler_close(resource);
}

static int open_on(const char *events, struct evc_session_options scope, size_t ring_pages)
{
	struct evc_sampler_options options = { sizeof(options), &scope,
					       EVC_SAMPLE_ADDR | EVC_SAMPLE_PERIOD, ring_pages };
	struct evc_target *target = target_named(NULL);
	int status;

	scope.size = sizeof(scope);
	status = evc_sampler_open(target, plan_of(target, events), &options, diags, &sampler);
	if (status == EVC_OK)
		at_test_end(close_sampler, sampler);
	return status;
}

static int open_on_self(const char *events, size_t ring_pages)
{
	return open_on(events, (struct evc_session_options){ 0 }, ring_pages);
}

static void start_child(const char *events, size_t ring_pages)
{
	assert_ok(open_on(events, (struct evc_session_options){ .processes = (int[]){ child, 0 } },
			  ring_pages));
	assert_ok(evc_sampler_start(sampler, diags));
	ck_assert_int_eq(write(go[1], "", 1), 1);
}

static bool maps(const struct evc_record *record, uint64_t address)
{
	return record->type == EVC_RECORD_MMAP2 && address - record->addr < record->length;
}

static void look_at(const struct evc_record *record)
{
	uint64_t page = (record->addr - (uintptr_t)pages) / page_size;

	seen.out_of_order += record->time < seen.time;
	seen.time = record->time;
	seen.lost += record->lost;
	seen.by_type[record->type % 16]++;
	seen.has_code |= maps(record, seen.function) && record->executable &&
			 strstr(record->name, program_invocation_short_name);
	seen.has_data |= maps(record, (uintptr_t)pages) && !record->executable;
	if (record->type != EVC_RECORD_SAMPLE || page >= PAGES)
		return;
	hits[page]++;
	seen.period = record->period;
	seen.by_event[record->event]++;
	seen.in_function += record->ip - seen.function < seen.function_size;
}

/* An assertion that holds costs Check a write, so there is none for each record. */
static void read_round(void)
{
	const struct evc_record *record;
	int status;

	while ((status = evc_sampler_next(sampler, diags, &record)) == EVC_OK && record)
		look_at(record);
	assert_ok(status);
}

static const struct evc_sample_totals *finish(void)
{
	int status;

	ck_assert(waitpid(child, &status, 0) == child && !status);
	assert_ok(evc_sampler_stop(sampler, diags));
	read_round();
	return evc_sampler_totals(sampler);
}

static const struct evc_sample_totals *follow(void)
{
	while (!evc_sampler_has_ended(sampler)) {
		assert_ok(evc_sampler_wait(sampler, -1, diags));
		read_round();
	}
	return finish();
}

TEST_TIMES(each_page_is_found_with_and_without_privileges, 2)
{
	size_t once = 0;

	if (i && !give_up_root())
		return;
	fork_child();
	start_child("minor-faults/period=1/", 0);
	ck_assert_uint_eq(follow()->lost, 0);
	FOR_ARRAY(count, hits)
		once += *count == 1;
	ck_assert_uint_eq(once, PAGES);
	ck_assert_uint_eq(seen.in_function, PAGES);
	ck_assert_uint_eq(seen.out_of_order, 0);
	ck_assert(seen.has_code && seen.has_data);
	ck_assert_uint_eq(seen.by_type[EVC_RECORD_COMM], 1);
	ck_assert_uint_eq(seen.by_type[EVC_RECORD_FORK], THREADS);
	ck_assert_uint_ge(seen.by_type[EVC_RECORD_EXIT], THREADS + 1);
}

static int new_loop(uint32_t events)
{
	int loop = epoll_create1(EPOLL_CLOEXEC), fd = -1, again = -1;

	assert_ok(evc_sampler_fd(sampler, diags, &fd));
	assert_ok(evc_sampler_fd(sampler, diags, &again));
	ck_assert_int_eq(fd, again);
	ck_assert_int_eq(
		epoll_ctl(loop, EPOLL_CTL_ADD, fd, &(struct epoll_event){ .events = events }), 0);
	job_hold_fd(&job, loop);
	return loop;
}

static bool is_woken(int loop, int milliseconds)
{
	struct epoll_event event = { .events = EPOLLIN };
	int ready = TEMP_FAILURE_RETRY(epoll_wait(loop, &event, 1, milliseconds));

	ck_assert(ready >= 0 && event.events == EPOLLIN);
	return ready;
}

/* A wake-up that is missing, or that never ends, runs into the test's time limit. */
TEST_TIMES(an_epoll_loop_gets_each_record_and_then_sleeps, 2)
{
	size_t delivered;
	int loop;

	fork_child();
	start_child("minor-faults/period=1/u", 0);
	loop = new_loop(EPOLLIN | (i ? EPOLLET : 0));
	while (!evc_sampler_has_ended(sampler) && is_woken(loop, -1))
		read_round();
	while (is_woken(loop, QUIET_MS))
		read_round();
	delivered = seen.by_event[0];
	ck_assert_uint_ge(delivered + finish()->lost, PAGES);
	ck_assert_uint_eq(seen.out_of_order, 0);
}

TEST(a_few_records_come_without_filling_a_ring)
{
	int loop;

	page_size = getpagesize();
	pages = mmap(NULL, page_size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	assert_ok(open_on_self("minor-faults/period=1/u", 0));
	loop = new_loop(EPOLLIN);
	while (is_woken(loop, QUIET_MS))
		read_round();
	assert_ok(evc_sampler_start(sampler, diags));
	*(volatile uint8_t *)pages = 1;
	while (!hits[0] && is_woken(loop, -1))
		read_round();
	assert_ok(evc_sampler_stop(sampler, diags));
	ck_assert(is_woken(loop, -1));
	read_round();
	ck_assert(!is_woken(loop, QUIET_MS));
}

static void free_command(void *command)
{
	evc_command_free(command);
}

TEST(a_command_that_has_ended_leaves_the_loop_asleep)
{
	static char program[] = "true";
	struct evc_command *command;
	int loop;

	page_size = getpagesize();
	assert_ok(evc_command_fork((char *[]){ program, NULL }, diags, &command));
	at_test_end(free_command, command);
	assert_ok(open_on("minor-faults/period=1/u",
			  (struct evc_session_options){ .command = command }, 0));
	loop = new_loop(EPOLLIN);
	assert_ok(evc_sampler_start(sampler, diags));
	assert_ok(evc_command_release(command, diags));
	while (!(evc_command_has_ended(command) && evc_sampler_has_ended(sampler)) &&
	       is_woken(loop, -1))
		read_round();
	while (is_woken(loop, QUIET_MS))
		read_round();
	ck_assert_uint_gt(evc_sampler_totals(sampler)->samples, 0);
}

/* Unread, the rings lose all up to the very end, and the kernel writes no record of that. */
TEST_TIMES(kept_and_lost_add_up_whether_or_not_the_rings_are_read, 2)
{
	struct evc_session_options scope = { .size = sizeof(scope) };
	struct evc_target *target = target_named(NULL);
	const struct evc_sample_totals *totals;
	struct evc_session *session;

	if (!can_count("in part, as exact losses need Linux 6.0", PERF_FORMAT_LOST))
		return;
	fork_child();
	scope.processes = (int[]){ child, 0 };
	assert_ok(open_on("minor-faults/period=1/u", scope, 1));
	assert_ok(evc_session_open(target, plan_of(target, "minor-faults:u"), &scope, diags,
				   &session));
	/* Both must start at the same fault, so the child has to be still. */
	ck_assert(!kill(child, SIGSTOP) && waitpid(child, NULL, WUNTRACED) == child);
	assert_ok(evc_session_start(session, diags));
	assert_ok(evc_sampler_start(sampler, diags));
	ck_assert(!kill(child, SIGCONT) && write(go[1], "", 1) == 1);
	totals = i ? follow() : finish();
	assert_ok(evc_session_read(session, diags));
	ck_assert(i || (totals->lost > PAGES / 2 && totals->lost_changes));
	ck_assert_uint_ge(totals->samples + totals->lost, PAGES);
	ck_assert_uint_eq(totals->samples + totals->lost, evc_session_output(session, 0, 0)->raw);
	ck_assert_uint_eq(seen.lost, totals->lost + totals->lost_changes);
	evc_session_close(session);
}

TEST(events_share_a_ring_and_keep_their_periods)
{
	/* Each thread's copy on each CPU may end with a part of a period. */
	size_t slack = THREADS * sysconf(_SC_NPROCESSORS_ONLN);

	fork_child();
	start_child("{minor-faults/period=100/,faults/period=50/},faults/period=20/", 0);
	ck_assert_uint_eq(follow()->lost, 0);
	ck_assert_uint_le(labs((long)seen.by_event[0] - PAGES / 100), slack + PAGES / 10000);
	ck_assert_uint_le(labs((long)seen.by_event[1] - PAGES / 50), slack + PAGES / 5000);
	ck_assert_uint_le(labs((long)seen.by_event[2] - PAGES / 20), slack + PAGES / 2000);
	ck_assert_uint_ge(seen.period, 20);
	ck_assert_uint_eq(evc_sampler_source(sampler, 1)->leader, 0);
	ck_assert_str_eq(evc_sampler_source(sampler, 3)->name, "dummy:u");
	ck_assert_ptr_null(evc_sampler_source(sampler, 4));
}

TEST(a_frequency_over_the_limit_is_lowered)
{
	assert_ok(open_on_self("cpu-clock/freq=2000000000/u", 0));
	assert_contains(last_diag()->message, "the frequency is lowered from 2000000000");
}

TEST(rings_shrink_to_what_may_be_locked)
{
	if (!give_up_root())
		return;
	ck_assert(!setrlimit(RLIMIT_MEMLOCK, &(struct rlimit){ 0, 0 }));
	assert_ok(open_on_self("minor-faults:u", 1 << 16));
	assert_contains(last_diag()->message, "ring is cut to");
}

TEST(what_cannot_be_sampled_is_refused)
{
	assert_refused(open_on_self("faults", 3), EVC_INVALID, "cannot have 3 pages");
	assert_refused(open_on_self("duration_time", 0), EVC_INVALID, "not sampled");
	assert_refused(open_on_self("faults/overwrite/", 0), EVC_INVALID, "overwrites");
	assert_refused(open_on_self("software/config=999/u", 0), EVC_UNAVAILABLE, "no such event");
}

TEST(an_aux_event_is_refused)
{
	const struct evc_plan *plan = plan_of(target_named("intel-skylakex"), "intel_pt//");

	assert_refused(evc_sampler_open(target_named(NULL), plan, NULL, diags, &sampler),
		       EVC_UNAVAILABLE, "does not decode");
}

/* Its members take no samples, but have their counts in each of the leader's. */
TEST(a_leader_samples_for_its_group)
{
	struct evc_session_options scope = { .flags = EVC_NO_INHERIT };

	fork_child();
	close(go[1]);
	ck_assert_int_eq(waitpid(child, NULL, 0), child);
	assert_ok(open_on("{minor-faults/period=1/,faults}:Su", scope, 1));
	assert_ok(evc_sampler_start(sampler, diags));
	touch_pages(pages);
	assert_ok(evc_sampler_stop(sampler, diags));
	read_round();
	ck_assert(seen.by_event[0] && !seen.by_event[1]);
	ck_assert_uint_le(evc_sampler_totals(sampler)->samples + evc_sampler_totals(sampler)->lost -
				  PAGES / THREADS,
			  100);
}
