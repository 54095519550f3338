// SPDX-License-Identifier: MIT
/* Opens and closes a recording, and tells what its header says. */
#include "recording.h"

#include "folder.h"

#include <stdio.h>
#include <unistd.h>

static void discard(void *recording)
{
	evc_recording_close(recording);
}

static struct evc_recording *open_recording(struct job *job, const char *path,
					    const struct evc_recording_options *given)
{
	struct evc_recording *r = NEW(&job->result, struct evc_recording);
	struct evc_recording_options options = { 0 };

	job_import(job, &options, sizeof(options), given);
	job_hand_over(job, &r->arena);
	r->in.fd = -1;
	r->queue.arena = &r->arena;
	r->aux.header = &r->header;
	r->aux.totals = &r->totals;
	job_hold(job, discard, r);
	input_open(&r->in, &r->arena, path);
	r->in.temporary_folder = arena_strdup(&r->arena, options.temporary_folder ?: P_tmpdir);
	header_read(&r->header, &r->in);
	folder_open(&r->header);
	if (r->header.piped)
		recording_read_pipe_header(r);
	if (r->header.has_counts)
		job_fail(job, EVC_CODE_BAD_FILE, NOWHERE,
			 "%s is a recording of counts, and has no samples\n"
			 "read it with `stat report`",
			 r->in.name);
	if (!r->header.events.count)
		job_fail(job, EVC_CODE_CUT_SHORT, NOWHERE, "%s is cut short before its first event",
			 r->in.name);
	header_describe(&r->header);
	if (!r->header.piped) {
		auxtrace_find_spe_event(&r->aux);
		if (r->aux.is_spe)
			recording_find_pieces(r);
	}
	r->totals.from_our_sampler = after(r->header.writer ?: "", OUR_WRITER);
	job_keep(job);
	return r;
}

int evc_recording_open_with(const char *path, const struct evc_recording_options *options,
			    struct evc_diags *diags, struct evc_recording **recording)
{
	struct job job;

	JOB_TRY(&job, diags)
		*recording = open_recording(&job, path, options);
	return job_end(&job);
}

int evc_recording_open(const char *path, struct evc_diags *diags, struct evc_recording **recording)
{
	return evc_recording_open_with(path, NULL, diags, recording);
}

void evc_recording_close(struct evc_recording *r)
{
	if (!r)
		return;
	decompressor_free(r->decompressor);
	folder_close(r->in.folder);
	if (r->in.fd >= 0)
		close(r->in.fd);
	arena_free(&r->arena);
}

const struct evc_origin *evc_recording_origin(const struct evc_recording *r)
{
	return &r->header.origin;
}

const struct evc_source *evc_recording_source(const struct evc_recording *r, size_t index)
{
	return index < r->header.events.count ? &r->header.events.at[index]->source : NULL;
}

const struct evc_bytes *evc_recording_attr_bytes(const struct evc_recording *r, size_t index)
{
	return index < r->header.events.count ? &r->header.events.at[index]->attr_bytes : NULL;
}

const struct evc_sample_totals *evc_recording_totals(const struct evc_recording *r)
{
	return &r->totals.view;
}
