/* SPDX-License-Identifier: MIT */
/*
 * Names for places in mapped files. The dso_ functions read files, so they are for the job that
 * finishes a profile. What they return lasts until that job ends, and is not yet safe to print.
 */
#ifndef NAMES_H
#define NAMES_H

#include "cfi.h"
#include "lines.h"
#include "profile.h"

#include <endian.h>

/* The word at an offset in a part of a record. */
static inline uint64_t word_at(const struct evc_record *record, struct evc_bytes part,
			       size_t offset)
{
	uint64_t word;

	memcpy(&word, (const char *)part.at + offset, sizeof(word));
	if (record->order == EVC_HOST_ORDER)
		return word;
	return record->order == EVC_BIG_ENDIAN ? be64toh(word) : le64toh(word);
}

/*
 * Gives `layout` a file's segments, which last as long as the profile. Returns the file's path, or
 * NULL if it is not the recorded one, of which dso_function() warns.
 */
const char *dso_read_segments(struct evc_profile *profile, const struct dso *object,
			      struct binary *layout);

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
