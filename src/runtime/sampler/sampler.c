// SPDX-License-Identifier: MIT
/* Opens and closes a sampler. */
#include "sampler.h"

#define MAX_RING_PAGES (1 << 20)

static void release_sampler(void *resource)
{
	struct evc_sampler *sampler = resource;

	FOR_EACH(each, sampler->rings)
		ring_unmap(&each->ring);
	close_waiting(sampler);
	session_close_groups(&sampler->session);
}

static struct evc_sampler_options import_options(struct job *job,
						 const struct evc_sampler_options *theirs)
{
	struct evc_sampler_options options;

	job_import(job, &options, sizeof(options), theirs);
	if (options.fields & ~(uint64_t)SAMPLE_KNOWN_FIELDS)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "libevc %s does not know these sample fields", evc_version());
	if (options.ring_pages & (options.ring_pages - 1) || options.ring_pages > MAX_RING_PAGES)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "a ring cannot have %zu pages\nit takes a power of two, up to %d",
			 options.ring_pages, MAX_RING_PAGES);
	return options;
}

/* A count can say that a part of it is missing, but a profile would just be skewed. */
static void require_all_events(struct opener *opener, const struct evc_sampler *sampler)
{
	const struct miss *miss = opener->misses.at;
	bool any = false;

	if (opener->misses.count)
		fail_with_refusal(opener->job, sampler->plan.events[miss->event], miss->state,
				  miss->note);
	for (size_t i = 0; i < sampler->tracker; i++)
		any |= sampler->session.counters[i].opened;
	if (!any || !sampler->session.counters[sampler->tracker].opened)
		job_fail(opener->job, EVC_CODE_NO_MATCH, NOWHERE,
			 "there is nothing to sample: the tasks have ended, "
			 "or no event is on the chosen CPUs");
}

static void warn_of_fallbacks(struct job *job, const struct evc_sampler *sampler)
{
	struct map warned = { 0 };

	for (size_t i = 0; i < sampler->tracker; i++) {
		const struct counter *counter = &sampler->session.counters[i];

		for (const struct evc_note *const *note = counter->start.notes; *note; note++)
			if (map_add(&job->scratch, &warned, (*note)->message))
				job_warn(job, (*note)->code, counter->event->span, "%s\n%s",
					 (*note)->message, (*note)->hint ?: "");
	}
}

static struct sampled_event source_of(struct job *job, const struct evc_sampler *sampler,
				      size_t index)
{
	const struct counter *counter = &sampler->session.counters[index];
	VEC(uint64_t) ids = { 0 };

	FOR_EACH(stream, sampler->streams)
		if (stream->source == index)
			PUSH(&job->result, ids, stream->id);
	return (struct sampled_event){
		.view.attr = counter->opened ? &counter->attr : NULL,
		.view.name = index == sampler->tracker ? "dummy:u" : counter->start.count.name,
		.view.pmu = counter->event->pmu,
		.view.leader = counter->event->leader,
		.view.ids = ids.at,
		.view.id_count = ids.count,
		.time = offsets_of_time(&counter->attr),
	};
}

static void start_tracker(struct job *job, struct evc_sampler *sampler)
{
	FOR_EACH(each, sampler->session.groups) {
		struct group *group = *each;
		int error;

		group->stays_on = group->members.at[0].event == sampler->tracker;
		error = group->stays_on ? group_enable(group, true) : 0;
		if (error)
			job_fail_with(job, EVC_SYSTEM, EVC_CODE_SYSTEM, NOWHERE,
				      "cannot follow the tasks: %s", strerror(-error));
	}
}

static struct evc_sampler *open_sampler(struct job *job, struct evc_target *target,
					const struct evc_plan *plan,
					const struct evc_sampler_options *their_options)
{
	struct evc_sampler_options options = import_options(job, their_options);
	struct evc_sampler *sampler = NEW(&job->result, struct evc_sampler);
	struct opener opener = { .job = job, .target = target, .session = &sampler->session };

	session_begin(&opener, options.scope);
	if (opener.options.aggregation != EVC_ALL_IN_ONE)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "samples are not summed, so a sampler takes no aggregation");
	if (opener.options.left_out)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "a sampler opens all of its plan's events, and leaves none out");
	plan_sampling(&opener, sampler, plan, &options);
	job_hold(job, release_sampler, sampler);
	session_open_groups(&opener, &sampler->plan);
	require_all_events(&opener, sampler);
	warn_of_fallbacks(job, sampler);
	connect_streams(&opener, sampler, options.ring_pages);
	sampler->sources = NEW_ARRAY(&job->result, struct sampled_event, sampler->plan.event_count);
	for (size_t i = 0; i < sampler->plan.event_count; i++)
		sampler->sources[i] = source_of(job, sampler, i);
	sampler->counts_size = (1 + 3 * plan->event_count) * sizeof(uint64_t);
	sampler->counts = arena_take(&job->result, sampler->counts_size);
	sampler->incoming = arena_take(&job->result, UINT16_MAX);
	sampler->outgoing = arena_take(&job->result, UINT16_MAX);
	sampler->queue.arena = &job->result;
	sampler->totals.from_our_sampler = true;
	/* The tracker starts first, so a mapping made meanwhile is reported twice, not missed. */
	start_tracker(job, sampler);
	execs_watch(&opener);
	synthesize_existing(&opener, sampler);
	job_keep(job);
	job_hand_over(job, &sampler->arena);
	sampler->queue.arena = &sampler->arena;
	return sampler;
}

int evc_sampler_open(struct evc_target *target, const struct evc_plan *plan,
		     const struct evc_sampler_options *options, struct evc_diags *diags,
		     struct evc_sampler **sampler)
{
	struct job job;

	PLAN_JOB_TRY(&job, plan, diags)
		*sampler = open_sampler(&job, target, plan, options);
	return job_end(&job);
}

void evc_sampler_close(struct evc_sampler *sampler)
{
	if (!sampler)
		return;
	release_sampler(sampler);
	arena_free(&sampler->arena);
}

const struct evc_source *evc_sampler_source(const struct evc_sampler *sampler, size_t index)
{
	return index < sampler->plan.event_count ? &sampler->sources[index].view : NULL;
}

const struct evc_sample_totals *evc_sampler_totals(const struct evc_sampler *sampler)
{
	return &sampler->totals.view;
}
