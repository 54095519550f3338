// SPDX-License-Identifier: MIT
/* Puts an SPE record's operation, events and data source into a perf_mem_data_src, as perf does. */
#include "spe.h"

/* The bits of perf_mem_data_src. A level is both a bit and a number. */
#define LOAD BIT(1)
#define STORE BIT(2)
#define LEVEL(bit, number) (BIT(5 + (bit)) | (uint64_t)(number) << 33)
#define NO_LEVEL LEVEL(0, 0xf)
#define HIT BIT(6)
#define MISS BIT(7)
#define L1 LEVEL(3, 1)
#define LFB LEVEL(4, 0xc)
#define L2 LEVEL(5, 2)
#define L3 LEVEL(6, 3)
#define RAM LEVEL(7, 0xd)
#define FAR_RAM LEVEL(8, 0xd)
#define FAR_L3 LEVEL(10, 3)
#define FAR_CACHE LEVEL(11, 0xb)
#define IO LEVEL(12, 0xa)
#define SNOOP_UNKNOWN BIT(19)
#define SNOOP_NONE BIT(20)
#define SNOOP_HIT BIT(21)
#define SNOOP_HITM BIT(23)
#define ANY_SNOOP (SNOOP_UNKNOWN | SNOOP_NONE | SNOOP_HIT | SNOOP_HITM)
#define TLB_HIT BIT(27)
#define TLB_MISS BIT(28)
#define TLB_WALKER BIT(31)
#define REMOTE BIT(37)
#define PEER BIT(39)

/* The bits of the Events packet. */
enum {
	L1_ACCESS = 1 << 2,
	L1_REFILL = 1 << 3,
	TLB_ACCESS = 1 << 4,
	TLB_WALK = 1 << 5,
	LLC_ACCESS = 1 << 8,
	LLC_MISS = 1 << 9,
	REMOTE_ACCESS = 1 << 10,
	L2_ACCESS = 1 << 19,
	L2_MISS = 1 << 20,
	MODIFIED = 1 << 21,
	RECENTLY_FETCHED = 1 << 22,
};

static const uint64_t data_src_of_source[] = {
	[SPE_L1] = L1 | HIT | SNOOP_NONE,
	[SPE_L2] = L2 | HIT | SNOOP_NONE,
	[SPE_L2_HITM] = L2 | HIT | SNOOP_HITM,
	[SPE_PEER_CORE] = L2 | HIT | PEER,
	[SPE_PEER_CORE_HITM] = L2 | HIT | PEER | SNOOP_HITM,
	[SPE_L3] = L3 | HIT | SNOOP_HIT,
	[SPE_L3_HITM] = L3 | HIT | SNOOP_HITM,
	[SPE_PEER_L3] = L3 | HIT | PEER,
	[SPE_PEER_CLUSTER] = FAR_L3 | HIT | PEER,
	[SPE_PEER_CLUSTER_HITM] = FAR_L3 | HIT | PEER | SNOOP_HITM,
	[SPE_REMOTE] = NO_LEVEL | REMOTE | PEER,
	[SPE_REMOTE_CACHE] = FAR_CACHE | REMOTE | PEER,
	[SPE_REMOTE_CACHE_HITM] = FAR_CACHE | REMOTE | PEER | SNOOP_HITM,
	[SPE_RAM] = RAM | HIT | SNOOP_NONE,
	[SPE_REMOTE_RAM] = FAR_RAM | HIT | REMOTE,
	[SPE_DEVICE] = IO | HIT | SNOOP_NONE,
};

/* The first rule applies of which the record has the event `with`, and not `without`. */
struct level_rule {
	uint32_t with, without;
	uint64_t level;
};

/* The nearest hit, or else the furthest miss. */
static const struct level_rule load_rules[] = {
	{ L1_ACCESS, L1_REFILL, L1 | HIT }, { RECENTLY_FETCHED, 0, LFB | HIT },
	{ L2_ACCESS, L2_MISS, L2 | HIT },   { LLC_ACCESS, LLC_MISS, L3 | HIT },
	{ LLC_MISS, 0, L3 | MISS },	    { L2_MISS, 0, L2 | MISS },
	{ L1_REFILL, 0, L1 | MISS },	    { 0, 0, NO_LEVEL },
};

/* The furthest cache that it reached. */
static const struct level_rule store_rules[] = {
	{ LLC_MISS, 0, L3 | MISS }, { LLC_ACCESS, 0, L3 | HIT }, { L2_MISS, 0, L2 | MISS },
	{ L2_ACCESS, 0, L2 | HIT }, { L1_REFILL, 0, L1 | MISS }, { L1_ACCESS, 0, L1 | HIT },
	{ 0, 0, NO_LEVEL },
};

static uint64_t level_by_events(const struct level_rule *rule, uint64_t events)
{
	while ((events & (rule->with | rule->without)) != rule->with)
		rule++;
	return rule->level;
}

/* 0 if the code is unknown. The cores whose codes are known tell nothing of a store's level. */
static uint64_t level_by_source(const struct spe_decoder *d, bool is_store)
{
	uint64_t code = d->payloads[SPE_DATA_SOURCE];

	if (!d->core.sources)
		return 0;
	if (is_store)
		return NO_LEVEL | SNOOP_UNKNOWN;
	if (!(d->seen & BIT(SPE_DATA_SOURCE)) || code >= SPE_SOURCE_CODES)
		return 0;
	return data_src_of_source[d->core.sources[code]];
}

static uint64_t snoop_by_events(const struct spe_core *core, uint64_t events)
{
	if (events & SPE_SNOOPED_EVENT)
		return events & MODIFIED ? SNOOP_HITM : SNOOP_HIT;
	return core->tells_snoops ? SNOOP_NONE : SNOOP_UNKNOWN;
}

uint64_t spe_data_src(const struct spe_decoder *d)
{
	bool is_store = d->payloads[SPE_LOAD_STORE] & 1;
	uint64_t events = d->seen & BIT(SPE_EVENTS) ? d->payloads[SPE_EVENTS] : 0;
	uint64_t data_src = level_by_source(d, is_store)
				    ?: level_by_events(is_store ? store_rules : load_rules, events);

	if (!(data_src & ANY_SNOOP))
		data_src |= snoop_by_events(&d->core, events);
	if (events & REMOTE_ACCESS)
		data_src |= REMOTE;
	if (events & (TLB_ACCESS | TLB_WALK))
		data_src |= TLB_WALKER | (events & TLB_WALK ? TLB_MISS : TLB_HIT);
	return data_src | (is_store ? STORE : LOAD);
}
