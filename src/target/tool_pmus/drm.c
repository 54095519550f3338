// SPDX-License-Identifier: MIT
/*
 * GPUs. Each open file of one is a client, whose use its driver tells in /proc/PID/fdinfo: see the
 * kernel's Documentation/gpu/drm-usage-stats.rst. A driver is a PMU, and each key is an event.
 */
#include "tool_pmu.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

/* Where a snapshot keeps the keys of each driver, under a process that does not exist. */
#define CAPTURED_DIR "/proc/0/fdinfo"

#define PMU_PREFIX "drm_"
#define FDINFO_SIZE 8192
#define MOST_CLIENTS 1024
#define MOST_ANCESTORS 256

/* The first that fits a key applies. */
static const struct key_type {
	const char *prefix, *unit, *description;
	uint32_t flags;
	bool is_of_device; /* all clients tell the same, so it is not summed */
} key_types[] = {
	{ "drm-engine-capacity-", "capacity", "engines of this kind", EVC_EVENT_GAUGE, true },
	{ "drm-engine-", "ns", "time that the engine was busy", 0, false },
	{ "drm-cycles-", "cycles", "cycles that the engine was busy", 0, false },
	{ "drm-total-cycles-", "cycles", "cycles of the engine, busy or not", 0, true },
	{ "drm-maxfreq-", "hz", "the engine's highest frequency", EVC_EVENT_GAUGE, true },
	{ "drm-total-", "bytes", "memory in all buffers", EVC_EVENT_GAUGE, false },
	{ "drm-shared-", "bytes", "memory in shared buffers", EVC_EVENT_GAUGE, false },
	{ "drm-resident-", "bytes", "memory in resident buffers", EVC_EVENT_GAUGE, false },
	{ "drm-memory-", "bytes", "memory in resident buffers", EVC_EVENT_GAUGE, false },
	{ "drm-purgeable-", "bytes", "memory that may be discarded", EVC_EVENT_GAUGE, false },
	{ "drm-active-", "bytes", "memory that an engine is using", EVC_EVENT_GAUGE, false },
};

static const struct {
	const char *name;
	uint64_t factor;
} units[] = {
	{ "", 1 },    { " ns", 1 },	{ " KiB", 1 << 10 }, { " MiB", 1 << 20 },
	{ " Hz", 1 }, { " KHz", 1000 }, { " MHz", 1000000 },
};

static const struct evc_note no_client = {
	"no measured process had the GPU open when it was read",
	"the kernel forgets a process's use when it ends, so read at intervals while it runs",
	EVC_CODE_NO_READING,
};
static const struct evc_note lost_client = {
	"a process closed the GPU, and its use since the reading before is lost",
	"read at shorter intervals",
	EVC_CODE_PARTIAL,
};
static const struct evc_note denied = {
	"the files of some processes may not be read",
	"run as root",
	EVC_CODE_NOT_PERMITTED,
};
static const struct evc_note too_many = {
	"the GPU has more clients than evc can follow",
	"measure fewer processes",
	EVC_CODE_TOO_BIG,
};
static const struct evc_note unreadable = {
	"the driver gave a value that evc cannot read",
	NULL,
	EVC_CODE_NO_READING,
};
static const struct evc_note only_at_readings = {
	"it lacks any process that opened and closed the GPU between two readings",
	NULL,
	EVC_CODE_PARTIAL,
};

/* A visit to the clients of some processes. */
struct walk {
	void (*visit)(struct walk *walk, const char *fdinfo);
	task_list processes; /* empty for all */
	const char *procfs;  /* in which their ids hold */
	bool has_children, was_denied;
};

static const struct key_type *type_of(const char *key)
{
	FOR_ARRAY(type, key_types)
		if (after(key, type->prefix))
			return type;
	return NULL;
}

/* What follows "key:" and its blanks, up to the end of the whole text; or NULL. */
static const char *value_of(const char *text, const char *key)
{
	for (const char *line = text; line; line = strchr(line, '\n')) {
		const char *rest = after(line += *line == '\n', key);

		if (rest && *rest == ':')
			return rest + 1 + strspn(rest + 1, " \t");
	}
	return NULL;
}

static size_t line_length(const char *text)
{
	return strcspn(text, "\n");
}

static bool read_text(const char *path, char text[FDINFO_SIZE])
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t size = fd < 0 ? -1 : read(fd, text, FDINFO_SIZE - 1);

	if (fd >= 0)
		close(fd);
	text[MAX(size, 0)] = '\0';
	return size > 0;
}

/* A number from the status of a task, or 0. */
static int status_of(int task, const char *key)
{
	char path[64], text[FDINFO_SIZE];
	const char *value;
	uint64_t number;

	snprintf(path, sizeof(path), "/proc/%d/status", task);
	value = read_text(path, text) ? value_of(text, key) : NULL;
	return value && text_number(value, 10, &number, &value) == NUMBER_OK ? (int)number : 0;
}

static bool is_measured(const struct walk *walk, int process)
{
	if (!walk->processes.count)
		return true;
	for (int depth = 0; process && depth < MOST_ANCESTORS; depth++) {
		FOR_EACH(measured, walk->processes)
			if (*measured == process)
				return true;
		process = walk->has_children ? status_of(process, "PPid") : 0;
	}
	return false;
}

/* A link's text is enough to tell a GPU, and stat() could hang on another file. */
static void walk_process(struct walk *walk, int process)
{
	char path[PATH_MAX], text[FDINFO_SIZE];
	const struct dirent *entry;
	DIR *files;

	snprintf(path, sizeof(path), "%s/%d/fd", walk->procfs, process);
	files = opendir(path);
	walk->was_denied |= !files && errno == EACCES;
	while (files && (entry = readdir(files))) {
		char link[16] = "";

		if (readlinkat(dirfd(files), entry->d_name, link, sizeof(link) - 1) < 0 ||
		    (!after(link, "/dev/dri/") && !after(link, "/dev/accel/")))
			continue;
		snprintf(path, sizeof(path), "%s/%d/fdinfo/%s", walk->procfs, process,
			 entry->d_name);
		if (read_text(path, text))
			walk->visit(walk, text);
	}
	if (files)
		closedir(files);
}

/* A visit must not end the job, which would leave folders open. */
static void walk_clients(struct walk *walk)
{
	DIR *processes = opendir(walk->procfs);
	const struct dirent *entry;
	uint64_t process;

	walk->was_denied = false;
	if (!processes)
		return;
	while ((entry = readdir(processes)))
		if (is_number(entry->d_name, &process) && is_measured(walk, (int)process))
			walk_process(walk, (int)process);
	closedir(processes);
}

/* Finds the longest fdinfo of each driver, since a client may leave out what it has not used. */
struct survey {
	struct walk walk;
	size_t count;
	char fdinfos[8][FDINFO_SIZE];
};

static bool has_driver(const char *fdinfo, const char *driver)
{
	const char *own = value_of(fdinfo, "drm-driver");

	return own && line_length(own) == line_length(driver) &&
	       strncasecmp(own, driver, line_length(own)) == 0;
}

static void survey_client(struct walk *walk, const char *fdinfo)
{
	struct survey *survey = (struct survey *)walk;
	const char *driver = value_of(fdinfo, "drm-driver");
	size_t i = 0;

	if (!driver)
		return;
	while (i < survey->count && !has_driver(survey->fdinfos[i], driver))
		i++;
	if (i == ARRAY_SIZE(survey->fdinfos) || strlen(fdinfo) <= strlen(survey->fdinfos[i]))
		return;
	memcpy(survey->fdinfos[i], fdinfo, strlen(fdinfo) + 1);
	survey->count = MAX(survey->count, i + 1);
}

static bool has_entries(struct evc_target *target, const char *folder)
{
	strings names;

	return target_list(target, folder, &names) == PRESENT && names.count;
}

/* A container may lack the host's devices. */
static bool may_have_gpu(struct evc_target *target)
{
	return target->procfs_root || has_entries(target, "/dev/dri") ||
	       has_entries(target, "/dev/accel");
}

/* One for each driver. The processes are searched only on a machine that may have a GPU. */
static strings find_fdinfos(struct evc_target *target)
{
	struct arena *scratch = &target_job(target)->scratch;
	strings fdinfos = { 0 }, names;

	if (target->name) {
		target_list(target, CAPTURED_DIR, &names);
		FOR_EACH(name, names)
			PUSH(scratch, fdinfos,
			     target_text(target, CAPTURED_DIR "/%s", *name) ?: "");
	} else if (may_have_gpu(target)) {
		struct survey *survey = NEW(scratch, struct survey);

		survey->walk.visit = survey_client;
		survey->walk.procfs = target->procfs_root ?: "/proc";
		walk_clients(&survey->walk);
		for (size_t i = 0; i < survey->count; i++)
			PUSH(scratch, fdinfos, survey->fdinfos[i]);
	}
	return fdinfos;
}

static void list_driver(struct job *job, const char *fdinfo, tool_event_list *events)
{
	const char *driver = value_of(fdinfo, "drm-driver") ?: "";
	const char *pmu = job_printf(job, PMU_PREFIX "%.*s", (int)line_length(driver), driver);
	strings lines = text_split(&job->scratch, fdinfo, "\n");

	if (!line_length(driver) || !text_is_clean(pmu))
		return;
	FOR_EACH(line, lines) {
		const struct key_type *type = type_of(*line);

		if (type && text_is_clean(*line))
			PUSH(&job->scratch, *events,
			     { .pmu = text_lower(&job->scratch, pmu),
			       .name = arena_strndup(&job->scratch, *line, strcspn(*line, ":")),
			       .unit = type->unit,
			       .description = type->description,
			       .scale = 1,
			       .tool = EVC_OTHER_TOOL,
			       .config = (uint64_t)(line - lines.at),
			       .flags = type->flags });
	}
}

static void list_keys(struct evc_target *target, tool_event_list *events)
{
	strings fdinfos = find_fdinfos(target);

	FOR_EACH(fdinfo, fdinfos)
		list_driver(target_job(target), *fdinfo, events);
}

static void capture_keys(struct evc_target *target, struct text *snapshot)
{
	tool_event_list events = { 0 };
	const char *last = "";

	list_keys(target, &events);
	FOR_EACH(event, events) {
		const char *driver = after(event->pmu, PMU_PREFIX);

		if (!equal(driver, last))
			text_printf(snapshot, CAPTURED_DIR "/%s:drm-driver: %s\n", driver, driver);
		text_printf(snapshot, CAPTURED_DIR "/%s:%s:\n", driver, event->name);
		last = driver;
	}
}

struct client {
	char id[48]; /* its number, and its device */
	uint64_t value;
	bool is_seen; /* in this reading */
};

/* A client's totals go with it, so those of all are followed one by one. */
struct usage {
	struct walk walk;
	const struct evc_event *event;
	const struct key_type *type;
	const struct evc_note *gap;
	uint64_t total;
	size_t count;
	struct client clients[MOST_CLIENTS];
};

static bool parse_value(const char *text, uint64_t *value)
{
	if (text_number(text, 10, value, &text) != NUMBER_OK)
		return false;
	FOR_ARRAY(unit, units)
		if (is_word(text, line_length(text), unit->name))
			return !__builtin_mul_overflow(*value, unit->factor, value);
	return false;
}

/* NULL if there is no room for another. */
static struct client *client_of(struct usage *usage, const char *fdinfo)
{
	const char *number = value_of(fdinfo, "drm-client-id") ?: "";
	const char *device = value_of(fdinfo, "drm-pdev") ?: "";
	struct client new = { 0 };

	snprintf(new.id, sizeof(new.id), "%.*s %.*s", (int)line_length(number), number,
		 (int)line_length(device), device);
	for (size_t i = 0; i < usage->count; i++)
		if (equal(usage->clients[i].id, new.id))
			return &usage->clients[i];
	if (usage->count == MOST_CLIENTS)
		return NULL;
	usage->clients[usage->count] = new;
	return &usage->clients[usage->count++];
}

static void add_client(struct walk *walk, const char *fdinfo)
{
	struct usage *usage = (struct usage *)walk;
	const char *text = value_of(fdinfo, usage->event->tool_name);
	struct client *client;
	uint64_t value;

	if (!text || !has_driver(fdinfo, after(usage->event->pmu, PMU_PREFIX)))
		return;
	client = client_of(usage, fdinfo);
	if (!client || !parse_value(text, &value)) {
		usage->gap = client ? &unreadable : &too_many;
		return;
	}
	/* Several files may share a client, and a driver may let a total dip for a while. */
	if (usage->type->is_of_device)
		usage->total = MAX(usage->total, value);
	else if (value > client->value)
		usage->total += value - client->value;
	client->value = MAX(client->value, value);
	client->is_seen = true;
}

/* Returns whether any client has gone. */
static bool drop_unseen(struct usage *usage)
{
	size_t before = usage->count;

	usage->count = 0;
	for (size_t i = 0; i < before; i++) {
		if (usage->clients[i].is_seen) {
			usage->clients[usage->count] = usage->clients[i];
			usage->clients[usage->count++].is_seen = false;
		}
	}
	return usage->count < before;
}

static bool is_sum_of_totals(const struct key_type *type)
{
	return !type->is_of_device && !(type->flags & EVC_EVENT_GAUGE);
}

static struct tool_reading read_usage(struct tool_counter *counter,
				      const struct tool_clocks *clocks)
{
	struct usage *usage = counter->state;
	bool is_total = is_sum_of_totals(usage->type);

	(void)clocks;
	usage->gap = NULL;
	if (!is_total)
		usage->total = usage->count = 0;
	walk_clients(&usage->walk);
	if (drop_unseen(usage))
		usage->gap = usage->gap ?: &lost_client;
	if (usage->walk.was_denied)
		usage->gap = usage->gap ?: &denied;
	if (!usage->count)
		usage->gap = usage->gap ?: &no_client;
	return (struct tool_reading){ (int64_t)usage->total, is_total || usage->count, usage->gap };
}

static const struct evc_note *open_usage(const struct tool_scope *scope,
					 struct tool_counter *counter)
{
	struct usage *usage = counter->state = NEW(scope->arena, struct usage);

	usage->walk = (struct walk){ .visit = add_client, .has_children = scope->has_children };
	/* The ids of tasks are the caller's, but the machine's clients are all of the host's. */
	usage->walk.procfs =
		arena_strdup(scope->arena, scope->tasks ? NULL : scope->target->procfs_root)
			?: "/proc";
	usage->event = counter->event;
	usage->type = type_of(counter->event->tool_name);
	if (is_sum_of_totals(usage->type))
		counter->caveat = &only_at_readings;
	if (!scope->tasks)
		return NULL;
	/* The threads of a process share its files. */
	FOR_EACH(task, *scope->tasks)
		PUSH(scope->arena, usage->walk.processes,
		     *task ? status_of(*task, "Tgid") : getpid());
	return usage->walk.processes.count ? NULL : &no_client;
}

#define DRM_EVENTS                                                                         \
	"drm-engine-* drm-cycles-* drm-maxfreq-* drm-total-* drm-shared-* drm-resident-* " \
	"drm-memory-* drm-purgeable-* drm-active-*"

const struct tool_pmu drm_pmu = {
	.names = PMU_PREFIX "*",
	.possible_events = DRM_EVENTS,
	.certain_events = DRM_EVENTS,
	.origin = "a GPU's events are known only while a process that may be read has it open",
	.list = list_keys,
	.open = open_usage,
	.read = read_usage,
	.capture = capture_keys,
};
