// SPDX-License-Identifier: MIT
/* The running kernel is asked about each filter, and evc must give the same answer. */
#include "kernel.h"
#include "plans.h"
#include "tracefs.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <unistd.h>

static const struct pid_cpu this_thread = { .task = CALLING_THREAD, .cpu = ANY };

__attribute__((constructor)) static void mount_tracefs(void)
{
	if (unshare(CLONE_NEWNS) == 0 && mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
	    (access(TRACEPOINT_DIR, R_OK) == 0 ||
	     mount("nodev", "/sys/kernel/tracing", "tracefs", 0, NULL) == 0))
		return;
	printf("SKIP live/filters: it needs root, to mount tracefs: %m\n");
	exit(77);
}

struct subject {
	struct evc_target *target;
	const char *tracepoint;
	const struct evc_attr *attr;
};

static struct subject subject_of(const char *tracepoint)
{
	struct subject s = { target_named(NULL), tracepoint, NULL };
	int fd;

	s.attr = evc_plan_event(plan_of(s.target, tracepoint), 0)->attr;
	/* The kernel is slow to close a tracepoint's last counter, so one stays open. */
	fd = kernel_open(s.attr, &this_thread, NO_LEADER);
	ck_assert_int_ge(fd, 0);
	job_hold_fd(&job, fd);
	return s;
}

static bool kernel_takes(const struct subject *s, const char *filter)
{
	int fd = kernel_open(s->attr, &this_thread, NO_LEADER), error;

	ck_assert_int_ge(fd, 0);
	error = kernel_filter(fd, filter);
	close(fd);
	return !error;
}

static bool evc_takes(const struct subject *s, const char *filter)
{
	const struct evc_input inputs[] = { { EVC_INPUT_EVENTS, s->tracepoint },
					    { EVC_INPUT_FILTER, filter } };
	struct evc_plan *plan = NULL;
	int status = evc_compile_inputs(s->target, inputs, 2, 0, NULL, &plan);

	evc_plan_free(plan);
	return status == EVC_OK;
}

static void assert_not_stricter(const struct subject *s, const char *filter)
{
	ck_assert_msg(evc_takes(s, filter) || !kernel_takes(s, filter),
		      "only the kernel takes '%s' for %s", filter, s->tracepoint);
}

static void assert_agreement(const struct subject *s, const char *filter)
{
	bool taken = kernel_takes(s, filter);

	ck_assert_msg(evc_takes(s, filter) == taken, "only %s takes '%s' for %s",
		      taken ? "the kernel" : "evc", filter, s->tracepoint);
}

TEST(each_field_sign_and_operand_is_judged_alike)
{
	static const char *const fields[] = { "prev_comm", "prev_pid", "prev_state", "common_flags",
					      "cpu",	   "CPU",      "comm",	     "COMM",
					      "pid",	   "Prev_pid", "prev_pid.x", "" };
	static const char *const signs[] = { "==", "!=", "<",  "<=", ">",  ">=", "&", "~",
					     "=",  "!~", "=~", "<>", "&&", "|",	 "" };
	static const char *const operands[] = { "0",
						"-1",
						"-0",
						"+1",
						"--1",
						"-",
						"010",
						"08",
						"0x1F",
						"0X1f",
						"0x",
						"1k",
						"1.5",
						"-9223372036854775809",
						"18446744073709551616",
						"\"sh\"",
						"'s*'",
						"\"\"",
						"\"a'b)\"",
						"\"sh",
						"sh",
						"" };
	struct subject s = subject_of("sched:sched_switch");

	FOR_ARRAY(field, fields)
		FOR_ARRAY(sign, signs)
			FOR_ARRAY(operand, operands)
				assert_agreement(
					&s, job_printf(&job, "%s %s %s", *field, *sign, *operand));
}

/* Kernels differ over a number that is too big for its field. */
TEST(large_numbers_are_judged_alike)
{
	static const char *const numbers[] = { "256",
					       "4294967296",
					       "9223372036854775807",
					       "9223372036854775808",
					       "-9223372036854775808",
					       "18446744073709551615" };
	struct subject s = subject_of("raw_syscalls:sys_enter");

	FOR_ARRAY(number, numbers) {
		assert_not_stricter(&s, job_printf(&job, "common_flags == %s", *number));
		assert_not_stricter(&s, job_printf(&job, "common_pid == %s", *number));
		assert_agreement(&s, job_printf(&job, "id == %s", *number));
	}
}

TEST(each_way_to_join_comparisons_is_judged_alike)
{
	static const char *const tokens[] = { "cpu==1", "(", ")", "!", "&&", "||", " " };
	const size_t base = ARRAY_SIZE(tokens), length = 4;
	struct subject s = subject_of("sched:sched_switch");

	for (size_t n = 0; n < base * base * base * base; n++) {
		const char *start = "";

		for (size_t rest = n, k = 0; k < length; k++, rest /= base)
			start = job_printf(&job, "%s%s", start, tokens[rest % base]);
		assert_agreement(&s, job_printf(&job, "%scpu&1", start));
		assert_agreement(&s, job_printf(&job, "%scpu&1)", start));
	}
}

/* Not every kernel has these. */
TEST(later_syntax_is_not_refused)
{
	static const char *const filters[] = { "common_cpu == 0",
					       "cpu & CPUS{0}",
					       "bytes_req != CPUS{0}",
					       "call_site.function == schedule",
					       "(call_site.function != schedule ) && cpu == 0",
					       "ptr.ustring == 1",
					       "stacktrace == 0",
					       "comm.ustring ~ \"s*\"" };
	struct subject s = subject_of("kmem:kmalloc");

	FOR_ARRAY(filter, filters)
		ck_assert_msg(evc_takes(&s, *filter), "evc refuses '%s'", *filter);
}

static const char *const systems[] = { "sched:*",	 "signal:*", "sock:*",
				       "raw_syscalls:*", "ipi:*",    "syscalls:sys_*_openat" };

TEST_EACH(no_real_field_is_refused, systems)
{
	static const char *const tests[] = { "== 1", "> -1", "~ \"a*\"", "& CPUS{0}" };
	const struct evc_list_options options = { sizeof(options),
						  EVC_KIND_BIT(EVC_ENTRY_TRACEPOINT),
						  .globs = (const char *[]){ systems[i], NULL },
						  .flags = EVC_LIST_TRACEPOINT_FIELDS };
	const struct evc_entry *entry;
	struct evc_listing *listing;

	assert_ok(evc_list(target_named(NULL), &options, diags, &listing));
	for (size_t k = 0; k < 16 && (entry = evc_listing_entry(listing, k)); k++) {
		struct subject s = subject_of(entry->name);

		ck_assert_msg(*entry->fields, "%s has no fields", entry->name);
		for (const struct evc_entry_field *const *field = entry->fields; *field; field++)
			FOR_ARRAY(test, tests)
				assert_not_stricter(
					&s, job_printf(&job, "%s %s", (*field)->name, *test));
		job_release(&job);
	}
	evc_listing_free(listing);
}
