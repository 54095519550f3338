// SPDX-License-Identifier: MIT
/* This does without libelf, which recording must not need. */
#include "notes.h"

#include <elf.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define NOTES_BYTES 4096
#define HOST_ELF_DATA (BYTE_ORDER == BIG_ENDIAN ? ELFDATA2MSB : ELFDATA2LSB)

static struct mmap_build_id search_notes(int fd, uint64_t offset, uint64_t size)
{
	uint8_t notes[NOTES_BYTES];
	ssize_t got = pread(fd, notes, MIN(size, sizeof(notes)), (off_t)offset);
	struct cursor c = { notes, got > 0 ? got : 0, BYTE_ORDER == BIG_ENDIAN, false };
	struct mmap_build_id id = { 0 };

	while (c.left && !id.size) {
		uint32_t name_size = take32(&c), size_of_id = take32(&c), type = take32(&c);
		const char *name = take_array(&c, (name_size + UINT64_C(3)) / 4, 4).at;
		const void *bytes = take_array(&c, (size_of_id + UINT64_C(3)) / 4, 4).at;

		if (name && bytes && type == NT_GNU_BUILD_ID && name_size == sizeof(ELF_NOTE_GNU) &&
		    !memcmp(name, ELF_NOTE_GNU, name_size) && size_of_id <= sizeof(id.bytes)) {
			id.size = size_of_id;
			memcpy(id.bytes, bytes, id.size);
		}
	}
	return id;
}

#define DEFINE_SEARCH(bits)                                                                \
	static struct mmap_build_id search_elf##bits(int fd)                               \
	{                                                                                  \
		struct mmap_build_id id = { 0 };                                           \
		Elf##bits##_Ehdr file;                                                     \
		Elf##bits##_Phdr segment;                                                  \
		if (pread(fd, &file, sizeof(file), 0) != sizeof(file))                     \
			return id;                                                         \
		for (size_t i = 0; i < file.e_phnum && !id.size; i++) {                    \
			off_t at = (off_t)(file.e_phoff + i * sizeof(segment));            \
			if (pread(fd, &segment, sizeof(segment), at) != sizeof(segment))   \
				break;                                                     \
			if (segment.p_type == PT_NOTE)                                     \
				id = search_notes(fd, segment.p_offset, segment.p_filesz); \
		}                                                                          \
		return id;                                                                 \
	}
DEFINE_SEARCH(32)
DEFINE_SEARCH(64)

struct mmap_build_id build_id_of_file(const char *path, uint64_t inode)
{
	struct mmap_build_id id = { 0 };
	uint8_t ident[EI_NIDENT];
	struct stat status;
	int fd;

	/* Devices are mapped too, and opening one has effects. */
	if (stat(path, &status) || !S_ISREG(status.st_mode) || status.st_ino != inode)
		return id;
	fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (fd < 0)
		return id;
	if (read(fd, ident, sizeof(ident)) == sizeof(ident) && !memcmp(ident, ELFMAG, SELFMAG) &&
	    ident[EI_DATA] == HOST_ELF_DATA)
		id = ident[EI_CLASS] == ELFCLASS64 ? search_elf64(fd) : search_elf32(fd);
	close(fd);
	return id;
}

struct mmap_build_id build_id_of_notes(const char *path)
{
	struct mmap_build_id id = { 0 };
	int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd < 0)
		return id;
	id = search_notes(fd, 0, NOTES_BYTES);
	close(fd);
	return id;
}
