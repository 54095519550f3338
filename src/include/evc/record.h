/* SPDX-License-Identifier: MIT */
/* The records that the kernel writes while it samples. Decoding one needs an attr and its bytes. */
#ifndef EVC_RECORD_H
#define EVC_RECORD_H

#include <evc/attr.h>

EVC_BEGIN_DECLS

/* The kernel's PERF_RECORD_ numbers. Any other type comes with its bytes alone. */
enum evc_record_type {
	EVC_RECORD_MMAP = 1,
	EVC_RECORD_LOST = 2,
	EVC_RECORD_COMM = 3,
	EVC_RECORD_EXIT = 4,
	EVC_RECORD_THROTTLE = 5,
	EVC_RECORD_UNTHROTTLE = 6,
	EVC_RECORD_FORK = 7,
	EVC_RECORD_SAMPLE = 9,
	EVC_RECORD_MMAP2 = 10,
	EVC_RECORD_LOST_SAMPLES = 13,
};

/* The kernel's PERF_SAMPLE_ bits. */
enum evc_sample_field {
	EVC_SAMPLE_IP = 1 << 0,
	EVC_SAMPLE_TID = 1 << 1,
	EVC_SAMPLE_TIME = 1 << 2,
	EVC_SAMPLE_ADDR = 1 << 3,
	EVC_SAMPLE_READ = 1 << 4,
	EVC_SAMPLE_CALLCHAIN = 1 << 5,
	EVC_SAMPLE_ID = 1 << 6,
	EVC_SAMPLE_CPU = 1 << 7,
	EVC_SAMPLE_PERIOD = 1 << 8,
	EVC_SAMPLE_STREAM_ID = 1 << 9,
	EVC_SAMPLE_RAW = 1 << 10,
	EVC_SAMPLE_BRANCH_STACK = 1 << 11,
	EVC_SAMPLE_REGS_USER = 1 << 12,
	EVC_SAMPLE_STACK_USER = 1 << 13,
	EVC_SAMPLE_WEIGHT = 1 << 14,
	EVC_SAMPLE_DATA_SRC = 1 << 15,
	EVC_SAMPLE_IDENTIFIER = 1 << 16,
	EVC_SAMPLE_TRANSACTION = 1 << 17,
	EVC_SAMPLE_REGS_INTR = 1 << 18,
	EVC_SAMPLE_PHYS_ADDR = 1 << 19,
	EVC_SAMPLE_AUX = 1 << 20,
	EVC_SAMPLE_CGROUP = 1 << 21,
	EVC_SAMPLE_DATA_PAGE_SIZE = 1 << 22,
	EVC_SAMPLE_CODE_PAGE_SIZE = 1 << 23,
	EVC_SAMPLE_WEIGHT_STRUCT = 1 << 24,
};

/* A piece of a record, in the record's byte order and maybe unaligned. This will never grow. */
struct evc_bytes {
	const void *at;
	size_t size;
};

/* Numbers are in the host's byte order, and 0 where there is none. Pointers are into `bytes`. */
struct evc_record {
	size_t size;
	struct evc_bytes bytes; /* all of it, from its header on; none if it is from AUX data */
	enum evc_byte_order order;
	uint32_t type, misc;
	size_t event;	 /* in its sampler's plan or its recording; else EVC_NONE */
	uint64_t fields; /* the enum evc_sample_field bits of what it holds */

	int pid, tid;
	uint32_t cpu;
	uint64_t time, id, stream_id;

	/* A sample. `period` is the attr's if that is fixed. */
	uint64_t ip, addr, phys_addr, period, data_src, transaction, cgroup;
	uint64_t data_page_size, code_page_size;
	uint64_t weight;	   /* of either kind: the latency of the access */
	uint16_t weight2, weight3; /* the rest of a weight struct */
	/* Without their counts and sizes, but for `read`, `branches` and the registers. */
	struct evc_bytes read, callchain, raw, branches, user_regs, user_stack, intr_regs, aux;

	/* A mapping begins at `addr`. `name` is its file, or a task's new name, not cleaned. */
	uint64_t length, offset;
	bool executable;
	const char *name;

	int parent_pid, parent_tid; /* of a fork or an exit */
	uint64_t lost;

	/* Of a mapped file or kernel. A recording may take it from its header, not from `bytes`. */
	struct evc_bytes build_id;

	uint64_t user_regs_mask; /* which registers `user_regs` has, if it has any */
};

/*
 * Decodes the record that begins `bytes`, of which there are `size`, and allocates nothing. Set
 * `record->size` first. The result points into `bytes`. Returns EVC_INVALID if the record is cut
 * short or contradicts itself.
 */
EVC_API int evc_record_decode(const struct evc_attr *attr, enum evc_byte_order order,
			      const void *bytes, size_t size, struct evc_record *record);

EVC_END_DECLS

#endif
