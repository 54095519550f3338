// SPDX-License-Identifier: MIT
/* A ring with the test in the kernel's place, and the order of queued records. */
#include "sampler.h"
#include "suite.h"

#define RING_BYTES 64

static struct ring_control control;
static uint8_t data[RING_BYTES];

static struct ring ring_at(uint64_t position)
{
	control.head = control.tail = position;
	return (struct ring){ &control, data, RING_BYTES, position, position, .aux = NULL };
}

static void write_record(uint8_t *record, size_t size, uint16_t claimed)
{
	memcpy(record, &(struct perf_event_header){ EVC_RECORD_SAMPLE, 0, claimed },
	       RECORD_HEADER_BYTES);
	for (size_t i = RECORD_HEADER_BYTES; i < size; i++)
		record[i] = control.head + i;
	for (size_t i = 0; i < size; i++)
		data[control.head++ % RING_BYTES] = record[i];
}

/* The positions themselves pass 2^64 on the way. */
TEST_TIMES(a_record_of_any_size_comes_whole_from_any_offset, RING_BYTES / 8)
{
	for (int size = 8; size <= RING_BYTES; size += 8) {
		uint64_t start = (uint64_t)i * 8 - RING_BYTES;
		uint8_t written[RING_BYTES], taken[RING_BYTES];
		struct ring ring = ring_at(start);

		write_record(written, size, size);
		ck_assert_int_eq(ring_peek(&ring), 0);
		ring_begin(&ring);
		ck_assert_int_eq(ring_peek(&ring), size);
		ring_take(&ring, taken, size);
		ck_assert_mem_eq(taken, written, size);
		ck_assert_int_eq(ring_peek(&ring), 0);
		ck_assert_uint_eq(control.tail, start);
		ring_end(&ring);
		ck_assert_uint_eq(control.tail, start + size);
	}
}

static const uint16_t wrong_sizes[] = { 0, 4, 12, 24, 128 };

TEST_EACH(a_size_that_cannot_be_is_noticed, wrong_sizes)
{
	struct ring ring = ring_at(56);
	uint8_t record[16];

	write_record(record, sizeof(record), wrong_sizes[i]);
	ring_begin(&ring);
	ck_assert_int_lt(ring_peek(&ring), 0);
}

static void check_order(struct ordered_events *queue)
{
	struct ordered_event last = { 0 };

	for (uint32_t n = 1; n <= 3000; n++)
		ordered_events_push(queue, n * 7919 % 101, &n, sizeof(n))->event = n;
	ck_assert_uint_eq(queue->max_timestamp, 100);
	for (size_t n = 0; n < 3000; n++) {
		const struct ordered_event *next = ordered_events_pop(queue);

		ck_assert(next->time > last.time ||
			  (next->time == last.time && next->event > last.event));
		last = *next;
	}
	ck_assert(!ordered_events_pop(queue) && !queue->used_bytes);
}

TEST(records_leave_by_time_and_then_by_arrival)
{
	struct job own;

	JOB_TRY(&own, NULL)
		check_order(&(struct ordered_events){ .arena = &own.scratch });
	ck_assert_int_eq(job_end(&own), EVC_OK);
}
