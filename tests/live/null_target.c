// SPDX-License-Identifier: MIT
/* Each call that takes a target takes NULL for this machine, and its result outlives the call. */
#include "can_count.h"
#include "plans.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <unistd.h>

#define EVENT "page-faults:u"

static void try_compiling(const struct evc_plan *expected)
{
	struct evc_input input = { EVC_INPUT_EVENTS, EVENT };
	struct perf_event_attr attr;
	struct evc_attr_input own = { sizeof(own), .attr = &attr, .attr_size = sizeof(attr) };
	struct evc_plan *plans[4];

	assert_ok(evc_encode(NULL, EVENT, &attr, sizeof(attr), diags));
	assert_ok(evc_compile(NULL, EVENT, diags, &plans[0]));
	assert_ok(evc_compile_inputs(NULL, &input, 1, 0, diags, &plans[1]));
	assert_ok(evc_compile_inputs_with(NULL, &input, 1, NULL, diags, &plans[2]));
	assert_ok(evc_compile_attrs(NULL, &own, 1, diags, &plans[3]));
	FOR_ARRAY(plan, plans)
		ck_assert_str_eq(plan_text(kept_plan(*plan)), plan_text(expected));
	assert_refused(evc_compile(NULL, "page-fualts", diags, plans), EVC_INVALID, "page-fualts");
}

static void try_memory(void)
{
	struct evc_memory_options options = { sizeof(options), .events = EVENT };
	struct evc_recipes *recipes;
	struct evc_plan *plan;

	assert_ok(evc_compile_memory(NULL, &options, diags, &plan));
	ck_assert_uint_eq(field_of(evc_plan_event(kept_plan(plan), 0), "sample_period"), 1);
	assert_ok(evc_memory_recipes(NULL, NULL, diags, &recipes));
	for (const struct evc_recipe *const *recipe = recipes->recipes; *recipe; recipe++)
		ck_assert_str_ne((*recipe)->events, "");
	evc_recipes_free(recipes);
}

static void try_describing(void)
{
	struct evc_list_options options = { sizeof(options),
					    .kinds = EVC_KIND_BIT(EVC_ENTRY_SOFTWARE),
					    .globs = (const char *[]){ "page-faults", NULL } };
	struct evc_listing *listing;
	size_t count;
	char *text;
	int *cpus;

	assert_ok(evc_list(NULL, &options, diags, &listing));
	ck_assert_str_eq(evc_listing_entry(listing, 0)->name, "page-faults");
	evc_listing_free(listing);
	assert_ok(evc_target_snapshot(NULL, NULL, diags, &text));
	assert_contains(text, "software/type:1");
	free(text);
	assert_ok(evc_event_cpus(NULL, NULL, diags, &cpus, &count));
	ck_assert_int_eq(count, sysconf(_SC_NPROCESSORS_ONLN));
	free(cpus);
}

static void try_inspecting(const struct evc_plan *plan)
{
	struct evc_explanation *explanations[2];
	struct evc_decoded *names[2];
	char *code;

	assert_ok(evc_decode(NULL, evc_plan_event(plan, 0)->attr, diags, &names[0]));
	assert_ok(evc_decode_event(NULL, evc_plan_event(plan, 0), diags, &names[1]));
	assert_ok(evc_explain(NULL, plan, EVC_EXPLAIN_TRIAL, diags, &explanations[0]));
	assert_ok(evc_explain_with(NULL, plan, NULL, diags, &explanations[1]));
	for (size_t n = 0; n < 2; n++) {
		ck_assert_str_eq(names[n]->name, EVENT);
		ck_assert_int_eq(evc_explanation_group(explanations[n], 0)->fit, EVC_FITS);
		evc_decoded_free(names[n]);
		evc_explanation_free(explanations[n]);
	}
	assert_ok(evc_emit(NULL, plan, NULL, diags, &code));
	assert_contains(code, EVENT);
	free(code);
}

static void try_counting(const struct evc_plan *plan)
{
	struct evc_refusal refusal = { sizeof(refusal), .cpu = -1, .group_fd = -1,
				       .errnum = EMFILE };
	struct evc_session *session;
	struct evc_meter *meter;

	assert_ok(evc_session_open(NULL, plan, NULL, diags, &session));
	assert_ok(evc_session_start(session, diags));
	assert_ok(evc_session_read(session, diags));
	ck_assert_int_eq(evc_session_output(session, 0, 0)->state, EVC_COUNTED);
	evc_session_close(session);
	assert_ok(evc_meter_open(NULL, plan, 0, diags, &meter));
	evc_meter_close(meter);
	assert_ok(evc_meter_open_with(NULL, plan, NULL, diags, &meter));
	evc_meter_close(meter);
	ck_assert_int_eq(evc_refusal_explain(NULL, plan, &refusal, diags), EVC_SYSTEM);
	ck_assert_int_eq(last_diag()->code, EVC_CODE_NO_RESOURCE);
}

static void remove_file(void *path)
{
	unlink(path);
}

static void assert_of_this_machine(const char *path)
{
	struct evc_recording *recording;

	assert_ok(evc_recording_open(path, diags, &recording));
	ck_assert_ptr_nonnull(evc_recording_origin(recording)->pmus[0]);
	evc_recording_close(recording);
}

static void try_recording(const struct evc_plan *plan, const char *path)
{
	struct evc_recorder *recorder;
	struct evc_sampler *sampler;

	assert_ok(evc_sampler_open(NULL, plan, NULL, diags, &sampler));
	assert_ok(evc_recorder_open(path, NULL, sampler, NULL, diags, &recorder));
	assert_ok(evc_recorder_finish(recorder, diags));
	evc_recorder_close(recorder);
	evc_sampler_close(sampler);
	assert_of_this_machine(path);
}

static void try_writing_counts(const struct evc_plan *plan, const char *path)
{
	struct evc_stat_event event = { evc_plan_event(plan, 0)->attr, EVENT, "", .scale = 1 };
	struct evc_stat_header header = { sizeof(header), &event, .event_count = 1 };
	struct evc_stat_round round = { 1, &(struct evc_stat_count){ 0, -1, 42, 1, 1 }, 1 };
	struct evc_stat_writer *writer;
	struct evc_stat_file *file;

	assert_ok(evc_stat_writer_open(path, -1, NULL, &header, diags, &writer));
	assert_ok(evc_stat_writer_add(writer, &round, diags));
	assert_ok(evc_stat_writer_finish(writer, diags));
	evc_stat_writer_close(writer);
	assert_ok(evc_stat_file_open(path, NULL, diags, &file));
	ck_assert_uint_eq(evc_stat_file_round(file, 0)->counts->value, 42);
	evc_stat_file_close(file);
}

TEST(each_call_takes_null_for_this_machine)
{
	const struct evc_plan *plan = plan_of(target_named(NULL), EVENT);
	char *path = arena_strdup(arena, "/tmp/evc-XXXXXX"); /* a writer needs a real folder */

	ck_assert_int_eq(close(mkstemp(path)), 0);
	at_test_end(remove_file, path);
	try_compiling(plan);
	try_memory();
	try_describing();
	try_inspecting(plan);
	try_counting(plan);
	try_recording(plan, path);
	try_writing_counts(plan, path);
}
