// SPDX-License-Identifier: MIT
/* Redirects the output of a session's events into one ring for each CPU. */
#include "sampler.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* The largest holds some 50 ms at a million samples a second. Any user may lock the smallest. */
#define LARGEST_RING (4 << 20)
#define SMALLEST_RING (512 << 10)
#define ALL_RINGS (128 << 20)
#define LEAST_AUX_PAGES ((size_t)2)

size_t default_ring_pages(struct opener *opener)
{
	size_t cpus = target_online_cpus(opener->target)->count, bytes = LARGEST_RING;

	while (bytes > SMALLEST_RING && bytes * cpus > ALL_RINGS)
		bytes /= 2;
	return bytes / getpagesize();
}

static int compare_ids(const void *a, const void *b)
{
	return COMPARE(((const struct stream *)a)->id, ((const struct stream *)b)->id);
}

const struct stream *stream_with_id(const struct evc_sampler *sampler, uint64_t id)
{
	return bsearch(&(struct stream){ .id = id }, sampler->streams.at, sampler->streams.count,
		       sizeof(struct stream), compare_ids);
}

static void find_streams(struct job *job, struct evc_sampler *sampler)
{
	FOR_EACH(group, sampler->session.groups) {
		FOR_EACH(member, (*group)->members) {
			struct stream stream = { .source = member->event,
						 .fd = member->fd,
						 .cpu = (*group)->pid_cpu.cpu };

			if (kernel_id(stream.fd, &stream.id))
				job_fail_with(job, EVC_SYSTEM, EVC_CODE_SYSTEM, NOWHERE,
					      "cannot read an event's id: %m");
			PUSH(&job->result, sampler->streams, stream);
		}
	}
	SORT(sampler->streams, compare_ids);
}

static void assign_rings(struct job *job, struct evc_sampler *sampler)
{
	size_t *ring_number = NEW_ARRAY(&job->scratch, size_t, MAX_CPUS);

	FOR_EACH(stream, sampler->streams) {
		if (!ring_number[stream->cpu]) {
			PUSH(&job->result, sampler->rings, (struct cpu_ring){ .cpu = stream->cpu });
			ring_number[stream->cpu] = sampler->rings.count;
		}
		PUSH(&job->result, sampler->rings.at[ring_number[stream->cpu] - 1].streams, stream);
	}
}

/* Only an event of the PMU that writes to an AUX buffer can map it. */
static void let_spe_own_rings(struct evc_sampler *sampler)
{
	FOR_EACH(each, sampler->rings) {
		FOR_EACH(stream, each->streams) {
			struct stream *owner = *stream;

			if (is_spe(sampler->plan.events[owner->source])) {
				*stream = each->streams.at[0];
				each->streams.at[0] = owner;
				break;
			}
		}
	}
}

static int map_ring(const struct evc_sampler *sampler, struct cpu_ring *each, size_t pages)
{
	const struct stream *owner = each->streams.at[0];
	int error = ring_map(&each->ring, owner->fd, pages);

	if (error || !is_spe(sampler->plan.events[owner->source]))
		return error;
	return ring_map_aux(&each->ring, owner->fd, MAX(pages, LEAST_AUX_PAGES));
}

/* Maps all of the rings or none. */
static int map_rings(struct evc_sampler *sampler, size_t pages)
{
	int error = 0;

	FOR_EACH(each, sampler->rings)
		error = error ?: -map_ring(sampler, each, pages);
	if (error)
		FOR_EACH(each, sampler->rings)
			ring_unmap(&each->ring);
	return error;
}

static void map_largest_rings(struct opener *opener, struct evc_sampler *sampler, size_t asked)
{
	static const char cure[] = "raise ulimit -l, or kernel.perf_event_mlock_kb";
	size_t pages = asked ?: default_ring_pages(opener), page = getpagesize();
	int error;

	while ((error = map_rings(sampler, pages)) && pages > 1 &&
	       (error == EPERM || error == ENOMEM))
		pages /= 2;
	if (error == EPERM)
		job_fail_with(opener->job, EVC_SYSTEM, EVC_CODE_NO_RESOURCE, NOWHERE,
			      "this user may lock no more memory, and each CPU needs a ring\n%s",
			      cure);
	if (error)
		job_fail_with(opener->job, EVC_SYSTEM, EVC_CODE_SYSTEM, NOWHERE,
			      "cannot map a ring: %s", strerror(error));
	if (pages < (asked ?: SMALLEST_RING / page))
		job_warn(opener->job, EVC_CODE_NO_RESOURCE, NOWHERE,
			 "each CPU's ring is cut to %zu KiB, as no more memory can be locked\n%s",
			 pages * page >> 10, cure);
}

static void share_rings(struct job *job, const struct evc_sampler *sampler)
{
	FOR_EACH(each, sampler->rings) {
		for (size_t i = 1; i < each->streams.count; i++) {
			const struct stream *stream = each->streams.at[i];
			int error = kernel_set_output(each->streams.at[0]->fd, stream->fd);

			if (error)
				job_fail_with(job, EVC_SYSTEM, EVC_CODE_SYSTEM,
					      sampler->plan.events[stream->source]->span,
					      "the event cannot share CPU %d's ring: %s", each->cpu,
					      strerror(-error));
		}
	}
}

void connect_streams(struct opener *opener, struct evc_sampler *sampler, size_t ring_pages)
{
	find_streams(opener->job, sampler);
	assign_rings(opener->job, sampler);
	let_spe_own_rings(sampler);
	map_largest_rings(opener, sampler, ring_pages);
	spe_prepare(opener, sampler);
	share_rings(opener->job, sampler);
	choose_polled(opener->job, sampler);
}
