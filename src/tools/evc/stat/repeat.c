// SPDX-License-Identifier: MIT
/* The runs of a measurement, what comes between them, and the exit status that they make. */
#include "required.h"
#include "run_times.h"
#include "sink.h"
#include "spool.h"
#include "stat.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct run_series {
	const struct evc_plan *plan;
	struct means *means;   /* NULL if each run has a report of its own */
	struct passes *passes; /* NULL without --exact */
	size_t rounds;	       /* of one run, or with --exact of one for each pass */
	size_t runs, failures;
	int status;
	bool shows_progress;
};

static int run_shell(const char *script)
{
	char *argv[] = { (char *)"/bin/sh", (char *)"-c", (char *)script, NULL };
	struct evc_command *shell;
	const struct evc_exit *end;
	int status;

	check(evc_command_fork(argv, diags, &shell));
	check(evc_command_release(shell, diags));
	signals_await(shell);
	check(evc_command_wait(shell, diags, &end));
	status = end->status;
	evc_command_free(shell);
	return status;
}

static bool can_redraw(void)
{
	return isatty(STDERR_FILENO) && strcmp(getenv("TERM") ?: "", "dumb") != 0;
}

static void erase_progress(const struct run_series *series)
{
	if (series->shows_progress)
		fputs("\r\033[K", stderr);
}

static size_t runs_in_all(const struct run_series *series)
{
	return settings.runs * (series->passes ? series->passes->count : 1);
}

/* The line is left open, so that whatever the command prints comes after it and not over it. */
static void show_progress(const struct run_series *series)
{
	if (series->shows_progress)
		fprintf(stderr, "\r\033[Krun %zu of %zu ", series->runs + 1, runs_in_all(series));
	else if (settings.verbose)
		fprintf(stderr, "Run %zu\n", series->runs + 1);
}

static bool run_hook(struct run_series *series, const char *option, const char *script)
{
	int status = script ? run_shell(script) : 0;

	if (script && signals_interruption()) {
		series->status = STATUS_SIGNALLED + signals_interruption();
		return false;
	}
	if (status) {
		erase_progress(series);
		warn("the command of %s failed with status %d, so no run follows", option, status);
		series->status = EXIT_EVC_FAILED;
	}
	return !status;
}

static void end_round(struct run_series *series, struct report report)
{
	series->rounds++;
	if (!series->means) {
		erase_progress(series);
		report_deliver(&report);
		return;
	}
	required_check(&report);
	run_times_add(report.times.elapsed);
	means_add(series->means, &report);
	report_free(&report);
}

static void take_pass(struct run_series *series, struct report report)
{
	passes_add(series->passes, &report);
	report_free(&report);
	if (series->passes->done == series->passes->count)
		end_round(series, passes_report(series->passes));
}

static void take_run(struct run_series *series, const struct run *run)
{
	series->runs++;
	if (series->passes)
		take_pass(series, run_report(run));
	else if (settings.interval && !settings.summary)
		series->rounds++;
	else
		end_round(series, run_report(run));
}

/* A run or round that was cut short is dropped if there are complete ones to report. */
static bool has_whole_rounds(const struct run_series *series)
{
	return series->means && series->rounds;
}

static bool has_whole_passes(const struct run_series *series)
{
	return series->passes && series->passes->done;
}

/* perf names the signal that ended a command, and exits with 0. Scripts with --timeout need that.
 */
static int status_of(const struct evc_exit *end, bool began)
{
	if (!acts_as_perf() || signals_interruption())
		return end->status;
	if (!began)
		return EXIT_PERF_FAILED;
	if (end->signal)
		psignal(end->signal, *settings.scope.argv);
	return end->signal ? 0 : end->status;
}

/* Returns whether another run may follow. */
static bool run_once(struct run_series *series)
{
	struct run run = series->passes ? passes_next_run(series->passes)
					: (struct run){ .plan = series->plan };
	bool began = measure(&run);
	int status = run.end ? status_of(run.end, began) : 0;

	if (began &&
	    !(signals_interruption() && (has_whole_rounds(series) || has_whole_passes(series)))) {
		take_run(series, &run);
		series->failures += status && !(settings.timeout && run.end->signal == SIGTERM);
	}
	if (signals_interruption() && (!run.end || (!status && runs_in_all(series) != 1)))
		status = STATUS_SIGNALLED + signals_interruption();
	series->status = status ?: series->status;
	run_free(&run);
	return began && !signals_interruption() &&
	       (status || run_hook(series, "--post", settings.post));
}

static bool run_with_hooks(struct run_series *series)
{
	show_progress(series);
	if (!run_hook(series, "--pre", settings.pre))
		return false;
	if (settings.sync)
		sync();
	return run_once(series);
}

static void report_means(const struct run_series *series)
{
	struct report report = means_report(series->means);

	if (series->rounds < (size_t)settings.runs)
		warn("the report is of %zu of the %d %s", series->rounds, settings.runs,
		     series->passes ? "rounds" : "runs");
	if (series->failures && series->rounds > 1)
		warn("the command failed in %zu of the %zu runs, which are all in the mean",
		     series->failures, series->runs);
	report_deliver(&report);
}

/* No run is made for a report that cannot be written. */
static bool needs_another_run(struct run_series *series)
{
	if ((settings.runs != FOR_EVER && series->rounds >= (size_t)settings.runs) ||
	    tasks_have_ended(settings.processes, settings.threads) || sink_probe())
		return false;
	if (signals_interruption())
		series->status = STATUS_SIGNALLED + signals_interruption();
	return !signals_interruption();
}

int measure_all(const struct evc_plan *plan)
{
	struct run_series series = { .plan = plan };

	if (settings.runs > 1 && (!settings.interval || settings.summary))
		series.means = means_new();
	if (settings.exact)
		series.passes = passes_new(plan);
	series.shows_progress =
		runs_in_all(&series) > 1 && !settings.interval && !settings.verbose && can_redraw();
	signals_hold();
	spool_start();
	while (run_with_hooks(&series) && needs_another_run(&series))
		;
	erase_progress(&series);
	if (has_whole_passes(&series) && !has_whole_rounds(&series) && !sink_error())
		end_round(&series, passes_report(series.passes));
	if (has_whole_rounds(&series) && !sink_error())
		report_means(&series);
	if (series.passes)
		passes_warn(series.passes);
	passes_free(series.passes);
	means_free(series.means);
	return series.status;
}
