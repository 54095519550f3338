// SPDX-License-Identifier: MIT
/* Temporary files, which go where TMPDIR says. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *folder(void)
{
	const char *chosen = getenv("TMPDIR");

	return chosen && *chosen ? chosen : P_tmpdir;
}

FILE *open_temporary(void)
{
	char *path = format_text("%s/evc.XXXXXX", folder());
	int descriptor = mkostemp(path, O_CLOEXEC);

	if (descriptor < 0)
		die("cannot make a temporary file in '%s': %s\nTMPDIR chooses the folder", folder(),
		    strerror(errno));
	unlink(path);
	free(path);
	return must(fdopen(descriptor, "w+"));
}

int open_recording(const char *path, struct evc_recording **recording)
{
	const struct evc_recording_options options = { sizeof(options), folder() };

	return evc_recording_open_with(path, &options, diags, recording);
}
