// SPDX-License-Identifier: MIT
/* Recordings of old perf and of simpleperf, lists of build ids, and folders. */
#include "recording_writer.h"
#include "suite.h"

#include <stdlib.h>
#include <unistd.h>

static const struct made_up_sample load = { .pid = 10, .tid = 11, .addr = 0x7f0000001000 };
static const uint64_t extent[] = { 0x400000, 0x2000, 0 };
static struct evc_recording *recording;

static struct writer begin(const char *path, bool big_endian)
{
	struct writer w = { fopen(path, "w+"), big_endian, .attr_size = 64, .time = 1 };

	ck_assert_ptr_nonnull(w.file);
	writer_begin(&w);
	return w;
}

/* Ends the records, and begins the only feature, which has `size` bytes. */
static void begin_feature(struct writer *w, int feature, size_t size)
{
	long end = ftell(w->file);

	fseek(w->file, 48, SEEK_SET);
	put(w, 8, end - w->data_start);
	fseek(w->file, 72, SEEK_SET);
	for (int word = 0; word < 4; word++)
		put(w, 8, word == feature / 64 ? UINT64_C(1) << feature % 64 : 0);
	fseek(w->file, end, SEEK_SET);
	put(w, 8, end + 16);
	put(w, 8, size);
}

static void close_and_read(struct writer *w, const char *path)
{
	fclose(w->file);
	assert_ok(evc_recording_open(path, diags, &recording));
}

static const struct evc_record *next(void)
{
	const struct evc_record *record;

	assert_ok(evc_recording_next(recording, diags, &record));
	return record;
}

TEST_TIMES(an_mmap2_may_lack_prot_and_flags, 2)
{
	static const char *const names[] = { "[heap]", "/usr/lib64/libc-2.17.so" };
	const char *path = file_with("");
	struct writer w = begin(path, i);

	FOR_ARRAY(name, names) {
		size_t room = strlen(*name) / 8 * 8 + 8;

		put_header(&w, EVC_RECORD_MMAP2, name == names ? 0x2002 : 2, 96 + room);
		put_padded(&w, "", 56);
		put_padded(&w, *name, room);
		put_trailer(&w, 10);
	}
	writer_end(&w);
	close_and_read(&w, path);
	FOR_ARRAY(name, names) {
		const struct evc_record *record = next();

		ck_assert_str_eq(record->name, *name);
		ck_assert_int_eq(record->executable, name != names);
	}
	evc_recording_close(recording);
}

TEST_TIMES(the_first_magic_is_read, 2)
{
	const char *path = file_with("");
	struct writer w = begin(path, i);

	put_sample(&w, &load);
	writer_end(&w);
	fseek(w.file, 0, SEEK_SET);
	fputs("PERFFILE", w.file);
	close_and_read(&w, path);
	ck_assert_uint_eq(next()->addr, load.addr);
	evc_recording_close(recording);
}

TEST(simpleperf_has_its_own_names_and_records)
{
	static const char info[] = "clockid\0perf\0event_type_info\0raw-ld-retired,4,6";
	const char *path = file_with("");
	struct writer w = begin(path, false);

	put_header(&w, 32769, 0, 12);
	put(&w, 4, 0);
	put_sample(&w, &load);
	begin_feature(&w, 129, sizeof(info));
	fwrite(info, sizeof(info), 1, w.file);
	close_and_read(&w, path);
	ck_assert_str_eq(evc_recording_source(recording, 0)->name, "raw-ld-retired");
	ck_assert_uint_eq(next()->addr, load.addr);
	evc_recording_close(recording);
}

TEST_TIMES(mappings_get_the_build_ids_of_the_header, 2)
{
	static const struct {
		const char *listed, *id;
		int misc, size;
		const char *mapped, *expected;
	} files[] = {
		{ "/bin/a", "12345678", 0x8002, 8, "/bin/a", "12345678" },
		{ "/bin/unsized", "0123456789abcdef", 2, 0, "/bin/unsized", "0123456789abcdef" },
		{ "/boot/vmlinux", "kern", 0x8001, 4, "[kernel.kallsyms]_text", "kern" },
		{ "/bin/twice", "this", 0x8002, 4, "/bin/unlisted", "" },
		{ "/bin/twice", "that", 0x8002, 4, "/bin/twice", "" },
		{ "/bin/guest", "else", 0x8005, 4, "/bin/guest", "" },
	};
	const char *path = file_with("");
	struct writer w = begin(path, i);

	FOR_ARRAY(file, files)
		put_mapping(&w, 10, extent, true, file->mapped);
	begin_feature(&w, 2, 52 * ARRAY_SIZE(files));
	FOR_ARRAY(file, files) {
		put_header(&w, 0, file->misc, 52);
		put(&w, 4, UINT32_MAX);
		put_padded(&w, file->id, 20);
		put(&w, 1, file->size);
		put_padded(&w, "", 3);
		put_padded(&w, file->listed, 16);
	}
	close_and_read(&w, path);
	FOR_ARRAY(file, files) {
		struct evc_bytes id = next()->build_id;

		ck_assert_uint_eq(id.size, strlen(file->expected));
		ck_assert(!id.size || !memcmp(id.at, file->expected, id.size));
	}
	evc_recording_close(recording);
}

TEST_TIMES(a_folder_is_merged_by_time, 2)
{
	enum {
		RINGS = 5,
		SAMPLES = 20000
	};
	char folder[] = P_tmpdir "/evc-folder.XXXXXX", paths[RINGS + 1][64];
	struct writer w;

	ck_assert_ptr_nonnull(mkdtemp(folder));
	snprintf(paths[RINGS], sizeof(*paths), "%s/data", folder);
	w = begin(paths[RINGS], i);
	put_mapping(&w, 10, extent, true, "/bin/true");
	begin_feature(&w, 24, 8);
	put(&w, 8, 1);
	fflush(w.file);
	assert_refused(evc_recording_open(folder, diags, &recording), EVC_INVALID, "one part");

	/* The first ring is empty, and the others take turns. */
	for (int ring = 0; ring < RINGS; ring++) {
		fclose(w.file);
		snprintf(paths[ring], sizeof(*paths), "%s/data.%d", folder, ring);
		w.file = fopen(paths[ring], "w");
		ck_assert_ptr_nonnull(w.file);
		for (int n = ring - 1; ring && n < SAMPLES; n += RINGS - 1) {
			w.time = 2 + n;
			put_sample(&w, &load);
		}
	}
	close_and_read(&w, folder);
	FOR_ARRAY(path, paths)
		unlink(*path);
	rmdir(folder);
	for (uint64_t time = 1; time < 2 + SAMPLES; time++) {
		const struct evc_record *record;

		if (evc_recording_next(recording, diags, &record) || !record ||
		    record->time != time)
			ck_abort_msg("no record has the time %d", (int)time);
	}
	ck_assert_ptr_null(next());
	evc_recording_close(recording);
}
