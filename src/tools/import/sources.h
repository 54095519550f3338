// SPDX-License-Identifier: MIT
// The sources that are not a kernel's folder. Each becomes one, in memory, under its own path.
#ifndef EVC_IMPORT_SOURCES_H
#define EVC_IMPORT_SOURCES_H

#include "import.h"

/* files.c: from then on, the functions that read files see this one and its folders. */
void add_memory_file(const char *path, const char *bytes, size_t size);
/* False if there is no such `target` in memory. */
bool link_memory_file(const char *path, const char *target);

/* archive.c: a tar file of a kernel's source, or a Debian package that has one. */
void load_archive(const char *path);

/* perfmon.c: a copy of github.com/intel/perfmon */
bool is_perfmon(const char *folder);
void load_perfmon(const char *folder);

/* install.c: the path of the user's catalog of that name. Its folder is made. */
const char *installed_path(const char *name);

#endif
