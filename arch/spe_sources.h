/* SPDX-License-Identifier: MIT */
/* What the codes in SPE's Data Source packet mean, which each core defines for itself. */
#ifndef SPE_SOURCES_H
#define SPE_SOURCES_H

#include "spe.h"

/* An enum spe_source for each of SPE_SOURCE_CODES; or NULL if the core is unknown. */
const uint8_t *spe_sources_of(uint64_t midr);

#endif
