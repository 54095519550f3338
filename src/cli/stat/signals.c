// SPDX-License-Identifier: MIT
/* All of this is done after the fork, so the command has the dispositions that evc was given. */
#include "stat.h"

#include <errno.h>
#include <signal.h>

static const int relayed[] = { SIGINT, SIGQUIT, SIGTERM, SIGHUP };
static struct sigaction usual[ARRAY_SIZE(relayed)], usual_child;
static volatile sig_atomic_t command;

static void relay(int number, siginfo_t *info, void *context)
{
	/* The terminal sends Ctrl-C and Ctrl-\ to the command too, and once is enough. */
	bool typed = info->si_code == SI_KERNEL && number != SIGHUP;
	int error = errno;

	(void)context;
	if (command && !typed && info->si_pid != command)
		kill(command, number);
	errno = error;
}

void signals_relay(int pid)
{
	struct sigaction action = { .sa_sigaction = relay, .sa_flags = SA_SIGINFO | SA_RESTART };

	command = pid;
	for (size_t i = 0; i < ARRAY_SIZE(relayed); i++)
		sigaction(relayed[i], &action, &usual[i]);
	/* Were SIGCHLD ignored, the kernel would discard the exit status. */
	sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = SIG_DFL }, &usual_child);
}

void signals_relay_ended(void)
{
	command = 0;
}

void signals_restore(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(relayed); i++)
		sigaction(relayed[i], &usual[i], NULL);
	sigaction(SIGCHLD, &usual_child, NULL);
}
