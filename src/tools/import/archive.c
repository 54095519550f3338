// SPDX-License-Identifier: MIT
// Takes the event tables out of an archive of a kernel's source. Nothing is written to disk.
#include "sources.h"

#ifdef HAVE_LIBARCHIVE
#include <archive.h>
#include <archive_entry.h>
#include <fnmatch.h>

#define TABLES "pmu-events/arch/"

enum {
	BUFFER = 64 << 10,
	MAX_TABLES = 512 << 20, /* in bytes; Linux 7.3 has less than a tenth */
	MAX_DEPTH = 2,		/* a package, its data, and the source in that */
	MAX_LINK_DEPTH = 8
};

struct unpacking {
	const char *path;
	json_t *links; /* their targets, by path */
	size_t size;   /* of the tables so far */
};

/* The data of an archive's current entry, as the input of another. */
struct inner_stream {
	struct archive *outer;
	char buffer[BUFFER];
};

static _Noreturn void damaged(const struct unpacking *unpacking, struct archive *archive)
{
	refuse((struct location){ unpacking->path, 0 },
	       "this is no archive, or a damaged one: %s; fetch it again, or name a folder",
	       archive_error_string(archive) ?: "it ends too soon");
}

static la_ssize_t read_outer(struct archive *inner, void *context, const void **data)
{
	struct inner_stream *stream = context;
	la_ssize_t got = archive_read_data(stream->outer, stream->buffer, BUFFER);

	*data = stream->buffer;
	if (got < 0)
		archive_copy_error(inner, stream->outer);
	return got;
}

/* libarchive does not check gzip's checksum, so gzip itself reads that. */
static struct archive *new_decompressor(void)
{
	struct archive *archive = must(archive_read_new());

	archive_read_support_filter_xz(archive);
	archive_read_support_filter_zstd(archive);
	archive_read_support_filter_bzip2(archive);
	archive_read_support_filter_program_signature(archive, "gzip -d", "\x1f\x8b", 2);
	archive_read_support_format_raw(archive);
	return archive;
}

/* NULL for a member that is not among the tables. */
static char *table_path(const struct unpacking *unpacking, const char *member_name)
{
	const char *tables = strstr(member_name, TABLES);

	return tables ? format("%s/%s", unpacking->path, tables) : NULL;
}

static const char *link_target(const char *path, const char *target)
{
	char *folder = format("%s", path), *slash = strrchr(folder, '/');

	for (*slash = '\0'; !strncmp(target, "../", 3) && (slash = strrchr(folder, '/'));
	     target += 3)
		*slash = '\0';
	return format("%s/%s", folder, strncmp(target, "./", 2) ? target : target + 2);
}

static void take_file(struct unpacking *unpacking, struct archive *archive, const char *path,
		      la_int64_t size)
{
	char *bytes;

	if (size < 0 || size > (la_int64_t)(MAX_TABLES - unpacking->size))
		refuse((struct location){ unpacking->path, 0 }, "its tables are over %d MiB",
		       MAX_TABLES >> 20);
	unpacking->size += size;
	bytes = must(malloc(size + 1));
	if (archive_read_data(archive, bytes, size) != size)
		damaged(unpacking, archive);
	add_memory_file(path, bytes, size);
	free(bytes);
}

static void take_member(struct unpacking *unpacking, struct archive *archive,
			struct archive_entry *entry, const char *path)
{
	const char *symbolic = archive_entry_symlink(entry), *hard = archive_entry_hardlink(entry);

	if (symbolic || hard)
		json_object_set_new_nocheck(
			unpacking->links, path,
			json_string_nocheck(symbolic ? link_target(path, symbolic)
						     : table_path(unpacking, hard) ?: hard));
	else if (archive_entry_filetype(entry) == AE_IFREG)
		take_file(unpacking, archive, path, archive_entry_size(entry));
}

static void read_members(struct unpacking *unpacking, struct archive *decompressor, int depth);

static void read_nested(struct unpacking *unpacking, struct archive *outer, int depth)
{
	struct archive *decompressor = new_decompressor();
	struct inner_stream stream = { .outer = outer };

	if (archive_read_open(decompressor, &stream, NULL, read_outer, NULL) != ARCHIVE_OK)
		damaged(unpacking, decompressor);
	read_members(unpacking, decompressor, depth);
}

static bool is_nested_source(const char *name)
{
	return !fnmatch("data.tar*", name, 0) || !fnmatch("*usr/src/linux-source-*.tar*", name, 0);
}

/* Frees the decompressor. */
static void read_members(struct unpacking *unpacking, struct archive *decompressor, int depth)
{
	struct archive *archive = must(archive_read_new());
	struct inner_stream stream = { .outer = decompressor };
	struct archive_entry *entry;
	la_ssize_t status;

	if (archive_read_next_header(decompressor, &entry) != ARCHIVE_OK)
		damaged(unpacking, decompressor);
	archive_read_support_format_tar(archive);
	archive_read_support_format_ar(archive);
	if (archive_read_open(archive, &stream, NULL, read_outer, NULL) != ARCHIVE_OK)
		damaged(unpacking, archive);
	/* A warning is about a name that the locale cannot spell. */
	while ((status = archive_read_next_header(archive, &entry)) == ARCHIVE_OK ||
	       status == ARCHIVE_WARN) {
		const char *name = archive_entry_pathname(entry) ?: "";
		const char *path = table_path(unpacking, name);

		if (path)
			take_member(unpacking, archive, entry, path);
		else if (depth < MAX_DEPTH && archive_entry_size(entry) && is_nested_source(name))
			read_nested(unpacking, archive, depth + 1);
	}
	if (status != ARCHIVE_EOF)
		damaged(unpacking, archive);
	/* The checksum of compressed data comes after the archive's end. */
	while ((status = archive_read_data(decompressor, stream.buffer, BUFFER)))
		if (status < 0)
			damaged(unpacking, decompressor);
	archive_read_free(archive);
	if (archive_read_close(decompressor) != ARCHIVE_OK)
		damaged(unpacking, decompressor);
	archive_read_free(decompressor);
}

static void follow_links(const struct unpacking *unpacking)
{
	const char *path;
	json_t *link;

	json_object_foreach(unpacking->links, path, link) {
		const char *target = json_string_value(link);

		for (int i = 0; i < MAX_LINK_DEPTH; i++)
			target = member(unpacking->links, target) ?: target;
		if (!link_memory_file(path, target))
			refuse((struct location){ path, 0 },
			       "this links to no file among the tables; unpack the archive first");
	}
}

void load_archive(const char *path)
{
	struct unpacking unpacking = { path, must(json_object()), 0 };
	struct archive *decompressor = new_decompressor();

	if (archive_read_open_filename(decompressor, path, BUFFER) != ARCHIVE_OK)
		damaged(&unpacking, decompressor);
	read_members(&unpacking, decompressor, 0);
	if (!unpacking.size)
		refuse((struct location){ path, 0 },
		       "this archive has no tools/perf/pmu-events; name one of a kernel's source");
	follow_links(&unpacking);
	json_decref(unpacking.links);
}
#else
void load_archive(const char *path)
{
	refuse((struct location){ path, 0 },
	       "evc-import was built without libarchive; unpack the archive, and name its folder");
}
#endif
