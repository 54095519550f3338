// SPDX-License-Identifier: MIT
#include "build_ids.h"
#include "notes.h"

#define KERNEL_NAME "[kernel.kallsyms]"
#define MISC_BUILD_ID_SIZE (1 << 15)
#define FIRST_GUEST_CPUMODE 4
#define HOST_KERNEL_ID (-1)
#define MMAP2_IDENTITY_AT 40

/* The name follows. */
struct build_id_entry {
	struct perf_event_header header;
	int32_t machine;
	uint8_t bytes[20], size, reserved[3];
};

static unsigned int cpumode_of(uint32_t misc)
{
	return misc & PERF_RECORD_MISC_CPUMODE_MASK;
}

/* The kernel's mapping has the name of a symbol appended. */
static const char *entry_name(const struct evc_record *mapping)
{
	return after(mapping->name, KERNEL_NAME) ? KERNEL_NAME : mapping->name;
}

/* perf lists the kernel by the path of a vmlinux, if it found one. */
static bool is_vmlinux(uint16_t misc, const char *name)
{
	return cpumode_of(misc) == PERF_RECORD_MISC_KERNEL && *name == '/' && !strstr(name, ".ko");
}

/* Before Linux 5.10 perf gave no size, and filled a short id up with zeros. */
static uint8_t unpadded_size(const uint8_t bytes[20])
{
	uint8_t size = 20;

	while (size && !memcmp(bytes + size - 4, "\0\0\0", 4))
		size -= 4;
	return size;
}

static void add_entry(struct arena *arena, struct map *ids, const char *name,
		      const struct mmap_build_id *id)
{
	struct mmap_build_id *known = map_get(ids, name);

	if (!known) {
		known = arena_copy(arena, id, sizeof(*id));
		*map_put(arena, ids, arena_strdup(arena, name)) = known;
	} else if (memcmp(known, id, sizeof(*id)) != 0) {
		known->size = 0; /* Two files had this name, so it tells neither. */
	}
}

void build_ids_read(struct arena *arena, struct map *ids, struct cursor *entries)
{
	while (entries->left) {
		struct cursor c = *entries;
		struct perf_event_header header = take_header(&c);
		const uint8_t *entry = take_bytes(entries, header.size).at;
		struct mmap_build_id id = { 0 };
		const char *name;

		if (!entry || header.size <= sizeof(struct build_id_entry) ||
		    !memchr(entry + sizeof(struct build_id_entry), 0,
			    header.size - sizeof(struct build_id_entry))) {
			entries->overrun = true;
			return;
		}
		name = (const char *)entry + sizeof(struct build_id_entry);
		memcpy(id.bytes, entry + offsetof(struct build_id_entry, bytes), sizeof(id.bytes));
		id.size = header.misc & MISC_BUILD_ID_SIZE
				  ? MIN(entry[offsetof(struct build_id_entry, size)],
					sizeof(id.bytes))
				  : unpadded_size(id.bytes);
		if (cpumode_of(header.misc) < FIRST_GUEST_CPUMODE)
			add_entry(arena, ids, is_vmlinux(header.misc, name) ? KERNEL_NAME : name,
				  &id);
	}
}

void build_ids_apply(const struct map *ids, struct evc_record *mapping)
{
	const struct mmap_build_id *id = map_get(ids, entry_name(mapping));

	if (id && id->size && !mapping->build_id.size &&
	    cpumode_of(mapping->misc) < FIRST_GUEST_CPUMODE)
		mapping->build_id = (struct evc_bytes){ id->bytes, id->size };
}

/* Before Linux 5.12, and for a file whose first page is not in memory, the kernel gives an inode.
 */
static struct mmap_build_id build_id_from(const struct evc_record *mapping, const uint8_t *identity)
{
	struct mmap_build_id id;
	uint64_t inode;

	if (mapping->misc & PERF_RECORD_MISC_MMAP_BUILD_ID) {
		memcpy(&id, identity, sizeof(id));
		id.size = MIN(id.size, sizeof(id.bytes));
		return id;
	}
	memcpy(&inode, identity + 2 * sizeof(uint32_t), sizeof(inode));
	return build_id_of_file(mapping->name, inode);
}

static void put_entry(struct text *out, const struct evc_record *mapping, struct mmap_build_id id)
{
	static const char zeros[8];
	struct text whole = { .arena = &out->arena->job->scratch };
	const char *name = entry_name(mapping);
	size_t length = strlen(name), padding = 8 - length % 8;
	struct build_id_entry entry = {
		.header = { 0, cpumode_of(mapping->misc) | MISC_BUILD_ID_SIZE,
			    sizeof(entry) + length + padding },
		.machine = HOST_KERNEL_ID,
		.size = id.size,
	};

	memcpy(entry.bytes, id.bytes, id.size);
	text_append(&whole, (const char *)&entry, sizeof(entry));
	text_add(&whole, name);
	text_append(&whole, zeros, padding);
	/* In one piece, since the caller may try again if memory runs out. */
	text_append(out, whole.data, whole.length);
}

void build_ids_write(struct text *out, struct map *seen, const struct evc_record *mapping)
{
	struct text key = { .arena = &out->arena->job->scratch };
	const uint8_t *identity;
	void **slot;
	struct mmap_build_id id;

	if (mapping->type != EVC_RECORD_MMAP2 || !mapping->executable || !mapping->name ||
	    mapping->bytes.size < MMAP2_IDENTITY_AT + sizeof(id))
		return;
	identity = (const uint8_t *)mapping->bytes.at + MMAP2_IDENTITY_AT;
	text_append(&key, (const char *)identity, sizeof(id));
	text_add(&key, mapping->name);
	if (map_find(seen, key.data, key.length))
		return;
	slot = map_insert(out->arena, seen, arena_copy(out->arena, key.data, key.length),
			  key.length);
	id = build_id_from(mapping, identity);
	if (id.size)
		put_entry(out, mapping, id);
	*slot = out;
}
