// SPDX-License-Identifier: MIT
/* Each allocation fails in turn, while the library reads this machine, counts and samples. */
#include "failing_allocator.h"
#include "kernel.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#define PAGES 100

static char *output;

__attribute__((constructor)) static void skip_without_events(void)
{
	struct evc_attr attr = { 0 };
	int error;

	attr_set(&attr, ATTR_TYPE, PERF_TYPE_SOFTWARE);
	attr_set(&attr, ATTR_EXCLUDE_KERNEL, 1);
	error = -kernel_probe(&attr, &(struct pid_cpu){ .task = CALLING_THREAD, .cpu = ANY });
	if (error) {
		printf("SKIP live/no_memory: this user cannot count: %s\n", strerror(error));
		exit(77);
	}
}

static uintptr_t touch_pages(void)
{
	size_t page = getpagesize();
	volatile char *pages =
		mmap(NULL, PAGES * page, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	for (size_t i = 0; i < PAGES; i++)
		pages[i * page] = 1;
	munmap((void *)pages, PAGES * page);
	return (uintptr_t)pages;
}

static void surveying(struct log *log, struct evc_target *target)
{
	struct evc_list_options options = { sizeof(options), .kinds = EVC_KIND_BIT(EVC_ENTRY_PMU) };
	struct evc_listing *listing = NULL;
	struct evc_plan *plan = NULL;
	char *text = NULL;

	STEP(log, evc_compile(target, "uprobe:/proc/self/exe:main", log->diags, &plan));
	if (plan)
		log_plan(log, plan);
	evc_plan_free(plan);
	STEP(log, evc_list(target, &options, log->diags, &listing));
	log_printf(log, "%zu PMUs\n", evc_listing_count(listing));
	evc_listing_free(listing);
	STEP(log, evc_target_snapshot(target, NULL, log->diags, &text));
	log_printf(log, "%s", strstr(text, "/sys/bus/event_source/devices/software/type"));
	free(text);
}

static void log_counts(struct log *log, const struct evc_session *session)
{
	const struct evc_count *count;

	for (size_t i = 0; (count = evc_session_output(session, 0, i)); i++)
		log_printf(log, "%s: %s %s\n", count->name,
			   count->state == EVC_COUNTED && count->raw ? "counted" : "nothing",
			   count->notes[0] ? count->notes[0]->message : "");
}

static void counting(struct log *log, struct evc_target *target)
{
	static char program[] = "true";
	struct evc_session_options options = { .size = sizeof(options) };
	struct evc_command *command = NULL;
	struct evc_session *session = NULL;
	struct evc_plan *plan = NULL;
	const struct evc_exit *end;

	STEP(log, evc_compile(target, "{task-clock:u,faults:u},software/config=99/u", log->diags,
			      &plan));
	STEP(log, evc_command_fork((char *[]){ program, NULL }, log->diags, &command));
	options.command = command;
	STEP(log, evc_session_open(target, plan, &options, log->diags, &session));
	STEP(log, evc_session_start(session, log->diags));
	STEP(log, evc_command_release(command, log->diags));
	STEP(log, evc_command_wait(command, log->diags, &end));
	STEP(log, evc_session_stop(session, log->diags));
	STEP(log, evc_session_read(session, log->diags));
	log_counts(log, session);
	for (const struct evc_fd *const *fd = evc_session_fds(session); *fd; fd++)
		log_printf(log, "a descriptor of event %zu\n", (*fd)->event);
	evc_session_close(session);
	evc_command_free(command);
	evc_plan_free(plan);
}

static void opening(struct log *log, struct evc_target *target)
{
	const struct evc_refusal refusal = { sizeof(refusal), .cpu = -1, .group_fd = -1,
					     .errnum = ENOENT };
	const struct evc_session_options options = { sizeof(options), .cpu_numbers = (int[]){ 0 },
						     .cpu_count = 1 };
	struct evc_session *session = NULL;
	struct evc_plan *plan = NULL;

	STEP(log, evc_compile(target, "software/config=99/u", log->diags, &plan));
	STEP(log, evc_session_open(NULL, plan, &options, log->diags, &session));
	evc_session_close(session);
	STEP(log, evc_refusal_explain(NULL, plan, &refusal, log->diags));
	evc_plan_free(plan);
}

static void metering(struct log *log, struct evc_target *target)
{
	const struct evc_input metric = { EVC_INPUT_METRICS, "any = faults:u > 0" };
	struct evc_metric_value value = { .size = sizeof(value) };
	struct evc_meter *meter = NULL;
	struct evc_plan *plan = NULL;

	STEP(log, evc_compile_inputs(target, &metric, 1, 0, log->diags, &plan));
	STEP(log, evc_meter_open_with(target, plan, NULL, log->diags, &meter));
	STEP(log, evc_meter_start(meter, log->diags));
	touch_pages();
	STEP(log, evc_meter_stop(meter, log->diags));
	STEP(log, evc_meter_metric(meter, 0, &value));
	log_printf(log, "%s faults\n", value.value > 0 ? "some" : "no");
	evc_meter_close(meter);
	evc_plan_free(plan);
}

static void drain(struct log *log, struct evc_sampler *sampler, struct evc_target *target,
		  uintptr_t pages)
{
	struct evc_profile_options options = { .size = sizeof(options), .live = target };
	struct evc_recorder *recorder = NULL;
	struct evc_profile *profile = NULL;
	const struct evc_record *record;
	size_t touched = 0;

	STEP(log, evc_recorder_open(output, target, sampler, NULL, log->diags, &recorder));
	STEP(log, evc_profile_new(&options, log->diags, &profile));
	for (;;) {
		record = NULL;
		STEP(log, evc_sampler_next(sampler, log->diags, &record));
		if (!record)
			break;
		touched += record->type == EVC_RECORD_SAMPLE &&
			   (record->addr - pages) / getpagesize() < PAGES;
		STEP(log, evc_recorder_add(recorder, record, log->diags));
		STEP(log, evc_profile_add(profile, record, log->diags));
	}
	STEP(log, evc_recorder_finish(recorder, log->diags));
	STEP(log, evc_profile_finish(profile, log->diags));
	log_printf(log, "%zu pages\n", touched);
	evc_recorder_close(recorder);
	evc_profile_free(profile);
}

static void sampling(struct log *log, struct evc_target *target)
{
	struct evc_sampler_options options = { sizeof(options), .fields = EVC_SAMPLE_ADDR,
					       .ring_pages = 16 };
	struct evc_sampler *sampler = NULL;
	struct evc_plan *plan = NULL;
	uintptr_t pages;
	int fd;

	STEP(log, evc_compile(target, "faults/period=1/u", log->diags, &plan));
	STEP(log, evc_sampler_open(target, plan, &options, log->diags, &sampler));
	STEP(log, evc_sampler_fd(sampler, log->diags, &fd));
	STEP(log, evc_sampler_start(sampler, log->diags));
	pages = touch_pages();
	STEP(log, evc_sampler_wait(sampler, 0, log->diags));
	STEP(log, evc_sampler_stop(sampler, log->diags));
	drain(log, sampler, target, pages);
	evc_sampler_close(sampler);
	evc_plan_free(plan);
}

static const struct tour live_tours[] = {
	{ "surveying", NULL, surveying, "software/type:1" },
	{ "counting", NULL, counting, "faults:u: counted" },
	{ "opening", NULL, opening, "no such event" },
	{ "metering", NULL, metering, "some faults" },
	{ "sampling", NULL, sampling, "100 pages" },
};

TEST_EACH(a_failed_allocation_is_a_status_and_no_more, live_tours)
{
	char folder[] = "/tmp/evc-XXXXXX";

	ck_assert_ptr_nonnull(mkdtemp(folder));
	output = arena_printf(arena, "%s/perf.data", folder);
	fail_each_allocation(&live_tours[i]);
	unlink(output);
	ck_assert_msg(rmdir(folder) == 0, "a file was left in %s", folder);
}
