// SPDX-License-Identifier: MIT
/* A command is released though another child holds copies of its descriptors. */
#include "command.h"
#include "suite.h"

#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char *const succeeds[] = { (char *)"true", NULL };
static char *const is_absent[] = { (char *)"/no/such/program", NULL };
static pthread_barrier_t both_are_forking;
static pid_t other_child;

static void meet(void)
{
	pthread_barrier_wait(&both_are_forking);
}

static void *fork_one(void *command)
{
	return evc_command_fork(succeeds, NULL, command) == EVC_OK ? command : NULL;
}

static void assert_ends(struct evc_command *command, int status)
{
	const struct evc_exit *end;

	assert_ok(evc_command_wait(command, diags, &end));
	ck_assert_int_eq(end->status, status);
	evc_command_free(command);
}

/* Each child gets the other's socket, as both exist before either fork. */
TEST(two_threads_fork_at_once)
{
	struct evc_command *commands[2];
	pthread_t other;
	void *forked;

	pthread_barrier_init(&both_are_forking, NULL, 2);
	pthread_atfork(meet, NULL, NULL);
	ck_assert_int_eq(pthread_create(&other, NULL, fork_one, &commands[1]), 0);
	ck_assert_ptr_nonnull(fork_one(&commands[0]));
	pthread_join(other, &forked);
	ck_assert_ptr_nonnull(forked);
	FOR_ARRAY(command, commands) {
		assert_ok(evc_command_release(*command, diags));
		assert_ends(*command, 0);
	}
}

/* It stands for a fork() that another thread makes at the worst moment. */
static void fork_another(void)
{
	other_child = _Fork();
	while (other_child == 0)
		pause();
}

static void end_the_other(void)
{
	ck_assert_int_gt(other_child, 0);
	kill(other_child, SIGKILL);
	waitpid(other_child, NULL, 0);
}

static void die_at_once(void)
{
	raise(SIGKILL);
}

static const struct {
	char *const *argv;
	void (*in_child)(void);
	int released, status;
} outcomes[] = {
	{ succeeds, NULL, EVC_OK, 0 },
	{ is_absent, NULL, EVC_SYSTEM, 127 },
	{ succeeds, die_at_once, EVC_OK, 128 + SIGKILL },
};

TEST_EACH(another_child_lives_on, outcomes)
{
	struct evc_command *command;

	pthread_atfork(fork_another, NULL, outcomes[i].in_child);
	assert_ok(evc_command_fork(outcomes[i].argv, diags, &command));
	ck_assert_int_eq(evc_command_release(command, diags), outcomes[i].released);
	assert_ends(command, outcomes[i].status);
	end_the_other();
}

TEST(counters_may_take_every_descriptor)
{
	struct evc_command *command;
	struct rlimit usual;
	int taken[64], count = 0;

	assert_ok(evc_command_fork(succeeds, diags, &command));
	getrlimit(RLIMIT_NOFILE, &usual);
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){ ARRAY_SIZE(taken), usual.rlim_max });
	for (int copy; (copy = dup(command->socket_fd)) >= 0;)
		taken[count++] = copy;
	assert_ok(evc_command_release(command, diags));
	while (count)
		close(taken[--count]);
	setrlimit(RLIMIT_NOFILE, &usual);
	assert_ends(command, 0);
}
