// SPDX-License-Identifier: MIT
/*
 * usage: metered EVENTS [STEP N]...
 * Opens a meter, takes the steps, and reports its counts to stderr in rows like those of evc.
 *
 *	loop N		a region of exactly N instructions, as in programs/loop.c
 *	outside N	the same loop, with the meter stopped
 *	pages N		a region that touches N fresh pages
 *	empty N		N regions with nothing in them but a read
 *	cpu N		move to that CPU
 *	hop N		a region of that loop on each CPU that the thread had at first, in turn
 *	naps N		a region of N sleeps, each after a loop of 64000 instructions
 *	chased N	N empty regions, while a child moves the thread from CPU to CPU
 *	reset N		N resets
 *	cost N		the instructions of each call, as the least of N tries
 *	fork N		N children that are refused the meter, and close it
 *	run COMMAND	a region that waits for a shell command
 */
#include <err.h>
#include <evc/evc.h>
#include <inttypes.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static struct evc_diags *diags;
static struct evc_target *target;
static struct evc_meter *meter;
static size_t allocations, reads;
static cpu_set_t first_cpus;

/* The linker sends the library's allocations through these. */
// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
#define WRAP(name, parameters, ...)                                \
	void *__real_##name parameters, *__wrap_##name parameters; \
	void *__wrap_##name parameters                             \
	{                                                          \
		allocations++;                                     \
		return __real_##name(__VA_ARGS__);                 \
	}
WRAP(malloc, (size_t size), size)
WRAP(calloc, (size_t count, size_t size), count, size)
WRAP(realloc, (void *old, size_t size), old, size)
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

/* The library's calls come here. A tracer would add context switches to those that it counts. */
ssize_t read(int fd, void *buffer, size_t size) // NOLINT(readability-inconsistent-*)
{
	reads++;
	return syscall(SYS_read, fd, buffer, size);
}

static void check(int status)
{
	if (status)
		errx(1, "%s", evc_diags_get(diags, 0)->text);
}

static struct evc_meter *meter_of(const char *events, struct evc_plan **plan)
{
	struct evc_meter *opened;

	check(evc_compile(target, events, diags, plan));
	check(evc_meter_open(target, *plan, 0, diags, &opened));
	return opened;
}

static unsigned long number(const char *text)
{
	return strtoul(text, NULL, 10);
}

static void spin(__attribute__((unused)) unsigned long turns)
{
#if defined(__aarch64__)
	__asm__ volatile("1: subs %0, %0, #1; b.ne 1b" : "+r"(turns) : : "cc");
#elif defined(__x86_64__)
	turns = (turns + 31) / 32;
	__asm__ volatile("1: .rept 62; nop; .endr; dec %0; jnz 1b" : "+r"(turns) : : "cc");
#else
	errx(2, "the loop is written for arm64 and x86-64 only");
#endif
}

static void loop(const char *n)
{
	unsigned long turns = number(n) / 2;

	evc_meter_start(meter, NULL);
	spin(turns);
	evc_meter_stop(meter, NULL);
}

static void outside(const char *n)
{
	spin(number(n) / 2);
}

__attribute__((no_sanitize("address", "thread"))) static void pages(const char *n)
{
	size_t page = getpagesize(), size = number(n) * page;
	char *memory = mmap(NULL, size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (memory == MAP_FAILED)
		err(1, "mmap");
	madvise(memory, size, MADV_NOHUGEPAGE);
	evc_meter_start(meter, NULL);
	for (size_t at = 0; at < size; at += page)
		((volatile char *)memory)[at] = 1;
	evc_meter_stop(meter, NULL);
}

static void empty(const char *n)
{
	for (unsigned long left = number(n); left; left--) {
		check(evc_meter_start(meter, diags));
		check(evc_meter_read(meter, diags));
		check(evc_meter_stop(meter, diags));
		evc_meter_output(meter, 0);
	}
}

static void move(pid_t task, unsigned long cpu)
{
	cpu_set_t only = { 0 };

	CPU_SET(cpu, &only);
	if (sched_setaffinity(task, sizeof(only), &only))
		err(1, "cannot move to CPU %lu", cpu);
}

static void to_cpu(const char *n)
{
	move(0, number(n));
}

static int next_cpu(int cpu)
{
	do
		cpu = (cpu + 1) % CPU_SETSIZE;
	while (!CPU_ISSET(cpu, &first_cpus));
	return cpu;
}

static void hop(const char *n)
{
	int cpu = -1;

	evc_meter_start(meter, NULL);
	for (int left = CPU_COUNT(&first_cpus); left; left--) {
		move(0, cpu = next_cpu(cpu));
		spin(number(n) / 2);
		evc_meter_read(meter, NULL);
	}
	evc_meter_stop(meter, NULL);
}

static void naps(const char *n)
{
	evc_meter_start(meter, NULL);
	for (unsigned long left = number(n); left; left--) {
		spin(32000);
		usleep(1000);
	}
	evc_meter_stop(meter, NULL);
}

static void chased(const char *n)
{
	pid_t parent = getpid(), child = fork();

	if (child < 0)
		err(1, "fork");
	if (!child)
		for (int cpu = -1;; usleep(100))
			move(parent, cpu = next_cpu(cpu));
	empty(n);
	kill(child, SIGKILL);
	wait(NULL);
}

static void reset(const char *n)
{
	for (unsigned long left = number(n); left; left--)
		check(evc_meter_reset(meter, diags));
}

/* A second meter counts each call, with its arguments. What it counts of nothing is taken off. */
static void cost(const char *n)
{
	static const char *const names[] = { "nothing", "start", "read", "read+output", "stop" };
	uint64_t least[] = { UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX };
	struct evc_plan *plan;
	struct evc_meter *outer = meter_of("instructions:u", &plan);

#define TRY(i, calls)                                               \
	do {                                                        \
		evc_meter_reset(outer, NULL);                       \
		evc_meter_start(outer, NULL);                       \
		calls;                                              \
		evc_meter_stop(outer, NULL);                        \
		if (evc_meter_output(outer, 0)->raw < least[i])     \
			least[i] = evc_meter_output(outer, 0)->raw; \
	} while (0)

	for (unsigned long left = number(n); left; left--) {
		TRY(0, (void)0);
		TRY(1, evc_meter_start(meter, NULL));
		TRY(2, evc_meter_read(meter, NULL));
		TRY(3, (evc_meter_read(meter, NULL), evc_meter_output(meter, 0)));
		TRY(4, evc_meter_stop(meter, NULL));
	}
	for (size_t i = 1; i < sizeof(names) / sizeof(*names); i++)
		fprintf(stderr, "%" PRIu64 " %s\n", least[i] - least[0], names[i]);
	evc_meter_close(outer);
	evc_plan_free(plan);
}

static void run(const char *command)
{
	evc_meter_start(meter, NULL);
	if (system(command)) // NOLINT(cert-env33-c)
		errx(1, "'%s' failed", command);
	evc_meter_stop(meter, NULL);
}

static void fork_children(const char *n)
{
	int status;

	for (unsigned long left = number(n); left; left--) {
		if (!fork()) {
			bool refused = evc_meter_start(meter, NULL) &&
				       !evc_meter_in_user_space(meter, NULL);

			evc_meter_close(meter);
			_exit(!refused);
		}
		if (wait(&status) < 0 || status)
			errx(1, "a child was not refused");
	}
}

static void take_step(const char *name, const char *argument)
{
	static const struct {
		const char *name;
		void (*take)(const char *argument);
	} steps[] = { { "loop", loop },	  { "outside", outside },    { "pages", pages },
		      { "empty", empty }, { "reset", reset },	     { "cost", cost },
		      { "run", run },	  { "fork", fork_children }, { "cpu", to_cpu },
		      { "hop", hop },	  { "naps", naps },	     { "chased", chased } };

	for (size_t i = 0; i < sizeof(steps) / sizeof(*steps); i++) {
		if (!strcmp(steps[i].name, name)) {
			steps[i].take(argument);
			return;
		}
	}
	errx(2, "there is no step '%s'", name);
}

static void report(const struct evc_count *count)
{
	if (count->state == EVC_COUNTED)
		fprintf(stderr, "%.0f %s", count->value, count->name);
	else
		fprintf(stderr, "<not %s> %s",
			count->state == EVC_NOT_COUNTED ? "counted" : "supported", count->name);
	if (count->flags & EVC_COUNT_SCALED)
		fprintf(stderr, " # scaled from %" PRIu64 "%%",
			100 * count->running / count->enabled);
	for (const struct evc_note *const *note = count->notes; *note; note++)
		fprintf(stderr, " # %s", (*note)->message);
	fputc('\n', stderr);
}

int main(int argc, char **argv)
{
	const struct evc_note *why;
	struct evc_plan *plan;

	if (argc % 2)
		errx(2, "give events, and a number with each step");
	if (sched_getaffinity(0, sizeof(first_cpus), &first_cpus))
		err(1, "sched_getaffinity");
	diags = evc_diags_new();
	check(evc_target_open(NULL, diags, &target));
	meter = meter_of(argv[1], &plan);
	fprintf(stderr, "%zu allocations-to-open\n", allocations);
	allocations = reads = 0;
	for (int i = 2; i < argc; i += 2)
		take_step(argv[i], argv[i + 1]);
	for (size_t i = 0; i < evc_plan_output_count(plan); i++)
		report(evc_meter_output(meter, i));
	fprintf(stderr, "read %s\n",
		evc_meter_in_user_space(meter, &why) ? "in user space" : "by the kernel:");
	if (why)
		fprintf(stderr, "%s\n", why->message);
	fprintf(stderr, "%zu allocations\n%zu reads\n", allocations, reads);
	evc_meter_close(meter);
	evc_plan_free(plan);
	evc_target_close(target);
	evc_diags_free(diags);
	return 0;
}
