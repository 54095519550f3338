/* SPDX-License-Identifier: MIT */
/* The functions of a program or a shared library, and where its code lies in its file. */
#ifndef BINARY_H
#define BINARY_H

#include "job.h"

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

/* A part of the file that is mapped to be executed. */
struct segment {
	uint64_t address, offset, size;
};

struct binary {
	/* By address, and the best name of an address first. Both symbol tables may have one. */
	VEC(struct function) functions;
	VEC(struct segment) segments;
	strings imports;
	const void *build_id;
	size_t build_id_size; /* 0 if it has none */
	bool is_stripped;     /* so it names only the functions that it exports */
};

/* Copies all into `arena`, and keeps nothing open. Returns NULL, or what is wrong with the file. */
const char *binary_read(struct arena *arena, const char *path, struct binary *binary);

/* NULL if no function is known to hold `address`. */
const struct function *binary_function_at(const struct binary *binary, uint64_t address);

/* Each returns false for an address or offset outside the executable segments. */
bool binary_offset_of(const struct binary *binary, uint64_t address, uint64_t *offset);
bool binary_address_of(const struct binary *binary, uint64_t offset, uint64_t *address);

#endif
