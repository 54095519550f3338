// SPDX-License-Identifier: MIT
/* A page goes out in one write, so that it is not interleaved with other writers' output. */
#include "sink.h"

#include "spool.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
	int descriptor;
	bool is_open, is_ours, is_file, must_empty;
	char *replaced; /* the file that each page replaces, or NULL */
	mode_t permissions;
	atomic_int error; /* the first, after which nothing is written */
} sink;

static _Noreturn void cannot_open(const char *path)
{
	die("cannot write the report to '%s': %s", path, strerror(errno));
}

/* The name has another suffix than the file's, so that no metrics collector reads it. */
static int create_temporary(char **temporary)
{
	*temporary = format_text("%s.XXXXXX", sink.replaced);
	return mkostemp(*temporary, O_CLOEXEC);
}

static mode_t usual_permissions(void)
{
	mode_t mask = umask(0);

	umask(mask);
	return DEFFILEMODE & ~mask;
}

static void open_replaced(const char *path, const struct stat *old)
{
	char *temporary;
	int descriptor;

	sink.replaced = old ? realpath(path, NULL) : copy_text(path);
	sink.permissions = old ? old->st_mode & ACCESSPERMS : usual_permissions();
	if (!sink.replaced || (old && eaccess(path, W_OK)))
		cannot_open(path);
	descriptor = create_temporary(&temporary);
	if (descriptor < 0)
		die("cannot create a file beside '%s', to replace it with: %s", path,
		    strerror(errno));
	close(descriptor);
	unlink(temporary);
	free(temporary);
}

/* Opening /dev/stdout again would overwrite the command's output. */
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
	sink.must_empty = sink.is_file && mode == SINK_OVERWRITE;
	sink.descriptor = open(
		path, O_WRONLY | O_CREAT | O_NOCTTY | O_CLOEXEC | (sink.must_empty ? 0 : O_APPEND),
		DEFFILEMODE);
	if (sink.descriptor < 0)
		cannot_open(path);
	sink.is_open = sink.is_ours = true;
}

void sink_open_descriptor(int descriptor)
{
	int flags = fcntl(descriptor, F_GETFL);

	if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY)
		die("cannot write the report to descriptor %d: it is not open for writing",
		    descriptor);
	sink.descriptor = descriptor;
	sink.is_open = true;
}

bool sink_is_terminal(void)
{
	return !sink.is_file && isatty(sink.descriptor);
}

struct screen sink_screen(void)
{
	struct winsize size = { 0 };

	if (!sink_is_terminal())
		return (struct screen){ 0 };
	/* A serial line has no size. */
	ioctl(sink.descriptor, TIOCGWINSZ, &size);
	return (struct screen){ size.ws_col ?: 80, size.ws_row };
}

static int replace_file(const char *text, size_t size)
{
	char *temporary;
	int descriptor = create_temporary(&temporary), error = descriptor < 0 ? errno : 0;

	if (descriptor >= 0) {
		error = fchmod(descriptor, sink.permissions) ? errno
							     : write_all(descriptor, text, size);
		if (close(descriptor) && !error)
			error = errno;
		if (!error && rename(temporary, sink.replaced))
			error = errno;
		if (error)
			unlink(temporary);
	}
	free(temporary);
	return error;
}

/* O_APPEND is atomic on a local disk, but NFS needs the lock. Some file systems have no locks. */
static void set_lock(short type)
{
	while (fcntl(sink.descriptor, F_SETLKW, &(struct flock){ .l_type = type }) &&
	       errno == EINTR)
		;
}

static int write_at(size_t offset, const char *text, size_t size)
{
	return lseek(sink.descriptor, (off_t)offset, SEEK_SET) < 0
		       ? errno
		       : write_all(sink.descriptor, text, size);
}

/*
 * The inode is kept, for its links, its owner and `tail -f`. The page's end is written first: it
 * needs new blocks, so a full disk or a size limit shows before an old byte has changed.
 */
static int overwrite(const char *text, size_t size, size_t old_size)
{
	size_t head = size ? MIN(old_size, size - 1) : 0;
	int error = write_at(head, text + head, size - head) ?: write_at(0, text, head);

	if (error)
		return error;
	sink.must_empty = false;
	return ftruncate(sink.descriptor, (off_t)size) || fcntl(sink.descriptor, F_SETFL, O_APPEND)
		       ? errno
		       : 0;
}

static int add_to_file(const char *text, size_t size)
{
	struct stat old;
	int error;

	if (fstat(sink.descriptor, &old))
		return errno;
	error = sink.must_empty ? overwrite(text, size, old.st_size)
				: write_all(sink.descriptor, text, size);
	/* A row that is cut short would read as another number. */
	if (error)
		TEMP_FAILURE_RETRY(ftruncate(sink.descriptor, old.st_size));
	return error;
}

/* The signals would end evc with a status that reads as the command's. */
static void block_write_signals(void)
{
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, SIGPIPE);
	sigaddset(&set, SIGXFSZ);
	pthread_sigmask(SIG_BLOCK, &set, NULL);
}

int sink_write(const char *text, size_t size)
{
	if (sink.error)
		return sink.error;
	/* Only a measurement writes to a given descriptor, and it blocks them already. */
	if (sink.is_ours || sink.replaced)
		block_write_signals();
	if (sink.replaced) {
		sink.error = replace_file(text, size);
	} else if (sink.is_file) {
		set_lock(F_WRLCK);
		sink.error = add_to_file(text, size);
		set_lock(F_UNLCK);
	} else {
		spool_write(sink.descriptor, text, size, &sink.error);
	}
	return sink.error;
}

int sink_error(void)
{
	return sink.error;
}

/* It reserves the block that a write would need, and leaves the size as it is. */
static int probe_space(int descriptor, off_t offset)
{
	bool is_full = fallocate(descriptor, FALLOC_FL_KEEP_SIZE, offset, 1) &&
		       (errno == ENOSPC || errno == EDQUOT);

	return is_full ? errno : 0;
}

static int probe_temporary(void)
{
	char *temporary;
	int descriptor = create_temporary(&temporary), error = descriptor < 0 ? errno : 0;

	if (descriptor >= 0) {
		unlink(temporary);
		error = probe_space(descriptor, 0);
		close(descriptor);
	}
	free(temporary);
	return error;
}

static int probe_descriptor(void)
{
	struct pollfd pipe = { .fd = sink.descriptor };
	struct stat file;

	if (!sink.is_open || fstat(sink.descriptor, &file))
		return 0;
	if (S_ISREG(file.st_mode))
		return probe_space(sink.descriptor, sink.must_empty ? 0 : file.st_size);
	if (S_ISCHR(file.st_mode) && !isatty(sink.descriptor))
		return write(sink.descriptor, "", 0) < 0 ? errno : 0;
	return poll(&pipe, 1, 0) == 1 ? EPIPE : 0;
}

int sink_probe(void)
{
	spool_drain();
	if (!sink.error)
		sink.error = sink.replaced ? probe_temporary() : probe_descriptor();
	return sink.error;
}

int sink_close(void)
{
	spool_drain();
	free(sink.replaced);
	if (sink.is_ours && close(sink.descriptor) && !sink.error)
		sink.error = errno;
	return sink.error;
}
