// SPDX-License-Identifier: MIT
/*
 * Opens a plan with its own calls of perf_event_open(): each event on each of its CPUs. That is
 * right on a hybrid CPU, where "cycles" is two events, and for an uncore, which is many.
 *
 *	cc open.c $(pkg-config --cflags --libs evc) && ./a.out cycles:u
 */
#include <err.h>
#include <evc/evc.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static struct counter {
	const struct evc_event *event;
	int cpu, fd;
} counters[1 << 16];
static size_t counter_count;
static struct evc_diags *diags;

/* Prints any warnings and errors, and exits after an error. */
static void check(int status)
{
	const struct evc_diag *diag;

	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++)
		fputs(diag->text, stderr);
	evc_diags_clear(diags);
	if (status != EVC_OK)
		exit(1);
}

static int fd_of(const struct evc_event *event, int cpu)
{
	for (size_t i = 0; i < counter_count; i++)
		if (counters[i].event == event && counters[i].cpu == cpu)
			return counters[i].fd;
	return -1;
}

static void open_counter(const struct evc_event *event, int cpu, int group_fd)
{
	int pid = event->flags & EVC_EVENT_UNCORE ? -1 : 0; /* the machine, or this thread */
	struct perf_event_attr attr;
	long fd;

	check(evc_attr_export(event->attr, EVC_HOST_ORDER, &attr, sizeof(attr), diags));
	attr.sample_period = attr.freq = 0;
	attr.disabled = group_fd < 0; /* a member that joins a running group may not start */
	attr.pinned = group_fd < 0;   /* it counts all the time, or cannot be read */
	if (event->probe)
		attr.config1 = (uintptr_t)event->probe;
	fd = syscall(SYS_perf_event_open, &attr, pid, cpu, group_fd, 0);
	if (fd < 0)
		err(1, "cannot open an event on CPU %d", cpu);
	if (counter_count == sizeof(counters) / sizeof(*counters))
		errx(1, "there are too many counters");
	counters[counter_count++] = (struct counter){ event, cpu, (int)fd };
}

static void open_plan(struct evc_target *target, const struct evc_plan *plan)
{
	const struct evc_event *event;

	for (size_t i = 0; (event = evc_plan_event(plan, i)); i++) {
		const struct evc_event *leader = evc_plan_event(plan, event->leader);
		size_t count;
		int *cpus;

		if (!event->attr)
			errx(1, "%s",
			     event->unavailable ? event->unavailable : "an event has no attr");
		check(evc_event_cpus(target, event, diags, &cpus, &count));
		for (size_t n = 0; n < count; n++)
			open_counter(event, cpus[n], fd_of(leader, cpus[n]));
		free(cpus);
	}
}

/* What was typed is an output, which is the sum of its events' counters. */
static void print_output(const struct evc_output *output, size_t index)
{
	size_t parts = 0;
	double sum = 0;
	uint64_t value;

	for (size_t i = 0; i < counter_count; i++) {
		if (counters[i].event->output != index)
			continue;
		if (read(counters[i].fd, &value, sizeof(value)) != sizeof(value))
			errx(1, "%s did not get a counter", output->name);
		sum += (double)value * counters[i].event->scale;
		parts++;
	}
	printf("%.2f %s %s, from %zu counters\n", sum, output->unit, output->name, parts);
}

int main(int argc, char **argv)
{
	static volatile char work[1 << 20];
	const struct evc_output *output;
	struct evc_target *target;
	struct evc_plan *plan;

	diags = evc_diags_new();
	check(evc_target_open(NULL, diags, &target));
	check(evc_compile(target, argc > 1 ? argv[1] : "{task-clock,page-faults}:u", diags, &plan));
	open_plan(target, plan);
	prctl(PR_TASK_PERF_EVENTS_ENABLE, 0, 0, 0, 0);
	for (size_t i = 0; i < sizeof(work); i++)
		work[i] = 1;
	for (size_t i = 0; (output = evc_plan_output(plan, i)); i++)
		print_output(output, i);

	evc_plan_free(plan);
	evc_target_close(target);
	evc_diags_free(diags);
	return 0;
}
