// SPDX-License-Identifier: MIT
/* One run. It sleeps until a deadline, a signal or a control command, and does what has become due.
 */
#include "record.h"
#include "sink.h"
#include "spool.h"
#include "stat.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define MILLISECOND UINT64_C(1000000)
#define SECOND (1000 * MILLISECOND)
#define NEVER UINT64_MAX
#define TASK_CHECK_PERIOD (20 * MILLISECOND)

/* Deadlines are absolute, so the time that a report takes delays no later one. */
struct run_loop {
	struct run *run;
	timer_t timer;
	bool has_timer;
	uint64_t origin; /* the end of the delay, from which the rest is timed */
	uint64_t start_at, stop_at, report_at, check_at;
	size_t reports;
	int periods;
	bool over; /* counting has ended, though the command may go on */
};

static struct rlimit usual_limit;

static uint64_t now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (uint64_t)time.tv_sec * SECOND + time.tv_nsec;
}

/* Each counter takes a descriptor. The command has been forked, and keeps the limit that it had. */
static void open_session(struct run *run)
{
	const struct evc_session_options options = {
		.size = sizeof(options),
		.command = run->command,
		.flags = (settings.scope.system_wide ? EVC_SYSTEM_WIDE : 0) |
			 (settings.no_inherit ? EVC_NO_INHERIT : 0) |
			 (settings.percore_show_thread ? EVC_PERCORE_SHOW_THREAD : 0) |
			 (settings.no_scale ? EVC_NO_SCALING : 0) |
			 (settings.delay ? EVC_START_LATER : 0),
		.aggregation = settings.scope.aggregation,
		.cpus = settings.scope.cpus,
		.processes = settings.processes,
		.threads = settings.threads,
		.left_out = run->left_out,
		.cache_level = settings.cache_level,
	};

	getrlimit(RLIMIT_NOFILE, &usual_limit);
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){ usual_limit.rlim_max, usual_limit.rlim_max });
	check(evc_session_open(request_target(), run->plan, &options, diags, &run->session));
}

static void switch_counters(const struct run_loop *loop, bool on)
{
	if (on && settings.verbose)
		fputs("Events enabled\n", stderr);
	check((on ? evc_session_start : evc_session_stop)(loop->run->session, diags));
	if (!on && settings.verbose)
		fputs("Events disabled\n", stderr);
}

static void read_counters(struct run *run)
{
	const struct evc_times *times = evc_session_times(run->session);

	check(evc_session_read(run->session, diags));
	run->times.elapsed += times->elapsed;
	run->times.user += times->user;
	run->times.system += times->system;
}

/* An interval with the counters off adds nothing, not even its note. */
static void add_to_summary(struct run *run, const struct report *report)
{
	if (!settings.summary || !report->times.elapsed)
		return;
	run->intervals = run->intervals ?: means_new();
	means_add(run->intervals, report);
}

static void report_interval(struct run_loop *loop)
{
	uint64_t time = now();
	struct report report;

	/* While the reader is far behind, make the interval longer rather than queue more. */
	if (!settings.interval || (spool_is_full() && !loop->over))
		return;
	read_counters(loop->run);
	report = report_of(loop->run);
	add_to_summary(loop->run, &report);
	report.interval = ++loop->reports;
	report.timestamp = time - MIN(time, loop->origin);
	report_deliver(&report);
	evc_session_next_interval(loop->run->session);
}

static void end_counting(struct run_loop *loop)
{
	if (loop->over)
		return;
	loop->over = true;
	loop->start_at = loop->report_at = loop->check_at = NEVER;
	switch_counters(loop, false);
	report_interval(loop);
}

/* The name is as it was typed, or as it is printed after a fallback to :u. */
static bool is_named(const struct run *run, size_t output, const char *name)
{
	return strcmp(name, evc_plan_output(run->plan, output)->name) == 0 ||
	       strcmp(name, evc_session_output(run->session, 0, output)->name) == 0;
}

/* Returns why not, or NULL. */
static const char *refuse_to_switch(const struct run *run, const char *name)
{
	const char *reason = "no event has that name\nspell it as in the report";
	const struct evc_output *output;

	if (record_is_open())
		return "a file of counts cannot say that one event was off\nswitch them all at "
		       "once";
	for (size_t i = 0; (output = evc_plan_output(run->plan, i)); i++) {
		if (!is_named(run, i, name))
			continue;
		if (evc_plan_event(run->plan, output->parts[0])->tool)
			return "a tool event runs whenever counting does";
		reason = NULL;
	}
	return reason;
}

static void switch_event(struct run_loop *loop, const char *name, bool on)
{
	const struct run *run = loop->run;
	const char *refusal = refuse_to_switch(run, name);

	if (refusal) {
		warn("cannot %s '%.80s': %s", on ? "enable" : "disable", name, refusal);
		return;
	}
	if (on)
		report_interval(loop);
	for (size_t i = 0; i < evc_plan_output_count(run->plan); i++)
		if (is_named(run, i, name))
			check(evc_session_switch(run->session, i, on, diags));
	if (settings.verbose)
		fprintf(stderr, "Event %s %s\n", name, on ? "enabled" : "disabled");
	if (!on)
		report_interval(loop);
}

/* Enabling and disabling end the interval, so the counters are on for all of it or none. */
static void handle_command(enum control_command command, const char *event, void *context)
{
	struct run_loop *loop = context;

	if (loop->over || command == CONTROL_PING)
		return;
	if (event) {
		switch_event(loop, event, command == CONTROL_ENABLE);
		return;
	}
	loop->start_at = NEVER;
	if (command == CONTROL_STOP) {
		end_counting(loop);
	} else if (command == CONTROL_ENABLE) {
		report_interval(loop);
		switch_counters(loop, true);
	} else {
		switch_counters(loop, false);
		report_interval(loop);
	}
}

static void time_out(struct run_loop *loop)
{
	loop->stop_at = NEVER;
	end_counting(loop);
	if (loop->run->command)
		signals_send(evc_command_pid(loop->run->command), SIGTERM);
}

/* If evc has been held up, one report covers the periods that it missed. */
static void end_period(struct run_loop *loop, uint64_t time)
{
	uint64_t period = settings.interval * MILLISECOND;

	loop->report_at = time + period - (time - loop->origin) % period;
	if (settings.interval_count && ++loop->periods == settings.interval_count)
		end_counting(loop);
	else
		report_interval(loop);
}

static void do_what_is_due(struct run_loop *loop)
{
	uint64_t time = now();

	if (time >= loop->start_at) {
		loop->start_at = NEVER;
		switch_counters(loop, true);
	}
	if (time >= loop->stop_at)
		time_out(loop);
	if (time >= loop->report_at)
		end_period(loop, time);
	if (time >= loop->check_at) {
		loop->check_at = time + TASK_CHECK_PERIOD;
		if (tasks_have_ended(settings.processes, settings.threads))
			end_counting(loop);
	}
	if (sink_error())
		end_counting(loop);
}

/* A timer is on time, where poll()'s own timeout may be 0.1% late. */
static void set_timer(const struct run_loop *loop)
{
	uint64_t next =
		MIN(MIN(loop->start_at, loop->stop_at), MIN(loop->report_at, loop->check_at));
	struct itimerspec when = { 0 };

	if (next != NEVER)
		when.it_value = (struct timespec){ (time_t)(next / SECOND), (long)(next % SECOND) };
	if (loop->has_timer)
		timer_settime(loop->timer, TIMER_ABSTIME, &when, NULL);
}

/* Returns whether the run goes on. */
static bool take_next_event(struct run_loop *loop)
{
	const struct evc_command *command = loop->run->command;
	enum {
		SIGNALS,
		CONTROL
	};
	struct pollfd sources[] = {
		[SIGNALS] = { .fd = signals_fd(), .events = POLLIN },
		[CONTROL] = { .fd = control_fd(), .events = POLLIN },
	};

	set_timer(loop);
	if (poll(sources, ARRAY_SIZE(sources), -1) < 0 && errno != EINTR)
		die("cannot wait: %s", strerror(errno));
	if (sources[CONTROL].revents)
		control_take(handle_command, loop);
	if (sources[SIGNALS].revents) {
		signals_take(command);
		if (command ? evc_command_has_ended(command) : signals_interruption())
			return false;
	}
	do_what_is_due(loop);
	return command || !loop->over;
}

static uint64_t after(uint64_t origin, int milliseconds)
{
	return milliseconds > 0 ? origin + milliseconds * MILLISECOND : NEVER;
}

static bool follows_tasks(void)
{
	return !settings.scope.argv && !settings.scope.system_wide;
}

/* Unlike a timerfd, it needs no descriptor. It raises SIGCHLD, which only wakes evc. */
static void make_timer(struct run_loop *loop)
{
	struct sigevent expiry = { .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCHLD };

	loop->has_timer =
		settings.delay > 0 || settings.timeout || settings.interval || follows_tasks();
	if (loop->has_timer && timer_create(CLOCK_MONOTONIC, &expiry, &loop->timer))
		die("cannot make a timer: %s", strerror(errno));
}

static void set_deadlines(struct run_loop *loop)
{
	uint64_t time = now();

	loop->start_at = after(time, settings.delay);
	loop->origin = settings.delay > 0 ? loop->start_at : time;
	loop->stop_at = after(loop->origin, settings.timeout);
	loop->report_at = after(loop->origin, settings.interval);
	loop->check_at = follows_tasks() ? time + TASK_CHECK_PERIOD : NEVER;
}

static bool run_until_end(struct run_loop *loop)
{
	struct run *run = loop->run;
	bool began;

	if (!settings.delay)
		switch_counters(loop, true);
	set_deadlines(loop);
	began = !run->command || evc_command_release(run->command, diags) == EVC_OK;
	while (began && take_next_event(loop))
		;
	if (run->command)
		check(evc_command_wait(run->command, diags, &run->end));
	if (began)
		end_counting(loop);
	return began;
}

bool measure(struct run *run)
{
	struct run_loop loop = { .run = run };
	bool began;

	if (settings.scope.argv)
		check(evc_command_fork(settings.scope.argv, diags, &run->command));
	open_session(run);
	make_timer(&loop);
	signals_take(NULL);
	began = !signals_interruption() && run_until_end(&loop);
	if (loop.has_timer)
		timer_delete(loop.timer);
	read_counters(run);
	return began;
}

void measure_nothing(struct run *run)
{
	open_session(run);
	read_counters(run);
}

struct report run_report(const struct run *run)
{
	return run->intervals ? means_total(run->intervals, &run->times, run->end) : report_of(run);
}

void run_free(struct run *run)
{
	means_free(run->intervals);
	evc_session_close(run->session);
	evc_command_free(run->command);
	setrlimit(RLIMIT_NOFILE, &usual_limit);
}
