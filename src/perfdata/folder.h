/* SPDX-License-Identifier: MIT */
/*
 * perf record --threads writes a folder: `data` has the header and the first records, and data.0,
 * data.1 and so on have the records of one ring each.
 */
#ifndef FOLDER_H
#define FOLDER_H

#include "header.h"

/* If the header is a folder's, this makes its input go on with the rings' records, merged by time.
 */
void folder_open(struct perf_header *header);

/* Reads on from the input's own records. `size` has to have room for any record. 0 at the end. */
size_t folder_read(struct perf_folder *folder, void *to, size_t size, uint64_t position);

void folder_close(struct perf_folder *folder);

#endif
