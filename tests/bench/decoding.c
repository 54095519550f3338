// SPDX-License-Identifier: MIT
/* What it costs to name an attr once the target is warm, beside compiling that name. */
#include "bench.h"

#include <err.h>
#include <evc/decode.h>
#include <stdio.h>

#define CODES 0x10000
#define MOST 200

/* The events that `pmu` has a name for, with `terms` added. */
struct work {
	const char *target, *pmu, *terms;
};

/* A row has a process of its own. */
static struct evc_target *target;
static struct evc_plan *plans[MOST];
static struct evc_decoded *answers[MOST];
static int count;

static void must(int status)
{
	if (status != EVC_OK)
		errx(1, "an event to decode does not compile, or does not decode");
}

static struct evc_decoded *decode(const struct evc_plan *plan)
{
	struct evc_decoded *decoded;

	must(evc_decode(target, evc_plan_event(plan, 0)->attr, NULL, &decoded));
	return decoded;
}

/* Fills the next place, and tells whether the attr has a name of its own. */
static int try_code(const char *pmu, unsigned int code, const char *terms)
{
	char text[128];

	evc_plan_free(plans[count]);
	evc_decoded_free(answers[count]);
	snprintf(text, sizeof(text), "%s/event=%u,umask=%u%s/", pmu, code & 0xff, code >> 8, terms);
	must(evc_compile(target, text, NULL, &plans[count]));
	answers[count] = decode(plans[count]);
	return answers[count]->exact;
}

static void prepare(const struct work *work)
{
	struct evc_target_options options = { .size = sizeof(options), .name = work->target };

	if (target)
		return;
	must(evc_target_open(&options, NULL, &target));
	for (unsigned int code = 0; code < CODES && count < MOST; code++)
		if (try_code(work->pmu, code, "") &&
		    (!*work->terms || !try_code(work->pmu, code, work->terms)))
			count++;
	if (count < MOST)
		errx(1, "%s has only %d events to decode", work->pmu, count);
}

static double decode_us(const void *work)
{
	double began;

	prepare(work);
	began = now_ms();
	for (int i = 0; i < count; i++)
		evc_decoded_free(decode(plans[i]));
	return (now_ms() - began) * 1e3 / count;
}

static double compile_us(const void *work)
{
	struct evc_plan *plan;
	double began;

	prepare(work);
	began = now_ms();
	for (int i = 0; i < count; i++) {
		must(evc_compile(target, answers[i]->name, NULL, &plan));
		evc_plan_free(plan);
	}
	return (now_ms() - began) * 1e3 / count;
}

static const struct work exact = { "intel-skylakex", "cpu", "" },
			 near = { "intel-skylakex", "cpu", ",cmask=7,inv=1" },
			 uncore = { "intel-skylakex", "uncore_cha_0", ",thresh=7" };

/* clang-format off */
const struct row decoding_rows[] = {
	{ "decode, exact name", "us", 201, { 0, decode_us, &exact }, { "compiling it", compile_us, &exact }, 0, 10 },
	{ "decode, near miss", "us", 201, { 0, decode_us, &near }, { "compiling it", compile_us, &near }, 0, 10 },
	{ "decode, uncore near miss", "us", 201, { 0, decode_us, &uncore }, { "compiling it", compile_us, &uncore }, 0, 10 },
	{ 0 },
};
/* clang-format on */
