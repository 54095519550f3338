// SPDX-License-Identifier: MIT
/* Cache events: a cache, then in any order an operation and a result, each in many spellings. */
#include "generic.h"

enum {
	L1D,
	L1I,
	LLC,
	DTLB,
	ITLB,
	BPU,
	NODE,
	CACHES
};

enum {
	READ,
	WRITE,
	PREFETCH,
	OPERATIONS
};

enum {
	ACCESS,
	MISS,
	RESULTS
};

/* The first spelling is canonical. An operation's second is the plural, used for accesses. */
typedef char spellings[5][18];

static const spellings caches[CACHES] = {
	[L1D] = { "L1-dcache", "l1-d", "l1d", "L1-data" },
	[L1I] = { "L1-icache", "l1-i", "l1i", "L1-instruction" },
	[LLC] = { "LLC", "L2" },
	[DTLB] = { "dTLB", "d-tlb", "Data-TLB" },
	[ITLB] = { "iTLB", "i-tlb", "Instruction-TLB" },
	[BPU] = { "branch", "branches", "bpu", "btb", "bpc" },
	[NODE] = { "node" },
};

static const spellings operations[OPERATIONS] = {
	[READ] = { "load", "loads", "read" },
	[WRITE] = { "store", "stores", "write" },
	[PREFETCH] = { "prefetch", "prefetches", "speculative-read", "speculative-load" },
};

static const spellings results[RESULTS] = {
	[ACCESS] = { "refs", "Reference", "ops", "access" },
	[MISS] = { "misses", "miss" },
};

static bool has_operation(int cache, int operation)
{
	return operation == READ ||
	       (cache == L1I ? operation == PREFETCH : cache != ITLB && cache != BPU);
}

/* Finds the row that spells the start of `*text`, and steps over it. -1 if there is none. */
static int take(const char **text, const spellings *rows, int count, bool any_case)
{
	for (int row = 0; row < count; row++) {
		FOR_ARRAY(spelling, rows[row]) {
			size_t length;

			if (((*spelling)[0] | 0x20) != (**text | 0x20) || !**spelling)
				continue;
			length = strlen(*spelling);
			if ((any_case ? strncasecmp : strncmp)(*text, *spelling, length) == 0 &&
			    (!(*text)[length] || (*text)[length] == '-')) {
				*text += length;
				return row;
			}
		}
	}
	return -1;
}

enum cache_syntax cache_parse(const char *name, bool any_case, uint64_t *config)
{
	/* Most vendors' names have an underscore, and no cache event has. */
	int cache = strchr(name, '_') ? -1 : take(&name, caches, CACHES, any_case);
	int operation = -1, result = -1;
	bool contradicts = false;

	if (cache < 0)
		return NOT_A_CACHE_EVENT;
	for (int words = 0; *name; words++) {
		int found, *chosen = &operation;

		name++;
		found = take(&name, operations, OPERATIONS, any_case);
		if (found < 0) {
			found = take(&name, results, RESULTS, any_case);
			chosen = &result;
		}
		if (found < 0 || words == 2)
			return NOT_A_CACHE_EVENT;
		contradicts |= *chosen >= 0 && *chosen != found;
		*chosen = found;
	}
	operation = MAX(operation, READ);
	*config = cache | operation << 8 | MAX(result, ACCESS) << 16;
	if (contradicts)
		return CACHE_CONTRADICTS;
	return has_operation(cache, operation) ? CACHE_EVENT : CACHE_LACKS_OPERATION;
}

static void warn_of_traps(struct job *job, struct word name, uint64_t config)
{
	const char *canonical = cache_name(&job->scratch, config);

	if (text_matches("branch-miss branches-miss branches-misses", name.text))
		job_warn(job, EVC_CODE_SUSPICIOUS, name.span,
			 "'%s' is the cache event %s\nthe hardware event is 'branch-misses'",
			 name.text, canonical);
	if (text_matches("L2*", name.text))
		job_warn(job, EVC_CODE_SUSPICIOUS, name.span,
			 "'%s' means the last-level cache, which is often L3\n"
			 "write '%s', or use the vendor's L2 events",
			 name.text, canonical);
}

bool cache_event(struct job *job, struct word name, bool any_case, uint64_t *config)
{
	switch (cache_parse(name.text, any_case, config)) {
	case CACHE_CONTRADICTS:
		job_fail(job, EVC_CODE_SYNTAX, name.span,
			 "a cache event has one operation and one result\n"
			 "name two events, and add their counts");
	case CACHE_LACKS_OPERATION:
		job_fail(job, EVC_CODE_UNKNOWN_EVENT, name.span, "%s has no %s\ntry '%s-loads'",
			 caches[*config & 0xff][0], operations[*config >> 8 & 0xff][1],
			 caches[*config & 0xff][0]);
	case CACHE_EVENT:
		if ((*config & 0xff) == LLC || (*config & 0xff) == BPU)
			warn_of_traps(job, name, *config);
		return true;
	default:
		return false;
	}
}

const char *cache_name(struct arena *arena, uint64_t config)
{
	int cache = (int)(config & 0xff), operation = (int)(config >> 8 & 0xff);
	uint64_t result = config >> 16;

	if (cache >= CACHES || operation >= OPERATIONS || result >= RESULTS ||
	    !has_operation(cache, operation))
		return NULL;
	return arena_printf(arena, "%s-%s%s", caches[cache][0],
			    operations[operation][result == ACCESS],
			    result == MISS ? "-misses" : "");
}

strings cache_names(struct arena *arena)
{
	strings names = { 0 };

	for (uint64_t i = 0; i < (uint64_t)CACHES * OPERATIONS * RESULTS; i++) {
		uint64_t cache = i / RESULTS / OPERATIONS, operation = i / RESULTS % OPERATIONS;
		const char *name = cache_name(arena, cache | operation << 8 | i % RESULTS << 16);

		if (name)
			PUSH(arena, names, name);
	}
	return names;
}
