// SPDX-License-Identifier: MIT
// Intel's own tables, which Linux's are made from. They are rewritten as Linux would have them.
#include "sources.h"

#include <inttypes.h>

enum {
	CPU,
	VERSION,
	FILENAME,
	TYPE,
	CORE_TYPE,
	NATIVE_MODEL,
	ROLE,
	COLUMNS
};

#define HEADING "Family-model,Version,Filename,EventType"

/* Alder Lake-N has the files of Alder Lake's E-cores, and is a model of its own. */
#define ALDER_LAKE_N "GenuineIntel-6-BE"

static const struct {
	const char *role, *pmu;
} roles[] = { { "Core", "cpu_core" }, { "Atom", "cpu_atom" }, { "LowPower_Atom", "cpu_lowpower" } };

struct perfmon {
	const char *folder;
	json_t *names;	/* of the models, by CPU pattern */
	json_t *files;	/* each list of entries, by "MODEL/FILE" */
	json_t *absent; /* the files that the mapfile names in vain */
	const char *mapfile;
};

bool is_perfmon(const char *folder)
{
	const char *path = format("%s/mapfile.csv", folder);
	char *text = is_file(path) ? read_text(path) : NULL;
	bool found = text && !strncmp(text, HEADING ",Core Type", strlen(HEADING ",Core Type"));

	free(text);
	return found;
}

static json_t *read_json(const char *path)
{
	char *text = read_text(path);
	json_error_t error;
	json_t *value = json_loads(text, 0, &error);

	if (!value)
		refuse((struct location){ path, error.line > 0 ? error.line : 0 }, "%s",
		       error.text);
	free(text);
	return value;
}

static void set(json_t *entry, const char *key, const char *text)
{
	json_object_set_new(entry, key, must(json_string(text)));
}

static bool says(const json_t *entry, const char *key, const char *text)
{
	return strcasecmp(member(entry, key) ?: "", text) == 0;
}

/* Filter names a register, which is half of config1. False if a value has no known place. */
static bool translate_filter(json_t *entry)
{
	bool low = says(entry, "Filter", "Filter0"), high = says(entry, "Filter", "Filter1");
	uint64_t value;

	json_object_del(entry, "Filter");
	if (!parse_number(member(entry, "FILTER_VALUE") ?: "0", &value) || value > UINT32_MAX)
		return false;
	if (value)
		set(entry, "Filter", format("config1=%#" PRIx64, high ? value << 32 : value));
	return !value || low || high;
}

/* False for an event whose encoding only the kernel's driver knows. */
static bool translate_event(json_t *entry)
{
	const char *key;
	json_t *value;
	void *next;

	json_object_foreach_safe(entry, next, key, value)
	{
		if (json_is_null(value) || says(entry, key, "null") || says(entry, key, "na") ||
		    (json_is_string(value) && !json_string_length(value)))
			json_object_del(entry, key);
	}
	if (!member(entry, "Unit"))
		return true;
	set(entry, "PerPkg", "1");
	if (says(entry, "CounterType", "FIXED") || says(entry, "Counter", "FIXED")) {
		set(entry, "EventCode", "0xff");
		json_object_del(entry, "UMask");
	}
	return !says(entry, "CounterType", "FREERUN") && translate_filter(entry);
}

static const char *role_pmu(const char *role)
{
	for (size_t i = 0; i < ARRAY_SIZE(roles); i++)
		if (strcmp(roles[i].role, role) == 0)
			return roles[i].pmu;
	return NULL;
}

static void add_entries(struct perfmon *perfmon, const char *model, const char *path,
			const char *role)
{
	const char *key = format("%s%s", model, strrchr(path, '/')), *pmu = role_pmu(role);
	struct location location = { path, 0 };
	json_t *file, *entries, *entry, *kept;
	size_t i;

	if (json_object_get(perfmon->files, key))
		return;
	kept = must(json_array());
	json_object_set_new_nocheck(perfmon->files, key, kept);
	if (*role && !pmu) {
		warn_at(location, "no PMU is known for '%s' cores, so the file is left out", role);
		return;
	}
	file = read_json(path);
	entries = json_object_get(file, "Events") ?: file;
	if (!json_is_array(entries))
		refuse(location, "expected a list called Events");
	json_array_foreach(entries, i, entry) {
		if (!translate_event(entry)) {
			warn_at(location, "the table lacks the encoding of %s, so it is left out",
				member(entry, "EventName") ?: "an event");
			continue;
		}
		if (pmu && !member(entry, "Unit"))
			set(entry, "Unit", pmu);
		json_array_append(kept, entry);
	}
	json_decref(file);
}

static void add_latencies(struct perfmon *perfmon, const char *model, const char *path)
{
	json_t *file = read_json(path), *data = json_object_get(file, "Data"), *entries, *entry;
	const char *key, *prefix = format("%s/", model);
	size_t i;

	json_object_foreach(perfmon->files, key, entries) {
		if (strncmp(key, prefix, strlen(prefix)) != 0)
			continue;
		json_array_foreach(entries, i, entry) {
			json_t *mean = json_object_get(
				json_object_get(data, member(entry, "EventName") ?: ""), "MEAN");

			if (mean && !says(entry, "Unit", "cpu_atom"))
				json_object_set(entry, "RetirementLatencyMean", mean);
		}
	}
	json_decref(file);
}

/* Beside metrics/NAME.json, metrics/perf/NAME_perf.json has those that are in perf's syntax. */
static const char *perf_metrics_path(const char *path)
{
	const char *name = strrchr(path, '/') + 1;

	return format("%.*sperf/%.*s_perf.json", (int)(name - path), path, (int)strcspn(name, "."),
		      name);
}

/* A CPU's first row is of its cores, and that file's name begins with the model's. */
static const char *name_model(struct perfmon *perfmon, const char *cpu, const char *path)
{
	const char *file = strrchr(path, '/') + 1;
	const char *name = strcmp(cpu, ALDER_LAKE_N)
				   ? lower(format("%.*s", (int)strcspn(file, "_."), file))
				   : "alderlaken";

	json_object_set_new_nocheck(perfmon->names, cpu, json_string_nocheck(name));
	perfmon->mapfile = format("%s%s,v1,%s,core\n", perfmon->mapfile, cpu, name);
	return name;
}

static void add_row(struct perfmon *perfmon, const char *const columns[COLUMNS])
{
	const char *type = columns[TYPE], *model = member(perfmon->names, columns[CPU]);
	const char *path =
		format("%s/%s", perfmon->folder, columns[FILENAME] + (*columns[FILENAME] == '/'));

	if (!strcmp(type, "core") || !strcmp(type, "hybridcore") || !strncmp(type, "uncore", 6)) {
		if (is_file(path))
			add_entries(perfmon, model ?: name_model(perfmon, columns[CPU], path), path,
				    columns[ROLE]);
		else
			json_object_set_new_nocheck(perfmon->absent, path, json_true());
	} else if (model && !strcmp(type, "metrics") && is_file(perf_metrics_path(path))) {
		add_entries(perfmon, model, perf_metrics_path(path), columns[ROLE]);
	} else if (model && !strcmp(type, "retire latency") && is_file(path)) {
		add_latencies(perfmon, model, path);
	}
}

static void add_files(const struct perfmon *perfmon)
{
	const char *key;
	json_t *entries;

	add_memory_file(format("%s/x86/mapfile.csv", perfmon->folder), perfmon->mapfile,
			strlen(perfmon->mapfile));
	json_object_foreach(perfmon->files, key, entries) {
		char *text = must(json_dumps(entries, JSON_INDENT(1)));

		add_memory_file(format("%s/x86/%s", perfmon->folder, key), text, strlen(text));
		free(text);
	}
}

void load_perfmon(const char *folder)
{
	struct perfmon perfmon = { folder, must(json_object()), must(json_object()),
				   must(json_object()), "" };
	struct location location = { format("%s/mapfile.csv", folder), 1 };
	char *text = read_text(location.path), *rest = text;

	for (strsep(&rest, "\n"); rest;) {
		char *row = trim(strsep(&rest, "\n"));
		const char *columns[COLUMNS];

		location.line++;
		if (!*row)
			continue;
		for (int i = 0; i < COLUMNS; i++)
			columns[i] = row ? trim(strsep(&row, ",")) : "";
		if (!*columns[TYPE])
			refuse(location, "expected a CPU pattern, a version, a file and its type");
		add_row(&perfmon, columns);
	}
	location.line = 0;
	if (!json_object_size(perfmon.files))
		refuse(location, "none of the files that it names is there; copy all of perfmon");
	if (json_object_size(perfmon.absent))
		warn_at(location, "%zu of the event files that it names are absent, and left out",
			json_object_size(perfmon.absent));
	add_files(&perfmon);
	json_decref(perfmon.names);
	json_decref(perfmon.files);
	json_decref(perfmon.absent);
	free(text);
}
