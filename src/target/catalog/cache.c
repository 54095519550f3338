// SPDX-License-Identifier: MIT
/*
 * A cache is a header, and then the packed form in blocks that each have a checksum. A block is
 * read and checked when it is first used, so a start pays only for what it looks at. It is copied
 * and not mapped, since a mapped file can change after the check, or shrink and raise SIGBUS.
 *
 * Packing a text always gives the same bytes. So a bad block is mended by packing again, and all
 * that was read before it stays true.
 */
#include "cache.h"
#include "compressed.h"
#include "map.h"
#include "text.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#define SMALLEST_CACHED 8192 /* a shorter text is packed as fast as a cache is read */
#define SECONDS_KEPT (30 * 24 * 60 * 60)
#define CACHE_PREFIX "packed-"

struct cache_header {
	struct cache_key key;
	uint64_t size, digest, checksum;
};

static size_t block_count(const struct catalog_file *file)
{
	return (file->size + CACHE_BLOCK - 1) / CACHE_BLOCK;
}

static struct iovec block_of(const struct catalog_file *file, size_t block)
{
	size_t start = block * CACHE_BLOCK;

	return (struct iovec){ file->bytes + start, MIN(CACHE_BLOCK, file->size - start) };
}

static off_t block_position(size_t block)
{
	return (off_t)(sizeof(struct cache_header) + block * (CACHE_BLOCK + sizeof(uint64_t)));
}

/* It also tells a block from one of another cache, or of another place in this one. */
static uint64_t block_checksum(const struct catalog_file *file, size_t block)
{
	struct iovec data = block_of(file, block);
	uint64_t parts[] = { hash_bytes(data.iov_base, data.iov_len), file->digest, block };

	return hash_bytes(parts, sizeof(parts));
}

static uint64_t header_checksum(const struct cache_header *header)
{
	return hash_bytes(header, offsetof(struct cache_header, checksum));
}

/* Checksums stop accidents only, so what another user can write is never read or written. */
static int open_own(const char *path, int flags)
{
	int fd = open(path, flags | O_CLOEXEC | O_NONBLOCK);
	struct stat status;

	if (fd < 0 || (fstat(fd, &status) == 0 && status.st_uid == geteuid() &&
		       (flags & O_PATH || !(status.st_mode & (S_IWGRP | S_IWOTH)))))
		return fd;
	close(fd);
	return -1;
}

/* Makes no folder in another user's, as root would with the HOME that sudo -E keeps. */
static void make_folder(struct job *job, const char *path)
{
	const char *slash = strrchr(path, '/'), *parent;
	int fd;

	if (access(path, F_OK) == 0 || slash == path)
		return;
	parent = slash ? arena_strndup(&job->scratch, path, slash - path) : ".";
	if (slash)
		make_folder(job, parent);
	fd = open_own(parent, O_PATH | O_DIRECTORY);
	if (fd >= 0) {
		mkdirat(fd, slash ? slash + 1 : path, S_IRWXU);
		close(fd);
	}
}

/* Nothing else removes the caches of texts that are gone. One that is in use is made again. */
static void remove_old_caches(DIR *folder)
{
	struct stat status;

	for (const struct dirent *entry; (entry = readdir(folder));)
		if (after(entry->d_name, CACHE_PREFIX) &&
		    fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
		    status.st_mtime < time(NULL) - SECONDS_KEPT)
			unlinkat(dirfd(folder), entry->d_name, 0);
}

static bool write_blocks(const struct catalog_file *file, int fd)
{
	struct cache_header header = { file->key, file->size, file->digest, 0 };
	struct rlimit limit;

	/* A write past the limit would raise SIGXFSZ. */
	if (getrlimit(RLIMIT_FSIZE, &limit) ||
	    limit.rlim_cur < (rlim_t)block_position(block_count(file)))
		return false;
	header.checksum = header_checksum(&header);
	for (size_t i = 0; i < block_count(file); i++) {
		uint64_t checksum = block_checksum(file, i);
		struct iovec parts[] = { block_of(file, i), { &checksum, sizeof(checksum) } };

		if (pwritev(fd, parts, 2, block_position(i)) !=
		    (ssize_t)(parts[0].iov_len + sizeof(checksum)))
			return false;
	}
	return pwrite(fd, &header, sizeof(header), 0) == sizeof(header);
}

static void store(struct job *job, const struct catalog_file *file)
{
	const char *name = strrchr(file->cache_path, '/') + 1;
	const char *temporary = job_printf(job, "%s.%d", name, gettid());
	DIR *folder;
	int fd;

	make_folder(job, file->source.cache_folder);
	fd = open_own(file->source.cache_folder, O_RDONLY | O_DIRECTORY);
	if (fd < 0)
		return;
	folder = fdopendir(fd);
	if (!folder) {
		close(fd);
		return;
	}
	remove_old_caches(folder);
	fd = openat(dirfd(folder), temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
		    S_IRUSR | S_IWUSR);
	if (fd >= 0) {
		bool whole = write_blocks(file, fd);

		if (close(fd) || !whole || renameat(dirfd(folder), temporary, dirfd(folder), name))
			unlinkat(dirfd(folder), temporary, 0);
	}
	closedir(folder);
}

/* No descriptor is kept between reads: the program's descriptors are its own to close. */
static bool read_cache(const struct catalog_file *file, struct iovec data, uint64_t *checksum,
		       off_t position)
{
	struct iovec parts[] = { data, { checksum, sizeof(*checksum) } };
	int fd = open_own(file->cache_path, O_RDONLY | O_NOFOLLOW);
	ssize_t got;

	if (fd < 0)
		return false;
	got = preadv(fd, parts, 2, position);
	close(fd);
	return got == (ssize_t)(data.iov_len + sizeof(*checksum));
}

static bool read_block(struct catalog_file *file, size_t block)
{
	uint64_t checksum;

	file->missing[block] =
		!read_cache(file, block_of(file, block), &checksum, block_position(block)) ||
		checksum != block_checksum(file, block);
	return !file->missing[block];
}

static char *pack(struct arena *arena, const struct catalog_source *source, size_t *size)
{
	return (char *)catalog_load_under(arena, source->authority, source->path, size);
}

static void mend(struct catalog_file *file)
{
	struct job *job = file->source.owner->job;
	size_t size;
	const char *bytes = pack(&job->scratch, &file->source, &size);

	if (size != file->size || hash_bytes(bytes, size) != file->digest)
		job_fail(job, EVC_CODE_BAD_FILE, NOWHERE,
			 "the catalog %s changed while it was in use\nstart again, to read the new "
			 "one",
			 file->source.path);
	/* Other threads may be reading the blocks that are there. */
	for (size_t i = 0; i < block_count(file); i++)
		if (file->missing[i])
			memcpy(block_of(file, i).iov_base, bytes + i * CACHE_BLOCK,
			       block_of(file, i).iov_len);
	file->missing = NULL;
	store(job, file);
}

const void *catalog_file_bytes(const struct catalog *catalog, size_t offset, size_t size)
{
	struct catalog_file *file = (struct catalog_file *)catalog;

	for (size_t i = offset / CACHE_BLOCK; file->missing && i * CACHE_BLOCK < offset + size; i++)
		if (file->missing[i] && file->compressed)
			catalog_expand(file, i);
		else if (file->missing[i] && !read_block(file, i))
			mend(file);
	return file->bytes + offset;
}

const char *catalog_file_string(const struct catalog *catalog, size_t offset)
{
	const struct catalog_file *file = (const struct catalog_file *)catalog;

	for (size_t at = offset, rest; file->missing; at += rest) {
		rest = MIN(CACHE_BLOCK - at % CACHE_BLOCK, file->size - at);
		if (memchr(catalog_file_bytes(catalog, at, rest), '\0', rest))
			break;
	}
	return file->bytes + offset;
}

static bool open_cache(struct arena *arena, struct catalog_file *file)
{
	struct cache_header header;

	if (!read_cache(file, (struct iovec){ &header, offsetof(struct cache_header, checksum) },
			&header.checksum, 0) ||
	    header.checksum != header_checksum(&header) ||
	    memcmp(&header.key, &file->key, sizeof(header.key)) != 0)
		return false;
	file->size = header.size;
	file->digest = header.digest;
	file->bytes = arena_take(arena, file->size);
	file->missing = memset(arena_take(arena, block_count(file)), true, block_count(file));
	return read_block(file, 0);
}

static bool find_key(const struct catalog_source *source, struct cache_key *key)
{
	struct stat text;

	if (stat(source->path, &text) || !S_ISREG(text.st_mode) || text.st_size < SMALLEST_CACHED)
		return false;
	*key = (struct cache_key){ source->format,
				   source->authority != NULL,
				   text.st_dev,
				   text.st_ino,
				   text.st_size,
				   { text.st_ctim.tv_sec, text.st_ctim.tv_nsec, text.st_mtim.tv_sec,
				     text.st_mtim.tv_nsec } };
	return true;
}

/* A change within one tick of the file system's clock would leave the key as it is. */
static bool is_settled(const struct cache_key *key)
{
	double tick = key->times[1] ? 0.02 : 2, age;
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	age = (double)now.tv_sec - (double)key->times[0] +
	      ((double)now.tv_nsec - (double)key->times[1]) / 1e9;
	return age > tick || age < -tick;
}

/* A text that ends in mid-line earns a warning at each start, which a cache would lose. */
static bool ends_whole(const struct catalog_file *file)
{
	int fd = open(file->source.path, O_RDONLY | O_CLOEXEC);
	char last = '\0';

	if (fd >= 0) {
		if (pread(fd, &last, 1, (off_t)file->key.size - 1) != 1)
			last = '\0';
		close(fd);
	}
	return last == '\n' || last == '\r';
}

static void read_text(struct arena *arena, struct catalog_file *file)
{
	bool may_store = file->cache_path && is_settled(&file->key) && ends_whole(file);
	struct cache_key now;

	file->missing = NULL;
	file->bytes = pack(arena, &file->source, &file->size);
	if (may_store && find_key(&file->source, &now) &&
	    memcmp(&now, &file->key, sizeof(now)) == 0) {
		file->digest = hash_bytes(file->bytes, file->size);
		store(arena->job, file);
	}
}

/* The program may change its folder before a block is read. */
static const char *absolute(struct arena *arena, const char *path)
{
	char folder[PATH_MAX];

	if (*path == '/' || !getcwd(folder, sizeof(folder)))
		return arena_strdup(arena, path);
	return arena_printf(arena, "%s/%s", folder, path);
}

const struct catalog *catalog_open(struct arena *arena, const struct catalog_source *source)
{
	struct catalog_file *file = NEW(arena, struct catalog_file);
	const char *path = NULL;

	file->source = *source;
	if (source->cache_folder && *source->cache_folder && find_key(source, &file->key)) {
		path = absolute(arena, source->path);
		file->source.cache_folder = absolute(arena, source->cache_folder);
		file->cache_path = arena_printf(
			arena, "%s/" CACHE_PREFIX "%016" PRIx64, file->source.cache_folder,
			hash_bytes(path, strlen(path)) ^ source->format ^ file->key.has_authority);
	}
	if (!path || !open_cache(arena, file))
		read_text(arena, file);
	file->source.path = path;
	memcpy(&file->header, file->bytes, sizeof(file->header));
	file->header.is_file = true;
	return &file->header;
}
