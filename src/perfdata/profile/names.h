/* SPDX-License-Identifier: MIT */
/*
 * Names for places in mapped files. The dso_ functions read files, so they are for the job that
 * finishes a profile. What they return lasts until that job ends, and is not yet safe to print.
 */
#ifndef NAMES_H
#define NAMES_H

#include "lines.h"
#include "profile.h"

/* At an offset in a file, as dso_function() takes it. False if no line is known. */
bool dso_line(struct evc_profile *profile, struct dso *object, uint64_t offset,
	      struct source_line *line);

/*
 * The program or library whose globals may include `address`, or NULL; and how far that is from
 * where the file was loaded. It reads no file and allocates nothing, so it can be asked at a
 * sample.
 */
struct dso *space_image_at(const struct address_space *space, uint64_t address, uint64_t *distance);

/* The global at such a distance, or NULL; and the offset in it. */
const struct variable *dso_variable(struct evc_profile *profile, struct dso *object,
				    uint64_t distance, uint64_t *offset);

/* Fills the kernel's binary, if its functions are known to be where they were. */
void kernel_names_read(struct evc_profile *profile);

#endif
