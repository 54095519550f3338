// SPDX-License-Identifier: MIT
#include "spe_sources.h"

static const uint8_t neoverse[SPE_SOURCE_CODES] = {
	[0x0] = SPE_L1,	       [0x8] = SPE_L2,
	[0x9] = SPE_PEER_CORE, [0xa] = SPE_PEER_L3, /* the local cluster */
	[0xb] = SPE_L3,				    /* the system cache */
	[0xc] = SPE_PEER_L3,			    /* another cluster */
	[0xd] = SPE_REMOTE,    [0xe] = SPE_RAM,
};

static const uint8_t ampereone[SPE_SOURCE_CODES] = {
	[0x0] = SPE_PEER_CORE, [0x3] = SPE_L3, [0x5] = SPE_REMOTE,
	[0x7] = SPE_RAM,       [0x8] = SPE_L1, [0x9] = SPE_L2,
};

static const uint8_t hisilicon[SPE_SOURCE_CODES] = {
	[0x00] = SPE_PEER_CORE,	   [0x01] = SPE_PEER_CORE_HITM,
	[0x02] = SPE_L3,	   [0x03] = SPE_L3_HITM,
	[0x04] = SPE_PEER_CLUSTER, [0x05] = SPE_PEER_CLUSTER_HITM,
	[0x06] = SPE_REMOTE_CACHE, [0x07] = SPE_REMOTE_CACHE_HITM,
	[0x08] = SPE_RAM,	   [0x09] = SPE_REMOTE_RAM,
	[0x0d] = SPE_DEVICE,	   [0x10] = SPE_L2,
	[0x11] = SPE_L2_HITM,	   [0x12] = SPE_L1,
};

static const struct {
	uint8_t implementer;
	uint16_t part;
	const uint8_t *sources;
} cores[] = {
	{ 0x41, 0xd0c, neoverse },  /* Neoverse N1 */
	{ 0x41, 0xd49, neoverse },  /* Neoverse N2 */
	{ 0x41, 0xd40, neoverse },  /* Neoverse V1 */
	{ 0x41, 0xd4f, neoverse },  /* Neoverse V2 */
	{ 0x41, 0xd84, neoverse },  /* Neoverse V3 */
	{ 0x41, 0xd4b, neoverse },  /* Cortex-A78C */
	{ 0x41, 0xd4d, neoverse },  /* Cortex-A715 */
	{ 0x41, 0xd81, neoverse },  /* Cortex-A720 */
	{ 0x41, 0xd89, neoverse },  /* Cortex-A720AE */
	{ 0x41, 0xd87, neoverse },  /* Cortex-A725 */
	{ 0x41, 0xd44, neoverse },  /* Cortex-X1 */
	{ 0x41, 0xd4c, neoverse },  /* Cortex-X1C */
	{ 0x41, 0xd4e, neoverse },  /* Cortex-X3 */
	{ 0x41, 0xd82, neoverse },  /* Cortex-X4 */
	{ 0x41, 0xd85, neoverse },  /* Cortex-X925 */
	{ 0x4e, 0x010, neoverse },  /* NVIDIA Olympus */
	{ 0xc0, 0xac4, ampereone }, /* AmpereOne AC04 */
	{ 0x48, 0xd06, hisilicon }, /* HiSilicon HIP12 */
};

const uint8_t *spe_sources_of(uint64_t midr)
{
	FOR_ARRAY(core, cores)
		if (core->implementer == (midr >> 24 & 0xff) && core->part == (midr >> 4 & 0xfff))
			return core->sources;
	return NULL;
}
