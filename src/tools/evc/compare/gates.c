// SPDX-License-Identifier: MIT
/* --fail-if: limits on a change, which decide the exit status. */
#include "compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define EXIT_PAST_LIMIT 1

static struct gate {
	const char *text;
	int name_length;
	bool is_upper;
	double limit; /* a fraction */
} * gates;
static size_t gate_count;

void gates_take(const struct cli_option *option, const char *value)
{
	const char *sign = NULL;
	struct gate gate = { .text = value };
	char *end = NULL;

	for (const char *at = value; (at = strpbrk(at, "<>")); at++)
		sign = at;
	if (sign) {
		gate.name_length = (int)(sign - value);
		while (gate.name_length && value[gate.name_length - 1] == ' ')
			gate.name_length--;
		gate.is_upper = *sign == '>';
		gate.limit = strtod(sign + 1, &end) / 100;
	}
	if (!gate.name_length || end == sign + 1 || strcmp(end + strspn(end, " "), "%") != 0 ||
	    !isfinite(gate.limit))
		die_usage("--%s takes NAME>+N%% or NAME<-N%%, and '%s' is neither\n"
			  "quote it, as in --fail-if 'elapsed>+5%%'",
			  option->name, value);
	gates = must(reallocarray(gates, gate_count + 1, sizeof(*gates)));
	gates[gate_count++] = gate;
}

static bool is_about(const struct gate *gate, const char *name)
{
	return !strncmp(name, gate->text, gate->name_length) && !name[gate->name_length];
}

static bool applies(const struct gate *gate, const struct measure *measure)
{
	return is_about(gate, measure->typed) || is_about(gate, measure->name);
}

void gates_check_names(const struct command_comparison *comparison)
{
	const struct compared *last = &comparison->commands[comparison->count - 1];

	if (gate_count && !last->reference)
		die_usage("--fail-if has nothing to compare with\ngive a second command, or "
			  "--baseline");
	for (size_t i = 0; i < gate_count; i++) {
		bool is_known = false;

		FOR_EACH_MEASURE(measure, last)
			is_known |= applies(&gates[i], measure);
		if (!is_known)
			die("--fail-if names '%.*s', which is not measured\n"
			    "add it with -e or -M, or name elapsed, user, system or peak-memory",
			    gates[i].name_length, gates[i].text);
	}
}

static int judge(const struct gate *gate, const struct compared *command,
		 const struct measure *measure)
{
	const struct change *change = &measure->change;
	double nearest = gate->is_upper ? change->low : change->high;
	double direction = gate->is_upper ? 1 : -1;
	char *text = format_clean("%s", command->text), *message = NULL;
	int status = EXIT_SUCCESS;

	if (!measure->reference || MIN(measure->runs.count, measure->reference->runs.count) < 2) {
		status = EXIT_EVC_FAILED;
		message =
			format_text("cannot check '%s' for '%s': %s", gate->text, text,
				    measure->missing ?: "there are too few counts to compare with");
	} else if (direction * nearest > direction * gate->limit) {
		status = EXIT_PAST_LIMIT;
		message = format_text(
			"'%s' holds for '%s': the change is %+.2f%% (%+.2f%% to %+.2f%%)",
			gate->text, text, 100 * change->estimate, 100 * change->low,
			100 * change->high);
	} else if (direction * change->estimate > direction * gate->limit) {
		warn("'%s' may hold for '%s', but the interval is too wide to tell\n"
		     "more runs would narrow it",
		     gate->text, text);
	}
	if (message)
		check(evc_diags_add(diags, EVC_SEVERITY_ERROR, (struct evc_span){ 0 }, message,
				    NULL));
	free(message);
	free(text);
	return status;
}

int gates_status(const struct command_comparison *comparison)
{
	int worst = EXIT_SUCCESS;

	for (size_t i = 0; i < gate_count; i++) {
		FOR_EACH_COMMAND(command, comparison) {
			FOR_EACH_MEASURE(measure, command) {
				int status = command->reference && applies(&gates[i], measure)
						     ? judge(&gates[i], command, measure)
						     : EXIT_SUCCESS;

				worst = MAX(worst, status);
			}
		}
	}
	return worst;
}
