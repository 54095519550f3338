/* SPDX-License-Identifier: MIT */
#ifndef EVC_GO_CHILD_H
#define EVC_GO_CHILD_H

#include <evc/evc.h>

/* What a command gets in place of the Go process's own. */
struct evc_go_child {
	int streams[3];
	int folder; /* a descriptor, or -1 */
	char **environment;
};

/* As evc_command_fork(). */
int evc_go_fork(char *const *argv, const struct evc_go_child *child, struct evc_diags *diags,
		struct evc_command **command);

/* Returns when the command has ended, and does not reap it: its pid stays its own. */
void evc_go_await(const struct evc_command *command);

#endif
