// SPDX-License-Identifier: MIT
#include "folder.h"

#include <inttypes.h>
#include <unistd.h>

/* A ring is only nearly in order, so the reader is given rounds, and sorts those. */
#define ROUND_BYTES (256 << 10)

struct ring_file {
	struct perfdata_input in;
	struct decompressor *decompressor;
	struct cursor record; /* the next; empty once it is taken */
	uint64_t time;	      /* of that, or of the last record that had one */
};

struct perf_folder {
	const struct perf_header *header;
	struct perfdata_input first; /* as the input was before; it does not own the descriptor */
	VEC(struct ring_file *) files, heap;
	size_t in_round;
};

static void take_time(const struct perf_header *h, struct ring_file *file, uint32_t type)
{
	uint64_t id = h->events.count > 1 ? record_word(file->record, type, h->id) : 0;
	const struct recorded_event *event = id ? header_event_with(h, id) : h->events.at[0];
	uint64_t time = event ? record_word(file->record, type, event->time) : 0;

	if (type < FIRST_TOOL_RECORD && time && time != UINT64_MAX)
		file->time = time;
}

/* Reads a record of the file itself. A compressed one goes to the decompressor instead. */
static bool read_stored(struct ring_file *file)
{
	struct perfdata_input *in = &file->in;
	struct cursor c = input_peek(in, RECORD_HEADER_BYTES), whole;
	struct perf_event_header header = take_header(&c);
	bool is_compressed =
		header.type == PERF_RECORD_COMPRESSED || header.type == PERF_RECORD_COMPRESSED2;

	if (c.overrun)
		return false;
	c = whole = input_peek(in, header.size);
	if (whole.left < header.size)
		return false;
	if (is_compressed && !file->decompressor)
		file->decompressor = decompressor_new(in);
	take_header(&c);
	if (is_compressed)
		decompressor_feed(file->decompressor,
				  take_bytes(&c, header.type == PERF_RECORD_COMPRESSED2 ? take64(&c)
											: c.left));
	else
		file->record = whole;
	if (c.overrun)
		input_damaged(in, "the record at byte %" PRIu64 " has a size of %u", in->position,
			      header.size);
	input_consume(in, header.size);
	return true;
}

/* False at the end of the file. */
static bool advance(const struct perf_header *h, struct ring_file *file)
{
	struct cursor c;

	while (!file->record.left) {
		if (file->decompressor && decompressor_next(file->decompressor, &file->record))
			break;
		if (read_stored(file))
			continue;
		if (file->in.buffered || decompressor_has_partial_record(file->decompressor))
			job_warn(file->in.arena->job, EVC_CODE_CUT_SHORT, NOWHERE,
				 "%s is cut short: its records break off at byte %" PRIu64 "\n"
				 "those before were read",
				 file->in.name, file->in.position);
		return false;
	}
	c = file->record;
	take_time(h, file, take32(&c));
	return true;
}

static void sift_down(struct ring_file **heap, size_t count, size_t at)
{
	struct ring_file *moved = heap[at];

	for (size_t child; (child = 2 * at + 1) < count; at = child) {
		child += child + 1 < count && heap[child + 1]->time < heap[child]->time;
		if (moved->time <= heap[child]->time)
			break;
		heap[at] = heap[child];
	}
	heap[at] = moved;
}

/* The file with the earliest record, or NULL. A file that was never read has the time 0. */
static struct ring_file *earliest(struct perf_folder *f)
{
	while (f->heap.count && !f->heap.at[0]->record.left) {
		if (!advance(f->header, f->heap.at[0]))
			f->heap.at[0] = f->heap.at[--f->heap.count];
		sift_down(f->heap.at, f->heap.count, 0);
	}
	return f->heap.count ? f->heap.at[0] : NULL;
}

static size_t end_round(struct perf_folder *f, void *to)
{
	bool big = f->first.big_endian;
	const struct perf_event_header mark = {
		big ? htobe32(PERF_RECORD_FINISHED_ROUND) : htole32(PERF_RECORD_FINISHED_ROUND), 0,
		big ? htobe16(sizeof(mark)) : htole16(sizeof(mark))
	};

	f->in_round = 0;
	memcpy(to, &mark, sizeof(mark));
	return sizeof(mark);
}

size_t folder_read(struct perf_folder *f, void *to, size_t size, uint64_t position)
{
	struct ring_file *file;

	if (position < f->first.end)
		return input_read(&f->first, to, MIN(size, f->first.end - position), position);
	if (f->in_round >= ROUND_BYTES)
		return end_round(f, to);
	file = earliest(f);
	if (!file) {
		f->header->in->end = position;
		return 0;
	}
	size = file->record.left;
	memcpy(to, file->record.at, size);
	file->record.left = 0;
	f->in_round += size;
	return size;
}

void folder_open(struct perf_header *h)
{
	struct perfdata_input *in = h->in;
	struct cursor version = h->features[HEADER_DIR_FORMAT];
	struct arena *arena = in->arena;
	struct perf_folder *f;

	/* The version is 0 in the folder of perf record --kcore, where `data` has all records. */
	if (!h->in_folder || (version.left && !take64(&version)))
		return;
	f = NEW(arena, struct perf_folder);
	f->header = h;
	f->first = *in;
	f->first.end = MIN(in->end, in->file_size);
	in->folder = f;
	in->end = UINT64_MAX;
	in->seekable = false;
	for (;;) {
		const char *path = job_printf(arena->job, "%s.%zu", in->path, f->files.count);
		struct ring_file *file;

		if (access(path, F_OK) != 0)
			break;
		file = NEW(arena, struct ring_file);
		file->in.fd = -1;
		PUSH(arena, f->files, file);
		PUSH(arena, f->heap, file);
		input_open(&file->in, arena, path);
		file->in.big_endian = in->big_endian;
	}
	if (!f->files.count)
		job_fail(arena->job, EVC_CODE_BAD_FILE, NOWHERE,
			 "%s is one part of a folder that perf record --threads wrote\n"
			 "name the whole folder, which has the samples in data.0, data.1 and so on",
			 in->name);
}

void folder_close(struct perf_folder *f)
{
	if (!f)
		return;
	FOR_EACH(file, f->files) {
		decompressor_free((*file)->decompressor);
		if ((*file)->in.fd >= 0)
			close((*file)->in.fd);
	}
}
