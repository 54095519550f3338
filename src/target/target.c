// SPDX-License-Identifier: MIT
#include "target.h"
#include "builtin.h"
#include "file.h"
#include "left_out.h"
#include "roots.h"
#include "sketch.h"
#include "snapshot.h"
#include "suggest.h"
#include "text.h"
#include "vendor.h"

#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

/* The first CPU's entry is all that identifies a machine, and the kernel is slow to write more. */
#define IDENTITY_BYTES 1024

/* Another thread's job may attach the arena as soon as the lock is free. */
static void leave(void *resource)
{
	struct evc_target *target = resource;

	arena_detach(&target->arena);
	pthread_mutex_unlock(&target->lock);
}

static void close_target(void *target)
{
	evc_target_close(target);
}

struct evc_target *target_open_for(struct job *job, const char *name)
{
	struct evc_target_options options = { .size = sizeof(options), .name = name };
	struct evc_target *target = NULL;
	int status = evc_target_open(&options, job->diags, &target);

	if (!target)
		job_abort(job, status);
	job_hold(job, close_target, target);
	return target;
}

struct evc_target *target_enter(struct job *job, struct evc_target *target)
{
	target = target ?: target_open_for(job, NULL);
	pthread_mutex_lock(&target->lock);
	job_hold(job, leave, target);
	job_attach(job, &target->arena);
	return target;
}

enum presence target_read(struct evc_target *target, const char *path, const char **text)
{
	return target->backend->read(target, &target_job(target)->scratch, path, MAX_FILE, text);
}

const char *target_text(struct evc_target *target, const char *format, ...)
{
	const char *path, *text;
	va_list args;

	va_start(args, format);
	path = arena_vprintf(&target_job(target)->scratch, format, args);
	va_end(args);
	return target_read(target, path, &text) == PRESENT ? text : NULL;
}

static int compare_names(const void *a, const void *b)
{
	return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

enum presence target_list(struct evc_target *target, const char *path, strings *names)
{
	enum presence presence;

	*names = (strings){ 0 };
	presence = target->backend->list(target, &target_job(target)->scratch, path, names);
	SORT(*names, compare_names);
	return presence;
}

bool target_integer(struct evc_target *target, const char *path, int64_t *value)
{
	const char *text, *digits;
	uint64_t magnitude;

	if (target_read(target, path, &text) != PRESENT)
		return false;
	digits = after(text, "-") ?: text;
	if (!is_number(digits, &magnitude) || magnitude > INT64_MAX)
		return false;
	*value = digits == text ? (int64_t)magnitude : -(int64_t)magnitude;
	return true;
}

const char *target_noun(const struct evc_target *target)
{
	if (target_sketched_cpu(target))
		return "this sketch of a machine";
	return target->name ? "this target" : "this machine";
}

static const char *read_identity(void *context, const char *path)
{
	struct evc_target *target = context;
	struct arena *scratch = &target_job(target)->scratch;
	const char *text;

	return target->backend->read(target, scratch, path, IDENTITY_BYTES, &text) == PRESENT
		       ? text
		       : NULL;
}

const char *target_identify(struct evc_target *target, const struct arch *arch, int cpu)
{
	struct machine_reader machine = { &target_job(target)->scratch, read_identity, target };

	return arch->identify ? arch->identify(&machine, cpu) : NULL;
}

static const struct arch *find_arch(struct evc_target *target)
{
	const struct arch *const *arch = architectures;
	const char *machine;
	struct utsname uts;

	if (!target->name && uname(&uts) == 0)
		return arch_of_machine(uts.machine);
	if (target_read(target, ARCH_FILE, &machine) == PRESENT)
		return arch_of_machine(machine);
	while (*arch && !target_identify(target, *arch, 0))
		arch++;
	return *arch ?: &arch_other;
}

const struct arch *target_arch(struct evc_target *target)
{
	if (!target->arch)
		target->arch = find_arch(target);
	return target->arch;
}

const cpu_list *target_online_cpus(struct evc_target *target)
{
	cpu_list online = { 0 };

	if (target->online)
		return target->online;
	if (!cpus_parse(&target->arena, target_text(target, CPU_DIR "/online") ?: "", &online))
		job_fail(target_job(target), EVC_CODE_BAD_FILE, NOWHERE,
			 "%s/online is not a list of CPUs", target_path(target, CPU_DIR));
	return target->online = arena_copy(&target->arena, &online, sizeof(online));
}

const char *evc_target_builtin(size_t index)
{
	const struct machine *machine = builtin_machines;

	while (machine->name && index--)
		machine++;
	return machine->name;
}

/* The built-in machine of just that name, or NULL. */
static const struct machine *builtin_named(const char *name)
{
	for (const struct machine *machine = builtin_machines; machine->name; machine++)
		if (equal(machine->name, name))
			return machine;
	return NULL;
}

static char *snapshot_text(struct job *job, const char *name, size_t *size)
{
	struct suggestions machines = { .arena = &job->scratch, .typed = name };
	strings names = { 0 };
	struct named_cpu cpu;

	for (const struct machine *machine = builtin_machines; machine->name; machine++) {
		if (strcasecmp(machine->name, name) == 0 && access(name, F_OK) != 0) {
			*size = strlen(machine->snapshot);
			return arena_strndup(&job->result, machine->snapshot, *size);
		}
		PUSH(&job->scratch, names, machine->name);
	}
	if (strchr(name, '/') || access(name, F_OK) == 0)
		return file_load(&job->result, "snapshot", name, size);
	if (cpu_by_name(&job->scratch, name, &cpu) || cpu_by_id(&job->scratch, name, &cpu)) {
		const char *sketch = sketch_snapshot(&job->scratch, &cpu);

		*size = strlen(sketch);
		return arena_strndup(&job->result, sketch, *size);
	}
	if (left_out_machines(job))
		job_fail(job, EVC_CODE_UNKNOWN_TARGET, NOWHERE,
			 "'%s' is neither a built-in target nor a file\n%s", name,
			 left_out_machines(job));
	FOR_EACH(builtin, names)
		suggest(&machines, *builtin);
	suggest_cpus(&machines);
	job_fail(job, EVC_CODE_UNKNOWN_TARGET, NOWHERE,
		 "'%s' is neither a built-in target nor a file\n%s", name,
		 suggestions_hint(&machines,
				  job_printf(job,
					     "name a CPU, such as zen5 or graviton3, or one of %s",
					     text_list(&job->scratch, &names, SIZE_MAX, "or"))));
}

static char *copy_snapshot(struct job *job, const struct evc_target_options *options)
{
	char *copy;

	if (options->snapshot_size > MAX_FILE)
		job_fail_with(job, EVC_TOO_BIG, EVC_CODE_TOO_BIG, NOWHERE,
			      "the snapshot %s is over %d MiB", options->name, MAX_FILE >> 20);
	copy = arena_take(&job->result, options->snapshot_size + 1);
	*(char *)mempcpy(copy, options->snapshot, options->snapshot_size) = '\0';
	return copy;
}

struct evc_target *target_new(struct job *job, const struct evc_target_options *options,
			      char *snapshot, size_t size)
{
	struct evc_target *target = NEW(&job->result, struct evc_target);

	target->name = arena_strdup(&job->result, options->name);
	target->backend = &live_backend;
	if (snapshot) {
		target->snapshot = snapshot_load(&job->result, target->name, snapshot, size);
		target->backend = &snapshot_backend;
	} else if (target->name) {
		target->builtin = builtin_named(target->name)->snapshot;
		target->builtin_size = strlen(target->builtin);
		target->backend = &builtin_backend;
	}
	roots_open(job, target, options);
	vendor_open(job, target, options);
	pthread_mutex_init(&target->lock, NULL);
	return target;
}

static struct evc_target *open_target(struct job *job, const struct evc_target_options *given)
{
	struct evc_target_options options;
	struct evc_target *target;
	char *snapshot = NULL;
	size_t size;

	job_import(job, &options, sizeof(options), given);
	size = options.snapshot_size;
	if (options.snapshot) {
		options.name = options.name ?: "<memory>";
		snapshot = copy_snapshot(job, &options);
	} else if (size) {
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE, "the snapshot has a size, but is NULL");
	} else if (options.name && !builtin_named(options.name)) {
		snapshot = snapshot_text(job, options.name, &size);
	}
	target = target_new(job, &options, snapshot, size);
	job_hand_over(job, &target->arena);
	return target;
}

int evc_target_open(const struct evc_target_options *options, struct evc_diags *diags,
		    struct evc_target **target)
{
	struct job job;

	JOB_TRY(&job, diags)
		*target = open_target(&job, options);
	return job_end(&job);
}

void evc_target_close(struct evc_target *target)
{
	if (!target)
		return;
	pthread_mutex_destroy(&target->lock);
	arena_free(&target->arena);
}
