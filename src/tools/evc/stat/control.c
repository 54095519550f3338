// SPDX-License-Identifier: MIT
/* perf's control protocol: a word on one descriptor, answered with "ack" on another. */
#include "stat.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PIPE_CAPACITY 65536
#define BLANKS " \t\r"

static int ctl_fd = -1, ack_fd = -1;

/* Open for writing too, it neither waits for a writer nor hangs up when one leaves. */
static int open_fifo(const char *path)
{
	int fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
	struct stat status;

	if (fd < 0)
		die("cannot open the control FIFO '%s': %s\n%s", path, strerror(errno),
		    errno == ENOENT ? "make it with mkfifo" : "");
	if (fstat(fd, &status) || !S_ISFIFO(status.st_mode))
		die("'%s' is not a FIFO\nmake one with mkfifo", path);
	return fd;
}

/* The descriptor stays as it is: the command inherits it, and may send commands itself. */
static int adopt_descriptor(const char *number, int unusable_mode)
{
	char *end;
	long long fd = strtoll(number, &end, 10);
	int flags;

	if (end == number || *end || fd < 0 || fd > INT_MAX)
		die_usage("--control fd: takes descriptor numbers, and '%s' is not one", number);
	flags = fcntl((int)fd, F_GETFL);
	if (flags < 0 || (flags & O_ACCMODE) == unusable_mode)
		die("the control descriptor %s is not open for %s", number,
		    unusable_mode == O_WRONLY ? "reading" : "writing");
	return (int)fd;
}

void control_open(const char *channels)
{
	char *copy = copy_text(channels), *rest = copy;
	const char *kind = strsep(&rest, ":"), *first = strsep(&rest, ",");
	bool is_fifo = strcmp(kind, "fifo") == 0;

	if ((!is_fifo && strcmp(kind, "fd") != 0) || !first || !*first)
		die_usage("--control takes fifo:CTL[,ACK] or fd:CTL[,ACK], and not '%s'", channels);
	if (is_fifo && rest && strcmp(first, rest) == 0)
		die_usage("--control would read its own answers from '%s'\nmake a second FIFO",
			  rest);
	ctl_fd = is_fifo ? open_fifo(first) : adopt_descriptor(first, O_WRONLY);
	if (rest && *rest)
		ack_fd = is_fifo ? open_fifo(rest) : adopt_descriptor(rest, O_RDONLY);
	free(copy);
}

int control_fd(void)
{
	return ctl_fd;
}

/* Programs that were written for perf read five bytes, with the NUL. */
static void acknowledge(void)
{
	static const char ack[] = "ack\n";

	/* A channel that is full has nobody waiting for an answer. */
	if (ack_fd < 0 || !poll(&(struct pollfd){ .fd = ack_fd, .events = POLLOUT }, 1, 0))
		return;
	if (write(ack_fd, ack, sizeof(ack)) >= 0 || errno == EAGAIN)
		return;
	ack_fd = -1;
	warn("cannot answer on the control channel: %s", strerror(errno));
}

/* Even a bad command is answered, or its sender would wait for ever. */
static void take_line(const char *line, control_handler *handle_command, void *context)
{
	static const char *const words[] = {
		[CONTROL_ENABLE] = "enable",
		[CONTROL_DISABLE] = "disable",
		[CONTROL_STOP] = "stop",
		[CONTROL_PING] = "ping",
	};
	size_t command = 0, length = strcspn(line, BLANKS);
	const char *event = line + length + strspn(line + length, BLANKS);

	while (command < ARRAY_SIZE(words) &&
	       (strncmp(line, words[command], length) != 0 || words[command][length]))
		command++;
	if (*event ? command <= CONTROL_DISABLE : command < ARRAY_SIZE(words))
		handle_command(command, *event ? event : NULL, context);
	else
		warn("the control command '%.80s' is ignored\n"
		     "evc takes enable [EVENT], disable [EVENT], stop and ping",
		     line);
	acknowledge();
}

static char *trim(char *line)
{
	char *end = strchr(line, '\0');

	while (end > line && strchr(BLANKS, end[-1]))
		*--end = '\0';
	return line + strspn(line, BLANKS);
}

/* A command ends with a newline, a NUL, or the end of what has been written. */
void control_take(control_handler *handle_command, void *context)
{
	char text[PIPE_CAPACITY + 1];
	ssize_t size = read(ctl_fd, text, PIPE_CAPACITY);

	if (size == 0 || (size < 0 && errno != EAGAIN))
		ctl_fd = -1;
	for (char *line = text, *end; line < text + size; line = end + 1) {
		text[size] = '\0';
		end = strchrnul(line, '\n');
		*end = '\0';
		line = trim(line);
		if (*line)
			take_line(line, handle_command, context);
	}
}
