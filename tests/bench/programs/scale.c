// SPDX-License-Identifier: MIT
/*
 * usage: scale events|pmus|cpus COUNT ms|MiB
 * Synthesizes a machine, and prints the time or the memory that it takes to load it, compile,
 * explain, and open and read a session on all CPUs. The linker replaces kernel.c's functions with
 * the stubs below.
 */
#include "../bench.h"
#include "session.h"

#include <err.h>
#include <evc/evc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#define DEVICES "/sys/bus/event_source/devices/"
#define NO_DESCRIPTOR (1 << 30)

int stub_open(void) __asm__("__wrap_kernel_open");
int stub_enable(void) __asm__("__wrap_kernel_enable");
ssize_t stub_read(int leader, struct reading *reading, size_t count) __asm__("__wrap_kernel_read");

int stub_open(void)
{
	return NO_DESCRIPTOR;
}

int stub_enable(void)
{
	return 0;
}

ssize_t stub_read(int leader, struct reading *reading, size_t count)
{
	(void)leader;
	*reading = (struct reading){ count, UINT32_MAX, UINT32_MAX };
	memset(reading->values, 0, count * sizeof(*reading->values));
	return (ssize_t)reading_size(count);
}

static const char *synthesized_machine(long pmus, long cpus)
{
	static char path[32];
	FILE *out = fdopen(memfd_create("machine", 0), "w");

	if (!out)
		err(1, "memfd_create");
	fprintf(out, DEVICES "cpu/type:4\n" DEVICES "cpu/format/event:config:0-31\n");
	for (long i = 0; i < pmus; i++) {
		fprintf(out, DEVICES "uncore_box_%ld/type:%ld\n", i, 10 + i);
		fprintf(out, DEVICES "uncore_box_%ld/cpumask:0\n", i);
		fprintf(out, DEVICES "uncore_box_%ld/format/event:config:0-7\n", i);
		fprintf(out, DEVICES "uncore_box_%ld/events/reads:event=1\n", i);
	}
	fprintf(out, CPU_DIR "/online:0-%ld\n", cpus - 1);
	for (long i = 0; i < cpus; i++) {
		fprintf(out, CPU_DIR "/cpu%ld/topology/physical_package_id:%ld\n", i, i / 64);
		fprintf(out, CPU_DIR "/cpu%ld/topology/core_id:%ld\n", i, i % 64 / 2);
	}
	if (fflush(out))
		err(1, "cannot write the machine");
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fileno(out));
	return path;
}

static char *synthesized_events(long count)
{
	size_t size;
	char *text;
	FILE *out = open_memstream(&text, &size);

	if (!out)
		err(1, "open_memstream");
	fputs("reads,uncore_box/event=2/,{cycles,instructions},faults", out);
	for (long i = 0; i < count; i++)
		fprintf(out, ",cpu/event=%ld/", i);
	fclose(out);
	return text;
}

static void work(const char *machine, const char *events)
{
	struct evc_target_options which = { .size = sizeof(which), .name = machine };
	struct evc_session_options scope = { .size = sizeof(scope),
					     .flags = EVC_SYSTEM_WIDE,
					     .aggregation = EVC_PER_CORE };
	struct evc_explanation *explanation;
	struct evc_session *session;
	struct evc_target *target;
	struct evc_plan *plan;

	if (evc_target_open(&which, NULL, &target) || evc_compile(target, events, NULL, &plan) ||
	    evc_explain(target, plan, 0, NULL, &explanation))
		errx(1, "the synthesized events do not compile");
	target->name = NULL; /* so it passes for this machine */
	if (evc_session_open(target, plan, &scope, NULL, &session) ||
	    evc_session_start(session, NULL) || evc_session_read(session, NULL) ||
	    evc_session_output(session, 0, 0)->state != EVC_COUNTED)
		errx(1, "the synthesized events are not counted");
}

/* Each is a page that was touched for the first time. */
static double touched_mib(void)
{
	struct rusage usage;

	getrusage(RUSAGE_SELF, &usage);
	return (double)usage.ru_minflt * getpagesize() / (1 << 20);
}

int main(int argc, char **argv)
{
	const char *machine;
	double (*measure)(void), before;
	char *events;
	long count;

	if (argc != 4)
		errx(2, "name what grows, its number, and a unit");
	count = strtol(argv[2], NULL, 10);
	machine = synthesized_machine(equal(argv[1], "pmus") ? count : 1,
				      equal(argv[1], "cpus") ? count : 1);
	events = synthesized_events(equal(argv[1], "events") ? count : 0);
	measure = equal(argv[3], "ms") ? now_ms : touched_mib;
	before = measure();
	work(machine, events);
	printf("%f\n", measure() - before);
	free(events);
	return 0;
}
