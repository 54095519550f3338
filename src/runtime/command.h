/* SPDX-License-Identifier: MIT */
/* A child process that waits to exec until its counters are open. */
#ifndef COMMAND_H
#define COMMAND_H

#include "job.h"

#include <evc/count.h>
#include <sys/resource.h>
#include <sys/types.h>

struct evc_command {
	struct arena arena;
	const char *program;
	pid_t pid;
	int socket_fd; /* to the child; -1 once it is released */
	int spare;     /* until then, keeps a descriptor free of counters for the release */
	bool ended, lost;
	struct evc_exit end;
	struct rusage usage;
};

#endif
