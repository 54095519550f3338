// SPDX-License-Identifier: MIT
/* A raw code means a different event on each CPU, so evc says which one it is here. */
#include "cli.h"

#include <stdlib.h>
#include <string.h>

/* With no PMU there is nothing to match, and that has a message of its own. */
static bool is_raw_code(const struct evc_event *event)
{
	return event->flags & EVC_EVENT_RAW && event->attr && event->pmu;
}

static const char *event_named_by(const struct evc_decoded *decoded)
{
	return decoded->exact ? decoded->name : decoded->label;
}

int warn_of_unmatched_code(const struct evc_event *event, const struct evc_decoded *decoded)
{
	char *message, *hint = NULL;
	int status;

	if (!is_raw_code(event) || decoded->exact || decoded->label)
		return EVC_OK;
	message = format_clean("this raw code matches no event that evc knows on %s", event->pmu);
	if (strchr(decoded->name, '/'))
		hint = format_clean("it is %s", decoded->name);
	status = evc_diags_add(diags, EVC_SEVERITY_WARNING, event->span, message, hint);
	free(message);
	free(hint);
	return status;
}

void explain_raw_codes(const struct evc_plan *plan)
{
	for (size_t i = 0; i < evc_plan_event_count(plan); i++) {
		const struct evc_event *event = evc_plan_event(plan, i);
		struct evc_decoded *decoded;

		if (!is_raw_code(event))
			continue;
		check(evc_decode_event(request_target(), event, diags, &decoded));
		check(warn_of_unmatched_code(event, decoded));
		if (event_named_by(decoded)) {
			char *note =
				format_clean("%s is %s", evc_plan_output(plan, event->output)->name,
					     event_named_by(decoded));

			fprintf(stderr, "note: %s\n", note);
			free(note);
		}
		evc_decoded_free(decoded);
	}
}
