// SPDX-License-Identifier: MIT
/* Sensors. Each chip under /sys/class/hwmon is a PMU, and each TYPE<N>_input there is an event. */
#include "roots.h"
#include "tool_pmu.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define HWMON_DIR "/sys/class/hwmon"

/* The scales are those of the kernel's Documentation/hwmon/sysfs-interface.rst. */
static const struct sensor_type {
	const char *name, *what, *unit;
	double scale;
	uint32_t flags;
} sensor_types[] = {
	{ "curr", "current", "A", 1e-3, EVC_EVENT_GAUGE },
	{ "energy", "energy", "J", 1e-6, 0 },
	{ "fan", "fan speed", "rpm", 1, EVC_EVENT_GAUGE },
	{ "humidity", "humidity", "%", 1e-3, EVC_EVENT_GAUGE },
	{ "in", "voltage", "V", 1e-3, EVC_EVENT_GAUGE },
	{ "power", "power", "W", 1e-6, EVC_EVENT_GAUGE },
	{ "temp", "temperature", "'C", 1e-3, EVC_EVENT_GAUGE },
};

/* An event's config has the number of its chip, its type, and its own number. */
#define CHIP_SHIFT 32
#define TYPE_SHIFT 16

struct chip {
	const char *folder, *name;
	uint64_t number;
};

typedef VEC(struct chip) chip_list;

static const struct evc_note denied = {
	"the sensor's file may not be read",
	"run as root, or change its mode under class/hwmon in sysfs",
	EVC_CODE_NOT_PERMITTED,
};
static const struct evc_note gone = {
	"the sensor's file cannot be opened",
	"see that its driver is still loaded",
	EVC_CODE_NO_FILE,
};
static const struct evc_note no_answer = {
	"the sensor gave no number",
	"its device may be asleep, or not connected",
	EVC_CODE_NO_READING,
};

/* perf's spelling of a chip's name or a label. */
static char *as_name(struct job *job, const char *prefix, const char *text)
{
	char *name = text_lower(&job->scratch, job_printf(job, "%s_%s", prefix, text));

	for (char *at = name; (at = strpbrk(at, " :,/\t"));)
		*at = '_';
	return name;
}

static bool can_be_typed(const char *name)
{
	return !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_.-")];
}

static const char *line_of(struct evc_target *target, const char *folder, const char *file)
{
	const char *text = target_text(target, HWMON_DIR "/%s/%s", folder, file);

	return text && *text && text_is_clean(text) ? text : NULL;
}

static chip_list find_chips(struct evc_target *target)
{
	chip_list chips = { 0 };
	strings folders;

	target_list(target, HWMON_DIR, &folders);
	FOR_EACH(folder, folders) {
		struct chip chip = { *folder, line_of(target, *folder, "name"), 0 };

		if (chip.name && is_number(after(*folder, "hwmon"), &chip.number) &&
		    chip.number <= UINT32_MAX)
			PUSH(&target_job(target)->scratch, chips, chip);
	}
	return chips;
}

/* Chips of one name are numbered like the boxes of an uncore, so that name still means them all. */
static const char *pmu_of(struct job *job, const chip_list *chips, const struct chip *chip)
{
	const char *name = as_name(job, "hwmon", chip->name);

	if (!can_be_typed(name))
		return chip->folder;
	FOR_EACH(other, *chips)
		if (other != chip && equal(other->name, chip->name))
			return job_printf(job, "%s_%s", name, after(chip->folder, "hwmon"));
	return name;
}

static const struct sensor_type *type_of(const char *file, uint64_t *number)
{
	FOR_ARRAY(type, sensor_types) {
		const char *rest = after(file, type->name);

		if (rest && text_number(rest, 10, number, &rest) == NUMBER_OK &&
		    *number <= UINT16_MAX && equal(rest, "_input"))
			return type;
	}
	return NULL;
}

static const char *label_of(struct evc_target *target, const struct chip *chip, const char *sensor)
{
	return line_of(target, chip->folder, job_printf(target_job(target), "%s_label", sensor));
}

/* Each has its number for a name, as in temp1. */
static tool_event_list sensors_of(struct evc_target *target, const struct chip *chip)
{
	struct job *job = target_job(target);
	tool_event_list sensors = { 0 };
	strings files;

	target_list(target, job_printf(job, HWMON_DIR "/%s", chip->folder), &files);
	FOR_EACH(file, files) {
		uint64_t number;
		const struct sensor_type *type = type_of(*file, &number);

		if (type)
			PUSH(&job->scratch, sensors,
			     { .name = job_printf(job, "%s%u", type->name, (unsigned int)number),
			       .unit = type->unit,
			       .pmu_alias = chip->folder,
			       .scale = type->scale,
			       .tool = EVC_OTHER_TOOL,
			       .config = chip->number << CHIP_SHIFT |
					 (uint64_t)(type - sensor_types) << TYPE_SHIFT | number,
			       .flags = type->flags });
	}
	return sensors;
}

static const struct sensor_type *type_in(uint64_t config)
{
	return &sensor_types[(uint16_t)(config >> TYPE_SHIFT)];
}

static void list_chip(struct evc_target *target, const struct chip *chip, const char *pmu,
		      tool_event_list *events)
{
	struct job *job = target_job(target);
	tool_event_list sensors = sensors_of(target, chip);
	struct map labels = { 0 };

	FOR_EACH(sensor, sensors) {
		const struct sensor_type *type = type_in(sensor->config);
		const char *label = label_of(target, chip, sensor->name);
		const char *name = label ? as_name(job, type->name, label) : NULL;

		sensor->pmu = pmu;
		sensor->description = job_printf(job, "%s: %s of %s", type->what,
						 label ?: sensor->name, chip->name);
		if (name && can_be_typed(name) && map_add(&job->scratch, &labels, name)) {
			sensor->alias = sensor->name;
			sensor->name = name;
		}
		PUSH(&job->scratch, *events, *sensor);
	}
}

static void list_sensors(struct evc_target *target, tool_event_list *events)
{
	chip_list chips = find_chips(target);

	FOR_EACH(chip, chips)
		list_chip(target, chip, pmu_of(target_job(target), &chips, chip), events);
}

/* No sensor is read, since that can wake a disk. */
static void capture_sensors(struct evc_target *target, struct text *snapshot)
{
	chip_list chips = find_chips(target);

	FOR_EACH(chip, chips) {
		tool_event_list sensors = sensors_of(target, chip);
		const char *folder = job_printf(target_job(target), HWMON_DIR "/%s", chip->folder);

		text_printf(snapshot, "%s/name:%s\n", folder, chip->name);
		FOR_EACH(sensor, sensors) {
			const char *label = label_of(target, chip, sensor->name);

			text_printf(snapshot, "%s/%s_input:\n", folder, sensor->name);
			if (label)
				text_printf(snapshot, "%s/%s_label:%s\n", folder, sensor->name,
					    label);
		}
	}
}

static const struct evc_note *open_sensor(const struct tool_scope *scope,
					  struct tool_counter *counter)
{
	uint64_t config = counter->event->tool_config;
	const char *path = job_printf(target_job(scope->target), HWMON_DIR "/hwmon%u/%s%u_input",
				      (unsigned int)(config >> CHIP_SHIFT), type_in(config)->name,
				      (unsigned int)(uint16_t)config);
	int *fd = counter->state = NEW(scope->arena, int);

	counter->is_system_wide = true;
	*fd = open(target_path(scope->target, path), O_RDONLY | O_CLOEXEC);
	if (*fd >= 0)
		return NULL;
	return errno == EACCES || errno == EPERM ? &denied : &gone;
}

static struct tool_reading read_sensor(struct tool_counter *counter,
				       const struct tool_clocks *clocks)
{
	char text[32] = "";
	uint64_t size;
	const char *end;

	(void)clocks;
	if (pread(*(const int *)counter->state, text, sizeof(text) - 1, 0) <= 0 ||
	    text_number(text + (*text == '-'), 10, &size, &end) != NUMBER_OK || size > INT64_MAX ||
	    (*end && *end != '\n'))
		return (struct tool_reading){ .gap = &no_answer };
	return (struct tool_reading){ *text == '-' ? -(int64_t)size : (int64_t)size, true, NULL };
}

static void close_sensor(struct tool_counter *counter)
{
	close(*(const int *)counter->state);
}

const struct tool_pmu hwmon_pmu = {
	.names = "hwmon*",
	.possible_events = "curr[0-9_]* energy[0-9_]* fan[0-9_]* humidity[0-9_]* in[0-9_]* "
			   "power[0-9_]* temp[0-9_]*",
	.certain_events = "curr[0-9_]* energy[0-9]* fan[0-9_]* humidity[0-9_]* in[0-9]* "
			  "power[0-9]* temp[0-9_]*",
	.origin = "sensors come from the drivers under class/hwmon in sysfs",
	.list = list_sensors,
	.open = open_sensor,
	.read = read_sensor,
	.close = close_sensor,
	.capture = capture_sensors,
};
