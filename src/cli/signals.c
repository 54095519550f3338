// SPDX-License-Identifier: MIT
/* Signals are blocked and read from a descriptor. Each child gets back what evc was given. */
#include "cli.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

static sigset_t usual_mask;
static struct sigaction usual_child;
static int queue, interruption;

static void restore(void)
{
	sigaction(SIGCHLD, &usual_child, NULL);
	sigprocmask(SIG_SETMASK, &usual_mask, NULL);
}

static bool is_ignored(int number)
{
	struct sigaction action;

	return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

void signals_hold(void)
{
	sigset_t set;

	/* A shell starts `evc &` with SIGINT ignored, and scripts still end it with that. */
	sigemptyset(&set);
	sigaddset(&set, SIGINT);
	sigaddset(&set, SIGQUIT);
	sigaddset(&set, SIGTERM);
	sigaddset(&set, SIGCHLD);
	if (!is_ignored(SIGHUP))
		sigaddset(&set, SIGHUP);
	queue = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
	if (queue < 0 || (errno = pthread_atfork(NULL, NULL, restore)))
		die("cannot wait for signals: %s", strerror(errno));
	sigaddset(&set, SIGPIPE); /* so that the write fails, and says so */
	sigprocmask(SIG_BLOCK, &set, &usual_mask);
	/* Were SIGCHLD ignored, the kernel would discard the exit status. */
	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL }, &usual_child);
}

int signals_fd(void)
{
	return queue;
}

static void relay(const struct signalfd_siginfo *info, int pid)
{
	/* The terminal sends Ctrl-C and Ctrl-\ to the command too, and once is enough. */
	bool typed = info->ssi_code == SI_KERNEL && info->ssi_signo != SIGHUP;

	if (!typed && (int)info->ssi_pid != pid)
		kill(pid, (int)info->ssi_signo);
}

void signals_take(const struct evc_command *command)
{
	struct signalfd_siginfo info;

	while (read(queue, &info, sizeof(info)) == sizeof(info)) {
		if (info.ssi_signo == SIGCHLD)
			continue;
		interruption = (int)info.ssi_signo;
		if (command)
			relay(&info, evc_command_pid(command));
	}
}

int signals_interruption(void)
{
	return interruption;
}
