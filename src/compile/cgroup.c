// SPDX-License-Identifier: MIT
/* Gives each typed event its cgroup, by position, as perf's -G does. */
#include "compiler.h"
#include "text.h"

void take_cgroups(struct compiler *c, const char *list)
{
	char *rest = arena_strdup(&c->job->result, list), *name;

	if (!text_is_clean(list) || strchr(list, '\t'))
		job_fail(c->job, NOWHERE, "a cgroup's name must be text, and '%s' is not", list);
	while ((name = strsep(&rest, ",")))
		PUSH(&c->job->scratch, c->cgroups, *name ? name : NULL);
}

void assign_cgroups(struct compiler *c)
{
	if (!c->cgroups.count)
		return;
	if (c->cgroups.count > c->outputs.count && !c->metric_requests.count)
		job_fail(c->job, NOWHERE,
			 "there are %zu cgroups for %zu event%s\n"
			 "each event takes one, so name an event again for each cgroup",
			 c->cgroups.count, c->outputs.count, plural(c->outputs.count));
	FOR_EACH(draft, c->drafts) {
		struct evc_event *event = &(*draft)->event;
		size_t position = c->cgroups.count == 1 ? 0 : event->output;

		if (position < c->cgroups.count && !event->tool)
			event->cgroup = c->cgroups.at[position];
	}
}
