// SPDX-License-Identifier: MIT
/* Finds a separate debug file where gdb would. */
#include "binary.h"
#include "text.h"

#include <fcntl.h>
#include <unistd.h>

#define DEBUG_FOLDER "/usr/lib/debug"

/* The CRC-32 that .gnu_debuglink holds. */
static bool has_checksum(const char *path, uint32_t expected)
{
	const uint32_t polynomial = 0xedb88320;
	uint32_t table[256], sum = UINT32_MAX;
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	uint8_t bytes[8192];
	ssize_t count;

	if (fd < 0)
		return false;
	for (uint32_t i = 0; i < ARRAY_SIZE(table); i++) {
		table[i] = i;
		for (int bit = 0; bit < 8; bit++)
			table[i] = table[i] >> 1 ^ (table[i] & 1 ? polynomial : 0);
	}
	while ((count = read(fd, bytes, sizeof(bytes))) > 0)
		for (ssize_t i = 0; i < count; i++)
			sum = table[(uint8_t)sum ^ bytes[i]] ^ sum >> 8;
	close(fd);
	return count == 0 && ~sum == expected;
}

static strings places_to_look(struct job *job, const char *root, const char *path,
			      const struct binary *binary)
{
	const char *folder = arena_strndup(&job->scratch, path, strrchr(path, '/') - path);
	const char *link = binary->debug_link;
	const uint8_t *id = binary->build_id;
	struct text by_id = { .arena = &job->scratch };
	strings places = { 0 };

	for (size_t i = 0; i < binary->build_id_size; i++)
		text_printf(&by_id, "%02x%s", id[i], i ? "" : "/");
	if (by_id.data)
		PUSH(by_id.arena, places,
		     job_printf(job, "%s" DEBUG_FOLDER "/.build-id/%s.debug", root, by_id.data));
	if (link) {
		PUSH(by_id.arena, places, job_printf(job, "%s%s/%s", root, folder, link));
		PUSH(by_id.arena, places, job_printf(job, "%s%s/.debug/%s", root, folder, link));
		PUSH(by_id.arena, places,
		     job_printf(job, "%s" DEBUG_FOLDER "%s/%s", root, folder, link));
	}
	return places;
}

static bool belongs_to(const struct binary *binary, const char *path, const struct binary *debug)
{
	if (!binary->build_id_size)
		return has_checksum(path, binary->debug_link_checksum);
	return binary_has_build_id(debug, binary->build_id, binary->build_id_size);
}

void binary_add_debug_file(struct arena *arena, const char *root, const char *path,
			   struct binary *binary)
{
	strings places;

	if (binary->dwarf_path && !binary->is_stripped)
		return;
	places = places_to_look(arena->job, root, path, binary);
	FOR_EACH(place, places) {
		struct binary debug;

		if (binary_read_debug_file(arena, *place, &debug))
			continue;
		if (!belongs_to(binary, *place, &debug)) {
			job_warn(arena->job, EVC_CODE_BAD_FILE, NOWHERE,
				 "%s is not used: it is of another build",
				 evc_text_clean(job_printf(arena->job, "%s", *place)));
			continue;
		}
		if (!debug.is_stripped) {
			binary->functions = debug.functions;
			binary->variables = debug.variables;
			binary->is_stripped = false;
		}
		binary->dwarf_path = binary->dwarf_path ?: debug.dwarf_path;
		if (binary->dwarf_path)
			return;
	}
}
