// SPDX-License-Identifier: MIT
/*
 * Waiting for a sampler's records: in our poll(), or in the caller's loop. That gets an epoll of
 * the same descriptors and of a timer, as nothing else wakes it when held records are due. The
 * timer also makes up for a lost wake-up: a ring shows each one to only the first poll that asks.
 */
#include "sampler.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>

#define NS_PER_MS 1000000

/* A ring wakes all of its streams, and each of those hangs up when its own tasks have ended. */
void choose_polled(struct job *job, struct evc_sampler *sampler)
{
	const struct evc_command *command = sampler->session.command;

	PUSH(&job->result, sampler->polled, (struct pollfd){ .fd = -1, .events = POLLIN });
	if (command)
		sampler->polled.at[0].fd = (int)syscall(SYS_pidfd_open, command->pid, 0);
	FOR_EACH(stream, sampler->streams)
		if (stream->source == sampler->tracker)
			PUSH(&job->result, sampler->polled,
			     (struct pollfd){ .fd = stream->fd, .events = POLLIN });
	sampler->live_trackers = sampler->polled.count - 1;
}

static void close_epoll(struct evc_sampler *sampler)
{
	if (sampler->epoll_fd >= 0)
		close(sampler->epoll_fd);
	if (sampler->timer_fd >= 0)
		close(sampler->timer_fd);
}

void close_waiting(struct evc_sampler *sampler)
{
	if (sampler->has_epoll)
		close_epoll(sampler);
	if (sampler->polled.count && sampler->polled.at[0].fd >= 0)
		close(sampler->polled.at[0].fd);
}

/* What has ended is ready for ever, and would keep the caller's loop busy. */
static void epoll_remove(const struct evc_sampler *sampler, int fd)
{
	if (sampler->has_epoll)
		epoll_ctl(sampler->epoll_fd, EPOLL_CTL_DEL, fd, NULL);
}

int evc_sampler_wait(struct evc_sampler *sampler, int milliseconds, struct evc_diags *diags)
{
	struct pollfd *polled = sampler->polled.at;

	/* Nothing wakes us when records are due to be flushed, nor once the tasks have ended. */
	if ((sampler->queue.heap.count || !sampler->live_trackers) &&
	    (milliseconds < 0 || milliseconds > FLUSH_DELAY_MS))
		milliseconds = FLUSH_DELAY_MS;
	if (poll(polled, sampler->polled.count, milliseconds) < 0)
		return errno == EINTR ? EVC_OK : sampler_fail(diags, "wait for", errno);
	if (polled[0].revents)
		epoll_remove(sampler, polled[0].fd);
	for (size_t i = 1; i < sampler->polled.count; i++) {
		if (polled[i].revents & POLLHUP) {
			epoll_remove(sampler, polled[i].fd);
			polled[i].fd = -1;
			sampler->live_trackers--;
		}
	}
	return EVC_OK;
}

bool evc_sampler_has_ended(const struct evc_sampler *sampler)
{
	return !sampler->live_trackers;
}

/* This takes back an expiry too. With 0 the timer is off. */
static void set_timer(const struct evc_sampler *sampler, long nanoseconds)
{
	if (sampler->has_epoll)
		timerfd_settime(sampler->timer_fd, 0,
				&(struct itimerspec){ .it_value.tv_nsec = nanoseconds }, NULL);
}

void epoll_wake(struct evc_sampler *sampler)
{
	set_timer(sampler, 1);
}

int epoll_begin_round(struct evc_sampler *sampler, struct evc_diags *diags)
{
	return sampler->has_epoll ? evc_sampler_wait(sampler, 0, diags) : EVC_OK;
}

void epoll_end_round(struct evc_sampler *sampler)
{
	bool expects_more =
		sampler->queue.heap.count || (sampler->session.running && sampler->live_trackers);

	set_timer(sampler, expects_more ? FLUSH_DELAY_MS * NS_PER_MS : 0);
}

static bool epoll_add(const struct evc_sampler *sampler, int fd)
{
	return !epoll_ctl(sampler->epoll_fd, EPOLL_CTL_ADD, fd,
			  &(struct epoll_event){ .events = EPOLLIN });
}

/* Sets errno if it fails. */
static bool open_epoll(struct evc_sampler *sampler)
{
	sampler->timer_fd = -1;
	sampler->epoll_fd = epoll_create1(EPOLL_CLOEXEC);
	if (sampler->epoll_fd < 0)
		return false;
	sampler->timer_fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
	if (sampler->timer_fd < 0 || !epoll_add(sampler, sampler->timer_fd))
		return false;
	FOR_EACH(each, sampler->polled)
		if (each->fd >= 0 && !epoll_add(sampler, each->fd))
			return false;
	return true;
}

int evc_sampler_fd(struct evc_sampler *sampler, struct evc_diags *diags, int *fd)
{
	if (!sampler->has_epoll) {
		if (!open_epoll(sampler)) {
			int error = errno;

			close_epoll(sampler);
			return sampler_fail(diags, "wait for", error);
		}
		sampler->has_epoll = true;
		epoll_wake(sampler);
	}
	*fd = sampler->epoll_fd;
	return EVC_OK;
}
