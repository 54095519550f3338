// SPDX-License-Identifier: MIT
/* perf_mem_data_src. The kernel orders its bit fields so that the shifts suit both byte orders. */
#include "util.h"

#include <evc/memory.h>
#include <stdio.h>

struct bit_range {
	uint8_t shift, width;
};

static const struct bit_range OPERATION = { 0, 5 }, LEVELS = { 5, 14 }, SNOOP = { 19, 5 },
			      LOCK = { 24, 2 }, TLB = { 26, 7 };

/* From bit 33 on, the two layouts differ. */
static const struct bit_range LEVEL_NUMBER = { 33, 4 }, REMOTE = { 37, 1 }, MORE_SNOOP = { 38, 2 },
			      BLOCK = { 40, 3 }, HOPS = { 43, 3 }, REGION = { 46, 5 };
static const struct bit_range LVLX_REMOTE = { 33, 1 }, LVLX_LEVELS = { 34, 3 };

enum {
	NOT_AVAILABLE = 1,
	OUTCOME_BITS = 3, /* The levels and the TLB both begin with N/A, hit and miss. */
	HIT = 2,
	MISS = 4,
	OP_LOAD = 2,
	OP_STORE = 4,
	SNOOP_HITM = 0x10,
	LOCKED = 2,
	NO_LEVEL_NUMBER = 0xf,
};

enum distance {
	L0 = 1,
	L1,
	L1_FILL,
	L2,
	L2_FILL,
	L3,
	L4,
	SOME_CACHE,
	MEMORY_CACHE,
	RAM,
	CXL,
	PMEM,
	IO,
	UNCACHED,
	A_HOP = 16,
	FURTHEST = 255,
};

struct data_src_level {
	const char *name;
	unsigned int distance;
};

static const struct data_src_level level_bits[] = {
	{ "L1", L1 },
	{ "LFB/MAB", L1_FILL },
	{ "L2", L2 },
	{ "L3", L3 },
	{ "Local RAM", RAM },
	{ "Remote RAM (1 hop)", RAM + A_HOP },
	{ "Remote RAM (2 hops)", RAM + 2 * A_HOP },
	{ "Remote Cache (1 hop)", SOME_CACHE + A_HOP },
	{ "Remote Cache (2 hops)", SOME_CACHE + 2 * A_HOP },
	{ "I/O", IO },
	{ "Uncached", UNCACHED },
};

static const struct data_src_level lvlx_bits[] = { { "L4", L4 }, { "RAM", RAM }, { "PMEM", PMEM } };

static const struct data_src_level level_numbers[NO_LEVEL_NUMBER] = {
	[0x1] = { "L1", L1 },
	[0x2] = { "L2", L2 },
	[0x3] = { "L3", L3 },
	[0x4] = { "L4", L4 },
	[0x5] = { "L2 MHB", L2_FILL },
	[0x6] = { "Memory-side Cache", MEMORY_CACHE },
	[0x7] = { "L0", L0 },
	[0x8] = { "Uncached", UNCACHED },
	[0x9] = { "CXL", CXL },
	[0xa] = { "I/O", IO },
	[0xb] = { "Any cache", SOME_CACHE },
	[0xc] = { "LFB/MAB", L1_FILL },
	[0xd] = { "RAM", RAM },
	[0xe] = { "PMEM", PMEM },
};

static const char *const hop_names[] = { NULL, "core, same node", "node, same socket",
					 "socket, same board", "board" };
/* A CA is a caching agent. The numbers 0 and 1 name no region. */
static const char *const region_names[] = {
	[2] = "Local CA shared cache",
	"Local CA non-shared cache",
	"Other CA I/O agent",
	"Other CA shared cache",
	"Other CA non-shared cache",
	"MMIO",
	"Memory region 0",
	"Memory region 1",
	"Memory region 2",
	"Memory region 3",
	"Memory region 4",
	"Memory region 5",
	"Memory region 6",
	"Memory region 7",
};
static const char *const operation_bits[] = { "N/A", "LOAD", "STORE", "PFETCH", "EXEC" };
static const char *const snoop_bits[] = { "N/A", "None", "Hit", "Miss", "HitM", "Fwd", "Peer" };
static const char *const tlb_bits[] = { "N/A", NULL, NULL, "L1", "L2", "Walker", "Fault" };
static const char *const block_bits[] = { "N/A", "Data", "Addr" };

/* A word that is being read, and the bits of it that nothing has explained yet. */
struct data_src_decoder {
	struct evc_data_source out;
	uint64_t word;
};

static unsigned int take(struct data_src_decoder *d, struct bit_range bits)
{
	d->out.unknown_bits &= ~(low_bits(bits.width) << bits.shift);
	return d->word >> bits.shift & low_bits(bits.width);
}

static void append(char *text, size_t size, const char *separator, const char *word)
{
	size_t length = strlen(text);

	snprintf(text + length, size - length, "%s%s", length ? separator : "", word);
}

#define APPEND(text, separator, word) append(text, sizeof(text), separator, word)

static void name_bits(char *text, size_t size, const char *separator, const char *const *names,
		      unsigned int bits)
{
	for (; bits; bits >>= 1, names++)
		if (bits & 1 && *names)
			append(text, size, separator, *names);
	if (!*text)
		append(text, size, "", "N/A");
}

#define NAME_BITS(text, separator, names, bits) \
	name_bits(text, sizeof(text), separator, names, bits)

static void add_levels(struct evc_data_source *out, const struct data_src_level *level,
		       unsigned int bits)
{
	for (; bits; bits >>= 1, level++) {
		if (!(bits & 1))
			continue;
		APPEND(out->level, out->distance ? " or " : " ", level->name);
		out->distance = MAX(out->distance, level->distance);
	}
}

static void add_numbered_level(struct data_src_decoder *d, unsigned int number, unsigned int hops)
{
	if (d->out.flags & EVC_DATA_REMOTE)
		APPEND(d->out.level, "", "Remote");
	if (hops && hops < ARRAY_SIZE(hop_names))
		APPEND(d->out.level, " ", hop_names[hops]);
	add_levels(&d->out, &level_numbers[number], 1);
	d->out.distance += A_HOP * (hops ?: !!(d->out.flags & EVC_DATA_REMOTE));
}

static void read_region(struct data_src_decoder *d)
{
	unsigned int region = take(d, REGION);

	if (region < ARRAY_SIZE(region_names) && region_names[region])
		APPEND(d->out.region, "", region_names[region]);
	else
		d->out.unknown_bits |= (uint64_t)region << REGION.shift;
}

/* Each layout's reader returns the bits that it adds to the snoop's. */

static unsigned int read_merged(struct data_src_decoder *d, unsigned int levels)
{
	unsigned int number = take(d, LEVEL_NUMBER), hops = take(d, HOPS), block = take(d, BLOCK);

	if (hops >= ARRAY_SIZE(hop_names))
		d->out.unknown_bits |= (uint64_t)hops << HOPS.shift;
	d->out.flags |= take(d, REMOTE) ? EVC_DATA_REMOTE : 0;
	if (number && number != NO_LEVEL_NUMBER)
		add_numbered_level(d, number, hops);
	else
		add_levels(&d->out, level_bits, levels);
	if (!hops && d->out.distance > A_HOP)
		d->out.flags |= EVC_DATA_REMOTE;
	NAME_BITS(d->out.block, " ", block_bits, block & NOT_AVAILABLE ?: block);
	read_region(d);
	return take(d, MORE_SNOOP);
}

static unsigned int read_lvlx(struct data_src_decoder *d, unsigned int levels)
{
	unsigned int more = take(d, LVLX_LEVELS), remote = take(d, LVLX_REMOTE);
	struct evc_data_source plain = { 0 };

	add_levels(&plain, level_bits, levels);
	add_levels(&plain, lvlx_bits, more);
	if (remote && plain.distance && !after(plain.level, "Remote")) {
		APPEND(d->out.level, "", "Remote");
		plain.distance += A_HOP;
	}
	APPEND(d->out.level, " ", plain.level);
	d->out.distance = plain.distance;
	d->out.flags |= remote || plain.distance > A_HOP ? EVC_DATA_REMOTE : 0;
	APPEND(d->out.block, "", "N/A");
	return 0;
}

static unsigned int (*const layouts[])(struct data_src_decoder *d, unsigned int levels) = {
	[EVC_LAYOUT_MERGED] = read_merged,
	[EVC_LAYOUT_LVLX] = read_lvlx,
};

static void finish_level(struct evc_data_source *out, unsigned int levels)
{
	if (!out->distance) {
		APPEND(out->level, "", "N/A");
		out->distance = FURTHEST;
		return;
	}
	out->flags |= EVC_DATA_HAS_LEVEL;
	if (levels & (HIT | MISS))
		APPEND(out->level, " ", levels & HIT ? "hit" : "miss");
}

static void read_tlb(struct evc_data_source *out, unsigned int tlb)
{
	NAME_BITS(out->tlb, " or ", tlb_bits, tlb);
	if (tlb & HIT)
		APPEND(out->tlb, " ", "hit");
	if (tlb & MISS)
		APPEND(out->tlb, " ", "miss");
}

int evc_data_source_decode(uint64_t data_src, enum evc_data_layout layout,
			   struct evc_data_source *source)
{
	struct data_src_decoder d = { .out = { .size = source->size, .unknown_bits = data_src },
				      data_src };
	unsigned int operation = take(&d, OPERATION), levels = take(&d, LEVELS);
	unsigned int snoop = take(&d, SNOOP), lock = take(&d, LOCK);

	if ((size_t)layout >= ARRAY_SIZE(layouts) || source->size < sizeof(source->size))
		return EVC_INVALID;
	snoop |= layouts[layout](&d, levels >> OUTCOME_BITS) << SNOOP.width;
	finish_level(&d.out, levels);
	if (!*d.out.region)
		APPEND(d.out.region, "", "N/A");
	read_tlb(&d.out, take(&d, TLB));
	NAME_BITS(d.out.operation, " or ", operation_bits, operation & NOT_AVAILABLE ?: operation);
	NAME_BITS(d.out.snoop, " or ", snoop_bits, snoop);
	APPEND(d.out.lock, "", lock & NOT_AVAILABLE ? "N/A" : lock & LOCKED ? "Yes" : "No");
	d.out.flags |= (operation & OP_LOAD ? EVC_DATA_LOAD : 0) |
		       (operation & OP_STORE ? EVC_DATA_STORE : 0) |
		       (snoop & SNOOP_HITM ? EVC_DATA_HITM : 0);
	memset(source, 0, d.out.size);
	memcpy(source, &d.out, MIN(d.out.size, sizeof(d.out)));
	return EVC_OK;
}
