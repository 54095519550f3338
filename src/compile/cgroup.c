// SPDX-License-Identifier: MIT
/* Gives each typed event its cgroup, as perf's -G and --for-each-cgroup do. */
#include "compiler.h"
#include "tasks.h"
#include "text.h"

#include <regex.h>

#define PATTERN_CHARACTERS "{}[]()|*+?^$"

static char *keep_names(struct compiler *c, const char *list)
{
	if (!text_is_clean(list) || strchr(list, '\t'))
		job_fail(c->job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "a cgroup's name must be text, and '%s' is not", list);
	return arena_strdup(&c->job->result, list);
}

void take_cgroups(struct compiler *c, const char *list)
{
	char *rest = keep_names(c, list), *name;

	if (c->for_each_cgroup)
		job_fail(c->job, EVC_CODE_CONFLICT, NOWHERE,
			 "cgroups are given both by position and for all events\nchoose one");
	c->cgroups_input = c->job->input;
	while ((name = strsep(&rest, ",")))
		PUSH(&c->job->scratch, c->cgroups, *name ? name : NULL);
}

/* Appends the cgroup, if it is one, and all below it. */
static void list_cgroups(struct compiler *c, const char *root, const char *name, strings *all)
{
	strings children = { 0 };

	if (target_list(c->target, job_printf(c->job, "%s/%s", root, name), &children) != PRESENT ||
	    !children.count)
		return;
	PUSH(&c->job->scratch, *all, *name ? name : "/");
	FOR_EACH(child, children)
		if (text_is_clean(*child))
			list_cgroups(c, root,
				     job_printf(c->job, "%s%s%s", name, *name ? "/" : "", *child),
				     all);
}

static void add_cgroup_once(struct compiler *c, struct map *seen, const char *name)
{
	size_t before = seen->count;

	map_add(&c->job->scratch, seen, name);
	if (seen->count > before)
		PUSH(&c->job->scratch, c->cgroups, arena_strdup(&c->job->result, name));
}

/* As in perf, this is a basic regular expression, which may match any part of a name. */
static void add_matches(struct compiler *c, struct map *seen, const char *pattern,
			const strings *all)
{
	bool *matches = NEW_ARRAY(&c->job->scratch, bool, all->count + 1), any = false;
	regex_t regex;
	int error = regcomp(&regex, pattern, REG_NOSUB);

	if (error) {
		char why[128];

		regerror(error, &regex, why, sizeof(why));
		job_fail(c->job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "'%s' is not a pattern for cgroups: %s", pattern, why);
	}
	/* Nothing may fail the job until the expression is freed. */
	for (size_t i = 0; i < all->count; i++)
		any |= matches[i] =
			equal(pattern, all->at[i]) || !regexec(&regex, all->at[i], 0, NULL, 0);
	regfree(&regex);
	if (!any)
		job_fail(c->job, EVC_CODE_NO_FILE, NOWHERE,
			 "no cgroup matches '%s'\n"
			 "a pattern is a basic regular expression, and names have no leading /",
			 pattern);
	for (size_t i = 0; i < all->count; i++)
		if (matches[i])
			add_cgroup_once(c, seen, all->at[i]);
}

void take_each_cgroup(struct compiler *c, const char *list)
{
	char *rest = keep_names(c, list), *name;
	const char *root = strpbrk(list, PATTERN_CHARACTERS) ? target_cgroup_root(c->target) : NULL;
	struct map seen = { 0 };
	strings all = { 0 };

	if (root)
		list_cgroups(c, root, "", &all);
	c->cgroups.count = 0;
	while ((name = strsep(&rest, ",")))
		if (root && strpbrk(name, PATTERN_CHARACTERS))
			add_matches(c, &seen, name, &all);
		else if (root && *name)
			add_cgroup_once(c, &seen, name);
		else if (*name)
			PUSH(&c->job->scratch, c->cgroups, name);
	if (!c->cgroups.count)
		job_fail(c->job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "the list of cgroups is empty\nname at least one");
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
	if (c->cgroups.count > c->outputs.count && !c->metric_requests.count) {
		c->job->input = c->cgroups_input;
		job_fail(c->job, EVC_CODE_CONFLICT, NOWHERE,
			 "there are %zu cgroups for %zu event%s\n"
			 "each event takes one, so name an event again for each cgroup",
			 c->cgroups.count, c->outputs.count, plural(c->outputs.count));
	}
	FOR_EACH(draft, c->drafts) {
		struct evc_event *event = &(*draft)->event;
		size_t position = c->cgroups.count == 1 ? 0 : event->output;

		if (position < c->cgroups.count && !event->tool)
			event->cgroup = c->cgroups.at[position];
	}
}
