// SPDX-License-Identifier: MIT
/* Gives each typed event its cgroup, as perf's -G and --for-each-cgroup do. */
#include "compiler.h"
#include "text.h"

static char *keep_names(struct compiler *c, const char *list)
{
	if (!text_is_clean(list) || strchr(list, '\t'))
		job_fail(c->job, NOWHERE, "a cgroup's name must be text, and '%s' is not", list);
	return arena_strdup(&c->job->result, list);
}

void take_cgroups(struct compiler *c, const char *list)
{
	char *rest = keep_names(c, list), *name;

	if (c->for_each_cgroup)
		job_fail(c->job, NOWHERE,
			 "cgroups are given both by position and for all events\nchoose one");
	while ((name = strsep(&rest, ",")))
		PUSH(&c->job->scratch, c->cgroups, *name ? name : NULL);
}

void take_each_cgroup(struct compiler *c, const char *list)
{
	char *rest = keep_names(c, list), *name;

	c->cgroups.count = 0;
	while ((name = strsep(&rest, ",")))
		if (*name)
			PUSH(&c->job->scratch, c->cgroups, name);
	if (!c->cgroups.count)
		job_fail(c->job, NOWHERE, "the list of cgroups is empty\nname at least one");
	c->for_each_cgroup = true;
	/* A core's other thread may be running a task of another cgroup. */
	c->flags &= ~EVC_WHOLE_CORES;
}

void assign_cgroup_from(struct compiler *c, size_t first, const char *cgroup)
{
	for (size_t i = first; i < c->drafts.count; i++)
		if (!c->drafts.at[i]->event.tool)
			c->drafts.at[i]->event.cgroup = cgroup;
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
