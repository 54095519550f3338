// SPDX-License-Identifier: MIT
/* Finds names in mapped files. It names none unless the file is the one that was recorded. */
#include "names.h"
#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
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

static struct dso_id identity_of(const struct evc_record *record)
{
	const uint8_t *bytes = record->bytes.at;
	struct dso_id identity = { 0 };

	if (record->size >= offsetof(struct evc_record, build_id) + sizeof(record->build_id) &&
	    record->build_id.size) {
		identity.build_id_size = MIN(record->build_id.size, LONGEST_BUILD_ID);
		memcpy(identity.build_id, record->build_id.at, identity.build_id_size);
		return identity;
	}
	if (record->type != EVC_RECORD_MMAP2 || record->bytes.size < IDENTITY_END)
		return identity;
	if (record->misc & PERF_RECORD_MISC_MMAP_BUILD_ID) {
		identity.build_id_size = MIN(bytes[BUILD_ID_SIZE_AT], LONGEST_BUILD_ID);
		memcpy(identity.build_id, bytes + BUILD_ID_AT, identity.build_id_size);
	} else {
		identity.inode = word_at(record, record->bytes, INODE_AT);
		identity.generation = word_at(record, record->bytes, GENERATION_AT);
	}
	return identity;
}

static uint64_t nanoseconds(struct timespec time)
{
	return (uint64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

/* The name of the kernel's mapping ends with a symbol, and its offset is that symbol's address. */
static void note_kernel(struct evc_profile *profile, const struct evc_record *mmap)
{
	const char *symbol = after(mmap->name, "[kernel.kallsyms]");

	if (!symbol || (mmap->misc & PERF_RECORD_MISC_CPUMODE_MASK) != PERF_RECORD_MISC_KERNEL)
		return;
	profile->kernel.ref_symbol = arena_strdup(&profile->arena, symbol);
	profile->kernel.ref_address = mmap->offset;
	profile->kernel.identity = identity_of(mmap);
}

static struct dso *find_or_add(struct evc_profile *profile, const struct evc_record *mmap)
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

struct dso *dso_of(struct evc_profile *profile, const struct evc_record *mmap)
{
	struct dso *object = find_or_add(profile, mmap);

	object->has_code |= mmap->executable;
	note_kernel(profile, mmap);
	return object;
}

/* Inode numbers are used again. Not every file system tells the generation, nor every record. */
static bool is_another_generation(const struct dso *object, const char *path)
{
	uint32_t generation[2] = { 0 }; /* the call is declared with a long, and writes an int */
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	bool known = fd >= 0 && ioctl(fd, FS_IOC_GETVERSION, generation) == 0;

	if (fd >= 0)
		close(fd);
	return known && object->identity.generation && generation[0] != object->identity.generation;
}

static const char *mismatch(const struct dso *object, const struct binary *binary, const char *path)
{
	const struct dso_id *recorded = &object->identity;
	struct stat status;

	if (recorded->build_id_size) {
		bool same =
			binary_has_build_id(binary, recorded->build_id, recorded->build_id_size);

		return same ? NULL : "its build id is not the recorded one";
	}
	if (!recorded->inode || !object->seen_at)
		return "nothing shows that it is the file that was recorded";
	if (stat(path, &status) != 0)
		return strerror(errno);
	if (status.st_ino != recorded->inode || is_another_generation(object, path))
		return "it is not the file that was recorded";
	return nanoseconds(status.st_ctim) > object->seen_at ? "it has changed since it ran" : NULL;
}

static void read_file(struct arena *arena, const char *root, struct dso *object)
{
	const char *path = arena_printf(arena, "%s%s", root, object->path);
	const char *problem = binary_read(arena, path, &object->binary)
				      ?: mismatch(object, &object->binary, path);

	if (!problem) {
		binary_add_debug_file(arena, root, object->path, &object->binary);
		return;
	}
	object->binary = (struct binary){ 0 };
	job_warn(arena->job, EVC_CODE_NO_DETAIL, NOWHERE, "the functions of %s are not named: %s",
		 object->name, problem);
}

const char *dso_read_segments(struct evc_profile *profile, const struct dso *object,
			      struct binary *layout)
{
	struct job *job = profile->arena.job;
	const char *path = job_printf(job, "%s%s", profile->options.symfs ?: "", object->path);
	struct binary binary;

	if (binary_read(&job->scratch, path, &binary) || mismatch(object, &binary, path))
		return NULL;
	FOR_EACH(segment, binary.segments)
		PUSH(&profile->arena, layout->segments, *segment);
	return path;
}

static void forget_binary(void *dso)
{
	struct dso *object = dso;

	object->is_read = false;
}

/* What it reads is in the job's scratch memory, so the next job must read it again. */
static struct binary *binary_of(struct evc_profile *profile, struct dso *object)
{
	struct job *job = profile->arena.job;

	if (object->is_read)
		return &object->binary;
	job_hold(job, forget_binary, object);
	object->is_read = true;
	object->binary = (struct binary){ 0 };
	if (object == &profile->kernel)
		kernel_names_read(profile);
	else if (object->path && *object->path == '/')
		read_file(&job->scratch, profile->options.symfs ?: "", object);
	object->binary.demangler.job = job;
	return &object->binary;
}

/* A name is demangled in place, so only the first look at it has work to do. */
const struct function *dso_function(struct evc_profile *profile, struct dso *object,
				    uint64_t address)
{
	struct binary *binary = binary_of(profile, object);
	struct function *function;

	if (object != &profile->kernel && !binary_address_of(binary, address, &address))
		return NULL;
	function = (struct function *)binary_function_at(binary, address);
	if (function)
		function->name = demangle(&binary->demangler, function->name);
	return function;
}

bool dso_line(struct evc_profile *profile, struct dso *object, uint64_t offset,
	      struct source_line *line)
{
	struct binary *binary = binary_of(profile, object);
	struct job *job = profile->arena.job;
	uint64_t address;

	if (binary->dwarf_path && !binary->lines) {
		const char *problem = lines_open(job, binary->dwarf_path, &binary->lines);

		if (problem) {
			job_warn(job, EVC_CODE_NO_DETAIL, NOWHERE,
				 "the source lines of %s are not shown: %s", object->name, problem);
			binary->dwarf_path = NULL;
		}
	}
	if (!binary->lines || !binary_address_of(binary, offset, &address) ||
	    !lines_find(binary->lines, address, line))
		return false;
	if (line->inlined)
		line->inlined = demangle(&binary->demangler, line->inlined);
	return true;
}

static bool is_file(const struct dso *object)
{
	return *object->path == '/';
}

/* The kernel may tell a file by its build id in one mapping, and by its inode in the next. */
static bool is_same_file(const struct mapped_range *a, const struct mapped_range *b)
{
	return a->object == b->object || equal(a->object->path, b->object->path);
}

/*
 * A loaded file is a run of several mappings, of which the first has offset 0 and one has code. Its
 * .bss goes on in an anonymous one, which the kernel may call the heap.
 */
struct dso *space_image_at(const struct address_space *space, uint64_t address, uint64_t *distance)
{
	const struct mapped_range *lowest = space->mappings.at, *first;
	const struct mapped_range *last = space_mapping_at(space, address);

	if (last && last > lowest && !is_file(last->object) && last[-1].end == last->begin)
		last--;
	if (!last || !is_file(last->object))
		return NULL;
	for (first = last; first > lowest && is_same_file(first - 1, first);)
		first--;
	while (last + 1 < lowest + space->mappings.count && is_same_file(last, last + 1))
		last++;
	if (first->offset || first == last)
		return NULL;
	*distance = address - first->begin;
	for (; first <= last; first++)
		if (first->object->has_code)
			return first->object;
	return NULL;
}

const struct variable *dso_variable(struct evc_profile *profile, struct dso *object,
				    uint64_t distance, uint64_t *offset)
{
	struct binary *binary = binary_of(profile, object);
	uint64_t address = binary->base + distance;
	struct variable *variable = (struct variable *)binary_variable_at(binary, address);

	if (!variable)
		return NULL;
	variable->name = demangle(&binary->demangler, variable->name);
	*offset = address - variable->address;
	return variable;
}
