// SPDX-License-Identifier: MIT
/* The input of flame graph tools: a stack on each line, outermost first, and then its weight. */
#include "mem.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A semicolon would begin another frame, and Rust's arrays have one. */
static void print_without_semicolons(FILE *out, const char *name)
{
	for (; *name; name++)
		putc(*name == ';' ? ':' : *name, out);
}

static void print_frame(FILE *out, const struct evc_hotspot *frame)
{
	const char *object = frame->object ?: "[unknown]", *slash = strrchr(object, '/');

	print_without_semicolons(out, frame->function ?: slash ? slash + 1 : object);
	if (!frame->function)
		fprintf(out, "+0x%" PRIx64, frame->address);
}

static void print_stack(FILE *out, const struct evc_hotspot *stack)
{
	const struct evc_hotspot **frames;
	size_t depth = 1;

	for (const struct evc_hotspot *frame = stack->caller; frame; frame = frame->caller)
		depth++;
	frames = must(calloc(depth, sizeof(const struct evc_hotspot *)));
	for (size_t i = 0; i < depth; i++, stack = stack->caller)
		frames[i] = stack;
	while (depth--) {
		print_frame(out, frames[depth]);
		putc(depth ? ';' : ' ', out);
	}
	free(frames);
}

/* A flame graph would add up the events. */
static _Noreturn void refuse_several(const struct mem_report *reports)
{
	die("folded stacks are of one event, and there are samples of '%s' and '%s'\n"
	    "choose one with -e",
	    reports[0].event, reports[1].event);
}

void fold_profiles(const struct mem_report *reports, size_t count)
{
	const struct evc_hotspot *stack;

	if (count > 1)
		refuse_several(reports);
	for (size_t i = 0; (stack = evc_profile_hotspot(reports->profile, EVC_HOT_STACKS, i));
	     i++) {
		uint64_t weight = reports->totals->weight ? stack->scaled_weight : stack->period;

		if (!weight)
			continue;
		print_stack(reports->out, stack);
		fprintf(reports->out, "%" PRIu64 "\n", weight);
	}
}
