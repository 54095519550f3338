// SPDX-License-Identifier: MIT
/* A perf.data: its machine, its attrs, and a profile of its records. Or a Rust symbol to name. */
#include "demangle.h"
#include "support/fuzz.h"

#define MOST_DECODED 2

static void try_sources(const struct evc_recording *recording)
{
	const struct evc_origin *origin = evc_recording_origin(recording);
	const char *facts[] = { origin->machine, origin->cpu_id, origin->cpu_name,
				origin->host,	 origin->kernel, origin->command };
	struct evc_target *target = NULL;
	const struct evc_source *source;

	for (size_t i = 0; i < COUNT_OF(facts); i++)
		require_clean(facts[i]);
	for (const struct evc_recorded_pmu *const *pmu = origin->pmus; *pmu; pmu++)
		require_clean((*pmu)->name);
	succeeded(evc_target_open_origin(origin, NULL, diags, &target));
	for (size_t i = 0; (source = evc_recording_source(recording, i)); i++) {
		const struct evc_bytes *bytes = evc_recording_attr_bytes(recording, i);
		struct evc_attrs *attrs;

		require_clean(source->name);
		require_clean(source->pmu);
		if (succeeded(
			    evc_attrs_import(bytes->at, bytes->size, origin->order, diags, &attrs)))
			evc_attrs_free(attrs);
		if (target && i < MOST_DECODED)
			evc_decoded_free(try_decode(target, source->attr));
	}
	evc_target_close(target);
}

static void check_profile(const struct evc_profile *profile)
{
	const struct evc_hotspot *spot;
	const struct evc_level *level;

	for (size_t i = 0; (level = evc_profile_level(profile, i)); i++) {
		require_clean(level->name);
		REQUIRE(level->all->p50 <= level->all->p99 && level->all->p99 <= level->all->max,
			level->name);
	}
	for (enum evc_hotspot_kind kind = EVC_HOT_CODE; kind <= EVC_HOT_LINES; kind++)
		for (size_t i = 0; (spot = evc_profile_hotspot(profile, kind, i)); i++) {
			require_clean(spot->object);
			require_clean(spot->function);
			require_clean(spot->task);
			REQUIRE(spot->samples <= evc_profile_totals(profile)->samples, "a hotspot");
		}
}

static void try_counts(const char *path)
{
	const struct evc_stat_header *header;
	const struct evc_stat_round *round;
	struct evc_stat_file *file;

	if (!succeeded(evc_stat_file_open(path, NULL, diags, &file)))
		return;
	header = evc_stat_file_header(file);
	for (size_t i = 0; i < header->event_count; i++) {
		require_clean(header->events[i].name);
		require_clean(header->events[i].unit);
	}
	for (size_t i = 0; (round = evc_stat_file_round(file, i)); i++)
		for (size_t j = 0; j < round->count; j++)
			REQUIRE(round->counts[j].event < header->event_count, "a count's event");
	evc_stat_file_close(file);
}

static void require_short_and_clean(const char *name)
{
	require_clean(name);
	REQUIRE(!name || strlen(name) < LONGEST_RUST_NAME, name);
}

static void try_demangling(const uint8_t *data, size_t size)
{
	char *symbol = strndup((const char *)data, size);
	struct job job;

	JOB_TRY(&job, diags)
		require_short_and_clean(demangle_rust_v0(&job.scratch, symbol));
	REQUIRE(succeeded(job_end(&job)), symbol);
	free(symbol);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct evc_profile_options options = { .size = sizeof(options), .layout = size / 8 % 2 };
	struct evc_recording *recording;
	const struct evc_record *record;
	struct evc_profile *profile;

	if (size >= 2 && !memcmp(data, "_R", 2))
		try_demangling(data, size);
	try_counts(as_file(data, size));
	if (!succeeded(evc_recording_open(as_file(data, size), diags, &recording)))
		return 0;
	REQUIRE(succeeded(evc_profile_new(&options, diags, &profile)), "a profile");
	while (succeeded(evc_recording_next(recording, diags, &record)) && record)
		succeeded(evc_profile_add(profile, record, diags));
	if (succeeded(evc_profile_finish(profile, diags)))
		check_profile(profile);
	try_sources(recording);
	evc_profile_free(profile);
	evc_recording_close(recording);
	return 0;
}
