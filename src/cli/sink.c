// SPDX-License-Identifier: MIT
/* A page goes out in one write, so that it does not mingle with what others are writing. */
#include "sink.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
	int descriptor;
	bool is_ours, is_file, must_empty;
	char *replaced; /* the file that each page replaces, or NULL */
	mode_t permissions;
} sink;

static _Noreturn void cannot_open(const char *path)
{
	die("cannot write the report to '%s': %s", path, strerror(errno));
}

/* Its name does not end as the file's does, so that no collector reads it. */
static int create_draft(char **draft)
{
	*draft = format_text("%s.XXXXXX", sink.replaced);
	return mkostemp(*draft, O_CLOEXEC);
}

static mode_t usual_permissions(void)
{
	mode_t mask = umask(0);

	umask(mask);
	return DEFFILEMODE & ~mask;
}

static void open_replaced(const char *path, const struct stat *old)
{
	char *draft;
	int descriptor;

	sink.replaced = old ? realpath(path, NULL) : copy_text(path);
	sink.permissions = old ? old->st_mode & ACCESSPERMS : usual_permissions();
	if (!sink.replaced || (old && eaccess(path, W_OK)))
		cannot_open(path);
	descriptor = create_draft(&draft);
	if (descriptor < 0)
		die("cannot create a file beside '%s', to replace it with: %s", path,
		    strerror(errno));
	close(descriptor);
	unlink(draft);
	free(draft);
}

/* To open /dev/stdout anew would be to write over the command's output. */
static bool open_standard_stream(const struct stat *file)
{
	struct stat stream;

	for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
		if (!fstat(descriptor, &stream) && stream.st_dev == file->st_dev &&
		    stream.st_ino == file->st_ino) {
			sink_open_descriptor(descriptor);
			return true;
		}
	}
	return false;
}

void sink_open_file(const char *path, enum sink_mode mode)
{
	struct stat old;
	bool exists = stat(path, &old) == 0;

	if (exists && open_standard_stream(&old))
		return;
	sink.is_file = !exists || S_ISREG(old.st_mode);
	if (sink.is_file && mode == SINK_REPLACE) {
		open_replaced(path, exists ? &old : NULL);
		return;
	}
	sink.descriptor =
		open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOCTTY | O_CLOEXEC, DEFFILEMODE);
	if (sink.descriptor < 0)
		cannot_open(path);
	sink.is_ours = true;
	sink.must_empty = sink.is_file && mode == SINK_OVERWRITE;
}

void sink_open_descriptor(int descriptor)
{
	int flags = fcntl(descriptor, F_GETFL);

	if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY)
		die("cannot write the report to descriptor %d: it is not open for writing",
		    descriptor);
	sink.descriptor = descriptor;
}

bool sink_is_terminal(void)
{
	return !sink.is_file && isatty(sink.descriptor);
}

/* The command shares evc's streams, and may have made them non-blocking. */
static int write_all(int descriptor, const char *text, size_t size)
{
	while (size) {
		ssize_t written = write(descriptor, text, size);

		if (written >= 0) {
			text += written;
			size -= written;
		} else if (errno == EAGAIN) {
			poll(&(struct pollfd){ .fd = descriptor, .events = POLLOUT }, 1, -1);
		} else if (errno != EINTR) {
			return errno;
		}
	}
	return 0;
}

static int replace_file(const char *text, size_t size)
{
	char *draft;
	int descriptor = create_draft(&draft), error = descriptor < 0 ? errno : 0;

	if (descriptor >= 0) {
		error = fchmod(descriptor, sink.permissions) ? errno
							     : write_all(descriptor, text, size);
		if (close(descriptor) && !error)
			error = errno;
		if (!error && rename(draft, sink.replaced))
			error = errno;
		if (error)
			unlink(draft);
	}
	free(draft);
	return error;
}

/* O_APPEND is atomic on a local disk, but NFS needs the lock. Some file systems have no locks. */
static void set_lock(short type)
{
	while (fcntl(sink.descriptor, F_SETLKW, &(struct flock){ .l_type = type }) &&
	       errno == EINTR)
		;
}

static int add_to_file(const char *text, size_t size)
{
	int error;

	set_lock(F_WRLCK);
	error = sink.must_empty && ftruncate(sink.descriptor, 0)
			? errno
			: write_all(sink.descriptor, text, size);
	sink.must_empty = false;
	set_lock(F_UNLCK);
	return error;
}

/* The signals would end evc with a status that reads as the command's. Its next run needs them. */
int sink_write(const char *text, size_t size)
{
	static const int fatal[] = { SIGPIPE, SIGXFSZ };
	struct sigaction usual[ARRAY_SIZE(fatal)];
	int error;

	for (size_t i = 0; i < ARRAY_SIZE(fatal); i++)
		sigaction(fatal[i], &(struct sigaction){ .sa_handler = SIG_IGN }, &usual[i]);
	if (sink.replaced)
		error = replace_file(text, size);
	else
		error = sink.is_file ? add_to_file(text, size)
				     : write_all(sink.descriptor, text, size);
	for (size_t i = 0; i < ARRAY_SIZE(fatal); i++)
		sigaction(fatal[i], &usual[i], NULL);
	return error;
}

int sink_close(void)
{
	free(sink.replaced);
	return sink.is_ours && close(sink.descriptor) ? errno : 0;
}
