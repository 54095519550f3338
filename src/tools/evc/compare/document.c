// SPDX-License-Identifier: MIT
/* The comparison as JSON, which is also the baseline's format. */
#include "compare.h"

#include <math.h>
#include <stdlib.h>

static void print_measure(struct json *json, const struct measure *measure)
{
	const struct summary *summary = &measure->summary;
	const struct change *change = &measure->change;
	bool is_counted = !measure->missing, is_compared = measure->reference;

	json_break_line(json);
	json_begin_object(json, NULL);
	json_text(json, "name", measure->name);
	json_text(json, "unit", measure->unit);
	json_double(json, "mean", is_counted ? summary->mean : NAN);
	json_double(json, "stddev", is_counted ? summary->stddev : NAN);
	json_double(json, "median", is_counted ? summary->median : NAN);
	json_double(json, "min", is_counted ? summary->min : NAN);
	json_double(json, "max", is_counted ? summary->max : NAN);
	json_whole(json, "outliers", summary->outliers);
	json_double(json, "change", is_compared ? change->estimate : NAN);
	json_double(json, "low", is_compared ? change->low : NAN);
	json_double(json, "high", is_compared ? change->high : NAN);
	json_text(json, "verdict", is_compared ? verdict_names[change->verdict] : NULL);
	json_optional(json, "not_counted", measure->missing);
	json_optional(json, "note", measure->note);
	json_begin_array(json, "runs");
	for (size_t i = 0; i < measure->runs.count; i++)
		json_double(json, NULL, measure->runs.values[i]);
	json_end_array(json);
	json_end_object(json);
}

static void print_command(struct json *json, const struct command_comparison *comparison,
			  const struct compared *command)
{
	json_break_line(json);
	json_begin_object(json, NULL);
	json_text(json, "command", command->text);
	json_flag(json, "baseline", !command->argv);
	if (command->reference) {
		char *conclusion = conclusion_text(command);

		json_whole(json, "reference", command->reference - comparison->commands);
		json_text(json, "conclusion", conclusion);
		free(conclusion);
	}
	json_begin_array(json, "measures");
	FOR_EACH_MEASURE(measure, command)
		print_measure(json, measure);
	json_end_array(json);
	json_end_object(json);
}

void compare_print_json(FILE *out, const struct command_comparison *comparison)
{
	struct json json = { .out = out };

	json_begin_object(&json, NULL);
	json_text(&json, "format", COMPARE_FORMAT);
	json_whole(&json, "version", COMPARE_VERSION);
	json_text(&json, "cpu", comparison->cpu);
	json_double(&json, "confidence", 1 - TABLE_ALPHA);
	json_whole(&json, "passes", comparison->passes);
	json_flag(&json, "interrupted", signals_interruption());
	json_begin_array(&json, "commands");
	FOR_EACH_COMMAND(command, comparison)
		print_command(&json, comparison, command);
	json_end_array(&json);
	json_end_document(&json);
}
