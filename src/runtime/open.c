// SPDX-License-Identifier: MIT
/* Opening counters, and what is tried when the kernel says no. */
#include "session.h"

#include <errno.h>

static int try_open(struct attempt *attempt)
{
	int fd = kernel_open(&attempt->attr, attempt->site, attempt->leader);

	attempt->error = fd < 0 ? -fd : 0;
	return fd;
}

static int try_user_only(struct attempt *attempt)
{
	attempt->dropped_kernel = true;
	attr_set(&attempt->attr, ATTR_EXCLUDE_KERNEL, 1);
	attr_set(&attempt->attr, ATTR_EXCLUDE_HV, 1);
	return try_open(attempt);
}

/* Some PMUs cannot count in guests, and insist on being told not to. */
static int try_host_only(struct attempt *attempt)
{
	struct attempt host = *attempt;
	int fd;

	if (attr_get(&host.attr, ATTR_EXCLUDE_GUEST) || attr_get(&host.attr, ATTR_EXCLUDE_HOST))
		return -attempt->error;
	attr_set(&host.attr, ATTR_EXCLUDE_GUEST, 1);
	fd = try_open(&host);
	if (fd >= 0)
		*attempt = host;
	return fd;
}

static int open_with_fallbacks(struct attempt *attempt)
{
	const struct counter *counter = attempt->counter;
	int fd = try_open(attempt);

	/* Sites are summed, so all of them must count the same thing. */
	if (counter->opened)
		return fd;
	if (attempt->error == EACCES && attempt->site->task != ANY &&
	    !(counter->event->flags & EVC_EVENT_LEVELS_TYPED))
		fd = try_user_only(attempt);
	while (attempt->error == EINVAL || attempt->error == EOPNOTSUPP) {
		uint64_t precision = attr_get(&attempt->attr, ATTR_PRECISE_IP);

		fd = try_host_only(attempt);
		if (fd >= 0 || !precision)
			break;
		attr_set(&attempt->attr, ATTR_PRECISE_IP, precision - 1);
		fd = try_open(attempt);
	}
	return fd;
}

/* A leader holds its group still until the start, and claims the PMU for all of it. */
static struct attempt attempt_for(struct opener *opener, const struct batch *batch,
				  const struct group *group, struct counter *counter)
{
	bool leads = !group->members.count;
	struct attempt attempt = {
		.opener = opener,
		.counter = counter,
		.site = &group->site,
		.attr = counter->attr,
		.leader = leads ? NO_LEADER : group->members.at[0].fd,
	};

	attr_set(&attempt.attr, ATTR_DISABLED, leads);
	attr_set(&attempt.attr, ATTR_ENABLE_ON_EXEC, leads && group->awaits_exec);
	attr_set(&attempt.attr, ATTR_PINNED, leads && batch->pinned);
	attr_set(&attempt.attr, ATTR_EXCLUSIVE, leads && batch->exclusive);
	return attempt;
}

/* Adds the counter to `group`, or leaves in `attempt` why it cannot be. */
static bool join(struct attempt *attempt, struct group *group)
{
	struct evc_session *session = attempt->opener->session;
	struct counter *counter = attempt->counter;
	struct member *member;

	/* The room comes first: a descriptor with nowhere to go would leak. */
	PUSH(&attempt->opener->job->result, group->members,
	     (struct member){ .event = counter - session->counters, .fd = -1 });
	member = &group->members.at[group->members.count - 1];
	member->fd = open_with_fallbacks(attempt);
	if (member->fd < 0) {
		group->members.count--;
		return false;
	}
	if (!counter->opened) {
		counter->opened = true;
		counter->attr = attempt->attr;
		note_caveats(attempt);
	}
	return true;
}

static struct group *begin_group(struct opener *opener, const struct site *site)
{
	struct group *group = NEW(&opener->job->result, struct group);

	group->site = *site;
	group->awaits_exec = opener->session->command && site->task != ANY;
	PUSH(&opener->job->result, opener->session->groups, group);
	return group;
}

/* A group runs only where all of it can, so one core type's event confines the others too. */
static void end_group(struct evc_session *session, const struct group *group)
{
	bool confined = group->site.cpu != ANY;

	if (!group->members.count)
		session->groups.count--;
	if (group->site.task == ANY)
		return;
	FOR_EACH(member, group->members)
		confined |= !!(session->counters[member->event].event->flags & EVC_EVENT_CORE_TYPE);
	FOR_EACH(member, group->members)
		if (confined)
			session->counters[member->event].start.count.flags |= EVC_COUNT_SOME_CPUS;
}

/* What :W allows a member that its group has no room for. */
static bool open_alone(struct opener *opener, const struct batch *batch, const struct site *site,
		       struct counter *counter)
{
	struct group *group = begin_group(opener, site);
	struct attempt attempt = attempt_for(opener, batch, group, counter);
	bool opened = join(&attempt, group);

	end_group(opener->session, group);
	if (opened)
		tally_note(&counter->start,
			   note_printf(opener, "counted apart from its weak group, in which it "
					       "does not fit"));
	return opened;
}

static void open_group(struct opener *opener, const struct batch *batch, const struct site *site)
{
	struct group *group = begin_group(opener, site);

	FOR_EACH(counter, batch->counters) {
		struct attempt attempt = attempt_for(opener, batch, group, *counter);
		bool weak = (*counter)->event->flags & EVC_EVENT_WEAK && group->members.count;

		if (!join(&attempt, group) && !(weak && open_alone(opener, batch, site, *counter)))
			note_refusal(&attempt);
	}
	end_group(opener->session, group);
}

void open_batch(struct opener *opener, const struct batch *batch)
{
	FOR_EACH(site, batch->sites)
		open_group(opener, batch, site);
	if (batch->sites.count)
		return;
	FOR_EACH(counter, batch->counters)
		tally_miss(&(*counter)->start, EVC_NOT_SUPPORTED,
			   note_printf(opener, "none of the CPUs of its PMU is online"));
}
