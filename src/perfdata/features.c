// SPDX-License-Identifier: MIT
/* Reads a header's features. A damaged one is only a warning, since the samples are intact. */
#include "build_ids.h"
#include "header.h"
#include "text.h"

/* NULL if it is empty. */
static const char *take_string(struct perf_header *h, struct cursor *c)
{
	struct evc_bytes bytes = take_bytes(c, take32(c));
	size_t length = bytes.size ? strnlen(bytes.at, bytes.size) : 0;

	return length ? evc_text_clean(arena_strndup(h->in->arena, bytes.at, length)) : NULL;
}

static void take_command(struct perf_header *h, struct cursor *c)
{
	struct text command = { .arena = h->in->arena };

	for (uint32_t left = take32(c); left && !c->overrun; left--) {
		text_separate(&command, " ");
		text_add(&command, take_string(h, c) ?: "");
	}
	h->origin.command = command.data;
}

static void take_names(struct perf_header *h, struct cursor *c)
{
	uint32_t count = take32(c), attr_size = take32(c);

	for (uint32_t i = 0; i < count && !c->overrun; i++) {
		struct recorded_event *event;
		struct cursor ids;
		const char *name;
		uint32_t id_count;

		take_bytes(c, attr_size);
		id_count = take32(c);
		name = take_string(h, c);
		ids = *c;
		take_array(c, id_count, 8);
		if (id_count)
			event = header_event_with(h, take64(&ids));
		else
			event = i < h->events.count ? h->events.at[i] : NULL;
		if (event && name)
			event->source.name = name;
	}
}

static void take_groups(struct perf_header *h, struct cursor *c)
{
	uint64_t end = 0;

	for (uint32_t left = take32(c); left && !c->overrun; left--) {
		uint64_t leader, members;

		take_string(h, c);
		leader = take32(c);
		members = take32(c);
		if (leader < end || leader + members > h->events.count)
			c->overrun = true;
		end = leader + members;
		for (size_t i = leader; i < end && !c->overrun; i++)
			h->events.at[i]->source.leader = leader;
	}
}

static uint32_t pmu_type_of(const struct evc_attr *attr)
{
	uint32_t type = attr_get(attr, ATTR_TYPE);

	if (type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE)
		return attr_get(attr, ATTR_CONFIG) >> PERF_PMU_TYPE_SHIFT ?: PERF_TYPE_RAW;
	return type;
}

static void take_pmus(struct perf_header *h, struct cursor *c)
{
	struct arena *arena = h->in->arena, *scratch = &arena->job->scratch;
	VEC(const struct evc_recorded_pmu *) pmus = { 0 };
	struct map by_type = { 0 };

	for (uint32_t left = take32(c); left && !c->overrun; left--) {
		struct evc_recorded_pmu *pmu = NEW(arena, struct evc_recorded_pmu);

		pmu->type = take32(c);
		pmu->name = take_string(h, c);
		if (!pmu->name)
			continue;
		PUSH(arena, pmus, pmu);
		*map_insert(scratch, &by_type, &pmu->type, sizeof(pmu->type)) = pmu;
	}
	PUSH(arena, pmus, NULL);
	h->origin.pmus = pmus.at;
	FOR_EACH(event, h->events) {
		uint32_t type = pmu_type_of(&(*event)->attr);
		const struct evc_recorded_pmu *pmu = map_find(&by_type, &type, sizeof(type));

		(*event)->source.pmu = pmu ? pmu->name : NULL;
	}
}

static void take_build_ids(struct perf_header *h, struct cursor *c)
{
	build_ids_read(h->in->arena, &h->build_ids, c);
}

/* Keys and values, each ended by a NUL. One value has a line of "name,type,config" for each event.
 */
static void take_simpleperf_names(struct perf_header *h)
{
	static const char key[] = "event_type_info";
	struct cursor c = h->simpleperf_info;
	const char *found = c.left ? memmem(c.at, c.left, key, sizeof(key)) : NULL;
	char *lines;

	if (!found)
		return;
	take_bytes(&c, found + sizeof(key) - (const char *)c.at);
	lines = arena_strdup(h->in->arena, take_name(&c));
	for (size_t i = 0; i < h->events.count && lines; i++) {
		char *line = strsep(&lines, "\n");
		char *name = strsep(&line, ",");

		if (*name && !h->events.at[i]->source.name)
			h->events.at[i]->source.name = evc_text_clean(name);
	}
}

void header_describe(struct perf_header *h)
{
	static const struct evc_recorded_pmu *const no_pmus[] = { NULL };
	const struct {
		enum feature feature;
		const char *what;
		const char **string;
		void (*take)(struct perf_header *h, struct cursor *c);
	} parts[] = {
		{ HEADER_BUILD_ID, "list of build ids", NULL, take_build_ids },
		{ HEADER_HOSTNAME, "host name", &h->origin.host, NULL },
		{ HEADER_OSRELEASE, "kernel release", &h->origin.kernel, NULL },
		{ HEADER_VERSION, "version", &h->writer, NULL },
		{ HEADER_ARCH, "architecture", &h->origin.machine, NULL },
		{ HEADER_CPUDESC, "CPU name", &h->origin.cpu_name, NULL },
		{ HEADER_CPUID, "CPU id", &h->origin.cpu_id, NULL },
		{ HEADER_CMDLINE, "command line", NULL, take_command },
		{ HEADER_EVENT_DESC, "list of event names", NULL, take_names },
		{ HEADER_GROUP_DESC, "list of groups", NULL, take_groups },
		{ HEADER_PMU_MAPPINGS, "list of PMUs", NULL, take_pmus },
	};

	h->origin.order = h->in->big_endian ? EVC_BIG_ENDIAN : EVC_LITTLE_ENDIAN;
	h->origin.pmus = no_pmus;
	take_simpleperf_names(h);
	FOR_ARRAY(part, parts) {
		struct cursor c = h->features[part->feature];

		if (!c.left)
			continue;
		if (part->string)
			*part->string = take_string(h, &c);
		else
			part->take(h, &c);
		if (c.overrun)
			job_warn(h->in->arena->job, EVC_CODE_BAD_FILE, NOWHERE,
				 "the %s in %s is damaged", part->what, h->in->name);
	}
}
