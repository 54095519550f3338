/* SPDX-License-Identifier: MIT */
/* From a PMU's terms to the bits of the config words. */
#ifndef ENCODE_H
#define ENCODE_H

#include "attr.h"
#include "pmu.h"

/* The fields that one source sets. Within a source they are ORed; a higher source replaces them. */
struct layer {
	uint64_t mask[CONFIG_WORDS], bits[CONFIG_WORDS];
};

/* A PMU's default, or an alias, as sysfs and catalogs write them. */
struct definition {
	struct layer layer;
	uint64_t period;
	VEC(const struct format *) parameters; /* given as '?', for the user to fill */
	const char *problem;		       /* why the PMU cannot take it, or NULL */
};

/* The PMU's field of that name, or one of config to config4. `pmu` may be NULL. */
const struct format *find_field(struct pmu *pmu, const char *name, size_t length);

extern const struct format whole_words[CONFIG_WORDS];

/* False if the value is too wide. */
bool layer_set(struct layer *layer, const struct format *field, uint64_t value);
void layer_apply(const struct layer *layer, uint64_t words[CONFIG_WORDS]);

struct definition encode_definition(struct pmu *pmu, const char *terms);

/* The config words of `pmu//`. */
void encode_defaults(struct pmu *pmu, uint64_t words[CONFIG_WORDS]);

#endif
