// SPDX-License-Identifier: MIT
/* Threads get what one alone would. `.ci/run threads` has ThreadSanitizer watch them. */
#include "plans.h"
#include "tours.h"

#include <pthread.h>

#define THREADS 4
#define ROUNDS 3

struct tourist {
	pthread_t thread;
	const struct tour *tour;
	struct evc_target *target;
	struct log *log;
};

static pthread_barrier_t start;

static void *travel(void *argument)
{
	const struct tourist *tourist = argument;

	pthread_barrier_wait(&start);
	tour_take(tourist->tour, tourist->log, tourist->target);
	return NULL;
}

/* The threads go first, so that they are the ones to load a library or fill a target. */
static void take_together(const struct tour *tour, struct evc_target *target)
{
	struct tourist tourists[THREADS];
	const struct log *expected;

	pthread_barrier_init(&start, NULL, THREADS);
	FOR_ARRAY(tourist, tourists) {
		*tourist = (struct tourist){ .tour = tour, .target = target, .log = log_new() };
		ck_assert_int_eq(pthread_create(&tourist->thread, NULL, travel, tourist), 0);
	}
	FOR_ARRAY(tourist, tourists)
		pthread_join(tourist->thread, NULL);
	pthread_barrier_destroy(&start);
	expected = tour_expected(tour);
	FOR_ARRAY(tourist, tourists) {
		const char *difference = log_difference(tourist->log, expected);

		ck_assert_msg(!difference, "%s: %s", tour->name, difference);
	}
}

TEST_EACH(threads_have_targets_of_their_own, tours)
{
	tours_prepare();
	for (int round = 0; round < ROUNDS; round++)
		take_together(&tours[i], NULL);
}

TEST_EACH(threads_share_a_target, tours)
{
	tours_prepare();
	for (int round = 0; round < ROUNDS; round++) {
		struct evc_target *target = tour_open(&tours[i], log_new());

		take_together(&tours[i], target);
		evc_target_close(target);
	}
}

static const struct evc_plan *shared;

static void use_shared_plan(struct log *log, struct evc_target *target)
{
	struct evc_explanation *explanation;
	struct evc_decoded *decoded;

	log_plan(log, shared);
	STEP(log, evc_explain(target, shared, 0, log->diags, &explanation));
	log_printf(log, "%zu passes\n", evc_explanation_passes(explanation)->count);
	evc_explanation_free(explanation);
	STEP(log, evc_decode_event(target, evc_plan_event(shared, 0), log->diags, &decoded));
	log_printf(log, "named %s\n", decoded->name);
	evc_decoded_free(decoded);
}

TEST(threads_share_a_plan)
{
	const struct evc_input inputs[] = { { EVC_INPUT_EVENTS, "r20d1" },
					    { EVC_INPUT_METRICS, "TopdownL1" } };
	const struct tour tour = { "sharing", "intel-skylakex", use_shared_plan, "l3_miss" };
	struct evc_plan *plan;

	assert_ok(evc_compile_inputs(target_named(tour.machine), inputs, 2, 0, diags, &plan));
	shared = kept_plan(plan);
	take_together(&tour, NULL);
}
