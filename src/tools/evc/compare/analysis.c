// SPDX-License-Identifier: MIT
/* From the runs to each measure's summary, and its change from the reference. */
#include "compare.h"

#include <stdlib.h>
#include <string.h>

const char *const verdict_names[] = {
	[VERDICT_UNCLEAR] = "unclear",
	[VERDICT_MORE] = "more",
	[VERDICT_LESS] = "less",
};

/* Commands that ran together have the same measures. A baseline's are known by name and unit. */
static const struct measure *counterpart(const struct compared *command,
					 const struct measure *measure)
{
	if (command->reference->argv)
		return &command->reference->measures[measure - command->measures];
	FOR_EACH_MEASURE(saved, command->reference)
		if (!strcmp(saved->name, measure->name) && !strcmp(saved->unit, measure->unit))
			return saved;
	return NULL;
}

/* Returns how many of its measures can be compared. */
static size_t summarize_command(struct compared *command)
{
	size_t rows = 0;

	FOR_EACH_MEASURE(measure, command) {
		const struct measure *other;
		double *scratch;

		if (measure->missing)
			continue;
		scratch = must(calloc(measure->runs.count, sizeof(*scratch)));
		measure->summary = summarize(measure->runs, scratch);
		free(scratch);
		other = command->reference ? counterpart(command, measure) : NULL;
		measure->reference = other && !other->missing ? other : NULL;
		rows += measure->reference != NULL;
	}
	return rows;
}

void comparison_analyse(struct command_comparison *comparison)
{
	struct test_design design = { .is_paired = !comparison->saved_count };
	double least_memory = child_least_memory();

	FOR_EACH_COMMAND(command, comparison)
		design.rows += summarize_command(command);
	FOR_EACH_COMMAND(command, comparison) {
		if (command->argv && command->measures[MEASURE_MEMORY].summary.min <= least_memory)
			command->measures[MEASURE_MEMORY].note =
				copy_text("it may be less: a command starts with the memory of "
					  "evc's own child");
		FOR_EACH_MEASURE(measure, command) {
			design.step = measure->step;
			if (measure->reference)
				measure->change = estimate_change(measure->reference->runs,
								  measure->runs, design);
		}
	}
}
