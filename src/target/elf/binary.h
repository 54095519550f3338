/* SPDX-License-Identifier: MIT */
/* The functions of a program or a shared library, and where its code lies in its file. */
#ifndef BINARY_H
#define BINARY_H

#include "demangle.h"

/* Addresses are the linker's, as nm prints them. */
struct function {
	const char *name;
	const char *version; /* or NULL */
	uint64_t address;
	uint64_t size;	     /* 0 if the file does not say */
	unsigned int entry;  /* the offset of POWER's local entry point, which every call reaches */
	bool is_old_version; /* name@version, where a new program would get name@@version */
	bool is_indirect;    /* an IFUNC: this code only picks the function that is called */
	bool is_local;
};

struct variable {
	const char *name;
	uint64_t address, size;
};

/* A part of the file that is mapped to be executed. */
struct segment {
	uint64_t address, offset, size;
};

struct binary {
	/* By address, and the best name of an address first. Both symbol tables may have one. */
	VEC(struct function) functions;
	VEC(struct variable) variables; /* likewise */
	VEC(struct segment) segments;
	strings imports;
	const void *build_id;
	size_t build_id_size;	/* 0 if it has none */
	bool is_stripped;	/* so it names only the functions that it exports */
	uint64_t base;		/* the address of the file's first byte */
	const char *debug_link; /* the name of its debug file, or NULL */
	uint32_t debug_link_checksum;
	const char *dwarf_path; /* the file that has its source lines, or NULL */
	/* These are for whoever shows its names, and begin as zero. */
	struct dwarf_reader *lines;
	struct demangler demangler;
};

/* Copies all into `arena`, and keeps nothing open. Returns NULL, or what is wrong with the file. */
const char *binary_read(struct arena *arena, const char *path, struct binary *binary);

/* Why no file can be read, with a hint: libelf does not load, or is left out. Or NULL. */
const char *binary_obstacle(struct job *job);

/* Like binary_read(), for a separate debug file, which has no code. */
const char *binary_read_debug_file(struct arena *arena, const char *path, struct binary *binary);

/*
 * Takes what `binary` lacks from its debug file, if it has one. `path` is the binary's own, and is
 * absolute. `root` comes before every path, and may be "".
 */
void binary_add_debug_file(struct arena *arena, const char *root, const char *path,
			   struct binary *binary);

bool binary_has_build_id(const struct binary *binary, const void *id, size_t size);

/* NULL if no variable is known to hold `address`. */
const struct variable *binary_variable_at(const struct binary *binary, uint64_t address);

/* NULL if no function is known to hold `address`. */
const struct function *binary_function_at(const struct binary *binary, uint64_t address);

/* Each returns false for an address or offset outside the executable segments. */
bool binary_offset_of(const struct binary *binary, uint64_t address, uint64_t *offset);
bool binary_address_of(const struct binary *binary, uint64_t offset, uint64_t *address);

#endif
