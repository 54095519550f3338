// SPDX-License-Identifier: MIT
/* Runs the commands in rounds, each round in a new order. */
#include "compare.h"

#include <stdlib.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define DEFAULT_SECONDS 3 /* for each command */
#define DEFAULT_LEAST_ROUNDS 10
#define LEAST_ROUNDS 2
#define PROGRESS_SECONDS 0.1

/* What one command has had in this round. */
struct round_sums {
	struct evc_merge *passes;
	double usage[USAGE_MEASURES];
};

struct round_schedule {
	const struct evc_plan *plan;
	struct compared *commands; /* without the baseline's */
	size_t count, passes;
	bool *left_out; /* for each pass in turn, a flag for each event */
	size_t *order;	/* of a round's runs, each being command * passes + pass */
	struct round_sums *sums;
	struct evc_command *last_child;
	struct evc_session *last_session;
	bool shows_progress;
};

static double seconds_now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void divide_into_passes(struct round_schedule *schedule)
{
	size_t events = evc_plan_event_count(schedule->plan);
	struct evc_explanation *explanation;

	check(evc_explain(request_target(), schedule->plan, 0, diags, &explanation));
	schedule->passes = evc_explanation_passes(explanation)->count;
	schedule->left_out = must(calloc(schedule->passes * events + 1, sizeof(bool)));
	for (size_t i = 0; i < schedule->passes * events; i++)
		schedule->left_out[i] =
			evc_explanation_event(explanation, i % events)->effective_pass !=
			i / events;
	evc_explanation_free(explanation);
}

static void forget_last_run(struct round_schedule *schedule)
{
	evc_session_close(schedule->last_session);
	evc_command_free(schedule->last_child);
}

/*
 * The last run's counters are closed only once the next are open: the kernel patches its own code
 * for the first counter of a kind, and again when the last one goes.
 */
static void start_run(struct round_schedule *schedule, char **argv, size_t pass)
{
	struct evc_session_options options = {
		.size = sizeof(options),
		.left_out = schedule->left_out + pass * evc_plan_event_count(schedule->plan),
	};
	struct evc_session *session;
	struct evc_command *child;
	struct rlimit usual;

	check(evc_command_fork(argv, diags, &child));
	options.command = child;
	getrlimit(RLIMIT_NOFILE, &usual);
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){ usual.rlim_max, usual.rlim_max });
	check(evc_session_open(request_target(), schedule->plan, &options, diags, &session));
	forget_last_run(schedule);
	setrlimit(RLIMIT_NOFILE, &usual);
	schedule->last_child = child;
	schedule->last_session = session;
	check(evc_session_start(session, diags));
}

static bool run_once(struct round_schedule *schedule, size_t index, size_t pass)
{
	const struct compared *command = &schedule->commands[index];
	struct round_sums *sums = &schedule->sums[index];
	double passes = (double)schedule->passes;
	const struct evc_times *times;
	const struct evc_exit *end;

	if (!child_run_hook(compare_settings.pre))
		return false;
	start_run(schedule, command->argv, pass);
	if (!child_finish(schedule->last_child, command->text, &end))
		return false;
	check(evc_session_stop(schedule->last_session, diags));
	check(evc_session_read(schedule->last_session, diags));
	check(evc_merge_add_session(sums->passes, schedule->last_session, diags));
	times = evc_session_times(schedule->last_session);
	sums->usage[MEASURE_ELAPSED] += (double)times->elapsed / 1e9 / passes;
	sums->usage[MEASURE_USER] += (double)times->user / 1e9 / passes;
	sums->usage[MEASURE_SYSTEM] += (double)times->system / 1e9 / passes;
	sums->usage[MEASURE_MEMORY] += (double)end->peak_memory / passes;
	return child_run_hook(compare_settings.post);
}

static void shuffle(size_t *order, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		size_t other = (size_t)lrand48() % (i + 1);

		order[i] = order[other];
		order[other] = i;
	}
}

/* A warm-up needs only one pass. A round that a signal cuts short is dropped, to keep the pairs. */
static bool run_round(struct round_schedule *schedule, bool is_warmup)
{
	size_t passes = is_warmup ? 1 : schedule->passes;
	bool is_whole = true;

	for (size_t i = 0; i < schedule->count; i++) {
		schedule->sums[i] = (struct round_sums){ 0 };
		check(evc_merge_new(schedule->plan, diags, &schedule->sums[i].passes));
	}
	shuffle(schedule->order, schedule->count * passes);
	for (size_t i = 0; is_whole && i < schedule->count * passes; i++)
		is_whole = run_once(schedule, schedule->order[i] / passes,
				    schedule->order[i] % passes);
	for (size_t i = 0; i < schedule->count; i++) {
		struct round_sums *sums = &schedule->sums[i];

		if (is_whole && !is_warmup) {
			check(evc_merge_passes(sums->passes, diags));
			measures_record(&schedule->commands[i], schedule->plan, sums->passes,
					sums->usage);
		}
		evc_merge_free(sums->passes);
	}
	return is_whole;
}

/* Only the clock decides. To stop once a verdict is clear would make false ones more likely. */
static double share_done(const struct round_schedule *schedule, size_t rounds, double seconds)
{
	double least = compare_settings.seconds ? LEAST_ROUNDS : DEFAULT_LEAST_ROUNDS;
	double allowed = compare_settings.seconds ?: DEFAULT_SECONDS * (double)schedule->count;

	if (compare_settings.rounds)
		return (double)rounds / compare_settings.rounds;
	return MAX(MIN((double)rounds / least, seconds / allowed), (double)rounds / MOST_ROUNDS);
}

static size_t run_measured_rounds(struct round_schedule *schedule)
{
	double began = seconds_now(), seconds = 0, shown = -PROGRESS_SECONDS, share;
	size_t rounds = 0;

	while ((share = share_done(schedule, rounds, seconds)) < 1) {
		/* The cursor stays at the left, where an error would overwrite the line. */
		if (schedule->shows_progress && seconds >= shown + PROGRESS_SECONDS) {
			fprintf(stderr, "\033[Kround %zu, %.0f%%\r", rounds + 1, 100 * share);
			shown = seconds;
		}
		if (!run_round(schedule, false))
			break;
		rounds++;
		seconds = seconds_now() - began;
	}
	return rounds;
}

void rounds_run(struct command_comparison *comparison, const struct evc_plan *plan)
{
	struct round_schedule schedule = {
		.plan = plan,
		.commands = comparison->commands + comparison->saved_count,
		.count = comparison->count - comparison->saved_count,
		.shows_progress = isatty(STDERR_FILENO) && !compare_settings.show_output,
	};

	divide_into_passes(&schedule);
	schedule.order = must(calloc(schedule.count * schedule.passes, sizeof(*schedule.order)));
	schedule.sums = must(calloc(schedule.count, sizeof(*schedule.sums)));
	srand48((long)time(NULL) ^ (long)getpid() << 8);
	for (int i = 0; i < compare_settings.warmup && !signals_interruption(); i++) {
		if (schedule.shows_progress)
			fprintf(stderr, "\033[Kwarm-up %d\r", i + 1);
		run_round(&schedule, true);
	}
	comparison->passes = schedule.passes;
	comparison->rounds = signals_interruption() ? 0 : run_measured_rounds(&schedule);
	if (schedule.shows_progress)
		fputs("\r\033[K", stderr);
	forget_last_run(&schedule);
	free(schedule.left_out);
	free(schedule.order);
	free(schedule.sums);
}
