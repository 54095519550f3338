// SPDX-License-Identifier: MIT
#include "fuzz.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#define MOST_INPUTS 8

/* No built-in machine has tracepoints or probes. */
static const char tracing_machine[] =
	"/sys/bus/event_source/devices/kprobe/type:8\n"
	"/sys/bus/event_source/devices/kprobe/format/retprobe:config:0\n"
	"/sys/bus/event_source/devices/uprobe/type:9\n"
	"/sys/bus/event_source/devices/uprobe/format/retprobe:config:0\n"
	"/sys/bus/event_source/devices/tracepoint/type:2\n"
#define EVENT(name, id) "/sys/kernel/tracing/events/" name "/id:" #id "\n"
#define FIELD(name, field, size, sign)                                                          \
	"/sys/kernel/tracing/events/" name "/format:\tfield:" field ";\toffset:0;\tsize:" #size \
	";\tsigned:" #sign ";\n"
	/* clang-format off */
	EVENT("sched/switch", 1)
	FIELD("sched/switch", "int common_pid", 4, 1)
	FIELD("sched/switch", "char prev_comm[16]", 16, 0)
	FIELD("sched/switch", "pid_t prev_pid", 4, 1)
	FIELD("sched/switch", "u8 prio", 1, 0)
	EVENT("sched/exec", 2)
	FIELD("sched/exec", "__data_loc char[] filename", 4, 0)
	FIELD("sched/exec", "u8 address[16]", 16, 0)
	EVENT("other/bare", 4);
/* clang-format on */

const char *as_file(const uint8_t *data, size_t size)
{
	static char path[32];
	static int fd = -1;

	if (fd < 0) {
		fd = memfd_create("input", MFD_CLOEXEC);
		snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	}
	REQUIRE(ftruncate(fd, size) == 0 && pwrite(fd, data, size, 0) == (ssize_t)size, path);
	return path;
}

/* One past the built-in ones is the tracing machine. */
static struct evc_target *target_at(size_t index)
{
	static struct evc_target *targets[64];
	struct evc_target_options options = { .size = sizeof(options) };

	REQUIRE(index < COUNT_OF(targets), "the built-in targets");
	if (targets[index])
		return targets[index];
	options.name =
		evc_target_builtin(index)
			?: as_file((const uint8_t *)tracing_machine, strlen(tracing_machine));
	REQUIRE(succeeded(evc_target_open(&options, diags, &targets[index])), options.name);
	return targets[index];
}

struct request request_of(const uint8_t *data, size_t size)
{
	const uint8_t *end = memchr(data, '\n', size);
	size_t skip = end ? end - data + 1 : 0, count = 0;
	struct request request = { .size = size - skip };
	uint32_t hash = 0;

	request.text = memcpy(calloc(1, request.size + 1), data + skip, request.size);
	for (const char *name; (name = evc_target_builtin(count)); count++)
		if (skip == strlen(name) + 1 && !memcmp(name, data, skip - 1))
			request.target = target_at(count);
	if (request.target)
		return request;
	for (size_t i = 0; i + 1 < skip; i++)
		hash = (hash + data[i]) * 2654435761U;
	/* So an empty line is the tracing machine. */
	request.target = target_at(count - hash % (count + 1));
	request.choice = hash >> 16;
	return request;
}

void try_request(const struct request *request, enum evc_input_kind kind)
{
	struct evc_input inputs[MOST_INPUTS] = { { kind, request->text } };
	const char *next = strchr(request->text, '\0') + 1;
	size_t count = 1;

	for (; count < MOST_INPUTS && next < request->text + request->size; count++) {
		inputs[count].kind = (unsigned char)*next % (EVC_INPUT_PMU_FILTER + 1);
		inputs[count].text = next + 1;
		next = strchr(next + 1, '\0') + 1;
	}
	try_inputs(request->target, inputs, count, request->choice);
}
