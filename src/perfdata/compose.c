// SPDX-License-Identifier: MIT
#include "compose.h"
#include "pmu.h"

#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

#define NODE_DIR "/sys/devices/system/node"
#define USUAL_ATTR_BYTES 112 /* an older perf refuses an attr that is larger than its own */

void put32(struct text *out, uint32_t value)
{
	text_append(out, (const char *)&value, sizeof(value));
}

void put64(struct text *out, uint64_t value)
{
	text_append(out, (const char *)&value, sizeof(value));
}

static void put_string(struct text *out, const char *string)
{
	static const char zeros[8];
	size_t length = strlen(string), padding = 8 - length % 8;

	put32(out, length + padding);
	text_add(out, string);
	text_append(out, zeros, padding);
}

void put_attr(struct text *out, const struct evc_attr *attr, size_t size)
{
	char bytes[ATTR_BYTES];

	attr_export(out->arena->job, attr, EVC_HOST_ORDER, bytes, size);
	text_append(out, bytes, size);
}

void put_ids(struct text *out, const struct evc_source *source)
{
	for (size_t i = 0; i < source->id_count; i++)
		put64(out, source->ids[i]);
}

static void compose_events(struct file_metadata *e, const source_list *sources)
{
	struct text *out = &e->events, *names = &e->features[HEADER_EVENT_DESC];
	uint64_t ids_offset = sizeof(e->header);
	size_t attr_size = USUAL_ATTR_BYTES;

	FOR_EACH(source, *sources) {
		while (attr_field_beyond((*source)->attr, attr_size) != ATTR_FIELDS)
			attr_size += 8;
		put_ids(out, *source);
	}
	e->header.event_bytes = attr_size + sizeof(struct perf_file_section);
	e->header.events.offset = sizeof(e->header) + out->length;
	e->header.events.size = e->header.event_bytes * sources->count;
	e->header.data.offset = e->header.events.offset + e->header.events.size;
	put32(names, sources->count);
	put32(names, attr_size);
	FOR_EACH(source, *sources) {
		put_attr(out, (*source)->attr, attr_size);
		put64(out, ids_offset);
		put64(out, (*source)->id_count * 8);
		ids_offset += (*source)->id_count * 8;

		put_attr(names, (*source)->attr, attr_size);
		put32(names, (*source)->id_count);
		put_string(names, (*source)->name ?: "unnamed");
		put_ids(names, *source);
	}
}

static void compose_groups(struct text *out, const source_list *sources)
{
	struct text groups = { .arena = &out->arena->job->scratch };
	uint32_t count = 0;

	for (size_t first = 0, end = 0; first < sources->count; first = end) {
		while (end < sources->count &&
		       sources->at[end]->leader == sources->at[first]->leader)
			end++;
		if (end - first == 1)
			continue;
		put_string(&groups, "{anon_group}");
		put32(&groups, first);
		put32(&groups, end - first);
		count++;
	}
	if (!count)
		return;
	put32(out, count);
	text_append(out, groups.data, groups.length);
}

static void compose_pmus(struct text *out, struct evc_target *target)
{
	pmu_list pmus = { 0 };

	FOR_EACH(pmu, *target_pmus(target))
		if (pmu_load(*pmu))
			PUSH(&out->arena->job->scratch, pmus, *pmu);
	if (pmus.count)
		put32(out, pmus.count);
	FOR_EACH(pmu, pmus) {
		put32(out, (*pmu)->type);
		put_string(out, (*pmu)->name);
	}
}

/* From a line such as "Node 0 MemTotal:  16384 kB". */
static uint64_t kilobytes_in(const char *meminfo, const char *key)
{
	const char *line = meminfo ? strstr(meminfo, key) : NULL;

	return line ? strtoull(line + strlen(key), NULL, 10) : 0;
}

static void put_node(struct text *out, int node, const char *meminfo, const char *cpus)
{
	put32(out, node);
	put64(out, kilobytes_in(meminfo, "MemTotal:"));
	put64(out, kilobytes_in(meminfo, "MemFree:"));
	put_string(out, cpus);
}

/* perf c2c needs the nodes, so a kernel without NUMA is given one. */
static void compose_nodes(struct text *out, struct evc_target *target)
{
	struct arena *scratch = &out->arena->job->scratch;
	const char *online = target_text(target, NODE_DIR "/online");
	cpu_list nodes = { 0 };

	if (!online || !cpus_parse(scratch, online, &nodes) || !nodes.count) {
		put32(out, 1);
		put_node(out, 0, target_text(target, "/proc/meminfo"),
			 cpus_print(scratch, target_online_cpus(target)));
		return;
	}
	put32(out, nodes.count);
	FOR_EACH(node, nodes)
		put_node(out, *node, target_text(target, NODE_DIR "/node%d/meminfo", *node),
			 target_text(target, NODE_DIR "/node%d/cpulist", *node) ?: "");
}

static void compose_machine(struct text *features, struct evc_target *target)
{
	const char *cpu_id = target_identify(target, target_arch(target), 0);
	const cpu_list *online = target_online_cpus(target);
	struct utsname names = { 0 };

	uname(&names);
	put_string(&features[HEADER_HOSTNAME], names.nodename);
	put_string(&features[HEADER_OSRELEASE], names.release);
	put_string(&features[HEADER_ARCH], names.machine);
	put32(&features[HEADER_NRCPUS], sysconf(_SC_NPROCESSORS_CONF));
	put32(&features[HEADER_NRCPUS], online->count);
	if (cpu_id)
		put_string(&features[HEADER_CPUID], cpu_id);
	compose_pmus(&features[HEADER_PMU_MAPPINGS], target);
}

static void compose_command(struct text *out, char *const *argv)
{
	uint32_t count = 0;

	while (argv[count])
		count++;
	put32(out, count);
	while (*argv)
		put_string(out, *argv++);
}

void compose_metadata(struct file_metadata *e, struct arena *arena, struct evc_target *target,
		      const struct evc_sampler *sampler, char *const *argv)
{
	const struct evc_source *source;
	source_list sources = { 0 };

	for (size_t i = 0; (source = evc_sampler_source(sampler, i)); i++)
		if (source->attr)
			PUSH(&arena->job->scratch, sources, source);
	if (!sources.count)
		job_fail(arena->job, EVC_CODE_NO_MATCH, NOWHERE,
			 "no event is open, so there is nothing to record");
	target = target_enter(arena->job, target);
	compose_sources(e, arena, target, &sources, argv);
	compose_nodes(&e->features[HEADER_NUMA_TOPOLOGY], target);
	e->header.features[0] |= BIT(HEADER_NUMA_TOPOLOGY);
}

void compose_sources(struct file_metadata *e, struct arena *arena, struct evc_target *target,
		     const source_list *sources, char *const *argv)
{
	e->header = (struct perf_file_header){ .magic = MAGIC, .size = sizeof(e->header) };
	e->events.arena = arena;
	FOR_ARRAY(feature, e->features)
		feature->arena = arena;

	compose_events(e, sources);
	compose_groups(&e->features[HEADER_GROUP_DESC], sources);
	compose_machine(e->features, target);
	put_string(&e->features[HEADER_VERSION],
		   job_printf(arena->job, OUR_WRITER "%s", evc_version()));
	if (argv)
		compose_command(&e->features[HEADER_CMDLINE], argv);
	for (enum feature i = 0; i < FEATURES_KNOWN; i++)
		if (e->features[i].length)
			e->header.features[0] |= BIT(i);
}

void compose_features(struct text *out, const struct file_metadata *e, uint64_t offset)
{
	offset += sizeof(struct perf_file_section) * __builtin_popcountll(e->header.features[0]);
	FOR_ARRAY(feature, e->features) {
		if (!(e->header.features[0] & BIT(feature - e->features)))
			continue;
		put64(out, offset);
		put64(out, feature->length);
		offset += feature->length;
	}
	FOR_ARRAY(feature, e->features)
		text_append(out, text_string(feature), feature->length);
}
