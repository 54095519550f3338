// SPDX-License-Identifier: MIT
/*
 * The measured process. It waits on a socket for one byte, and then calls exec. Its parent learns
 * the outcome from a pipe that closes on exec: it reads either an errno or the end of the stream.
 *
 * The child makes that pipe, and passes its read end up. Had the parent made it, a fork() in
 * another thread could copy the write end, and the stream would not end while that copy lived.
 */
#include "command.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEATH_CHECK_MILLISECONDS 20

enum {
	STATUS_NOT_EXECUTABLE = 126,
	STATUS_NOT_FOUND = 127,
	STATUS_SIGNALLED = 128,
};

/* The child's one message on the socket: the pipe's read end, or why it has no pipe. */
struct pipe_message {
	struct msghdr header;
	struct iovec data;
	int error;
	_Alignas(struct cmsghdr) char rights[CMSG_SPACE(sizeof(int))];
};

static struct cmsghdr *pipe_message_init(struct pipe_message *message)
{
	*message = (struct pipe_message){
		.header = { .msg_iov = &message->data,
			    .msg_iovlen = 1,
			    .msg_control = message->rights,
			    .msg_controllen = sizeof(message->rights) },
		.data = { &message->error, sizeof(message->error) },
	};
	return (struct cmsghdr *)message->rights;
}

/* Returns the pipe's write end. */
static int send_pipe(int socket_fd)
{
	struct pipe_message message;
	struct cmsghdr *rights = pipe_message_init(&message);
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) == 0) {
		rights->cmsg_len = CMSG_LEN(sizeof(int));
		rights->cmsg_level = SOL_SOCKET;
		rights->cmsg_type = SCM_RIGHTS;
		memcpy(CMSG_DATA(rights), &ends[0], sizeof(int));
		if (sendmsg(socket_fd, &message.header, MSG_NOSIGNAL) >= 0)
			return ends[1];
	}
	message.error = errno;
	send(socket_fd, &message.error, sizeof(message.error), MSG_NOSIGNAL);
	_exit(STATUS_NOT_EXECUTABLE);
}

static _Noreturn void await_release(int socket_fd, char *const *argv)
{
	int outcome = send_pipe(socket_fd), error;
	char go;

	if (TEMP_FAILURE_RETRY(read(socket_fd, &go, 1)) != 1)
		_exit(STATUS_NOT_EXECUTABLE);
	execvp(argv[0], argv);
	error = errno;
	TEMP_FAILURE_RETRY(write(outcome, &error, sizeof(error)));
	_exit(error == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_EXECUTABLE);
}

static struct evc_command *fork_command(struct job *job, char *const *argv)
{
	struct evc_command *command = NEW(&job->result, struct evc_command);
	int ends[2];

	if (!argv[0])
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE, "the command is empty");
	command->program = arena_strdup(&job->result, argv[0]);
	/* Unlike a pipe, a socket can be written to a dead child without SIGPIPE. */
	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
		job_fail_with(job, EVC_SYSTEM, EVC_CODE_COMMAND, NOWHERE, "cannot start '%s': %m",
			      argv[0]);
	job_hold_fd(job, ends[0]);
	job_hold_fd(job, ends[1]);
	command->pid = fork();
	if (command->pid < 0)
		job_fail_with(job, EVC_SYSTEM, EVC_CODE_COMMAND, NOWHERE, "cannot start '%s': %m",
			      argv[0]);
	if (command->pid == 0) {
		close(ends[0]);
		await_release(ends[1], argv);
	}
	job_keep(job);
	job_keep(job);
	command->socket_fd = ends[0];
	command->spare = ends[1];
	job_hand_over(job, &command->arena);
	return command;
}

int evc_command_fork(char *const *argv, struct evc_diags *diags, struct evc_command **command)
{
	struct job job;

	JOB_TRY(&job, diags)
		*command = fork_command(&job, argv);
	return job_end(&job);
}

int evc_command_pid(const struct evc_command *command)
{
	return command->pid;
}

static _Noreturn void fail_exec(struct job *job, const char *program, int error)
{
	bool has_path = strchr(program, '/');
	const char *cause = strerror(error), *hint = "";

	if (error == ENOENT && !has_path) {
		cause = "command not found";
		if (access(program, X_OK) == 0)
			hint = job_printf(job, "for the file in this folder, write ./%s", program);
	} else if (error == ENOENT && access(program, F_OK) == 0) {
		cause = "its interpreter is missing";
		hint = "check its #! line, and that the line does not end in CRLF";
	}
	job_fail_with(job, EVC_SYSTEM, EVC_CODE_COMMAND, NOWHERE, "cannot run '%s': %s\n%s",
		      program, cause, hint);
}

/* Returns the pipe's read end, or -1 if a signal has killed the child. */
static int receive_pipe(struct job *job, const struct evc_command *command, int socket_fd)
{
	struct pipe_message message;
	struct cmsghdr *rights = pipe_message_init(&message);
	bool has_ended = false;
	ssize_t size;
	int end;

	/* Another child may hold the far end of the socket, so a death need not close it. */
	while ((size = recvmsg(socket_fd, &message.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC)) < 0 &&
	       errno == EAGAIN && !has_ended)
		if (poll(&(struct pollfd){ .fd = socket_fd, .events = POLLIN }, 1,
			 DEATH_CHECK_MILLISECONDS) != 1)
			has_ended = evc_command_has_ended(command);
	if (size == 0 || (size < 0 && has_ended))
		return -1;
	if (size < 0 || rights->cmsg_type != SCM_RIGHTS) {
		int error = size < 0 ? errno : message.error ?: EMFILE;

		shutdown(socket_fd, SHUT_RDWR);
		job_fail_with(job, EVC_SYSTEM, EVC_CODE_COMMAND, NOWHERE, "cannot start '%s': %s",
			      command->program, strerror(error));
	}
	memcpy(&end, CMSG_DATA(rights), sizeof(end));
	return end;
}

static void release(struct job *job, struct evc_command *command)
{
	int socket_fd = command->socket_fd, outcome, error;

	if (socket_fd < 0)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE, "the command has been released already");
	job_hold_fd(job, socket_fd);
	command->socket_fd = -1;
	close(command->spare);
	outcome = receive_pipe(job, command, socket_fd);
	/* If a signal has killed the child, now or later, evc_command_wait() reports that. */
	if (outcome < 0)
		return;
	job_hold_fd(job, outcome);
	send(socket_fd, "", 1, MSG_NOSIGNAL);
	if (TEMP_FAILURE_RETRY(read(outcome, &error, sizeof(error))) == sizeof(error))
		fail_exec(job, command->program, error);
}

int evc_command_release(struct evc_command *command, struct evc_diags *diags)
{
	struct job job;

	JOB_TRY(&job, diags)
		release(&job, command);
	return job_end(&job);
}

static const struct evc_exit *reap(struct job *job, struct evc_command *command)
{
	struct evc_exit *end = &command->end;
	int status;

	if (command->ended)
		return end;
	if (command->socket_fd >= 0)
		job_fail(job, EVC_CODE_BAD_CALL, NOWHERE,
			 "the command has not been released, and would never end");
	if (TEMP_FAILURE_RETRY(wait4(command->pid, &status, 0, &command->usage)) < 0) {
		/* Something else has reaped it, and its pid is no longer ours to kill. */
		command->lost = true;
		job_fail_with(job, EVC_SYSTEM, EVC_CODE_COMMAND, NOWHERE,
			      "cannot wait for '%s': %m", command->program);
	}
	command->ended = true;
	end->peak_memory = (uint64_t)command->usage.ru_maxrss * 1024;
	end->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
	end->status = end->signal ? STATUS_SIGNALLED + end->signal : WEXITSTATUS(status);
	return end;
}

bool evc_command_has_ended(const struct evc_command *command)
{
	siginfo_t child = { 0 };

	return command->ended || command->lost ||
	       waitid(P_PID, command->pid, &child, WEXITED | WNOHANG | WNOWAIT) || child.si_pid;
}

int evc_command_wait(struct evc_command *command, struct evc_diags *diags,
		     const struct evc_exit **end)
{
	struct job job;

	JOB_TRY(&job, diags)
		*end = reap(&job, command);
	return job_end(&job);
}

void evc_command_free(struct evc_command *command)
{
	if (!command)
		return;
	if (!command->ended && !command->lost) {
		kill(command->pid, SIGKILL);
		TEMP_FAILURE_RETRY(waitpid(command->pid, NULL, 0));
	}
	if (command->socket_fd >= 0) {
		close(command->socket_fd);
		close(command->spare);
	}
	arena_free(&command->arena);
}
