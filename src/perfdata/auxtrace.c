// SPDX-License-Identifier: MIT
/*
 * The kernel hands over AUX data long after the mappings and switches of the same time. So each
 * buffer's pieces are found first, and then decoded a little at a time, as their samples fall due.
 */
#include "auxtrace.h"

#include "spe_sources.h"
#include "text.h"

#include <inttypes.h>

#define DECODE_BYTES (16 << 10) /* at a time */
#define AUXTRACE_ARM_SPE 4
#define SPE_INFO_V1_BYTES 16

static const char *const kind_names[] = {
	[1] = "Intel PT", [2] = "Intel BTS",	 [3] = "CoreSight",
	[5] = "CPU-MF",	  [6] = "HiSilicon PTT", [7] = "POWER's dispatch trace",
};

struct auxtrace_thread {
	int tid, pid;
};

struct auxtrace_core {
	int cpu;
	uint32_t pmu_type;
	struct spe_core spe;
};

/* One AUX buffer: that of a CPU or of a thread. */
struct auxtrace_queue {
	uint32_t buffer, index;
	int cpu, tid; /* `tid` is running now */
	VEC(struct auxtrace_piece) pieces;
	size_t piece;
	uint64_t done; /* bytes of that piece */
	uint64_t time; /* which never goes back */
	size_t queued;
	const struct recorded_event *event;
	const struct auxtrace_thread *last_thread;
	struct spe_decoder decoder;
};

struct auxtrace_piece auxtrace_piece_of(struct cursor body, uint64_t position)
{
	struct auxtrace_piece piece = { .position = position };

	piece.size = take64(&body);
	piece.offset = take64(&body);
	take64(&body); /* a reference, by another clock */
	piece.buffer = take32(&body);
	piece.tid = (int)take32(&body);
	piece.cpu = (int)take32(&body);
	return piece;
}

/* Version 2: a header, and some words for each CPU. */
static void take_cores(struct auxtrace *aux, struct cursor c)
{
	struct perfdata_input *in = aux->header->in;
	uint64_t header_words, cpus;

	take64(&c); /* the version */
	header_words = take64(&c);
	aux->pmu_type = take64(&c);
	cpus = take64(&c);
	take_array(&c, header_words - 4, 8);
	for (uint64_t i = 0; i < cpus && !c.overrun; i++) {
		struct auxtrace_core *core = NEW(in->arena, struct auxtrace_core);
		struct cursor words;
		uint64_t count;

		take64(&c); /* a magic number */
		core->cpu = (int)take64(&c);
		count = take64(&c);
		words = c;
		words.left = take_array(&c, count, 8).size;
		core->spe.sources = spe_sources_of(take64(&words));
		core->pmu_type = take64(&words);
		take64(&words); /* the least interval */
		core->spe.tells_snoops = take64(&words) & SPE_SNOOPED_EVENT;
		*map_insert(in->arena, &aux->cores_by_cpu, &core->cpu, sizeof(core->cpu)) = core;
		if (!i)
			aux->any_core = core->spe;
		else if (core->spe.sources != aux->any_core.sources)
			aux->any_core = (struct spe_core){ 0 };
	}
	if (c.overrun)
		input_damaged(in, "its description of SPE is too short for its CPUs");
}

static void take_info(struct auxtrace *aux, struct cursor c)
{
	aux->kind = take32(&c);
	take32(&c);
	if (aux->kind != AUXTRACE_ARM_SPE)
		return;
	if (c.left == SPE_INFO_V1_BYTES)
		aux->pmu_type = take64(&c);
	else
		take_cores(aux, c);
	aux->is_spe = true;
}

static void take_time_conv(struct auxtrace *aux, struct cursor c)
{
	struct spe_clock clock;
	struct evc_bytes caps; /* cap_user_time_zero and cap_user_time_short */

	clock.shift = take64(&c);
	clock.mult = take64(&c);
	clock.zero = take64(&c);
	clock.cycles = take64(&c);
	clock.mask = take64(&c);
	caps = take_bytes(&c, 2);
	if (!caps.size || !((const uint8_t *)caps.at)[1])
		clock.cycles = clock.mask = 0;
	if (clock.shift < 64)
		aux->clock = clock;
}

void auxtrace_take_record(struct auxtrace *aux, uint32_t type, struct cursor body)
{
	if (type == PERF_RECORD_AUXTRACE_INFO && !aux->started)
		take_info(aux, body);
	else if (type == PERF_RECORD_TIME_CONV)
		take_time_conv(aux, body);
}

void auxtrace_find_spe_event(struct auxtrace *aux)
{
	FOR_EACH(event, aux->header->events) {
		if (!aux->is_spe && after((*event)->source.pmu ?: "", "arm_spe")) {
			aux->pmu_type = attr_get(&(*event)->attr, ATTR_TYPE);
			aux->is_spe = true;
		}
	}
}

static struct auxtrace_queue *queue_of(struct auxtrace *aux, const struct auxtrace_piece *piece)
{
	struct arena *arena = aux->header->in->arena;
	struct auxtrace_queue *q =
		map_find(&aux->queues_by_buffer, &piece->buffer, sizeof(piece->buffer));

	if (q)
		return q;
	q = NEW(arena, struct auxtrace_queue);
	q->buffer = piece->buffer;
	q->index = aux->queues.count;
	q->cpu = piece->cpu;
	q->tid = piece->tid;
	PUSH(arena, aux->queues, q);
	*map_insert(arena, &aux->queues_by_buffer, &q->buffer, sizeof(q->buffer)) = q;
	if (q->cpu >= 0)
		*map_insert(arena, &aux->queues_by_cpu, &q->cpu, sizeof(q->cpu)) = q;
	return q;
}

void auxtrace_add_piece(struct auxtrace *aux, const struct auxtrace_piece *piece)
{
	struct auxtrace_queue *q = queue_of(aux, piece);

	if (q->pieces.count) {
		struct auxtrace_piece *last = &q->pieces.at[q->pieces.count - 1];
		uint64_t distance = piece->offset - last->offset;

		/* perf pads each piece to eight bytes. */
		if (distance && distance < last->size && last->size - distance < 8)
			last->size = distance;
	}
	PUSH(aux->header->in->arena, q->pieces, *piece);
}

static void add_lost(struct auxtrace *aux, uint64_t count)
{
	aux->totals->lost_in_hardware += count;
	aux->totals->view.lost += count;
}

/* Moves past the current piece if it is done. The next may not join on. */
static void end_piece(struct auxtrace_queue *q)
{
	const struct auxtrace_piece *piece = &q->pieces.at[q->piece];

	if (q->done < piece->size)
		return;
	q->done = 0;
	if (++q->piece == q->pieces.count || piece[1].offset != piece->offset + piece->size)
		spe_break(&q->decoder);
}

static bool has_time(const struct auxtrace *aux, const struct spe_sample *sample)
{
	return sample->timestamp && aux->clock.mult;
}

static void decode_some(struct auxtrace *aux, struct auxtrace_queue *q)
{
	struct perfdata_input *in = aux->header->in;
	const struct auxtrace_piece *piece = &q->pieces.at[q->piece];
	struct perf_file_section part = { piece->position + q->done,
					  MIN(piece->size - q->done, DECODE_BYTES) };
	struct cursor c = input_section(in, &in->arena->job->scratch, part);
	struct spe_sample sample;

	if (c.overrun)
		input_damaged(in, "its AUX data at byte %" PRIu64 " has gone", part.offset);
	spe_feed(&q->decoder, c.at, c.left, part.offset);
	while (spe_next(&q->decoder, &sample)) {
		uint64_t time = has_time(aux, &sample) ? spe_time(&aux->clock, sample.timestamp)
						       : piece->time;

		q->time = MAX(q->time, time);
		ordered_events_push(&aux->samples, q->time, &sample, sizeof(sample))->event =
			q->index;
		q->queued++;
	}
	q->done += part.size;
	end_piece(q);
}

static const struct recorded_event *event_of_pmu(const struct auxtrace *aux, uint32_t type)
{
	FOR_EACH(event, aux->header->events)
		if (attr_get(&(*event)->attr, ATTR_TYPE) == type)
			return *event;
	return NULL;
}

static void start(struct auxtrace *aux)
{
	const struct recorded_event *usual = event_of_pmu(aux, aux->pmu_type);
	uint64_t midr;

	if (!usual)
		input_damaged(aux->header->in, "it has SPE data, but no event of SPE's PMU");
	/* Version 1 names no CPUs. */
	if (!aux->cores_by_cpu.count && is_number(aux->header->origin.cpu_id ?: "", &midr))
		aux->any_core.sources = spe_sources_of(midr);
	aux->samples.arena = aux->header->in->arena;
	FOR_EACH(each, aux->queues) {
		struct auxtrace_queue *q = *each;
		const struct auxtrace_core *core =
			map_find(&aux->cores_by_cpu, &q->cpu, sizeof(q->cpu));

		q->decoder.core = core ? core->spe : aux->any_core;
		q->event = (core ? event_of_pmu(aux, core->pmu_type) : NULL) ?: usual;
	}
}

/* One part, since a job's scratch memory lasts until its end. False if `q` needs more. */
static bool refill(struct auxtrace *aux, struct auxtrace_queue *q)
{
	uint64_t before = q->decoder.damaged;

	if (q->piece < q->pieces.count)
		decode_some(aux, q);
	if (q->decoder.damaged && (!aux->damaged || q->decoder.first_damage < aux->first_damage))
		aux->first_damage = q->decoder.first_damage;
	aux->damaged += q->decoder.damaged - before;
	add_lost(aux, q->decoder.damaged - before);
	return q->queued || q->piece == q->pieces.count;
}

void auxtrace_decode(struct auxtrace *aux)
{
	if (!aux->started) {
		start(aux);
		aux->started = true;
	}
	if (!aux->drained && aux->primed < aux->queues.count)
		aux->drained = aux->queues.at[aux->primed++];
	if (aux->drained && refill(aux, aux->drained))
		aux->drained = NULL;
}

static int process_of(const struct auxtrace *aux, struct auxtrace_queue *q, int tid)
{
	if (!q->last_thread || q->last_thread->tid != tid)
		q->last_thread = map_find(&aux->threads, &tid, sizeof(tid));
	return q->last_thread ? q->last_thread->pid : tid;
}

void auxtrace_pop(struct auxtrace *aux, struct evc_record *record)
{
	const struct ordered_event *queued = ordered_events_pop(&aux->samples);
	struct auxtrace_queue *q = aux->queues.at[queued->event];
	const struct evc_attr *attr = &q->event->attr;
	struct spe_sample sample;

	memcpy(&sample, queued->bytes, sizeof(sample));
	if (record->type == EVC_RECORD_SAMPLE && !record->bytes.at)
		spe_to_record_over(&sample, record);
	else
		spe_to_record(&sample, record);
	record->time = record->cpu = 0;
	record->event = q->event->index;
	record->period = attr_get(attr, ATTR_FREQ) ? 0 : attr_get(attr, ATTR_SAMPLE_PERIOD);
	if (has_time(aux, &sample)) {
		record->time = spe_time(&aux->clock, sample.timestamp);
		record->fields |= EVC_SAMPLE_TIME;
	}
	if (q->cpu >= 0) {
		record->cpu = q->cpu;
		record->fields |= EVC_SAMPLE_CPU;
	}
	if (sample.tid == -1) {
		record->tid = q->tid;
		aux->of_doubtful_thread += q->cpu >= 0 && !record->time;
	}
	record->pid = process_of(aux, q, record->tid);
	aux->totals->view.samples++;
	if (!--q->queued)
		aux->drained = q;
}

static void learn_thread(struct auxtrace *aux, int pid, int tid)
{
	struct arena *arena = aux->header->in->arena;
	struct auxtrace_thread *thread = map_find(&aux->threads, &tid, sizeof(tid));

	if (!thread) {
		thread = NEW(arena, struct auxtrace_thread);
		thread->tid = tid;
		*map_insert(arena, &aux->threads, &thread->tid, sizeof(tid)) = thread;
	}
	thread->pid = pid;
}

static void switch_to(struct auxtrace *aux, const struct evc_record *record, int pid, int tid)
{
	struct auxtrace_queue *q = map_find(&aux->queues_by_cpu, &record->cpu, sizeof(record->cpu));

	learn_thread(aux, pid, tid);
	if (q && record->fields & EVC_SAMPLE_CPU)
		q->tid = tid;
}

void auxtrace_follow(struct auxtrace *aux, const struct evc_record *record)
{
	struct cursor c = { record->bytes.at, record->bytes.size, record->order == EVC_BIG_ENDIAN,
			    false };
	bool is_out = record->misc & PERF_RECORD_MISC_SWITCH_OUT;
	uint32_t type = take_header(&c).type;

	if (record->fields & EVC_SAMPLE_TID && record->tid > 0)
		learn_thread(aux, record->pid, record->tid);
	if (type == PERF_RECORD_ITRACE_START || (type == PERF_RECORD_SWITCH_CPU_WIDE && is_out)) {
		int pid = (int)take32(&c);

		switch_to(aux, record, pid, (int)take32(&c));
	} else if ((type == PERF_RECORD_SWITCH || type == PERF_RECORD_SWITCH_CPU_WIDE) && !is_out &&
		   record->fields & EVC_SAMPLE_TID) {
		switch_to(aux, record, record->pid, record->tid);
	} else if (type == PERF_RECORD_AUX) {
		take_bytes(&c, 16); /* the offset and the size */
		if (take64(&c) &
		    (PERF_AUX_FLAG_TRUNCATED | PERF_AUX_FLAG_PARTIAL | PERF_AUX_FLAG_COLLISION)) {
			aux->overflows++;
			add_lost(aux, 1);
		}
	}
}

void auxtrace_warn(const struct auxtrace *aux, struct job *job)
{
	const char *name = aux->header->in->name;
	const char *kind = aux->kind < ARRAY_SIZE(kind_names) ? kind_names[aux->kind] : NULL;

	if (aux->bytes && !aux->is_spe)
		job_warn(job, EVC_CODE_NO_DETAIL, NOWHERE,
			 "passed over %" PRIu64 " byte%s of %s data in %s\n"
			 "of AUX data, only Arm's SPE is decoded",
			 aux->bytes, plural(aux->bytes), kind ?: "AUX", name);
	if (aux->bytes && aux->is_spe && !aux->samples.runs)
		job_warn(job, EVC_CODE_NO_MATCH, NOWHERE,
			 "the %" PRIu64 " byte%s of SPE data in %s had no load or store",
			 aux->bytes, plural(aux->bytes), name);
	if (aux->damaged)
		job_warn(job, EVC_CODE_BAD_FILE, NOWHERE,
			 "left out %" PRIu64 " damaged SPE record%s of %s, from byte %" PRIu64,
			 aux->damaged, plural(aux->damaged), name, aux->first_damage);
	if (aux->overflows)
		job_warn(job, EVC_CODE_LOST, NOWHERE,
			 "SPE's samples collided or filled its buffer %" PRIu64 " time%s in %s\n"
			 "each counts as one lost sample, though it may be many: use a longer "
			 "period",
			 aux->overflows, plural(aux->overflows), name);
	if (aux->of_doubtful_thread)
		job_warn(job, EVC_CODE_NO_DETAIL, NOWHERE,
			 "%" PRIu64 " SPE sample%s of %s may be in the wrong thread, "
			 "for lack of a context and a time\n"
			 "record with ts_enable=1",
			 aux->of_doubtful_thread, plural(aux->of_doubtful_thread), name);
}
