// SPDX-License-Identifier: MIT
/* Reads the counts of `perf stat record`. A file has each counter's totals at each round. */
#include "header.h"

#include <evc/stat_file.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

struct recorded_counter {
	uint64_t key[2]; /* its id, and its CPU and thread */
	struct evc_stat_count total;
	size_t round; /* that it was last seen in, from 1 */
};

struct evc_stat_file {
	struct arena arena;
	struct perfdata_input in;
	struct perf_header header;
	struct evc_stat_header view;
	VEC(struct evc_stat_event) events;
	VEC(struct evc_stat_round) rounds;
	VEC(struct evc_stat_count) counts; /* of the round under way */
	struct map counters;
	bool has_config, has_strays;
};

static _Noreturn void refuse_samples(struct evc_stat_file *f)
{
	job_fail(f->arena.job, EVC_CODE_BAD_FILE, NOWHERE,
		 "%s is a recording of samples, and has no counts\nread it with perf report, or "
		 "with what reads the files of %s",
		 f->in.name, advice(f->arena.job, EVC_ADVICE_RECORDER));
}

static void add_new_events(struct evc_stat_file *f)
{
	while (f->events.count < f->header.events.count) {
		const struct evc_attr *attr = &f->header.events.at[f->events.count]->attr;

		PUSH(&f->arena, f->events,
		     (struct evc_stat_event){ .attr = attr, .unit = "", .scale = 1 });
	}
}

static void take_update(struct evc_stat_file *f, struct cursor *c)
{
	uint64_t kind = take64(c);
	const struct recorded_event *recorded = header_event_with(&f->header, take64(c));
	struct evc_stat_event *event = recorded ? &f->events.at[recorded->index] : NULL;

	if (event && kind == UPDATE_UNIT) {
		event->unit = evc_text_clean(arena_strdup(&f->arena, take_name(c)));
	} else if (event && kind == UPDATE_SCALE) {
		uint64_t bits = take64(c);

		memcpy(&event->scale, &bits, sizeof(bits));
		if (!(event->scale > 0 && event->scale < 1e100))
			input_damaged(&f->in, "an event has a scale of %g", event->scale);
	}
}

static void take_config(struct evc_stat_file *f, struct cursor *c)
{
	f->has_config = true;
	for (uint64_t left = take64(c); left && !c->overrun; left--) {
		uint64_t term = take64(c), value = take64(c);

		if (term == STAT_TERM_AGGREGATION && value < ARRAY_SIZE(stat_aggregations))
			f->view.aggregation = stat_aggregations[value];
		else if (term == STAT_TERM_INTERVAL)
			f->view.interval = value;
		else if (term == STAT_TERM_SCALE)
			f->view.no_scaling = !value;
	}
}

static void take_count(struct evc_stat_file *f, struct cursor *c)
{
	uint64_t id = take64(c);
	uint32_t cpu = take32(c), thread = take32(c);
	const uint64_t key[2] = { id, (uint64_t)cpu << 32 | thread };
	const struct recorded_event *event = header_event_with(&f->header, id);
	struct recorded_counter *counter = map_find(&f->counters, key, sizeof(key));
	struct evc_stat_count now = { .cpu = (int)cpu }, step;

	now.value = take64(c);
	now.enabled = take64(c);
	now.running = take64(c);
	/* perf gives its tool events no id, so nothing says whose these counts are. */
	if (!id && !event) {
		f->has_strays = true;
		return;
	}
	if (!event || now.cpu < -1)
		input_damaged(&f->in, "it has a count of an unknown event or CPU");
	now.event = event->index;
	if (!counter) {
		counter = NEW(&f->arena, struct recorded_counter);
		memcpy(counter->key, key, sizeof(key));
		*map_insert(&f->arena, &f->counters, counter->key, sizeof(key)) = counter;
	}
	if (counter->round != f->rounds.count)
		input_damaged(&f->in, "a counter is repeated in a round, or missing from one");
	if (now.value < counter->total.value || now.enabled < counter->total.enabled ||
	    now.running < counter->total.running)
		input_damaged(&f->in, "a counter runs backwards");
	step = now;
	step.value -= counter->total.value;
	step.enabled -= counter->total.enabled;
	step.running -= counter->total.running;
	counter->total = now;
	counter->round++;
	PUSH(&f->arena, f->counts, step);
}

static void take_round(struct evc_stat_file *f, struct cursor *c)
{
	uint64_t time = (take64(c), take64(c));

	if (f->rounds.count && !f->counts.count)
		return;
	if (f->rounds.count && time < f->rounds.at[f->rounds.count - 1].time)
		input_damaged(&f->in, "its time runs backwards");
	PUSH(&f->arena, f->rounds, (struct evc_stat_round){ time, f->counts.at, f->counts.count });
	memset(&f->counts, 0, sizeof(f->counts));
}

/* False at the end. */
static bool take_record(struct evc_stat_file *f)
{
	struct cursor c = input_peek(&f->in, RECORD_HEADER_BYTES);
	struct perf_event_header header = take_header(&c);

	if (c.overrun)
		return false;
	if (header.size < RECORD_HEADER_BYTES)
		input_damaged(&f->in, "a record has a size of %u", header.size);
	c = input_peek(&f->in, header.size);
	if (c.left < header.size)
		return false;
	take_bytes(&c, RECORD_HEADER_BYTES);
	header_take_record(&f->header, header.type, c);
	add_new_events(f);
	if (header.type == PERF_RECORD_EVENT_UPDATE)
		take_update(f, &c);
	else if (header.type == PERF_RECORD_STAT_CONFIG)
		take_config(f, &c);
	else if (header.type == PERF_RECORD_STAT)
		take_count(f, &c);
	else if (header.type == PERF_RECORD_STAT_ROUND)
		take_round(f, &c);
	else if (!f->has_config &&
		 (header.type < FIRST_TOOL_RECORD || header.type == PERF_RECORD_FINISHED_ROUND ||
		  header.type == PERF_RECORD_HEADER_TRACING_DATA))
		refuse_samples(f);
	if (c.overrun)
		input_damaged(&f->in, "the record at byte %" PRIu64 " is too short for its fields",
			      f->in.position);
	input_consume(&f->in, header.size);
	return true;
}

static void skip_strings(struct cursor *c)
{
	for (uint32_t left = take32(c); left && !c->overrun; left--)
		take_bytes(c, take32(c));
}

/* The numbers come behind lists of siblings, and the dies were added last. */
static void take_topology(struct evc_stat_file *f)
{
	struct cursor c = f->header.features[HEADER_CPU_TOPOLOGY];
	uint32_t count = take32(&f->header.features[HEADER_NRCPUS]);
	struct evc_stat_cpu *cpus;

	skip_strings(&c);
	skip_strings(&c);
	if (!count || count > c.left / 8)
		return;
	cpus = NEW_ARRAY(&f->arena, struct evc_stat_cpu, count);
	for (uint32_t i = 0; i < count; i++) {
		cpus[i].core = (int)take32(&c);
		cpus[i].socket = (int)take32(&c);
	}
	skip_strings(&c);
	for (uint32_t i = 0; i < count; i++)
		cpus[i].die = (int)take32(&c);
	f->view.cpus = cpus;
	f->view.cpu_count = count;
}

static void describe(struct evc_stat_file *f)
{
	const char *command;

	header_describe(&f->header);
	take_topology(f);
	for (size_t i = 0; i < f->events.count; i++) {
		const struct evc_source *source = &f->header.events.at[i]->source;
		struct evc_stat_event *event = &f->events.at[i];

		event->name = source->name ?: arena_printf(&f->arena, "event-%zu", i + 1);
		event->leader = source->leader;
		event->counters = source->id_count;
	}
	f->view.events = f->events.at;
	f->view.event_count = f->events.count;
	command = f->header.origin.command;
	if (command) {
		char **argv = NEW_ARRAY(&f->arena, char *, 2);

		argv[0] = arena_strdup(&f->arena, command);
		f->view.argv = argv;
	}
}

static void discard(void *file)
{
	evc_stat_file_close(file);
}

static struct evc_stat_file *open_file(struct job *job, const char *path,
				       const struct evc_recording_options *given)
{
	struct evc_stat_file *f = NEW(&job->result, struct evc_stat_file);
	struct evc_recording_options options = { 0 };
	const struct perf_header *h = &f->header;

	job_import(job, &options, sizeof(options), given);
	job_hand_over(job, &f->arena);
	f->in.fd = -1;
	f->view.size = sizeof(f->view);
	job_hold(job, discard, f);
	input_open(&f->in, &f->arena, path);
	f->in.temporary_folder = arena_strdup(&f->arena, options.temporary_folder ?: P_tmpdir);
	header_read(&f->header, &f->in);
	add_new_events(f);
	while (take_record(f))
		;
	if (!f->rounds.count || !f->events.count || !f->has_config)
		job_fail(job, EVC_CODE_CUT_SHORT, NOWHERE,
			 "%s is cut short: it has no complete round of counts", f->in.name);
	if (h->unfinished || h->lacks_features || f->counts.count || f->in.buffered ||
	    (!h->piped && f->in.position < f->in.end))
		job_warn(job, EVC_CODE_CUT_SHORT, NOWHERE,
			 "%s is cut short\nits complete rounds were read, but names may be missing",
			 f->in.name);
	if (f->has_strays)
		job_warn(job, EVC_CODE_BAD_FILE, NOWHERE,
			 "left out counts of %s that name no event, as those of duration_time do",
			 f->in.name);
	describe(f);
	job_keep(job);
	return f;
}

int evc_stat_file_open(const char *path, const struct evc_recording_options *options,
		       struct evc_diags *diags, struct evc_stat_file **file)
{
	struct job job;

	JOB_TRY(&job, diags)
		*file = open_file(&job, path, options);
	return job_end(&job);
}

void evc_stat_file_close(struct evc_stat_file *f)
{
	if (!f)
		return;
	if (f->in.fd >= 0)
		close(f->in.fd);
	arena_free(&f->arena);
}

const struct evc_stat_header *evc_stat_file_header(const struct evc_stat_file *f)
{
	return &f->view;
}

const struct evc_stat_round *evc_stat_file_round(const struct evc_stat_file *f, size_t index)
{
	return index < f->rounds.count ? &f->rounds.at[index] : NULL;
}
