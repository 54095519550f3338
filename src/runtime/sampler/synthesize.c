// SPDX-License-Identifier: MIT
/* Synthesizes the records that the kernel does not write, in the layout that it would use. */
#include "kallsyms.h"
#include "notes.h"
#include "roots.h"
#include "sampler.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define KERNEL_PID (-1)

struct task_ids {
	int32_t pid, tid;
};

struct mmap_body {
	struct task_ids task;
	uint64_t address, length, offset;
};

struct mmap2_body {
	struct mmap_body extent;
	union {
		struct {
			uint32_t major, minor;
			uint64_t inode, generation;
		};
		struct mmap_build_id build_id;
	};
	uint32_t protection, flags;
};

struct synthetic_record {
	uint32_t type;
	uint16_t misc;
	const void *body;
	size_t body_size;
	const char *name; /* or NULL */
	struct task_ids task;
	uint64_t time; /* 0 comes before all that the kernel writes */
};

static uint8_t *put(uint8_t *at, bool wanted, const void *data, size_t size)
{
	return wanted ? mempcpy(at, data, size) : at;
}

static void add_record(struct evc_sampler *sampler, const struct stream *stream,
		       struct synthetic_record record)
{
	uint64_t fields = trailer_fields(sampler->sources[stream->source].view.attr);
	size_t name_size = record.name ? strnlen(record.name, PATH_MAX) : 0;
	size_t name_room = record.name ? (name_size + 8) & ~(size_t)7 : 0;
	struct perf_event_header header = { record.type, record.misc,
					    sizeof(header) + record.body_size + name_room +
						    8 * (size_t)__builtin_popcountll(fields) };
	uint8_t *bytes = memset(sampler->incoming, 0, header.size), *at = bytes;

	at = mempcpy(at, &header, sizeof(header));
	at = mempcpy(at, record.body, record.body_size);
	put(at, record.name, record.name, name_size);
	at = put(at + name_room, fields & PERF_SAMPLE_TID, &record.task, 8);
	at = put(at, fields & PERF_SAMPLE_TIME, &record.time, 8);
	at = put(at, fields & PERF_SAMPLE_ID, &stream->id, 8);
	at = put(at, fields & PERF_SAMPLE_STREAM_ID, &stream->id, 8);
	at = put(at, fields & PERF_SAMPLE_CPU, (uint32_t[2]){ stream->cpu }, 8);
	put(at, fields & PERF_SAMPLE_IDENTIFIER, &stream->id, 8);
	ordered_events_push(&sampler->queue, record.time, bytes, header.size)->event =
		stream->source;
}

void synthesize_lost(struct evc_sampler *sampler, const struct stream *stream, uint64_t lost,
		     uint64_t time)
{
	const uint64_t body[] = { stream->id, lost };

	add_record(
		sampler, stream,
		(struct synthetic_record){ EVC_RECORD_LOST, 0, body, sizeof(body), .time = time });
}

/* For what the hardware has lost. A time of 0 would mark perf's summary of the rings' losses. */
void synthesize_lost_samples(struct evc_sampler *sampler, const struct stream *stream,
			     uint64_t lost, uint64_t time)
{
	add_record(sampler, stream,
		   (struct synthetic_record){ EVC_RECORD_LOST_SAMPLES, 0, &lost, sizeof(lost),
					      .time = time ?: 1 });
}

static void add_side_band(struct evc_sampler *sampler, struct synthetic_record record)
{
	const struct stream *stream =
		stream_with_id(sampler, sampler->sources[sampler->tracker].view.ids[0]);

	add_record(sampler, stream, record);
}

/* Returns the bits that the record's `misc` needs. */
static uint16_t set_build_id(struct mmap2_body *mapping, struct mmap_build_id id)
{
	if (!id.size)
		return 0;
	mapping->build_id = id;
	return PERF_RECORD_MISC_MMAP_BUILD_ID;
}

static void synthesize_kernel_code(struct evc_sampler *sampler, const char *name, const char *notes,
				   struct mmap_body extent)
{
	struct mmap2_body mapping = { .extent = extent, .protection = PROT_READ | PROT_EXEC };
	uint16_t misc = PERF_RECORD_MISC_KERNEL;

	/* A reader who may not know the addresses is given zeros. */
	if (!extent.address)
		return;
	mapping.extent.task.pid = KERNEL_PID;
	misc |= set_build_id(&mapping, build_id_of_notes(notes));
	add_side_band(sampler,
		      (struct synthetic_record){ EVC_RECORD_MMAP2, misc, &mapping, sizeof(mapping),
						 name, mapping.extent.task, 0 });
}

/* The name ends with a symbol and the offset is its address, from which perf learns of KASLR. */
static void synthesize_kernel(struct opener *opener, struct evc_sampler *sampler)
{
	kernel_function_list functions = kallsyms_functions(opener->target);
	const char *first = NULL;
	uint64_t start = 0, end = 0;

	FOR_EACH(function, functions) {
		if (!first && (equal(function->name, "_text") || equal(function->name, "_stext"))) {
			first = function->name;
			start = strtoull(function->address, NULL, 16);
		} else if (equal(function->name, "_etext")) {
			end = strtoull(function->address, NULL, 16);
		}
	}
	if (first)
		synthesize_kernel_code(sampler,
				       job_printf(opener->job, "[kernel.kallsyms]%s", first),
				       target_path(opener->target, "/sys/kernel/notes"),
				       (struct mmap_body){ .address = start,
							   .length = (end ?: UINT64_MAX) - start,
							   .offset = start });
}

/* Cuts the next word off a line. */
static const char *word(char **line, const char *ends)
{
	return strsep(line, ends) ?: "";
}

static uint64_t number(char **line, const char *ends, int base)
{
	return strtoull(word(line, ends), NULL, base);
}

static void synthesize_modules(struct opener *opener, struct evc_sampler *sampler)
{
	const char *modules = target_text(opener->target, "/proc/modules");
	char *rest = arena_strdup(&opener->job->scratch, modules), *line;

	/* xfs 2048000 1 - Live 0xffffffffc0a00000 */
	while ((line = strsep(&rest, "\n"))) {
		const char *module = word(&line, " ");
		const char *notes =
			job_printf(opener->job, "/sys/module/%s/notes/.note.gnu.build-id", module);
		struct mmap_body extent = { .length = number(&line, " ", 10) };

		line = line ? strstr(line, " 0x") : NULL;
		extent.address = line ? strtoull(line, NULL, 16) : 0;
		synthesize_kernel_code(sampler, job_printf(opener->job, "[%s]", module),
				       target_path(opener->target, notes), extent);
	}
}

/* 7f31c000-7f31e000 r-xp 00026000 fe:01 1234     /usr/lib/libc.so.6 */
static const char *parse_mapping(char *line, struct mmap2_body *mapping)
{
	const char *access;

	mapping->extent.address = number(&line, "-", 16);
	mapping->extent.length = number(&line, " ", 16) - mapping->extent.address;
	access = word(&line, " ");
	mapping->extent.offset = number(&line, " ", 16);
	mapping->major = number(&line, ":", 16);
	mapping->minor = number(&line, " ", 16);
	mapping->inode = number(&line, " ", 10);
	mapping->protection = (strchr(access, 'r') ? PROT_READ : 0) |
			      (strchr(access, 'w') ? PROT_WRITE : 0) |
			      (strchr(access, 'x') ? PROT_EXEC : 0);
	mapping->flags = strchr(access, 's') ? MAP_SHARED : MAP_PRIVATE;
	line = line ? line + strspn(line, " ") : NULL;
	return line && *line ? line : "//anon";
}

static void synthesize_mappings(struct opener *opener, struct evc_sampler *sampler,
				struct task_ids task)
{
	bool with_data = attr_get(opener->tracker->attr, ATTR_MMAP_DATA);
	const char *maps = target_text(opener->target, "/proc/%d/maps", task.tid);
	char *rest = arena_strdup(&opener->job->scratch, maps), *line;

	while ((line = strsep(&rest, "\n")) && *line) {
		struct mmap2_body mapping = { .extent.task = task };
		const char *name = parse_mapping(line, &mapping);
		uint16_t misc = PERF_RECORD_MISC_USER;

		if (mapping.protection & PROT_EXEC) {
			const char *path =
				job_printf(opener->job, "/proc/%d/root%s", task.tid, name);

			misc |= set_build_id(&mapping, build_id_of_file(path, mapping.inode));
		} else if (with_data) {
			misc |= PERF_RECORD_MISC_MMAP_DATA;
		} else {
			continue;
		}
		add_side_band(sampler, (struct synthetic_record){ EVC_RECORD_MMAP2, misc, &mapping,
								  sizeof(mapping), name, task, 0 });
	}
}

static void synthesize_thread(struct opener *opener, struct evc_sampler *sampler, int thread,
			      struct map *processes)
{
	const char *status = target_text(opener->target, "/proc/%d/status", thread);
	const char *name = target_thread_name(opener->target, thread);
	const char *process = status ? strstr(status, "\nTgid:") : NULL;
	struct task_ids task = { .tid = thread };

	if (!process || !name)
		return;
	task.pid = (int)strtol(process + strlen("\nTgid:"), NULL, 10);
	add_side_band(sampler, (struct synthetic_record){ EVC_RECORD_COMM, 0, &task, sizeof(task),
							  name, task, 0 });
	if (map_add(&opener->job->scratch, processes, job_printf(opener->job, "%d", task.pid)))
		synthesize_mappings(opener, sampler, task);
}

static bool samples_kernel(const struct evc_sampler *sampler)
{
	for (size_t i = 0; i < sampler->tracker; i++)
		if (sampler->sources[i].view.attr &&
		    !attr_get(sampler->sources[i].view.attr, ATTR_EXCLUDE_KERNEL))
			return true;
	return false;
}

void synthesize_existing(struct opener *opener, struct evc_sampler *sampler)
{
	struct map processes = { 0 };
	task_list threads = { 0 };

	if (samples_kernel(sampler)) {
		synthesize_kernel(opener, sampler);
		synthesize_modules(opener, sampler);
	}
	if (sampler->session.counters[sampler->tracker].on_machine)
		target_all_threads(opener->target, &threads);
	else if (sampler->session.subject == GIVEN_TASKS)
		threads = list_tasks(opener);
	else if (sampler->session.subject != THE_COMMAND || opener->options.flags & EVC_START_LATER)
		threads = opener->tasks;
	FOR_EACH(thread, threads)
		synthesize_thread(opener, sampler, *thread == CALLING_THREAD ? gettid() : *thread,
				  &processes);
}
