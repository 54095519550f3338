// SPDX-License-Identifier: MIT
/* Gives each typed event its cgroup, by position, as perf's -G does. */
#include "compiler.h"
#include "text.h"

void take_cgroups(struct compiler *c, const char *list)
{
	char *rest = arena_strdup(&c->job->result, list), *name;

	if (!text_is_clean(list))
		job_fail(c->job, NOWHERE, "a cgroup's name must be text, and '%s' is not", list);
	while ((name = strsep(&rest, ",")))
		PUSH(&c->job->scratch, c->cgroups, *name ? name : NULL);
}

/* An event that evc added has no position, and goes with the one that needed it. */
static void follow_group(const struct group *group)
{
	for (struct draft *draft = group->first; draft && draft->next; draft = draft->next)
		if (draft->event.flags & EVC_EVENT_IMPLIED)
			draft->event.cgroup = draft->next->event.cgroup;
}

void assign_cgroups(struct compiler *c)
{
	if (!c->cgroups.count)
		return;
	if (c->cgroups.count > c->outputs.count)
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
	FOR_EACH(group, c->groups)
		follow_group(*group);
}
