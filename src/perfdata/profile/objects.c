// SPDX-License-Identifier: MIT
/* Finds functions in mapped files. It names none unless the file is the one that was recorded. */
#include "kallsyms.h"
#include "profile.h"
#include "text.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define LONGEST_BUILD_ID 20

/* Offsets in an MMAP2 record, which has either a build id or an inode. */
enum {
	BUILD_ID_SIZE_AT = 40,
	BUILD_ID_AT = 44,
	INODE_AT = 48,
	GENERATION_AT = 56,
	IDENTITY_END = 64
};

static uint64_t word_at(const struct evc_record *record, size_t offset)
{
	uint64_t word;

	memcpy(&word, (const char *)record->bytes.at + offset, sizeof(word));
	if (record->order == EVC_HOST_ORDER)
		return word;
	return record->order == EVC_BIG_ENDIAN ? be64toh(word) : le64toh(word);
}

static struct dso_id identity_of(const struct evc_record *record)
{
	const uint8_t *bytes = record->bytes.at;
	struct dso_id identity = { 0 };

	if (record->type != EVC_RECORD_MMAP2 || record->bytes.size < IDENTITY_END)
		return identity;
	if (record->misc & PERF_RECORD_MISC_MMAP_BUILD_ID) {
		identity.build_id_size = MIN(bytes[BUILD_ID_SIZE_AT], LONGEST_BUILD_ID);
		memcpy(identity.build_id, bytes + BUILD_ID_AT, identity.build_id_size);
	} else {
		identity.inode = word_at(record, INODE_AT);
		identity.generation = word_at(record, GENERATION_AT);
	}
	return identity;
}

static uint64_t nanoseconds(struct timespec time)
{
	return (uint64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

struct dso *dso_of(struct evc_profile *profile, const struct evc_record *mmap)
{
	struct dso_id identity = identity_of(mmap);
	struct arena *arena = &profile->arena;
	struct text key = { .arena = &arena->job->scratch };
	struct dso *object;
	struct timespec now;

	text_append(&key, (const char *)&identity, sizeof(identity));
	text_add(&key, mmap->name);
	object = map_find(&profile->objects, key.data, key.length);
	if (object)
		return object;
	clock_gettime(CLOCK_REALTIME, &now);
	object = NEW(arena, struct dso);
	object->path = equal(mmap->name, "//anon") ? "[anon]" : arena_strdup(arena, mmap->name);
	object->name = evc_text_clean(arena_strdup(arena, object->path));
	object->grows = equal(object->path, "[heap]") || equal(object->path, "[stack]");
	object->identity = identity;
	object->seen_at = profile->options.live ? nanoseconds(now) : profile->options.recorded_at;
	*map_insert(arena, &profile->objects, arena_copy(arena, key.data, key.length), key.length) =
		object;
	return object;
}

/* Inode numbers are used again. Not every file system tells the generation, nor every record. */
static bool is_another_generation(const struct dso *object)
{
	uint32_t generation[2] = { 0 }; /* the call is declared with a long, and writes an int */
	int fd = open(object->path, O_RDONLY | O_CLOEXEC);
	bool known = fd >= 0 && ioctl(fd, FS_IOC_GETVERSION, generation) == 0;

	if (fd >= 0)
		close(fd);
	return known && object->identity.generation && generation[0] != object->identity.generation;
}

static const char *mismatch(const struct dso *object)
{
	const struct dso_id *recorded = &object->identity;
	const struct binary *binary = &object->binary;
	struct stat status;

	if (recorded->build_id_size) {
		bool same = binary->build_id_size == recorded->build_id_size &&
			    !memcmp(binary->build_id, recorded->build_id, recorded->build_id_size);

		return same ? NULL : "its build id is not the recorded one";
	}
	if (!recorded->inode || !object->seen_at)
		return "nothing shows that it is the file that was recorded";
	if (stat(object->path, &status) != 0)
		return strerror(errno);
	if (status.st_ino != recorded->inode || is_another_generation(object))
		return "it is not the file that was recorded";
	return nanoseconds(status.st_ctim) > object->seen_at ? "it has changed since it ran" : NULL;
}

static void read_file(struct arena *arena, struct dso *object)
{
	const char *problem = binary_read(arena, object->path, &object->binary) ?: mismatch(object);

	if (!problem)
		return;
	object->binary = (struct binary){ 0 };
	job_warn(arena->job, NOWHERE, "the functions of %s are not named: %s", object->name,
		 problem);
}

static int by_address(const void *a, const void *b)
{
	const struct function *x = a, *y = b;

	if (x->address != y->address)
		return COMPARE(x->address, y->address);
	return COMPARE(strspn(x->name, "_"), strspn(y->name, "_")) ?: strcmp(x->name, y->name);
}

/* kallsyms has no sizes, so a function extends to the next, unless that is implausibly far. */
static void read_kernel(struct arena *arena, struct evc_target *target, struct binary *kernel)
{
	const uint64_t largest_function = 1 << 16;
	kernel_function_list functions;
	uint64_t address;

	target_enter(arena->job, target);
	functions = kallsyms_functions(target);
	FOR_EACH(function, functions)
		if (text_number(function->address, 16, &address, NULL) == NUMBER_OK && address)
			PUSH(&arena->job->scratch, kernel->functions,
			     { .name = function->name, .address = address });
	SORT(kernel->functions, by_address);
	for (size_t i = kernel->functions.count; i-- > 1;) {
		struct function *next = &kernel->functions.at[i], *function = next - 1;
		uint64_t gap = next->address - function->address;

		function->size = gap > largest_function ? 0 : gap ?: next->size;
	}
}

const struct function *dso_function(struct evc_profile *profile, struct dso *object,
				    uint64_t address)
{
	struct arena *arena = &profile->arena;
	bool is_kernel = object == &profile->kernel;

	if (!object->is_read) {
		object->is_read = true;
		object->binary = (struct binary){ 0 };
		if (is_kernel && profile->options.live)
			read_kernel(arena, profile->options.live, &object->binary);
		else if (object->path && *object->path == '/')
			read_file(&arena->job->scratch, object);
	}
	if (!is_kernel && !binary_address_of(&object->binary, address, &address))
		return NULL;
	return binary_function_at(&object->binary, address);
}
