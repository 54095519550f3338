// SPDX-License-Identifier: MIT
/* As in a container: the host's sysfs and procfs are under /mnt, and /sys is empty. */
#include "can_count.h"
#include "plans.h"

#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define SYSFS "/mnt/host-sys"
#define PROCFS "/mnt/host-proc"
#define DEVICES SYSFS "/bus/event_source/devices"

static bool cover(const char *folder)
{
	return mount("none", folder, "tmpfs", 0, NULL) == 0;
}

static bool bind_at(const char *source, const char *folder)
{
	return mkdir(folder, 0755) == 0 && mount(source, folder, NULL, MS_BIND | MS_REC, NULL) == 0;
}

__attribute__((constructor)) static void mount_roots(void)
{
	if (geteuid() == 0 && unshare(CLONE_NEWNS) == 0 &&
	    mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 && cover("/mnt") &&
	    bind_at("/sys", SYSFS) && bind_at("/proc", PROCFS))
		return;
	printf("SKIP live/roots: it needs root, to mount under /mnt\n");
	exit(77);
}

static void close_target(void *target)
{
	evc_target_close(target);
}

/* The mounts of the test that calls this are its own. */
static struct evc_target *host(void)
{
	struct evc_target_options options = { sizeof(options), .sysfs_root = SYSFS "/",
					      .procfs_root = PROCFS };
	struct evc_target *target;

	ck_assert(unshare(CLONE_NEWNS) == 0 && cover("/sys"));
	assert_ok(evc_target_open(&options, diags, &target));
	at_test_end(close_target, target);
	return target;
}

static void put_file(const char *path, const char *text)
{
	char *folder = arena_strdup(arena, path);
	FILE *file;

	for (char *slash = folder; (slash = strchr(slash + 1, '/')); *slash = '/') {
		*slash = '\0';
		mkdir(folder, 0755);
	}
	file = fopen(path, "w");
	ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static struct evc_count count_of(struct evc_target *target, const char *text, uint32_t flags)
{
	struct evc_session_options options = { sizeof(options), .flags = flags };
	struct evc_session *session;
	struct evc_count count;

	assert_ok(evc_session_open(target, plan_of(target, text), &options, diags, &session));
	assert_ok(evc_session_start(session, diags));
	assert_ok(evc_session_read(session, diags));
	count = *evc_session_output(session, 0, 0);
	evc_session_close(session);
	ck_assert_int_eq(count.state, EVC_COUNTED);
	return count;
}

TEST(the_machine_is_read_under_the_roots)
{
	struct evc_target *target = host();
	char *text;

	ck_assert(cover(PROCFS "/sys/kernel"));
	put_file(PROCFS "/sys/kernel/perf_event_paranoid", "77\n");
	assert_ok(evc_target_snapshot(target, NULL, diags, &text));
	assert_contains(text, "\n/sys/bus/event_source/devices/software/type:1\n");
	assert_contains(text, "\n/sys/devices/system/cpu/online:");
	assert_contains(text, "\n/proc/sys/kernel/perf_event_paranoid:77\n");
	free(text);
}

TEST(its_pmus_and_sensors_are_counted)
{
	struct evc_target *target = host();

	ck_assert(cover(DEVICES) && cover(SYSFS "/class"));
	put_file(DEVICES "/clock/type", "1\n");
	put_file(DEVICES "/clock/events/ticks", "config=0\n");
	put_file(SYSFS "/class/hwmon/hwmon0/name", "chip\n");
	put_file(SYSFS "/class/hwmon/hwmon0/fan1_input", "1200\n");
	ck_assert_uint_gt(count_of(target, "clock/ticks/", EVC_SYSTEM_WIDE).raw, 0);
	ck_assert_uint_eq(count_of(target, "hwmon_chip/fan1/", 0).raw, 1200);
}

TEST(its_tracepoints_are_found)
{
	struct evc_target *target = host();

	ck_assert(cover(SYSFS "/kernel"));
	assert_contains(evc_plan_event(plan_of(target, "sched:nap"), 0)->unavailable,
			"mount -t tracefs nodev " SYSFS "/kernel/tracing`");
	put_file(SYSFS "/kernel/tracing/events/sched/nap/id", "7\n");
	ck_assert_uint_eq(field_of(evc_plan_event(plan_of(target, "sched:nap"), 0), "config"), 7);
}

TEST(messages_name_the_real_path)
{
	struct evc_target *target = host();
	struct evc_plan *plan;

	ck_assert(cover(DEVICES));
	put_file(DEVICES "/odd/type", "many\n");
	put_file(DEVICES "/kprobe/type", "8\n");
	put_file("/mnt/kallsyms", "ffffffff81000000 T vfs_read\n");
	assert_refused(evc_compile(target, "odd/config=1/", diags, &plan), EVC_INVALID,
		       DEVICES "/odd/type is 'many'");
	ck_assert(mount("/mnt/kallsyms", PROCFS "/kallsyms", NULL, MS_BIND, NULL) == 0);
	assert_refused(evc_compile(target, "kprobe:schedule", diags, &plan), EVC_INVALID,
		       "has no function");
	assert_contains(last_diag()->hint, PROCFS "/kallsyms lists them");
}

/* The container's own cgroup is also called "/", and must not be taken for the host's. */
TEST_TIMES(cgroups_are_the_hosts_or_none, 2)
{
	const struct evc_input inputs[] = { { EVC_INPUT_EVENTS, "cpu-clock" },
					    { EVC_INPUT_CGROUPS, i ? "/" : "no-such-cgroup" } };
	struct evc_target *target = host();
	struct evc_session *session;
	struct evc_plan *plan;

	ck_assert(!i || cover(SYSFS "/fs"));
	assert_ok(evc_compile_inputs(target, inputs, 2, 0, diags, &plan));
	ck_assert_int_ne(evc_session_open(target, kept_plan(plan), NULL, diags, &session), EVC_OK);
	assert_contains(last_diag()->hint, SYSFS "/fs/cgroup");
}

/* Goes on in a child, whose failure fails the test. */
static void enter_child(void)
{
	int status, child = fork();

	if (child)
		_exit(child < 0 || waitpid(child, &status, 0) < 0 || status);
}

TEST(the_ids_of_tasks_are_the_callers)
{
	struct evc_session_options options = { sizeof(options), .aggregation = EVC_PER_THREAD,
					       .processes = (int[]){ 1, 0 } };
	struct evc_target *target = host();
	const struct evc_plan *plan = plan_of(target, "task-clock");
	struct evc_session *session;

	ck_assert(unshare(CLONE_NEWPID) == 0);
	enter_child();
	ck_assert(mount("proc", "/proc", "proc", 0, NULL) == 0 && prctl(PR_SET_NAME, "agent") == 0);
	assert_ok(evc_session_open(target, plan, &options, diags, &session));
	ck_assert_str_eq(evc_session_place(session, 0)->thread_name, "agent");
	ck_assert_ptr_null(evc_diags_get(diags, 0));

	options = (struct evc_session_options){ sizeof(options), .flags = EVC_SYSTEM_WIDE,
						.aggregation = EVC_PER_THREAD };
	assert_ok(evc_session_open(target, plan, &options, diags, &session));
	ck_assert_ptr_null(evc_session_place(session, 1));
	assert_contains(last_diag()->message, PROCFS " is of another");
	_exit(0);
}

static const struct {
	struct evc_target_options options;
	const char *code, *message;
} bad_roots[] = {
	{ { .sysfs_root = "/mnt/none" }, "no-file", "cannot use /mnt/none as the root of sysfs" },
	{ { .sysfs_root = "/mnt" }, "bad-file", "no sysfs is mounted at /mnt" },
	{ { .sysfs_root = PROCFS }, "bad-file", "no sysfs is mounted at " PROCFS },
	{ { .sysfs_root = SYSFS "/bus" }, "bad-file", SYSFS "/bus is not the root of sysfs" },
	{ { .procfs_root = SYSFS }, "bad-file", "no procfs is mounted at " SYSFS },
	{ { .procfs_root = PROCFS "/1" }, "bad-file", PROCFS "/1 is not the root of procfs" },
	{ { .procfs_root = "proc" }, "bad-value", "absolute path" },
	{ { .sysfs_root = "" }, "bad-value", "absolute path" },
	{ { .sysfs_root = SYSFS, .name = "amd-zen4" }, "bad-call", "the target is amd-zen4" },
};

TEST_EACH(a_root_that_is_none_is_refused, bad_roots)
{
	struct evc_target_options options = bad_roots[i].options;
	struct evc_target *target;

	options.size = sizeof(options);
	assert_refused(evc_target_open(&options, diags, &target), EVC_INVALID,
		       bad_roots[i].message);
	ck_assert_str_eq(evc_code_name(last_diag()->code), bad_roots[i].code);
}
