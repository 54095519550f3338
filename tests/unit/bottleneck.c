// SPDX-License-Identifier: MIT
/* The built-in thresholds of TopDown, and the bottleneck that they find. */
#include "plans.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define MOST_OUTPUTS 32

/* Of 1000 slots. Any other event counts 0. */
static const struct {
	const char *name;
	uint64_t count;
} slots[] = {
	{ "slots", 1000 },
	{ "topdown-retiring", 200 },
	{ "topdown-bad-spec", 50 },
	{ "topdown-fe-bound", 250 },
	{ "topdown-be-bound", 500 },
	{ "topdown-fetch-lat", 200 },
	{ "topdown-mem-bound", 350 },
};

static struct evc_count counts[MOST_OUTPUTS];
static const struct evc_count *outputs[MOST_OUTPUTS];
static const struct evc_metric_counts all = { sizeof(all), outputs, .elapsed = 1 };

static const struct evc_plan *counted(const char *metrics)
{
	struct evc_input input = { .kind = EVC_INPUT_METRICS, .text = metrics };
	struct evc_plan *plan;

	assert_ok(evc_compile_inputs(target_named("intel-sapphirerapids"), &input, 1, 0, NULL,
				     &plan));
	ck_assert_uint_le(evc_plan_output_count(plan), MOST_OUTPUTS);
	for (size_t i = 0; i < evc_plan_output_count(plan); i++) {
		counts[i] = (struct evc_count){ .state = EVC_COUNTED };
		outputs[i] = &counts[i];
		for (size_t j = 0; j < sizeof(slots) / sizeof(*slots); j++)
			if (strcmp(slots[j].name, evc_plan_output(plan, i)->name) == 0)
				counts[i].scaled = slots[j].count;
	}
	return kept_plan(plan);
}

static struct evc_bottleneck bottleneck_of(const char *metrics)
{
	struct evc_bottleneck found = { .size = sizeof(found) };

	assert_ok(evc_metric_bottleneck(counted(metrics), 0, &all, &found));
	return found;
}

static uint32_t threshold_of_first(const char *metrics)
{
	struct evc_metric_value value = { .size = sizeof(value) };

	assert_ok(evc_metric_evaluate_with(counted(metrics), 0, &all, &value));
	return value.threshold;
}

TEST(level_1_names_no_child)
{
	struct evc_bottleneck found = bottleneck_of("TopdownL1");

	ck_assert_str_eq(found.name, "tma_backend_bound");
	ck_assert_double_eq_tol(found.share, 50, 1e-9);
	ck_assert_ptr_null(found.child);
}

TEST(level_2_names_its_parent_too)
{
	struct evc_bottleneck found = bottleneck_of("TopdownL2");

	ck_assert_str_eq(found.name, "tma_backend_bound");
	ck_assert_str_eq(found.child, "tma_memory_bound");
	ck_assert_double_eq_tol(found.child_share, 35, 1e-9);
}

TEST(another_metric_has_no_bottleneck)
{
	ck_assert_ptr_null(bottleneck_of("ipc,TopdownL1").name);
}

/* Retiring is over its threshold at 70%, or if heavy operations are at 10%. */
TEST(a_threshold_uses_the_events_of_other_metrics)
{
	ck_assert_uint_eq(threshold_of_first("tma_retiring"), EVC_THRESHOLD_UNKNOWN);
	ck_assert_uint_eq(threshold_of_first("tma_retiring,TopdownL2"), EVC_THRESHOLD_WITHIN);
	ck_assert_uint_eq(threshold_of_first("tma_backend_bound"), EVC_THRESHOLD_EXCEEDED);
}

TEST(counts_need_a_size_and_a_list)
{
	const struct evc_plan *plan = counted("TopdownL1");
	struct evc_metric_value value = { .size = sizeof(value) };
	const struct evc_metric_counts bad[] = { { .outputs = outputs }, { .size = sizeof(all) } };

	FOR_ARRAY(each, bad)
		ck_assert_int_eq(evc_metric_evaluate_with(plan, 0, each, &value), EVC_INVALID);
	ck_assert_int_eq(evc_metric_evaluate_with(plan, 0, NULL, &value), EVC_INVALID);
}

/* A count of release 0.1 ends with `cpu_count`. Here the memory ends there too. */
TEST(nothing_is_read_past_a_released_count)
{
	const size_t page = getpagesize(), size = offsetof(struct evc_count, errnum);
	char *memory =
		mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	const struct evc_plan *plan = counted("each=faults/aggr_nr(faults)");
	struct evc_metric_value value = { .size = sizeof(value) };

	ck_assert(memory != MAP_FAILED && !mprotect(memory + page, page, PROT_NONE));
	outputs[0] = memcpy(memory + page - size,
			    &(struct evc_count){ .scaled = 12, .cpu_count = 4 }, size);
	assert_ok(evc_metric_evaluate(plan, 0, outputs, 1, &value));
	ck_assert(value.value == 3);
	assert_ok(evc_metric_evaluate_with(plan, 0, &all, &value));
	ck_assert(value.value == 3);
	munmap(memory, 2 * page);
}
