// SPDX-License-Identifier: MIT
/* Whether tasks have ended. */
#include "plans.h"

#include <evc/count.h>
#include <sys/wait.h>
#include <unistd.h>

TEST(tasks_have_ended_once_none_of_them_runs)
{
	int self[] = { getpid(), 0 }, child[] = { fork(), 0 };
	siginfo_t info;

	if (!child[0])
		_exit(0);
	ck_assert_int_gt(child[0], 0);
	ck_assert(!waitid(P_PID, child[0], &info, WEXITED | WNOWAIT));
	ck_assert(evc_tasks_have_ended(child, NULL));
	ck_assert(evc_tasks_have_ended(NULL, child));
	ck_assert(!evc_tasks_have_ended(child, self));
	ck_assert(!evc_tasks_have_ended(self, child));
	ck_assert_int_eq(waitpid(child[0], NULL, 0), child[0]);
	ck_assert(evc_tasks_have_ended(child, child));
	ck_assert(!evc_tasks_have_ended(NULL, NULL));
}
