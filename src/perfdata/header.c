// SPDX-License-Identifier: MIT
#include "header.h"

#include <inttypes.h>

#define SECTION_BYTES 16
#define OLD_MAGIC "PERFFILE"	    /* before Linux 3.4, in either byte order */
#define SIMPLEPERF_META_INFO BIT(1) /* in the third word of the features */

static struct perf_file_section take_section(struct cursor *c)
{
	struct perf_file_section section;

	section.offset = take64(c);
	section.size = take64(c);
	return section;
}

static _Noreturn void fail_cut_short(const struct perfdata_input *in)
{
	job_fail(in->arena->job, EVC_CODE_CUT_SHORT, NOWHERE,
		 "%s is cut short within its header, and has no records", in->name);
}

/* An attr has its own size, which the first kernels left 0. */
static struct evc_bytes take_attr(const struct perfdata_input *in, struct cursor *c)
{
	struct cursor start = *c;
	uint32_t size;

	take32(&start);
	size = take32(&start) ?: ATTR_FIRST_BYTES;
	if (size < ATTR_FIRST_BYTES || size > c->left)
		input_damaged(in, "an event's attr has a size of %" PRIu32, size);
	return take_bytes(c, size);
}

static void add_event(struct perf_header *h, struct evc_bytes attr, struct cursor ids)
{
	struct arena *arena = h->in->arena;
	struct recorded_event *event = NEW(arena, struct recorded_event);
	size_t count = ids.left / 8;
	uint64_t *own_ids = NEW_ARRAY(arena, uint64_t, count);

	attr_load(&event->attr, h->in->big_endian, attr.at, attr.size);
	event->attr_bytes = (struct evc_bytes){ arena_copy(arena, attr.at, attr.size), attr.size };
	event->time = offsets_of_time(&event->attr);
	event->index = h->events.count;
	event->source = (struct evc_source){
		.attr = &event->attr, .leader = event->index, .ids = own_ids, .id_count = count
	};
	for (size_t i = 0; i < count; i++) {
		own_ids[i] = take64(&ids);
		*map_insert(arena, &h->events_by_id, &own_ids[i], sizeof(*own_ids)) = event;
	}
	if (!event->index)
		h->id = offsets_of_id(&event->attr);
	else if (!attr_get(&event->attr, ATTR_SAMPLE_TYPE) && h->piped)
		; /* perf stat record asks for no samples. */
	else if (!h->id.in_sample || offsets_of_id(&event->attr).in_sample != h->id.in_sample)
		input_damaged(h->in, "it has several events, and no id tells their samples apart");
	PUSH(arena, h->events, event);
}

static void read_events(struct perf_header *h, struct perf_file_section section, uint64_t each)
{
	struct arena *scratch = &h->in->arena->job->scratch;
	struct cursor all = input_section(h->in, scratch, section);
	uint64_t id_bytes = 0;

	if (each < ATTR_FIRST_BYTES + SECTION_BYTES || !section.size || section.size % each)
		input_damaged(h->in, "it has %" PRIu64 " bytes of events, of %" PRIu64 " each",
			      section.size, each);
	if (all.overrun)
		fail_cut_short(h->in);
	while (all.left) {
		struct cursor entry = all, ids;
		struct evc_bytes attr;

		entry.left = take_bytes(&all, each - SECTION_BYTES).size;
		attr = take_attr(h->in, &entry);
		ids = input_section(h->in, scratch, take_section(&all));
		if (ids.overrun)
			fail_cut_short(h->in);
		id_bytes += ids.left;
		if (id_bytes > h->in->file_size)
			input_damaged(h->in, "its events have more ids than it has room for");
		add_event(h, attr, ids);
	}
}

static void read_features(struct perf_header *h, uint64_t present, uint64_t offset)
{
	struct perfdata_input *in = h->in;
	struct perf_file_section table_section = {
		offset, SECTION_BYTES * (uint64_t)__builtin_popcountll(present)
	};
	struct cursor table = input_section(in, &in->arena->job->scratch, table_section);

	h->lacks_features = table.overrun;
	for (; table.left; present &= present - 1) {
		int feature = __builtin_ctzll(present);
		struct perf_file_section section = take_section(&table);

		if (section.offset > in->file_size || section.size > in->file_size - section.offset)
			h->lacks_features = true;
		else if (feature >= HEADER_BUILD_ID && feature < FEATURES_KNOWN)
			h->features[feature] = input_section(in, in->arena, section);
	}
}

/* `bitmap` is all of the features but the first word, which is `first`. */
static void read_simpleperf_info(struct perf_header *h, uint64_t first, struct cursor bitmap)
{
	struct perfdata_input *in = h->in;
	uint64_t second = take64(&bitmap), third = take64(&bitmap);
	uint64_t index = __builtin_popcountll(first) + __builtin_popcountll(second) +
			 __builtin_popcountll(third & (SIMPLEPERF_META_INFO - 1));
	struct perf_file_section entry = { in->end + index * SECTION_BYTES, SECTION_BYTES };
	struct cursor c;

	if (!(third & SIMPLEPERF_META_INFO))
		return;
	c = input_section(in, &in->arena->job->scratch, entry);
	h->simpleperf_info = input_section(in, in->arena, take_section(&c));
}

/* The bitmap is of longs of unknown size. perf always sets HEADER_HOSTNAME, which reveals it. */
static uint64_t take_feature_bits(struct cursor *c)
{
	uint64_t bits = take64(c);

	if (c->big_endian && !(bits & BIT(HEADER_HOSTNAME)) && bits & BIT(32 + HEADER_HOSTNAME))
		return bits << 32 | bits >> 32;
	return bits;
}

static void read_file_header(struct perf_header *h, uint64_t size)
{
	struct perfdata_input *in = h->in;
	struct cursor c = input_peek(in, MIN(size, FILE_HEADER_BYTES));
	struct perf_file_section events, data;
	uint64_t event_bytes, features;

	take_bytes(&c, PIPE_HEADER_BYTES);
	event_bytes = take64(&c);
	events = take_section(&c);
	data = take_section(&c);
	take_section(&c);
	features = size > FEATURELESS_HEADER_BYTES ? take_feature_bits(&c) : 0;
	if (c.overrun)
		fail_cut_short(in);
	h->has_counts = features & BIT(HEADER_STAT);
	h->in_folder = features & BIT(HEADER_DIR_FORMAT);
	if (data.offset < size || data.offset > INT64_MAX || data.size > INT64_MAX)
		input_damaged(in, "its header has no possible place for the records");
	read_events(h, events, event_bytes);
	input_seek(in, data.offset);
	h->unfinished = !data.size;
	if (h->unfinished)
		return;
	in->end = data.offset + data.size;
	read_features(h, features, in->end);
	read_simpleperf_info(h, features, c);
}

void header_read(struct perf_header *h, struct perfdata_input *in)
{
	struct job *job = in->arena->job;
	struct cursor c = input_peek(in, PIPE_HEADER_BYTES);
	uint64_t magic, size;
	bool is_old;

	h->in = in;
	if (!c.left)
		job_fail(job, EVC_CODE_BAD_FILE, NOWHERE, "%s is empty", in->name);
	is_old = c.left == PIPE_HEADER_BYTES && !memcmp(c.at, OLD_MAGIC, strlen(OLD_MAGIC));
	magic = take64(&c);
	/* The header's size is small, so its first byte is 0 only in big-endian order. */
	if (is_old)
		magic = *c.at ? MAGIC : __builtin_bswap64(MAGIC);
	in->big_endian = c.big_endian = magic == __builtin_bswap64(MAGIC);
	if (magic != MAGIC && !in->big_endian)
		job_fail(job, EVC_CODE_BAD_FILE, NOWHERE,
			 "%s is not a perf.data file: it does not begin with PERFILE2\n"
			 "give what perf record or %s wrote, unpacked if it is in an archive",
			 in->name, advice(job, EVC_ADVICE_RECORDER));
	size = take64(&c);
	if (c.overrun)
		fail_cut_short(in);
	h->piped = size == PIPE_HEADER_BYTES;
	if (h->piped) {
		input_skip(in, size);
		return;
	}
	if (size != FEATURELESS_HEADER_BYTES && size < FILE_HEADER_BYTES)
		input_damaged(in, "its header has a size of %" PRIu64, size);
	if (!in->seekable)
		input_make_seekable(in);
	read_file_header(h, size);
}

void header_take_record(struct perf_header *h, uint32_t type, struct cursor body)
{
	struct arena *arena = h->in->arena;

	h->has_counts |= type == PERF_RECORD_STAT_CONFIG && h->piped;
	if (type == PERF_RECORD_HEADER_ATTR && h->piped) {
		struct evc_bytes attr = take_attr(h->in, &body);

		add_event(h, attr, body);
	} else if (type == PERF_RECORD_HEADER_FEATURE) {
		uint64_t feature = take64(&body);

		if (feature >= FEATURES_KNOWN || h->features[feature].left)
			return;
		body.at = arena_copy(arena, body.at, body.left);
		h->features[feature] = body;
	} else if (type == PERF_RECORD_EVENT_UPDATE && take64(&body) == UPDATE_NAME) {
		struct recorded_event *event = header_event_with(h, take64(&body));
		const char *name = take_name(&body);

		if (event && !event->source.name && *name)
			event->source.name = evc_text_clean(arena_strdup(arena, name));
	}
}
