// SPDX-License-Identifier: MIT
/* Writes counts as `perf stat record` does. A counter's id is its place in a round, from 1. */
#include "compose.h"
#include "output.h"
#include "target.h"

#include <errno.h>
#include <evc/stat_file.h>
#include <unistd.h>

struct evc_stat_writer {
	struct arena arena;
	struct perfdata_output out;
	int pipe; /* or -1 */
	struct evc_target *target;
	struct evc_stat_header header;
	struct file_metadata metadata;
	struct evc_stat_count *totals; /* NULL before the first round */
	size_t count;
	uint64_t end;
	bool is_closed; /* it is finished, or a write has failed */
};

static void append(struct job *job, struct evc_stat_writer *w, const void *bytes, size_t size)
{
	if (w->pipe < 0)
		output_write(job, &w->out, w->end, bytes, size);
	for (size_t done = 0; w->pipe >= 0 && done < size;) {
		ssize_t written = write(w->pipe, (const char *)bytes + done, size - done);

		if (written < 0 && errno != EINTR)
			job_fail_with(job, EVC_SYSTEM, EVC_CODE_NO_FILE, NOWHERE,
				      "cannot write the counts: %m");
		done += MAX(written, 0);
	}
	w->end += size;
}

/* Moves `body` to `out` as a record. */
static void put_record(struct text *out, uint32_t type, struct text *body)
{
	struct perf_event_header header = { .type = type };

	while (body->length % 8)
		text_append(body, "", 1);
	if (body->length > UINT16_MAX - sizeof(header))
		job_fail(out->arena->job, EVC_CODE_TOO_BIG, NOWHERE,
			 "a name or a list is too long for a perf.data");
	header.size = sizeof(header) + body->length;
	text_append(out, (const char *)&header, sizeof(header));
	text_append(out, body->data, body->length);
	body->length = 0;
}

static void put_update(struct text *out, uint64_t kind, uint64_t id, const void *value, size_t size)
{
	struct text body = { .arena = out->arena };

	put64(&body, kind);
	put64(&body, id);
	text_append(&body, value, size);
	put_record(out, PERF_RECORD_EVENT_UPDATE, &body);
}

/* An event that was not opened has an id too, since a pipe names events by their ids. */
static const struct evc_source *source_of(struct arena *arena, const struct evc_stat_writer *w,
					  size_t index)
{
	const struct evc_stat_event *event = &w->header.events[index];
	struct evc_source *source = NEW(arena, struct evc_source);
	struct evc_attr *attr = NEW(arena, struct evc_attr);
	VEC(uint64_t) ids = { 0 };

	if (event->attr) {
		*attr = *event->attr;
	} else {
		attr_set(attr, ATTR_TYPE, PERF_TYPE_SOFTWARE);
		attr_set(attr, ATTR_CONFIG, PERF_COUNT_SW_DUMMY);
	}
	attr_set(attr, ATTR_SAMPLE_TYPE, w->pipe < 0 ? PERF_SAMPLE_IDENTIFIER : 0);
	for (size_t i = 0; i < w->count; i++)
		if (w->totals[i].event == index)
			PUSH(arena, ids, i + 1);
	if (!ids.count)
		PUSH(arena, ids, w->count + 1 + index);
	*source = (struct evc_source){ attr, event->name, NULL, event->leader, ids.at, ids.count };
	return source;
}

/* The lists of siblings are left empty: the numbers say the same. */
static void compose_topology(struct text *out, const struct evc_stat_header *h)
{
	put64(out, 0);
	for (size_t i = 0; i < h->cpu_count; i++) {
		put32(out, h->cpus[i].core);
		put32(out, h->cpus[i].socket);
	}
	put32(out, 0);
	for (size_t i = 0; i < h->cpu_count; i++)
		put32(out, h->cpus[i].die);
}

static void put_events(struct text *out, struct evc_stat_writer *w)
{
	struct file_metadata *e = &w->metadata;
	struct text body = { .arena = out->arena };
	source_list sources = { 0 };

	for (size_t i = 0; i < w->header.event_count; i++)
		PUSH(out->arena, sources, source_of(out->arena, w, i));
	compose_sources(e, &w->arena, target_enter(w->arena.job, w->target), &sources,
			w->header.argv);
	e->header.features[0] |= BIT(HEADER_STAT);
	if (w->header.cpu_count) {
		compose_topology(&e->features[HEADER_CPU_TOPOLOGY], &w->header);
		e->header.features[0] |= BIT(HEADER_CPU_TOPOLOGY);
		memcpy(e->features[HEADER_NRCPUS].data, &(uint32_t){ w->header.cpu_count }, 4);
	}
	if (w->pipe < 0) {
		text_append(out, (const char *)&e->header, sizeof(e->header));
		text_append(out, e->events.data, e->events.length);
	} else {
		put64(out, MAGIC);
		put64(out, PIPE_HEADER_BYTES);
		FOR_EACH(source, sources) {
			put_attr(&body, (*source)->attr,
				 e->header.event_bytes - sizeof(struct perf_file_section));
			put_ids(&body, *source);
			put_record(out, PERF_RECORD_HEADER_ATTR, &body);
		}
	}
	for (size_t i = 0; i < sources.count; i++) {
		const struct evc_stat_event *event = &w->header.events[i];
		uint64_t id = sources.at[i]->ids[0];

		if (event->unit && *event->unit)
			put_update(out, UPDATE_UNIT, id, event->unit, strlen(event->unit) + 1);
		if (event->scale != 1)
			put_update(out, UPDATE_SCALE, id, &event->scale, sizeof(event->scale));
		if (event->name)
			put_update(out, UPDATE_NAME, id, event->name, strlen(event->name) + 1);
	}
}

/* All tasks are one thread of no name, and the CPUs are a plain list. */
static void put_maps(struct text *out, const struct evc_stat_writer *w)
{
	const uint64_t threads[] = { 1, UINT64_MAX, 0, 0 };
	struct text body = { .arena = out->arena };
	VEC(uint16_t) words = { 0 };
	int last = -1;

	text_append(&body, (const char *)threads, sizeof(threads));
	put_record(out, PERF_RECORD_THREAD_MAP, &body);
	PUSH(out->arena, words, 0);
	PUSH(out->arena, words, 0);
	for (;;) {
		int next = INT32_MAX;

		for (size_t i = 0; i < w->count; i++)
			if (w->totals[i].cpu > last)
				next = MIN(next, w->totals[i].cpu);
		if (next == INT32_MAX)
			break;
		PUSH(out->arena, words, last = next);
	}
	if (last < 0)
		PUSH(out->arena, words, UINT16_MAX);
	words.at[1] = words.count - 2;
	text_append(&body, (const char *)words.at, words.count * sizeof(*words.at));
	put_record(out, PERF_RECORD_CPU_MAP, &body);
}

static void put_config(struct text *out, const struct evc_stat_header *h)
{
	struct text body = { .arena = out->arena };
	uint64_t mode = 1;

	for (size_t i = 0; i < ARRAY_SIZE(stat_aggregations); i++)
		if (stat_aggregations[i] == h->aggregation)
			mode = i;
	put64(&body, 3);
	put64(&body, STAT_TERM_AGGREGATION);
	put64(&body, mode);
	put64(&body, STAT_TERM_INTERVAL);
	put64(&body, h->interval);
	put64(&body, STAT_TERM_SCALE);
	put64(&body, !h->no_scaling);
	put_record(out, PERF_RECORD_STAT_CONFIG, &body);
}

static void begin_step(struct job *job, struct evc_stat_writer *w)
{
	if (w->is_closed)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "cannot add to a file of counts that has ended");
	job_attach(job, &w->arena);
	w->is_closed = true;
}

static void add_round(struct job *job, struct evc_stat_writer *w, const struct evc_stat_round *r)
{
	struct text out = { .arena = &job->scratch }, body = out;

	begin_step(job, w);
	if (!w->totals) {
		w->totals = NEW_ARRAY(&w->arena, struct evc_stat_count, r->count + 1);
		w->count = r->count;
		for (size_t i = 0; i < r->count; i++) {
			w->totals[i].event = r->counts[i].event;
			w->totals[i].cpu = r->counts[i].cpu;
		}
		put_events(&out, w);
		put_maps(&out, w);
		put_config(&out, &w->header);
	}
	for (size_t i = 0; i < MAX(r->count, w->count); i++) {
		struct evc_stat_count *total = &w->totals[i];

		if (r->count != w->count || r->counts[i].event != total->event ||
		    r->counts[i].cpu != total->cpu || total->event >= w->header.event_count)
			job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
				 "a round has other counters than its file");
		put64(&body, i + 1);
		put32(&body, total->cpu);
		put32(&body, 0);
		put64(&body, total->value += r->counts[i].value);
		put64(&body, total->enabled += r->counts[i].enabled);
		put64(&body, total->running += r->counts[i].running);
		put_record(&out, PERF_RECORD_STAT, &body);
	}
	put64(&body, !w->header.interval); /* whether it is the final round */
	put64(&body, r->time);
	put_record(&out, PERF_RECORD_STAT_ROUND, &body);
	append(job, w, out.data, out.length);
	w->is_closed = false;
}

int evc_stat_writer_add(struct evc_stat_writer *w, const struct evc_stat_round *round,
			struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags)
		add_round(&job, w, round);
	return job_end(&job);
}

static void finish(struct job *job, struct evc_stat_writer *w)
{
	struct text features = { .arena = &job->scratch };
	struct perf_file_header *header = &w->metadata.header;

	begin_step(job, w);
	if (w->pipe >= 0 || !w->totals)
		return;
	header->data.size = w->end - header->data.offset;
	compose_features(&features, &w->metadata, w->end);
	append(job, w, features.data, features.length);
	output_write(job, &w->out, 0, header, sizeof(*header));
	output_finish(job, &w->out);
}

int evc_stat_writer_finish(struct evc_stat_writer *w, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags)
		finish(&job, w);
	return job_end(&job);
}

void evc_stat_writer_close(struct evc_stat_writer *w)
{
	if (!w)
		return;
	output_close(&w->out);
	arena_free(&w->arena);
}

static void discard(void *writer)
{
	evc_stat_writer_close(writer);
}

int evc_stat_writer_open(const char *path, int fd, struct evc_target *target,
			 const struct evc_stat_header *header, struct evc_diags *diags,
			 struct evc_stat_writer **writer)
{
	struct job job;

	JOB_TRY(&job, diags) {
		struct evc_stat_writer *w = NEW(&job.result, struct evc_stat_writer);

		job_import(&job, &w->header, sizeof(w->header), header);
		if (!w->header.event_count)
			job_fail(&job, EVC_CODE_NO_MATCH, NOWHERE,
				 "there is no event, and so nothing to record");
		job_hand_over(&job, &w->arena);
		w->out.fd = -1;
		w->pipe = path ? -1 : fd;
		w->target = target;
		job_hold(&job, discard, w);
		if (path)
			output_open(&w->out, &w->arena, path);
		job_keep(&job);
		*writer = w;
	}
	return job_end(&job);
}
