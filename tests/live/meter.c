// SPDX-License-Identifier: MIT
/* Regions that touch a known number of pages, on the running kernel. */
#include "kernel.h"
#include "plans.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define THREADS 4

/* A sanitizer's own memory faults too. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SLACK 40
#else
#define SLACK 0
#endif

#define assert_faults(actual, pages)                        \
	do {                                                \
		uint64_t faults = actual;                   \
		ck_assert_uint_ge(faults, pages);           \
		ck_assert_uint_le(faults, (pages) + SLACK); \
	} while (0)

__attribute__((constructor)) static void skip_without_events(void)
{
	struct evc_attr attr = { 0 };

	attr_set(&attr, ATTR_TYPE, PERF_TYPE_SOFTWARE);
	attr_set(&attr, ATTR_EXCLUDE_KERNEL, 1);
	if (!kernel_probe(&attr, &(struct pid_cpu){ .task = CALLING_THREAD, .cpu = ANY }))
		return;
	puts("SKIP live/meter: this user cannot count");
	exit(77);
}

static struct evc_target *target;
static const struct evc_plan *plan;
static struct evc_meter *meter;

__attribute__((no_sanitize("address", "thread"), noinline)) static void touch(size_t pages)
{
	size_t page = getpagesize(), size = pages * page;
	char *memory = mmap(NULL, size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	madvise(memory, size, MADV_NOHUGEPAGE);
	for (size_t at = 0; at < size; at += page)
		((volatile char *)memory)[at] = 1;
	munmap(memory, size);
}

static void measure(struct evc_meter *with, size_t pages)
{
	evc_meter_start(with, NULL);
	touch(pages);
	evc_meter_stop(with, NULL);
}

static void close_meter(void *resource)
{
	evc_meter_close(resource);
}

static void open_meter(const char *events, const char *metrics)
{
	struct evc_input inputs[] = { { EVC_INPUT_EVENTS, events },
				      { EVC_INPUT_METRICS, metrics } };
	struct evc_plan *compiled = NULL;

	target = target_named(NULL);
	assert_ok(evc_compile_inputs(target, inputs, metrics ? 2 : 1, 0, diags, &compiled));
	plan = kept_plan(compiled);
	assert_ok(evc_meter_open(target, plan, 0, diags, &meter));
	at_test_end(close_meter, meter);
	touch(1); /* so that its own code is there */
}

static uint64_t counted(struct evc_meter *by, size_t output)
{
	const struct evc_count *count = evc_meter_output(by, output);

	return count->state == EVC_COUNTED && !(count->flags & EVC_COUNT_SCALED) ? count->scaled
										 : UINT64_MAX;
}

TEST(only_what_lies_between_a_start_and_a_stop_is_counted)
{
	open_meter("{faults,minor-faults},major-faults,faults", NULL);
	touch(50);
	measure(meter, 1000);
	touch(50);
	measure(meter, 234);
	touch(50);
	assert_faults(counted(meter, 0), 1234);
	assert_faults(counted(meter, 1), 1234);
	ck_assert_uint_eq(counted(meter, 2), 0);
	assert_faults(counted(meter, 3), 1234);
	assert_faults(evc_meter_event(meter, 1)->raw, 1234);
	ck_assert_ptr_null(evc_meter_output(meter, 4));
}

TEST(a_read_loses_nothing_and_a_second_start_or_stop_does_nothing)
{
	uint64_t so_far;

	open_meter("faults", NULL);
	counted(meter, 0);
	evc_meter_start(meter, NULL);
	touch(100);
	evc_meter_start(meter, NULL);
	evc_meter_read(meter, NULL);
	touch(200);
	so_far = counted(meter, 0);
	evc_meter_stop(meter, NULL);
	touch(400);
	evc_meter_stop(meter, NULL);
	evc_meter_read(meter, NULL);
	assert_faults(so_far, 100);
	assert_faults(counted(meter, 0), 300);
}

TEST(a_meter_that_has_not_run_has_no_count)
{
	open_meter("faults,duration_time", NULL);
	for (int round = 0; round < 2; round++) {
		for (size_t output = 0; output < 2; output++) {
			ck_assert_int_eq(evc_meter_output(meter, output)->state, EVC_NOT_COUNTED);
			assert_contains(evc_meter_output(meter, output)->notes[0]->message, "off");
		}
		measure(meter, 100);
		assert_faults(counted(meter, 0), 100);
		assert_ok(evc_meter_start(meter, diags));
		assert_ok(evc_meter_reset(meter, diags));
		assert_ok(evc_meter_stop(meter, diags));
	}
}

TEST(an_unavailable_event_keeps_its_place)
{
	open_meter("software/config=999/,faults", NULL);
	measure(meter, 100);
	ck_assert_int_eq(evc_meter_output(meter, 0)->state, EVC_NOT_SUPPORTED);
	ck_assert_ptr_nonnull(evc_meter_output(meter, 0)->notes[0]);
	assert_faults(counted(meter, 1), 100);
	assert_refused(evc_meter_open(target, plan, EVC_SYSTEM_WIDE, diags, &meter), EVC_INVALID,
		       "no flag but");
	assert_refused(evc_meter_open(target_named("power9"), plan, 0, diags, &meter), EVC_INVALID,
		       "only this machine");
}

static uint64_t nanoseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

TEST(metrics_have_the_counts_and_the_time_of_the_regions)
{
	struct evc_metric_value value = { .size = sizeof(value) };
	uint64_t around;

	open_meter("faults", "half=faults/2,ns=duration_time*1e9");
	measure(meter, 100);
	assert_ok(evc_meter_metric(meter, 0, &value));
	assert_faults(value.value * 2, 100);
	assert_ok(evc_meter_reset(meter, diags));
	usleep(20000);
	around = nanoseconds();
	evc_meter_start(meter, NULL);
	usleep(5000);
	evc_meter_stop(meter, NULL);
	around = nanoseconds() - around;
	usleep(20000);
	assert_ok(evc_meter_metric(meter, 1, &value));
	ck_assert_double_ge(value.value, 5e6);
	ck_assert_double_le(value.value, around);
	ck_assert_int_eq(evc_meter_metric(meter, 2, &value), EVC_INVALID);
}

static pthread_barrier_t all_open;

struct worker {
	pthread_t thread;
	size_t pages;
	struct evc_meter *meter;
	int status;
};

static void *work(void *argument)
{
	struct worker *worker = argument;

	worker->status = evc_meter_open(target, plan, 0, NULL, &worker->meter);
	touch(1);
	pthread_barrier_wait(&all_open);
	if (worker->status == EVC_OK)
		measure(worker->meter, worker->pages);
	return NULL;
}

TEST(each_thread_counts_its_own)
{
	struct worker workers[THREADS];

	open_meter("faults", NULL);
	pthread_barrier_init(&all_open, NULL, THREADS);
	evc_meter_start(meter, NULL);
	for (size_t n = 0; n < THREADS; n++) {
		workers[n].pages = 2000 * (n + 1);
		pthread_create(&workers[n].thread, NULL, work, &workers[n]);
	}
	FOR_ARRAY(worker, workers)
		pthread_join(worker->thread, NULL);
	evc_meter_stop(meter, NULL);
	FOR_ARRAY(worker, workers) {
		assert_ok(worker->status);
		assert_faults(counted(worker->meter, 0), worker->pages);
		evc_meter_close(worker->meter);
	}
	ck_assert_uint_lt(counted(meter, 0), 2000);
}

static bool is_refused(struct evc_meter *theirs)
{
	return evc_meter_start(theirs, diags) == EVC_INVALID &&
	       evc_meter_read(theirs, diags) == EVC_INVALID &&
	       evc_meter_stop(theirs, diags) == EVC_INVALID &&
	       evc_meter_reset(theirs, diags) == EVC_INVALID &&
	       !evc_meter_in_user_space(theirs, NULL);
}

static void *intrude(void *argument)
{
	return is_refused(argument) ? argument : NULL;
}

/* glibc gives the second thread the first one's pthread_t. */
TEST(another_thread_is_refused_even_in_the_place_of_the_first)
{
	struct worker worker = { .pages = 100 };
	void *refused;

	open_meter("faults", NULL);
	pthread_barrier_init(&all_open, NULL, 1);
	pthread_create(&worker.thread, NULL, work, &worker);
	pthread_join(worker.thread, NULL);
	pthread_create(&worker.thread, NULL, intrude, worker.meter);
	pthread_join(worker.thread, &refused);
	ck_assert_ptr_nonnull(refused);
	assert_contains(last_diag()->message, "the thread that opened it");
	assert_faults(counted(worker.meter, 0), 100);
	evc_meter_close(worker.meter);
}

TEST(a_forked_child_is_refused_and_may_close_its_copy)
{
	int status;

	open_meter("faults", NULL);
	if (!fork()) {
		bool refused = is_refused(meter);

		evc_meter_close(meter);
		_exit(!refused);
	}
	wait(&status);
	ck_assert_int_eq(status, 0);
	measure(meter, 1); /* a fork makes each page fault again when it is written */
	evc_meter_reset(meter, NULL);
	measure(meter, 100);
	assert_faults(counted(meter, 0), 100);
}

/* The kernel adds to a thread's times at each tick, and these regions are far shorter than one. */
TEST(a_short_region_has_cpu_time)
{
	int with_time = 0;

	open_meter("user_time,system_time", NULL);
	for (int region = 0; region < 20; region++) {
		evc_meter_reset(meter, NULL);
		measure(meter, 100);
		with_time += evc_meter_output(meter, 0)->raw + evc_meter_output(meter, 1)->raw > 0;
	}
	/* A hypervisor's stolen time is taken off late, and may cancel a region's. */
	ck_assert_int_ge(with_time, 15);
}
