// SPDX-License-Identifier: MIT
#include "attr.h"
#include "recording_writer.h"
#include "suite.h"

#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

static const struct writer forms[] = {
	{ .attr_size = 64 },
	{ .attr_size = 80, .big_endian = true },
	{ .attr_size = 96, .piped = true },
	{ .attr_size = 136, .big_endian = true, .piped = true },
	{ .attr_size = 144, .big_endian = true },
	{ .attr_size = 176 },
	{ .attr_size = 208, .big_endian = true },
	{ .attr_size = 256 },
};

static const struct made_up_sample load = {
	10, 11, 0x401000, 0x7f0000001000, 300, .data_src = 0x3c68080042,
};
static const char *path;

static struct writer begin(struct writer w)
{
	path = file_with("");
	w.file = fopen(path, "r+");
	ck_assert_ptr_nonnull(w.file);
	w.time = 1;
	writer_begin(&w);
	return w;
}

static long end(struct writer *w)
{
	long size;

	writer_end(w);
	fseek(w->file, 0, SEEK_END);
	size = ftell(w->file);
	fclose(w->file);
	return size;
}

/* Gives where the samples begin. */
static long put_usual(struct writer *w)
{
	long start;

	put_mapping(w, 10, (uint64_t[]){ 0x400000, 0x2000, 0x1000 }, true, "/bin/true");
	put_lost(w, 5);
	start = ftell(w->file);
	for (int n = 0; n < 3; n++)
		put_sample(w, &load);
	return start;
}

/* Reads all of `path`. Gives the samples, or a status. */
static long read_all(bool check_order)
{
	struct evc_recording *recording;
	const struct evc_record *record;
	uint64_t time = 0;
	long result;

	evc_diags_clear(diags);
	result = evc_recording_open(path, diags, &recording);
	if (result)
		return result;
	while (!(result = evc_recording_next(recording, diags, &record)) && record) {
		if (check_order && record->time < time)
			ck_abort_msg("a record is out of order");
		time = record->time;
	}
	result = result ?: (long)evc_recording_totals(recording)->samples;
	evc_recording_close(recording);
	return result;
}

static const struct evc_record *next(struct evc_recording *recording)
{
	const struct evc_record *record;

	assert_ok(evc_recording_next(recording, diags, &record));
	return record;
}

TEST_EACH(each_form_reads_the_same, forms)
{
	struct writer w = begin(forms[i]);
	struct evc_recording *recording;
	const struct evc_source *source;
	const struct evc_record *r;

	put_usual(&w);
	end(&w);
	assert_ok(evc_recording_open(path, diags, &recording));
	ck_assert_str_eq(evc_recording_origin(recording)->machine, "x86_64");
	source = evc_recording_source(recording, 0);
	ck_assert_str_eq(source->name, "cpu/mem-loads/");
	ck_assert_str_eq(source->pmu, "cpu");
	ck_assert_uint_eq(attr_get(source->attr, ATTR_PRECISE_IP), 2);
	ck_assert_uint_eq(attr_get(source->attr, ATTR_EXCLUDE_KERNEL), 1);
	ck_assert_uint_eq(attr_get(source->attr, ATTR_CONFIG1), 30);
	ck_assert_uint_eq(evc_recording_attr_bytes(recording, 0)->size, w.attr_size);
	ck_assert_ptr_null(evc_recording_source(recording, 1));

	r = next(recording);
	ck_assert_str_eq(r->name, "/bin/true");
	ck_assert(r->executable && r->addr == 0x400000 && r->length == 0x2000 && r->time == 1);
	ck_assert_uint_eq(next(recording)->lost, 5);
	for (uint64_t time = 3; time <= 5; time++) {
		r = next(recording);
		ck_assert(r->pid == 10 && r->tid == 11 && r->time == time && r->event == 0);
		ck_assert(r->ip == load.ip && r->addr == load.addr);
		ck_assert(r->weight == load.weight && r->data_src == load.data_src);
	}
	ck_assert_ptr_null(next(recording));
	ck_assert_uint_eq(evc_recording_totals(recording)->lost, 5);
	ck_assert_ptr_null(evc_diags_get(diags, 0));
	evc_recording_close(recording);
}

TEST_EACH(a_file_cut_at_any_length_gives_its_whole_records, forms)
{
	struct writer w = begin(forms[i]);
	long samples_start = put_usual(&w);

	for (long size = end(&w) - 1; size >= 0; size--) {
		long into = size - samples_start, found;

		ck_assert_int_eq(truncate(path, size), 0);
		found = read_all(true);
		if (size < w.data_start)
			ck_assert(found == EVC_INVALID || found == 0);
		else
			ck_assert_int_eq(found, MIN(MAX(into, 0) / MADE_UP_SAMPLE_BYTES, 3));
		/* A pipe that ends between two records is whole, for all that one can tell. */
		if (size >= 8 && (!w.piped || (into > 0 && into % MADE_UP_SAMPLE_BYTES)))
			assert_contains(last_diag()->message, "cut short");
	}
}

TEST(a_killed_writer_leaves_a_file_that_reads)
{
	struct writer w = begin(forms[0]);

	put_usual(&w);
	fclose(w.file);
	ck_assert_int_eq(read_all(true), 3);
	assert_contains(last_diag()->message, "its writer did not finish");
}

TEST_EACH(damage_to_any_byte_is_survived_or_explained, forms)
{
	struct writer w = begin(forms[i]);
	long size = (put_usual(&w), end(&w)), refusals = 0;
	FILE *file = fopen(path, "r+");

	for (long at = 0; at < size; at++) {
		uint8_t was;

		ck_assert_int_eq(pread(fileno(file), &was, 1, at), 1);
		for (int n = 0; n < 4; n++) {
			const uint8_t bytes[] = { 0, 0xff, was ^ 8, was };
			long result;

			ck_assert_int_eq(pwrite(fileno(file), &bytes[n], 1, at), 1);
			result = read_all(false);
			ck_assert(result >= 0 || strstr(last_diag()->message, path) ||
				  strstr(last_diag()->message, "zstd"));
			refusals += result < 0;
		}
	}
	fclose(file);
	ck_assert_int_gt(refusals, 0);
}

TEST(other_files_are_refused_by_name)
{
	struct evc_recording *r;

	assert_refused(evc_recording_open(file_with(""), diags, &r), EVC_INVALID, "is empty");
	assert_refused(evc_recording_open(file_with("some text\n"), diags, &r), EVC_INVALID,
		       "is not a perf.data file");
	assert_refused(evc_recording_open("/", diags, &r), EVC_INVALID, "is a folder");
}

TEST_EACH(aux_and_tracing_data_are_skipped, forms)
{
	struct writer w = begin(forms[i]);

	put_header(&w, 66, 0, 16);
	put(&w, 4, 24);
	put_padded(&w, "", 4 + 24);
	put_sample(&w, &load);
	put_header(&w, 71, 0, 48);
	put(&w, 8, 600000);
	put_padded(&w, "", 32 + 600000);
	put_sample(&w, &load);
	end(&w);
	ck_assert_int_eq(read_all(true), 2);
	assert_contains(last_diag()->message, "passed over 600000 bytes of AUX data");
	ck_assert_ptr_null(evc_diags_get(diags, 1));
}

static size_t allocated(void)
{
	struct mallinfo2 info = mallinfo2();

	return info.uordblks + info.hblkhd;
}

/* Four rings take turns, with marks between the rounds or without. The file has 14 MB. */
TEST_TIMES(rings_are_merged_in_little_memory, 2)
{
	enum {
		RINGS = 4,
		BURST = 500,
		ROUNDS = 100
	};
	struct writer w = begin(forms[0]);
	struct evc_recording *recording;
	const struct evc_record *record;
	uint64_t count = 0;
	size_t before;

	for (uint64_t round = 0; round < ROUNDS; round++) {
		for (uint64_t n = 0; n < (uint64_t)RINGS * BURST; n++) {
			w.time = 1 + (round * BURST + n % BURST) * RINGS + n / BURST;
			put_sample(&w, &load);
		}
		if (i)
			put_round(&w);
	}
	end(&w);
	before = allocated();
	assert_ok(evc_recording_open(path, diags, &recording));
	while (!evc_recording_next(recording, diags, &record) && record)
		if (record->time != ++count)
			ck_abort_msg("a record is out of order");
	ck_assert_uint_eq(count, (uint64_t)RINGS * BURST * ROUNDS);
	ck_assert_uint_lt(allocated(), before + (3 << 20));
	evc_recording_close(recording);
}

TEST(an_early_record_at_the_end_of_an_unmarked_file_comes_first)
{
	struct writer w = begin(forms[0]);

	w.time = 2;
	for (int n = 0; n < 50000; n++)
		put_sample(&w, &load);
	w.time = 1;
	put_sample(&w, &load);
	end(&w);
	ck_assert_int_eq(read_all(true), 50001);
}

TEST_TIMES(an_attr_loads_as_it_was_stored, 2)
{
	struct evc_attr attr, loaded;
	uint8_t bytes[ATTR_BYTES];

	for (size_t n = 0; n < ARRAY_SIZE(attr.words); n++)
		attr.words[n] = hash_bytes(&n, sizeof(n));
	attr_store(&attr, i, bytes);
	attr_load(&loaded, i, bytes, sizeof(bytes));
	ck_assert_mem_eq(&loaded, &attr, sizeof(attr));
	attr_load(&loaded, i, bytes, ATTR_FIRST_BYTES);
	ck_assert_uint_eq(attr_get(&loaded, ATTR_CONFIG1), attr_get(&attr, ATTR_CONFIG1));
	ck_assert_uint_eq(attr_get(&loaded, ATTR_CONFIG2), 0);
}

/* In the kernel's order, with the counts that the attr below implies. */
static const struct {
	uint64_t field;
	size_t words;
	uint64_t word[10];
} layout[] = {
	{ PERF_SAMPLE_IDENTIFIER, 1, { 1 } },
	{ PERF_SAMPLE_IP, 1, { 2 } },
	{ PERF_SAMPLE_TID, 1, { 0x300000003 } },
	{ PERF_SAMPLE_TIME, 1, { 4 } },
	{ PERF_SAMPLE_ADDR, 1, { 5 } },
	{ PERF_SAMPLE_ID, 1, { 1 } },
	{ PERF_SAMPLE_STREAM_ID, 1, { 6 } },
	{ PERF_SAMPLE_CPU, 1, { 0x700000007 } },
	{ PERF_SAMPLE_PERIOD, 1, { 8 } },
	{ PERF_SAMPLE_READ, 9, { 2 } },
	{ PERF_SAMPLE_CALLCHAIN, 3, { 2 } },
	{ PERF_SAMPLE_RAW, 1, { 0x400000004 } },
	{ PERF_SAMPLE_BRANCH_STACK, 10, { 2 } },
	{ PERF_SAMPLE_REGS_USER, 3, { 2 } },
	{ PERF_SAMPLE_STACK_USER, 4, { 16, 0, 0, 8 } },
	{ PERF_SAMPLE_WEIGHT_STRUCT, 1, { 0xb000a00000009 } },
	{ PERF_SAMPLE_DATA_SRC, 1, { 12 } },
	{ PERF_SAMPLE_TRANSACTION, 1, { 13 } },
	{ PERF_SAMPLE_REGS_INTR, 1, { 0 } },
	{ PERF_SAMPLE_PHYS_ADDR, 1, { 14 } },
	{ PERF_SAMPLE_CGROUP, 1, { 15 } },
	{ PERF_SAMPLE_DATA_PAGE_SIZE, 1, { 16 } },
	{ PERF_SAMPLE_CODE_PAGE_SIZE, 1, { 17 } },
	{ PERF_SAMPLE_AUX, 2, { 8 } },
};

static void check_layout(uint64_t fields, bool big_endian)
{
	enum evc_byte_order order = big_endian ? EVC_BIG_ENDIAN : EVC_LITTLE_ENDIAN;
	char bytes[512];
	struct writer w = { fmemopen(bytes, sizeof(bytes), "w"), .big_endian = big_endian };
	struct evc_record r = { .size = sizeof(r) };
	struct evc_attr attr = { 0 };
	size_t size = 8;

	attr_set(&attr, ATTR_SAMPLE_TYPE, fields);
	attr_set(&attr, ATTR_READ_FORMAT, PERF_FORMAT_LOST * 2 - 1);
	attr_set(&attr, ATTR_BRANCH_SAMPLE_TYPE,
		 PERF_SAMPLE_BRANCH_HW_INDEX | PERF_SAMPLE_BRANCH_COUNTERS);
	attr_set(&attr, ATTR_SAMPLE_REGS_USER, 0x11);
	attr_set(&attr, ATTR_SAMPLE_REGS_INTR, 0x11);
	FOR_ARRAY(part, layout)
		size += fields & part->field ? part->words * 8 : 0;
	put_header(&w, EVC_RECORD_SAMPLE, 0, size);
	FOR_ARRAY(part, layout)
		for (size_t n = 0; fields & part->field && n < part->words; n++)
			put(&w, 8, part->word[n]);
	fclose(w.file);
	ck_assert_int_eq(evc_record_decode(&attr, order, bytes, size, &r), EVC_OK);

	const uint64_t checks[][3] = {
		{ PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_ID, r.id, 1 },
		{ PERF_SAMPLE_IP, r.ip, 2 },
		{ PERF_SAMPLE_TID, r.tid, 3 },
		{ PERF_SAMPLE_TIME, r.time, 4 },
		{ PERF_SAMPLE_ADDR, r.addr, 5 },
		{ PERF_SAMPLE_STREAM_ID, r.stream_id, 6 },
		{ PERF_SAMPLE_CPU, r.cpu, 7 },
		{ PERF_SAMPLE_PERIOD, r.period, 8 },
		{ PERF_SAMPLE_READ, r.read.size, 72 },
		{ PERF_SAMPLE_CALLCHAIN, r.callchain.size, 16 },
		{ PERF_SAMPLE_RAW, r.raw.size, 4 },
		{ PERF_SAMPLE_BRANCH_STACK, r.branches.size, 80 },
		{ PERF_SAMPLE_REGS_USER, r.user_regs.size, 24 },
		{ PERF_SAMPLE_STACK_USER, r.user_stack.size, 8 },
		{ PERF_SAMPLE_WEIGHT_STRUCT, r.weight, 9 },
		{ PERF_SAMPLE_WEIGHT_STRUCT, r.weight2, 10 },
		{ PERF_SAMPLE_WEIGHT_STRUCT, r.weight3, 11 },
		{ PERF_SAMPLE_DATA_SRC, r.data_src, 12 },
		{ PERF_SAMPLE_TRANSACTION, r.transaction, 13 },
		{ PERF_SAMPLE_REGS_INTR, r.intr_regs.size, 8 },
		{ PERF_SAMPLE_PHYS_ADDR, r.phys_addr, 14 },
		{ PERF_SAMPLE_CGROUP, r.cgroup, 15 },
		{ PERF_SAMPLE_DATA_PAGE_SIZE, r.data_page_size, 16 },
		{ PERF_SAMPLE_CODE_PAGE_SIZE, r.code_page_size, 17 },
		{ PERF_SAMPLE_AUX, r.aux.size, 8 },
	};
	FOR_ARRAY(check, checks)
		ck_assert_uint_eq((*check)[1], fields & (*check)[0] ? (*check)[2] : 0);

	/* Neither the buffer nor the header's size may be passed. */
	ck_assert_int_eq(evc_record_decode(&attr, order, bytes, size - 1, &r), EVC_INVALID);
	bytes[big_endian ? 7 : 6] = (char)(size - 1);
	bytes[big_endian ? 6 : 7] = (char)((size - 1) >> 8);
	ck_assert_int_eq(evc_record_decode(&attr, order, bytes, size, &r), EVC_INVALID);
}

TEST(what_follows_simd_registers_is_found)
{
	/* The ABI and one register; two vectors of two words and a predicate of one; a weight. */
	const uint64_t words[] = { 6, 1, 2, 2, 1, 1, 0, 0, 0, 0, 0, 77 };
	char bytes[128];
	struct writer w = { fmemopen(bytes, sizeof(bytes), "w"), .big_endian = false };
	struct evc_record r = { .size = sizeof(r) };
	struct evc_attr attr = { 0 };

	attr_set(&attr, ATTR_SAMPLE_TYPE, PERF_SAMPLE_REGS_USER | PERF_SAMPLE_WEIGHT);
	attr_set(&attr, ATTR_SAMPLE_REGS_USER, 1);
	put_header(&w, EVC_RECORD_SAMPLE, 0, 8 + sizeof(words));
	FOR_ARRAY(word, words)
		put(&w, 8, *word);
	fclose(w.file);
	ck_assert_int_eq(evc_record_decode(&attr, EVC_LITTLE_ENDIAN, bytes, 8 + sizeof(words), &r),
			 EVC_OK);
	ck_assert_uint_eq(r.user_regs.size, sizeof(words) - 8);
	ck_assert_uint_eq(r.weight, 77);
}

TEST_TIMES(samples_of_any_layout_decode, 2)
{
	uint64_t all = (PERF_SAMPLE_WEIGHT_STRUCT * 2 - 1) & ~PERF_SAMPLE_WEIGHT;

	check_layout(0, i);
	check_layout(all, i);
	for (uint64_t n = 0; n < 500; n++)
		check_layout(hash_bytes(&n, sizeof(n)) & all, i);
}
