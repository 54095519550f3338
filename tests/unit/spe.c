// SPDX-License-Identifier: MIT
/* The packets of Arm's SPE. tests/live/spe-recordings.sh compares whole recordings with perf. */
#include "spe_sources.h"
#include "suite.h"

#define PC 0xb0, 0x10, 0x32, 0x54, 0, 0, 0x80, 0xff, 0xc0 /* at EL2 */
#define LOAD 0x49, 0x00
#define FROM_RAM 0x43, 0x0e
#define END 0x01

static const uint8_t whole[] = {
	PC,   0x65, 7,	  1,	0,    0,    LOAD,	   /* a context */
	0x52, 0x3e, 0x03,				   /* a TLB walk, and misses */
	0x20, 0x98, 0x2c, 0x01,				   /* the latency, in the long form */
	0x21, 0x98, 0x01, 0x71,				   /* counter 8 */
	0xf5, 1,    1,	  1,	1,    1,    1,	  1, 1,	   /* an unknown packet */
	0x1f, 0x22, 0x00, 0x01, 0x01, 0x01, 0x01,	   /* another, and alignment to 8 */
	0x00, 0x00, 0x00, 0x00, 0x00,			   /* more of its filler, and padding */
	0xb2, 0x40, 0x20, 0,	0,    0,    0,	  0, 0x5a, /* with a tag */
	0xb3, 0x40, 0x30, 0,	0,    0,    0,	  0, 0x80, FROM_RAM, 0x71, 9, 0, 0, 0, 0, 0, 0, 0,
};

static struct spe_decoder decoder;
static struct spe_sample sample;

static int decode(const uint8_t *bytes, size_t size, size_t each)
{
	int samples = 0;

	decoder = (struct spe_decoder){ .core.sources = spe_sources_of(0x413fd0c1) };
	for (size_t at = 0; at < size; at += each) {
		spe_feed(&decoder, bytes + at, MIN(each, size - at), 4 + at);
		while (spe_next(&decoder, &sample))
			samples++;
	}
	spe_break(&decoder);
	return samples;
}

TEST_TIMES(a_record_comes_whole_from_pieces_of_any_size, sizeof(whole))
{
	ck_assert_int_eq(decode(whole, sizeof(whole), i + 1), 1);
	ck_assert_uint_eq(decoder.damaged, 0);
	ck_assert_uint_eq(sample.ip, 0xffff800000543210);
	ck_assert_uint_eq(sample.cpumode, 1);
	ck_assert_int_eq(sample.tid, 263);
	ck_assert_uint_eq(sample.latency, 300);
	ck_assert_uint_eq(sample.addr, 0x2040);
	ck_assert_uint_eq(sample.phys_addr, 0x3040);
	ck_assert_uint_eq(sample.data_src, 0x1a90101042);
	ck_assert_uint_eq(sample.timestamp, 9);
}

static const struct {
	uint8_t bytes[40];
	size_t size;
	uint64_t offset;
} damaged[] = {
	{ { PC, LOAD, PC, LOAD, END }, 23, 4 },			 /* no end */
	{ { 0, LOAD, END, PC, LOAD, END }, 16, 5 },		 /* no PC */
	{ { PC, 0x20, 0x20, LOAD, END, PC, LOAD, END }, 26, 4 }, /* no such header */
	{ { PC, LOAD, END, PC }, 15, 16 },			 /* cut short */
};

TEST_EACH(a_damaged_record_is_left_out_and_the_other_kept, damaged)
{
	ck_assert_int_eq(decode(damaged[i].bytes, damaged[i].size, 100), 1);
	ck_assert_uint_eq(decoder.damaged, 1);
	ck_assert_uint_eq(decoder.first_damage, damaged[i].offset);
}

/* perf takes the missing packet for code 0, which is L1. */
TEST(a_load_without_a_data_source_has_the_level_of_its_events)
{
	static const uint8_t bytes[] = { PC, LOAD, 0x52, 0x0e, 0x03, END };

	ck_assert_int_eq(decode(bytes, sizeof(bytes), 100), 1);
	ck_assert_uint_eq(sample.data_src, 0x600080882);
}

TEST(a_short_counter_wraps)
{
	const struct spe_clock clock = { 1, 3, 100, 0x1f0, 0xff };

	ck_assert_uint_eq(spe_time(&clock, 0x10), 100 + 0x210 * 3 / 2);
}
