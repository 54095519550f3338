// SPDX-License-Identifier: MIT
#include "stat.h"

#include <sys/resource.h>

/* Each counter takes a descriptor. The command has been forked, and keeps the limit that it had. */
static void open_session(struct run *run)
{
	struct evc_session_options options = { .size = sizeof(options), .command = run->command };
	struct rlimit usual;

	getrlimit(RLIMIT_NOFILE, &usual);
	setrlimit(RLIMIT_NOFILE, &(struct rlimit){ usual.rlim_max, usual.rlim_max });
	check(evc_session_open(request_target(), run->plan, &options, diags, &run->session));
	setrlimit(RLIMIT_NOFILE, &usual);
}

bool measure(struct run *run)
{
	bool began;

	check(evc_command_fork(run->scope.argv, diags, &run->command));
	open_session(run);
	signals_relay(evc_command_pid(run->command));
	check(evc_session_start(run->session, diags));
	began = evc_command_release(run->command, diags) == EVC_OK;
	check(evc_command_wait(run->command, diags, &run->end));
	signals_relay_ended();
	check(evc_session_stop(run->session, diags));
	check(evc_session_read(run->session, diags));
	return began;
}

void run_free(struct run *run)
{
	evc_session_close(run->session);
	evc_command_free(run->command);
	signals_restore();
}
