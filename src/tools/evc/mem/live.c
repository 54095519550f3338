// SPDX-License-Identifier: MIT
/* Sampling a command, some processes or the machine. */
#include "mem.h"
#include "sink.h"
#include "spool.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <unistd.h>

/* Signals are blocked, so they are polled this often, even if the rings are never empty. */
#define WAIT_MILLISECONDS 20
#define RECORDS_IN_A_BATCH 4096

/*
 * The caller of a function without a frame is at the top of the stack, or in the link register.
 * With both of these fields, perf would take the recording for one of --call-graph dwarf.
 */
#ifdef __x86_64__
#define CALLER_FIELDS (EVC_SAMPLE_CALLCHAIN | EVC_SAMPLE_STACK_USER)
#elif defined(__aarch64__)
#define CALLER_FIELDS (EVC_SAMPLE_CALLCHAIN | EVC_SAMPLE_REGS_USER)
#else
#define CALLER_FIELDS EVC_SAMPLE_CALLCHAIN
#endif

struct sampling {
	struct evc_plan *plan;
	struct evc_command *command; /* or NULL */
	int *processes;		     /* or NULL */
	struct evc_sampler *sampler;
	struct evc_recorder *recorder; /* or NULL */
	struct mem_events events;
	struct evc_sample_totals totals;
	bool write_failed, timed_out;
	int failure;
};

static void open_sampler(struct sampling *s)
{
	const struct evc_session_options scope = {
		.size = sizeof(scope),
		.command = s->command,
		.flags = mem.system_wide || mem.cpus ? EVC_SYSTEM_WIDE : 0,
		.cpus = mem.cpus,
		.processes = s->processes,
	};
	const struct evc_sampler_options options = { .size = sizeof(options),
						     .scope = &scope,
						     .fields =
							     mem.wants_callers ? CALLER_FIELDS : 0,
						     .ring_pages = mem.ring_pages };
	struct rlimit limit;

	/* Each event takes a descriptor on each CPU. The command keeps the limit that it had. */
	getrlimit(RLIMIT_NOFILE, &limit);
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max });
	check(evc_sampler_open(request_target(), s->plan, &options, diags, &s->sampler));
}

static void open_outputs(struct sampling *s)
{
	const struct evc_profile_options options = {
		.size = sizeof(options),
		.live = request_target(),
		.page_size = sysconf(_SC_PAGESIZE),
		.line_size = MAX(sysconf(_SC_LEVEL1_DCACHE_LINESIZE), 0),
	};

	events_open(&s->events, s->sampler, NULL, NULL, options);
	if (mem.output)
		check(evc_recorder_open(mem.output, request_target(), s->sampler, mem.command_line,
					diags, &s->recorder));
}

/* A full disk ends the file, but neither the command nor the report. */
static void check_write(struct sampling *s, int status)
{
	if (status == EVC_OK)
		return;
	show_progress(NULL);
	flush_diags();
	s->write_failed = true;
}

/* A failure in mid-run, such as no memory, ends the run. The samples so far are reported. */
static bool goes_on(struct sampling *s, int status)
{
	if (status != EVC_OK && !s->failure)
		s->failure = status;
	return !s->failure;
}

/* Returns whether more records may be ready. */
static bool take_batch(struct sampling *s)
{
	const struct evc_record *record = NULL;

	for (int i = 0; i < RECORDS_IN_A_BATCH; i++) {
		if (!goes_on(s, evc_sampler_next(s->sampler, diags, &record)) || !record ||
		    !goes_on(s, events_add(&s->events, record)))
			return false;
		if (s->recorder && !s->write_failed)
			check_write(s, evc_recorder_add(s->recorder, record, diags));
	}
	return true;
}

static bool has_ended(const struct sampling *s)
{
	signals_take(s->command);
	if (s->command)
		return evc_command_has_ended(s->command);
	return signals_interruption() || tasks_have_ended(s->processes, NULL);
}

static void sample_to_the_end(struct sampling *s)
{
	int64_t deadline = now_ms() + mem.timeout;

	while (!s->failure && !has_ended(s)) {
		int64_t left = mem.timeout ? deadline - now_ms() : INT64_MAX;

		s->timed_out = left <= 0;
		if (s->timed_out)
			break;
		if (!take_batch(s) && !s->failure)
			goes_on(s, evc_sampler_wait(s->sampler, (int)MIN(left, WAIT_MILLISECONDS),
						    diags));
		show_progress(evc_sampler_totals(s->sampler));
	}
	show_progress(NULL);
	goes_on(s, evc_sampler_stop(s->sampler, diags));
	while (!s->failure && take_batch(s))
		;
}

/* The sampler is closed first, since the rest may need its memory. */
static void finish_outputs(struct sampling *s)
{
	s->totals = *evc_sampler_totals(s->sampler);
	evc_sampler_close(s->sampler);
	s->sampler = NULL;
	if (s->recorder && !s->write_failed)
		check_write(s, evc_recorder_finish(s->recorder, diags));
	if (s->failure)
		warn("sampling ended early: %s", evc_status_text(s->failure));
}

static ssize_t write_report(void *cookie, const char *text, size_t size)
{
	(void)cookie;
	sink_write(text, size);
	spool_drain();
	return (ssize_t)size;
}

static void report(struct sampling *s)
{
	FILE *out = must(fopencookie(NULL, "w", (cookie_io_functions_t){ .write = write_report }));

	report_events(out, &s->events, &s->totals, s->failure == EVC_NO_MEMORY);
	fclose(out);
	if (sink_close())
		die("cannot write the report: %s", strerror(sink_error()));
}

/* Returns the exit status. */
static int run(struct sampling *s)
{
	const struct evc_exit *end = NULL;
	bool began;

	signals_take(NULL);
	if (signals_interruption())
		return STATUS_SIGNALLED + signals_interruption();
	check(evc_sampler_start(s->sampler, diags));
	began = !s->command || evc_command_release(s->command, diags) == EVC_OK;
	if (began) {
		sample_to_the_end(s);
		finish_outputs(s);
	}
	if (s->command && (s->failure || s->timed_out))
		signals_send(evc_command_pid(s->command), SIGTERM);
	if (s->command) {
		signals_await(s->command);
		check(evc_command_wait(s->command, diags, &end));
	}
	if (began)
		report(s);
	if (s->write_failed || s->failure)
		return EXIT_EVC_FAILED;
	if (end)
		return end->status;
	return signals_interruption() ? STATUS_SIGNALLED + signals_interruption() : EXIT_SUCCESS;
}

int sample_live(void)
{
	struct sampling s = { 0 };
	int status;

	if (mem.processes && (mem.system_wide || mem.cpus))
		die_usage("-p and %s exclude each other\nchoose one", mem.cpus ? "-C" : "-a");
	if (mem.processes)
		s.processes = tasks_parse("-p", mem.processes);
	check(evc_compile_memory(request_target(), &mem.memory, diags, &s.plan));
	sink_open_descriptor(STDERR_FILENO);
	signals_hold();
	spool_start();
	if (mem.command)
		check(evc_command_fork(mem.command, diags, &s.command));
	open_sampler(&s);
	open_outputs(&s);
	status = run(&s);
	events_close(&s.events);
	evc_recorder_close(s.recorder);
	evc_sampler_close(s.sampler);
	evc_command_free(s.command);
	evc_plan_free(s.plan);
	free(s.processes);
	return status;
}
