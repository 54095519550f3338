// SPDX-License-Identifier: MIT
#include "symbols.h"
#include "text.h"

#include <inttypes.h>

/* Names are separated by spaces, in the order of their values or bits. */
struct enumeration {
	const char *prefix, *names;
};

static const struct enumeration types = { "PERF_TYPE_",
					  "HARDWARE SOFTWARE TRACEPOINT HW_CACHE RAW BREAKPOINT" };
static const struct enumeration hardware = {
	"PERF_COUNT_HW_",
	"CPU_CYCLES INSTRUCTIONS CACHE_REFERENCES CACHE_MISSES BRANCH_INSTRUCTIONS BRANCH_MISSES "
	"BUS_CYCLES STALLED_CYCLES_FRONTEND STALLED_CYCLES_BACKEND REF_CPU_CYCLES"
};
static const struct enumeration software = {
	"PERF_COUNT_SW_",
	"CPU_CLOCK TASK_CLOCK PAGE_FAULTS CONTEXT_SWITCHES CPU_MIGRATIONS PAGE_FAULTS_MIN "
	"PAGE_FAULTS_MAJ ALIGNMENT_FAULTS EMULATION_FAULTS DUMMY BPF_OUTPUT CGROUP_SWITCHES"
};
static const struct enumeration cache_bytes[] = {
	{ "PERF_COUNT_HW_CACHE_", "L1D L1I LL DTLB ITLB BPU NODE" },
	{ "PERF_COUNT_HW_CACHE_OP_", "READ WRITE PREFETCH" },
	{ "PERF_COUNT_HW_CACHE_RESULT_", "ACCESS MISS" },
};

static const struct flag_set {
	enum field field;
	struct enumeration bits;
} flag_sets[] = {
	{ ATTR_SAMPLE_TYPE,
	  { "PERF_SAMPLE_",
	    "IP TID TIME ADDR READ CALLCHAIN ID CPU PERIOD STREAM_ID RAW BRANCH_STACK REGS_USER "
	    "STACK_USER WEIGHT DATA_SRC IDENTIFIER TRANSACTION REGS_INTR PHYS_ADDR AUX CGROUP "
	    "DATA_PAGE_SIZE CODE_PAGE_SIZE WEIGHT_STRUCT" } },
	{ ATTR_READ_FORMAT,
	  { "PERF_FORMAT_", "TOTAL_TIME_ENABLED TOTAL_TIME_RUNNING ID GROUP LOST" } },
	{ ATTR_BRANCH_SAMPLE_TYPE,
	  { "PERF_SAMPLE_BRANCH_",
	    "USER KERNEL HV ANY ANY_CALL ANY_RETURN IND_CALL ABORT_TX IN_TX NO_TX COND CALL_STACK "
	    "IND_JUMP CALL NO_FLAGS NO_CYCLES TYPE_SAVE HW_INDEX PRIV_SAVE COUNTERS" } },
	{ ATTR_BP_TYPE, { "HW_BREAKPOINT_", "R W X" } },
};

/* Appends the name of `value`, with the prefix if asked. False if it has none. */
static bool add_name(struct text *out, const struct enumeration *names, uint64_t value,
		     bool prefixed)
{
	const char *name = names->names;

	for (; value; value--, name++) {
		name = strchr(name, ' ');
		if (!name)
			return false;
	}
	text_separate(out, "|");
	text_add(out, prefixed ? names->prefix : "");
	text_append(out, name, strcspn(name, " "));
	return true;
}

static void add_flags(struct text *out, const struct enumeration *bits, uint64_t value)
{
	while (value && add_name(out, bits, __builtin_ctzll(value), false))
		value &= value - 1;
	if (value) {
		text_separate(out, "|");
		text_printf(out, "%#" PRIx64, value);
	}
}

static bool add_config(struct text *out, uint64_t type, uint64_t config)
{
	if (type == PERF_TYPE_SOFTWARE)
		return add_name(out, &software, config, true);
	if (type == PERF_TYPE_HARDWARE)
		return add_name(out, &hardware, (uint32_t)config, true);
	return type == PERF_TYPE_HW_CACHE && add_name(out, &cache_bytes[0], config & 0xff, true) &&
	       add_name(out, &cache_bytes[1], config >> 8 & 0xff, true) &&
	       add_name(out, &cache_bytes[2], config >> 16 & 0xffff, true);
}

const char *attr_symbol(struct arena *arena, const struct evc_attr *attr, enum field field)
{
	uint64_t value = attr_get(attr, field);
	struct text out = { .arena = arena };

	if (field == ATTR_TYPE)
		add_name(&out, &types, value, true);
	if (field == ATTR_CONFIG && !add_config(&out, attr_get(attr, ATTR_TYPE), value))
		return NULL;
	FOR_ARRAY(set, flag_sets)
		if (set->field == field)
			add_flags(&out, &set->bits, value);
	return out.data;
}

static bool find_name(const struct enumeration *names, const char *name, uint64_t *index)
{
	const char *at = names->names;

	for (*index = 0; name && *at; ++*index) {
		size_t length = strcspn(at, " ");

		if (length == strlen(name) && memcmp(at, name, length) == 0)
			return true;
		at += length + !!at[length];
	}
	return false;
}

bool symbol_value(enum field field, const char *symbol, uint64_t *value)
{
	static const struct enumeration accesses = { "HW_BREAKPOINT_",
						     "EMPTY R W RW X - - INVALID" };
	static const struct enumeration versions = { "PERF_ATTR_SIZE_VER",
						     "0 1 2 3 4 5 6 7 8 9 10" };
	static const uint8_t sizes[] = { 64, 72, 80, 96, 104, 112, 120, 128, 136, 144, 176 };
	static const struct enumeration clocks = {
		"CLOCK_", "REALTIME MONOTONIC PROCESS_CPUTIME_ID THREAD_CPUTIME_ID MONOTONIC_RAW "
			  "REALTIME_COARSE MONOTONIC_COARSE BOOTTIME REALTIME_ALARM BOOTTIME_ALARM "
			  "SGI_CYCLE TAI"
	};
	static const struct {
		enum field field;
		const struct enumeration *names;
	} numbered[] = {
		{ ATTR_TYPE, &types },
		{ ATTR_SIZE, &versions },
		{ ATTR_CONFIG, &hardware },
		{ ATTR_CONFIG, &software },
		{ ATTR_CONFIG, &cache_bytes[0] },
		{ ATTR_CONFIG, &cache_bytes[1] },
		{ ATTR_CONFIG, &cache_bytes[2] },
		{ ATTR_BP_TYPE, &accesses },
		{ ATTR_CLOCKID, &clocks },
	};
	uint64_t index;

	FOR_ARRAY(row, numbered) {
		if (row->field == field &&
		    find_name(row->names, after(symbol, row->names->prefix), &index)) {
			*value = field == ATTR_SIZE ? sizes[index] : index;
			return true;
		}
	}
	FOR_ARRAY(set, flag_sets) {
		if (set->field == field &&
		    find_name(&set->bits, after(symbol, set->bits.prefix) ?: symbol, &index)) {
			*value = BIT(index);
			return true;
		}
	}
	return false;
}
