// SPDX-License-Identifier: MIT
/* Signals are blocked and read from a descriptor. A child gets the original mask back. */
#include "cli.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <unistd.h>

static sigset_t saved_mask;
static struct sigaction saved_sigchld;
static int signal_fd, interruption;

static void prepare_child(void)
{
	/* However evc ends, by SIGKILL too, it leaves no command behind. */
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	sigaction(SIGCHLD, &saved_sigchld, NULL);
	sigprocmask(SIG_SETMASK, &saved_mask, NULL);
}

void signals_hold(void)
{
	/* These do not end a process, or they report a fault in evc itself. */
	static const int left_alone[] = { SIGTSTP,  SIGTTIN, SIGTTOU, SIGCONT, SIGURG,
					  SIGWINCH, SIGABRT, SIGBUS,  SIGFPE,  SIGILL,
					  SIGSEGV,  SIGSYS,  SIGTRAP };
	sigset_t set;

	sigfillset(&set);
	for (size_t i = 0; i < ARRAY_SIZE(left_alone); i++)
		sigdelset(&set, left_alone[i]);
	sigprocmask(SIG_BLOCK, &set, &saved_mask);
	/* These stay blocked and are never read: the write returns an error instead. */
	sigdelset(&set, SIGPIPE);
	sigdelset(&set, SIGXFSZ);
	signal_fd = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
	if (signal_fd < 0 || (errno = pthread_atfork(NULL, NULL, prepare_child)))
		die("cannot wait for signals: %s", strerror(errno));
	/* Were SIGCHLD ignored, the kernel would discard the exit status. */
	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL }, &saved_sigchld);
}

int signals_fd(void)
{
	return signal_fd;
}

/* A stopped process would not act on the signal. */
void signals_send(int pid, int number)
{
	kill(pid, number);
	kill(pid, SIGCONT);
}

/* The terminal sends Ctrl-C and Ctrl-\ to evc's process group, which the command may have left. */
static void relay_from_terminal(int pid, int number)
{
	int group = getpgid(pid);

	if (group == getpgrp())
		kill(0, SIGCONT);
	else
		signals_send(group == pid ? -group : pid, number);
}

static void relay(const struct signalfd_siginfo *info, int pid)
{
	int number = (int)info->ssi_signo;

	if (info->ssi_code == SI_KERNEL && (number == SIGINT || number == SIGQUIT))
		relay_from_terminal(pid, number);
	else if ((int)info->ssi_pid != pid)
		signals_send(pid, number);
}

/* A shell starts `evc &` with SIGINT ignored, and scripts still end it with that. */
static bool asks_to_end(int number)
{
	struct sigaction action;

	if (number == SIGCHLD)
		return false;
	return number == SIGINT || number == SIGQUIT || number == SIGTERM ||
	       sigaction(number, NULL, &action) || action.sa_handler != SIG_IGN;
}

void signals_take(const struct evc_command *command)
{
	struct signalfd_siginfo info;

	while (read(signal_fd, &info, sizeof(info)) == sizeof(info)) {
		if (!asks_to_end((int)info.ssi_signo))
			continue;
		interruption = (int)info.ssi_signo;
		if (command)
			relay(&info, evc_command_pid(command));
	}
}

void signals_await(const struct evc_command *command)
{
	while (!evc_command_has_ended(command)) {
		poll(&(struct pollfd){ .fd = signal_fd, .events = POLLIN }, 1, -1);
		signals_take(command);
	}
}

int signals_interruption(void)
{
	return interruption;
}
