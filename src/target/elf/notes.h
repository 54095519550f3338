/* SPDX-License-Identifier: MIT */
/* Build ids of what runs on this machine, from ELF notes alone. The size is 0 where there is none.
 */
#ifndef NOTES_H
#define NOTES_H

#include "record.h"

/* None if `path` now leads to another inode than the one that was mapped. */
struct mmap_build_id build_id_of_file(const char *path, uint64_t inode);

/* `path` holds nothing but notes, as /sys/kernel/notes does. */
struct mmap_build_id build_id_of_notes(const char *path);

#endif
