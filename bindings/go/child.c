// SPDX-License-Identifier: MIT
/*
 * Forking a Go process. The child has Go's signal handlers but none of its other threads, and must
 * run no Go code. So it is born with all signals blocked, and drops those handlers before it takes
 * any. libevc's child never returns to its caller, which leaves pthread_atfork() to do that in.
 */
#include "child.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define STATUS_NOT_EXECUTABLE 126

/* Set only within evc_go_fork(), so that other forks are left alone. */
static __thread const struct evc_go_child *forking;
static __thread sigset_t caller_mask;

static struct rlimit first_file_limit;
static int atfork_error;

static void drop_handlers(void)
{
	struct sigaction action;

	for (int number = 1; number < NSIG; number++)
		if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
			signal(number, SIG_DFL);
}

/*
 * Go raises its own soft limit to the hard one, or one less, which breaks users of select(). But
 * it stays raised if Go's descriptors leave no room below the old limit for libevc's pipe.
 */
static void restore_file_limit(void)
{
	struct rlimit now;
	int ends[2];

	if (getrlimit(RLIMIT_NOFILE, &now) || now.rlim_max != first_file_limit.rlim_max ||
	    now.rlim_cur < now.rlim_max - 1)
		return;
	setrlimit(RLIMIT_NOFILE, &first_file_limit);
	if (pipe(ends) == 0) {
		close(ends[0]);
		close(ends[1]);
	} else {
		setrlimit(RLIMIT_NOFILE, &now);
	}
}

static bool set_streams(const int streams[3])
{
	int copies[3];

	/* One stream may be given the descriptor that another is about to replace. */
	for (int i = 0; i < 3; i++)
		if ((copies[i] = fcntl(streams[i], F_DUPFD_CLOEXEC, 3)) < 0)
			return false;
	for (int i = 0; i < 3; i++)
		if (dup2(copies[i], i) < 0 || close(copies[i]))
			return false;
	return true;
}

static void set_up_child(void)
{
	if (!forking)
		return;
	drop_handlers();
	if ((forking->folder >= 0 && fchdir(forking->folder)) || !set_streams(forking->streams))
		_exit(STATUS_NOT_EXECUTABLE);
	restore_file_limit();
	environ = forking->environment;
	pthread_sigmask(SIG_SETMASK, &caller_mask, NULL);
}

/* It runs before Go's runtime does. */
__attribute__((constructor)) static void prepare(void)
{
	getrlimit(RLIMIT_NOFILE, &first_file_limit);
	atfork_error = pthread_atfork(NULL, NULL, set_up_child);
}

int evc_go_fork(char *const *argv, const struct evc_go_child *child, struct evc_diags *diags,
		struct evc_command **command)
{
	sigset_t all;
	int status;

	if (atfork_error)
		return EVC_NO_MEMORY;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &caller_mask);
	forking = child;
	status = evc_command_fork(argv, diags, command);
	forking = NULL;
	pthread_sigmask(SIG_SETMASK, &caller_mask, NULL);
	return status;
}

void evc_go_await(const struct evc_command *command)
{
	siginfo_t info;

	TEMP_FAILURE_RETRY(waitid(P_PID, evc_command_pid(command), &info, WEXITED | WNOWAIT));
}
