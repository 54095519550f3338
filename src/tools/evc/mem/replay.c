// SPDX-License-Identifier: MIT
/* evc mem -i */
#include "mem.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#define RECORDS_PER_PROGRESS_CHECK 4096

/* When the file was last written, or 0 if it is from another machine. */
static uint64_t recorded_at(const struct evc_origin *origin)
{
	struct utsname here;
	struct stat file;

	if (uname(&here) != 0 || (origin->host && strcmp(origin->host, here.nodename) != 0))
		return 0;
	if (strcmp(mem.input, "-") == 0 ? fstat(STDIN_FILENO, &file) : stat(mem.input, &file))
		return 0;
	return (uint64_t)file.st_mtim.tv_sec * 1000000000 + file.st_mtim.tv_nsec;
}

int replay(void)
{
	struct evc_profile_options options = { .size = sizeof(options) };
	struct evc_recording *recording = NULL;
	struct mem_events events;
	const struct evc_record *record;
	int status;

	check(open_recording(mem.input, &recording));
	options.recorded_at = recorded_at(evc_recording_origin(recording));
	events_open(&events, NULL, recording, mem.memory.events, options);
	for (size_t count = 0;; count++) {
		status = evc_recording_next(recording, diags, &record);
		if (status != EVC_OK || !record)
			break;
		status = events_add(&events, record);
		if (status != EVC_OK)
			break;
		if (count % RECORDS_PER_PROGRESS_CHECK == 0)
			show_progress(evc_recording_totals(recording));
	}
	show_progress(NULL);
	check(status);
	report_events(stdout, &events, evc_recording_totals(recording), false);
	events_close(&events);
	evc_recording_close(recording);
	return EXIT_SUCCESS;
}
