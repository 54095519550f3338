// SPDX-License-Identifier: MIT
// Writes a catalog. A file is replaced by rename, so a failed write leaves the old one whole.
#include "import.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void cannot_write(const char *name, int error)
{
	refuse((struct location){ name, 0 }, "cannot write it: %s", strerror(error));
}

/* Closes the stream. Returns 0 or an errno. */
static int write_stream(FILE *out, const char *text, bool sync)
{
	int error = fputs(text, out) < 0 || fflush(out) || (sync && fsync(fileno(out))) ? errno : 0;

	return fclose(out) && !error ? errno : error;
}

static void write_in_place(FILE *out, const char *name, const char *text)
{
	int error = out ? write_stream(out, text, false) : errno;

	if (error)
		cannot_write(name, error);
}

static void replace(const char *name, const char *path, mode_t permissions, const char *text)
{
	char *temporary = format("%s.XXXXXX", path);
	int descriptor = mkstemp(temporary), error;

	if (descriptor < 0 && errno == EACCES)
		refuse((struct location){ name, 0 }, "cannot make a file in its folder: %s",
		       strerror(errno));
	if (descriptor < 0)
		cannot_write(name, errno);
	/* Some file systems have no permissions to set. */
	fchmod(descriptor, permissions);
	error = write_stream(must(fdopen(descriptor, "w")), text, true);
	if (!error && rename(temporary, path))
		error = errno;
	if (error) {
		unlink(temporary);
		cannot_write(name, error);
	}
}

static bool is_standard_output(const struct stat *file)
{
	struct stat out;

	return !fstat(STDOUT_FILENO, &out) && out.st_dev == file->st_dev &&
	       out.st_ino == file->st_ino;
}

void write_output(const char *path, const char *text)
{
	char real[PATH_MAX];
	struct stat old;

	if (!path) {
		write_in_place(stdout, "standard output", text);
	} else if (lstat(path, &old)) {
		mode_t mask = umask(0);

		umask(mask);
		replace(path, path, DEFFILEMODE & ~mask, text);
	} else if (stat(path, &old) || !S_ISREG(old.st_mode) || is_standard_output(&old)) {
		/* A device, a pipe, or a link to nothing: there is no file to keep. */
		write_in_place(fopen(path, "w"), path, text);
	} else if (eaccess(path, W_OK) || !realpath(path, real)) {
		cannot_write(path, errno);
	} else {
		replace(path, real, old.st_mode & ACCESSPERMS, text);
	}
}
