// SPDX-License-Identifier: MIT
/* The inputs have fractions, for a decimal comma to spoil, and capital I's, for Turkish. */
#include "tours.h"
#include "recording_writer.h"

#include <inttypes.h>
#include <stdlib.h>

#define DEVICES "/sys/bus/event_source/devices/"
#define SWITCH "/sys/kernel/tracing/events/sched/switch/"

static const char *snapshot_file, *catalog_file, *recording_file, *counts_file;

static void make_recording(void)
{
	struct writer w = { .attr_size = 128, .time = 1 };

	recording_file = file_with("");
	w.file = fopen(recording_file, "w");
	ck_assert_ptr_nonnull(w.file);
	writer_begin(&w);
	put_mapping(&w, 1, (uint64_t[]){ 0x1000, 0x1000, 0 }, true, "/bin/sh");
	put_mapping(&w, 1, (uint64_t[]){ 0x100000, 0x100000, 0 }, false, "[heap]");
	for (uint64_t i = 0; i < 600; i++)
		put_sample(&w, &(struct made_up_sample){ .pid = 1,
							 .tid = 1,
							 .ip = 0x1000 + i % 20,
							 .addr = 0x100000 + i * 0x100,
							 .weight = 30 * i,
							 .data_src = i % 2 ? 0x268100142
									   : 0x1000800442 });
	put_round(&w);
	writer_end(&w);
	ck_assert_int_eq(fclose(w.file), 0);
}

/* Two intervals of one counter, in a pipe's format. */
static void make_counts(void)
{
	static const struct {
		uint64_t magic, size;
		struct {
			uint32_t type;
			uint16_t misc, size;
			uint64_t words[9];
		} records[6];
	} pipe = { 0x32454c4946524550,
		   16,
		   { { 64, 0, 80, { [8] = 7 } },
		     { 75, 0, 80, { 1, 1, 100 } },
		     { 76, 0, 80, { 7, 0, 30, 10, 10 } },
		     { 77, 0, 80, { 0, 10 } },
		     { 76, 0, 80, { 7, 0, 42, 20, 15 } },
		     { 77, 0, 80, { 0, 20 } } } };
	FILE *file = fopen(counts_file = file_with(""), "w");

	ck_assert_ptr_nonnull(file);
	ck_assert_uint_eq(fwrite(&pipe, sizeof(pipe), 1, file), 1);
	ck_assert_int_eq(fclose(file), 0);
}

void tours_prepare(void)
{
	/* clang-format off */
	snapshot_file = file_with(
		"/proc/sys/kernel/arch:x86_64\n"
		DEVICES "cpu/type:4\n"
		DEVICES "cpu/format/event:config:0-7\n"
		DEVICES "cpu/events/idle:event=1\n"
		DEVICES "cpu/events/idle.scale:2.5e-3\n"
		SWITCH "id:7\n"
		SWITCH "format:\tfield:int common_pid;\toffset:0;\tsize:4;\tsigned:1;\n"
		SWITCH "format:\tfield:char prev_comm[16];\toffset:4;\tsize:16;\tsigned:0;\n"
		SWITCH "format:\tfield:pid_t PID;\toffset:20;\tsize:4;\tsigned:1;\n");
	/* clang-format on */
	catalog_file = file_with(
		"evc-catalog 1\nmodel x86 mini\ncpu 1 GenuineIntel-6-1-*\npmu core general=2\n"
		"event items event=2 scale=0.5 unit=MiB\n"
		"metric tilt scale=1.5 = items / 0.25\n");
	make_recording();
	make_counts();
}

struct evc_target *tour_open(const struct tour *tour, struct log *log)
{
	struct evc_target_options options = { .size = sizeof(options), .name = tour->machine };
	const char *catalogs[] = { catalog_file, NULL };
	struct evc_target *target = NULL;

	if (tour->machine && equal(tour->machine, "traced")) {
		options.name = snapshot_file;
		options.catalogs = catalogs;
		options.cpu_id = "GENUINEINTEL-6-1-1";
	}
	STEP(log, evc_target_open(&options, log->diags, &target));
	if (!target)
		ck_abort_msg("%s: %s", tour->name, log->text);
	return target;
}

static uint64_t bits_of(double number)
{
	uint64_t bits;

	memcpy(&bits, &number, sizeof(bits));
	return bits;
}

static void log_metrics(struct log *log, const struct evc_plan *plan)
{
	static const struct evc_count count = { .raw = 3, .scaled = 3, .value = 3 };
	const struct evc_metric *metric;
	const struct evc_count *counts[64];
	const struct evc_metric_counts by_output = { sizeof(by_output), counts, .elapsed = 1000 };

	FOR_ARRAY(input, counts)
		*input = &count;
	for (size_t i = 0; (metric = evc_plan_metric(plan, i)); i++) {
		struct evc_metric_value value = { .size = sizeof(value) };

		STEP(log, evc_metric_evaluate(plan, i, counts, 1000, &value));
		log_printf(log, "metric %s = %" PRIx64 " %s %s\n", metric->name,
			   bits_of(value.value), metric->unit, value.reason ?: "");
		STEP(log, evc_metric_evaluate_with(plan, i, &by_output, &value));
		log_printf(log, "threshold %" PRIu32 "\n", value.threshold);
	}
}

void log_plan(struct log *log, const struct evc_plan *plan)
{
	const struct evc_event *event;

	for (size_t i = 0; (event = evc_plan_event(plan, i)); i++) {
		uint64_t words[32] = { 0 }, config = 0;

		if (event->attr) {
			STEP(log, evc_attr_get(event->attr, "config", &config));
			STEP(log, evc_attr_export(event->attr, EVC_HOST_ORDER, words, sizeof(words),
						  log->diags));
		}
		FOR_ARRAY(word, words)
			log_printf(log, "%" PRIx64 " ", *word);
		log_printf(log, "config=%#" PRIx64 " %s %zu %" PRIx64 " %s %s\n", config,
			   event->pmu ?: "", event->leader, bits_of(event->scale),
			   event->filter ?: "", event->unavailable ?: "");
	}
	log_metrics(log, plan);
}

static struct evc_plan *compile(struct log *log, struct evc_target *target, const char *events,
				enum evc_input_kind kind, const char *more)
{
	const struct evc_input inputs[] = { { EVC_INPUT_EVENTS, events }, { kind, more } };
	struct evc_plan *plan = NULL;

	STEP(log, evc_compile_inputs(target, inputs, more ? 2 : 1, EVC_RATIOS, log->diags, &plan));
	if (plan)
		log_plan(log, plan);
	return plan;
}

static void log_merge(struct log *log, const struct evc_plan *plan)
{
	static const struct evc_count count = { "n", .raw = 3, .scaled = 3, .value = 3 };
	const struct evc_place *place =
		&(struct evc_place){ -1, -1, -1, -1, -1, .thread_name = NULL };
	const struct evc_count *outputs[64];
	const struct evc_counts counts = {
		sizeof(counts), &place, 1, outputs, NULL, &(struct evc_times){ .elapsed = 1000 }, 0
	};
	struct evc_metric_value value = { .size = sizeof(value) };
	struct evc_merge *run, *runs;

	FOR_ARRAY(output, outputs)
		*output = &count;
	STEP(log, evc_merge_new(plan, log->diags, &run));
	STEP(log, evc_merge_new(plan, log->diags, &runs));
	STEP(log, evc_merge_add_counts(run, &counts, log->diags));
	STEP(log, evc_merge_passes(run, log->diags));
	STEP(log, evc_merge_total(run, NULL, true, log->diags));
	STEP(log, evc_merge_add_merge(runs, run, log->diags));
	STEP(log, evc_merge_mean(runs, log->diags));
	STEP(log, evc_merge_metric(runs, 0, 0, &value, NULL));
	log_printf(log, "merged %zu %zu %" PRIx64 "\n", evc_merge_times(runs)->count,
		   evc_merge_output(runs, 0, 0)->counted, bits_of(value.value));
	evc_merge_free(run);
	evc_merge_free(runs);
}

static void compile_only(struct log *log, struct evc_target *target, const char *events)
{
	evc_plan_free(compile(log, target, events, EVC_INPUT_EVENTS, NULL));
}

static void list(struct log *log, struct evc_target *target, uint64_t kinds, const char *glob)
{
	struct evc_list_options options = { .size = sizeof(options),
					    .kinds = kinds,
					    .globs = (const char *[]){ glob, NULL },
					    .flags =
						    EVC_LIST_TRACEPOINT_FIELDS | EVC_LIST_METRICS };
	struct evc_listing *listing = NULL;
	const struct evc_entry *entry;

	STEP(log, evc_list(target, &options, log->diags, &listing));
	for (size_t i = 0; listing && (entry = evc_listing_entry(listing, i)); i++) {
		log_printf(log, "entry %s %s %" PRIx64, entry->name, entry->encoding ?: "",
			   bits_of(entry->scale));
		for (const struct evc_entry_field *const *at = entry->fields; at && *at; at++)
			log_printf(log, " %s", (*at)->name);
		log_printf(log, "\n");
	}
	evc_listing_free(listing);
}

static void log_and_free(struct log *log, char *text)
{
	log_printf(log, "%s", text ?: "");
	free(text);
}

static void compiling(struct log *log, struct evc_target *target)
{
	struct evc_target_options missing = { .size = sizeof(missing), .name = "/no/such/file" };
	struct evc_ast *ast = NULL;
	uint64_t attr[16];

	STEP(log, evc_parse("{cycles:u,cpu/event=1/}", log->diags, &ast));
	log_printf(log, "%s\n", evc_ast_text(ast));
	evc_ast_free(ast);
	STEP(log, evc_encode(target, "INST_RETIRED.ANY_P:u", attr, sizeof(attr), log->diags));
	STEP(log, evc_target_open(&missing, log->diags, &target));
	STEP(log, evc_diags_add(log->diags, EVC_SEVERITY_WARNING, NOWHERE, "ours", NULL));
	compile_only(log, target, "cpu/event=");
	compile_only(log, target, "cpu/UMASK=1,evnt=1/");
	compile_only(log, target, "{cycles,instructions},L1-ICACHE-load-misses,branches-misses");
	compile_only(log, target, "power/energy-pkg/,IDQ.MITE_UOPS,MEM_INST_RETIRED:ALL_LOADS");
}

static void merging(struct log *log, struct evc_target *target)
{
	struct evc_plan *plan =
		compile(log, target, "faults,cs", EVC_INPUT_METRICS, "x=faults/0.5");

	log_merge(log, plan);
	evc_plan_free(plan);
}

static void explaining(struct log *log, struct evc_target *target)
{
	struct evc_plan *plan = compile(log, target, "{r1,r2,r3,r4,r5,r6,r7,r8,r9}",
					EVC_INPUT_METRICS, "IPC,TopdownL1,half=0.5*cycles");
	struct evc_explanation *explanation = NULL;
	const struct evc_assignment *event;

	STEP(log, evc_explain(target, plan, 0, log->diags, &explanation));
	for (size_t i = 0; (event = evc_explanation_event(explanation, i)); i++)
		log_printf(log, "%s %" PRIx64 " pass %zu %s\n", event->counter ?: "",
			   bits_of(event->share), event->pass, event->group->reason ?: "");
	evc_explanation_free(explanation);
	evc_plan_free(plan);
}

static void listing(struct log *log, struct evc_target *target)
{
	char *text = NULL;

	list(log, target, 0, "*INST*");
	STEP(log, evc_target_snapshot(target, NULL, log->diags, &text));
	log_and_free(log, text);
}

/* Enough of them for the target to build its index. */
static void decoding(struct log *log, struct evc_target *target)
{
	struct evc_attrs *attrs = NULL;

	STEP(log, evc_attrs_parse("perf_event_open({type=PERF_TYPE_RAW, config=0xc0, "
				  "sample_type=PERF_SAMPLE_IP|PERF_SAMPLE_TID, novel=1}",
				  EVC_FIND_ORDER, log->diags, &attrs));
	for (int i = 0; i < 10; i++) {
		struct evc_decoded *decoded = NULL;

		STEP(log, evc_decode(target, evc_attrs_get(attrs, 0)->attr, log->diags, &decoded));
		log_printf(log, "%s %s\n", decoded->name, decoded->other_names[0] ?: "");
		evc_decoded_free(decoded);
	}
	evc_attrs_free(attrs);
}

static void log_cpus(struct log *log, struct evc_target *target, const struct evc_event *event)
{
	size_t count = 0;
	int *cpus = NULL;

	STEP(log, evc_event_cpus(target, event, log->diags, &cpus, &count));
	for (size_t i = 0; i < count; i++)
		log_printf(log, "cpu%d ", cpus[i]);
	free(cpus);
}

/* A program that brings its own snapshot and attrs, and opens the events by itself. */
static void embedding(struct log *log, struct evc_target *target)
{
	/* clang-format off */
	static const char snapshot[] =
		DEVICES "box/type:9\n"
		DEVICES "box/cpumask:0,2\n"
		DEVICES "box/events/idle:config=1\n"
		DEVICES "box/events/idle.scale:0.5\n"
		DEVICES "box/events/idle.per-pkg:1\n";
	/* clang-format on */
	struct evc_target_options options = { sizeof(options), .snapshot = snapshot,
					      .snapshot_size = sizeof(snapshot) - 1 };
	struct evc_input text = { EVC_INPUT_EVENTS, "faults" };
	uint64_t attr[16];
	struct evc_attr_input input = { sizeof(input), attr, sizeof(attr), .cpus = "0-2" };
	struct evc_plan *plan = NULL;

	STEP(log, evc_compile_inputs_with(NULL, &text, 1, NULL, log->diags, &plan));
	log_plan(log, plan);
	evc_plan_free(plan);
	STEP(log, evc_target_open(&options, log->diags, &target));
	STEP(log, evc_encode(target, "box/IDLE/", attr, sizeof(attr), log->diags));
	STEP(log, evc_compile_attrs(target, &input, 1, log->diags, &plan));
	log_plan(log, plan);
	log_cpus(log, target, evc_plan_event(plan, 0));
	log_printf(log, "%s\n", evc_plan_output(plan, 0)->name);
	evc_plan_free(plan);
	evc_target_close(target);
}

static void emitting(struct log *log, struct evc_target *target)
{
	static const char *const languages[] = { "c", "rust", "go" };
	struct evc_plan *plan = compile(log, target, "IDLE,ITEMS,minor-faults", 0, NULL);

	FOR_ARRAY(language, languages) {
		struct evc_emit_options options = { sizeof(options), *language, "mini" };
		char *code = NULL;

		STEP(log, evc_emit(target, plan, &options, log->diags, &code));
		log_and_free(log, code);
	}
	evc_plan_free(plan);
}

static void tracing(struct log *log, struct evc_target *target)
{
	list(log, target, EVC_KIND_BIT(EVC_ENTRY_TRACEPOINT), "*");
	evc_plan_free(compile(log, target, "idle", EVC_INPUT_METRICS, "TILT"));
	evc_plan_free(compile(log, target, "sched:*", EVC_INPUT_FILTER, "pid > 1"));
	evc_plan_free(
		compile(log, target, "sched:*", EVC_INPUT_FILTER, "PID > 1 && prev_comm ~ \"a*\""));
}

static void planning_samples(struct log *log, struct evc_target *target)
{
	struct evc_memory_options options = { .size = sizeof(options) };
	struct evc_data_source source = { .size = sizeof(source) };
	struct evc_recipes *recipes = NULL;
	struct evc_plan *plan = NULL;

	STEP(log, evc_memory_recipes(target, NULL, log->diags, &recipes));
	for (const struct evc_recipe *const *recipe = recipes->recipes; *recipe; recipe++)
		log_printf(log, "%s %d\n", (*recipe)->events, (*recipe)->supported);
	evc_recipes_free(recipes);
	STEP(log, evc_compile_memory(target, &options, log->diags, &plan));
	log_plan(log, plan);
	evc_plan_free(plan);
	STEP(log, evc_data_source_decode(0x268100142, EVC_LAYOUT_MERGED, &source));
	log_printf(log, "%s %s %s\n", source.operation, source.level, source.tlb);
}

static void log_profile(struct log *log, const struct evc_profile *profile)
{
	const struct evc_hotspot *spot;
	const struct evc_level *level;

	for (size_t i = 0; (level = evc_profile_level(profile, i)); i++)
		log_printf(log, "%s %" PRIu64 " %" PRIu64 "\n", level->name, level->all->samples,
			   level->all->p90);
	for (enum evc_hotspot_kind kind = EVC_HOT_CODE; kind <= EVC_HOT_LINES; kind++)
		for (size_t i = 0; (spot = evc_profile_hotspot(profile, kind, i)); i++)
			log_printf(log, "%s %" PRIx64 " %" PRIu64 " %" PRIu64 "\n",
				   spot->object ?: "", spot->address, spot->samples, spot->weight);
	log_printf(log, "%" PRIu64 " samples\n", evc_profile_totals(profile)->samples);
}

static void replaying(struct log *log, struct evc_target *target)
{
	struct evc_recording *recording = NULL;
	struct evc_profile *profile = NULL;
	const struct evc_record *record;

	STEP(log, evc_recording_open(recording_file, log->diags, &recording));
	STEP(log,
	     evc_target_open_origin(evc_recording_origin(recording), NULL, log->diags, &target));
	evc_target_close(target);
	STEP(log, evc_profile_new(NULL, log->diags, &profile));
	do {
		record = NULL;
		STEP(log, evc_recording_next(recording, log->diags, &record));
		if (record)
			STEP(log, evc_profile_add(profile, record, log->diags));
	} while (record);
	STEP(log, evc_profile_finish(profile, log->diags));
	log_profile(log, profile);
	evc_profile_free(profile);
	evc_recording_close(recording);
}

static void reading_counts(struct log *log, struct evc_target *target)
{
	const struct evc_stat_round *round;
	struct evc_stat_file *file = NULL;

	(void)target;
	STEP(log, evc_stat_file_open(counts_file, NULL, log->diags, &file));
	for (size_t i = 0; (round = evc_stat_file_round(file, i)); i++)
		log_printf(log, "counted %" PRIu64 " in %" PRIu64 "\n", round->counts->value,
			   round->counts->running);
	evc_stat_file_close(file);
}

const struct tour tours[TOUR_COUNT] = {
	{ "compiling", "intel-haswell", compiling, "config=0x479 cpu" },
	{ "explaining", "intel-haswell", explaining, "metric half = 3ff8000000000000" },
	{ "merging", "intel-haswell", merging, "merged 1 1 4018000000000000" },
	{ "listing", "riscv-sifive-u74", listing, "entry instructions" },
	{ "decoding", "intel-haswell", decoding, "inst_retired.any" },
	{ "embedding", "generic-tx", embedding, "cpu0 cpu2 box/idle/" },
	{ "emitting", "traced", emitting, "0.0025" },
	{ "tracing", "traced", tracing, "PID > 1 && prev_comm" },
	{ "planning samples", "intel-alderlake", planning_samples, "LOAD L1" },
	{ "replaying", "generic-tx", replaying, "\n600 samples" },
	{ "reading counts", "generic-tx", reading_counts, "counted 12 in 5" },
};
