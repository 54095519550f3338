/* SPDX-License-Identifier: MIT */
/* An attempt to open one of a session's events for one (pid, cpu), and what is learnt from it. */
#ifndef ATTEMPT_H
#define ATTEMPT_H

#include "session.h"

struct attempt {
	struct opener *opener;
	struct counter *counter;
	const struct pid_cpu *pid_cpu;
	struct evc_attr attr;
	int leader;
	int error;
	bool dropped_kernel; /* it fell back to :u */
	bool filter_refused;
};

/* trial.c */

/* NULL if the batch needs none. Otherwise the job holds it, and job_release() ends it. */
struct trial *trial_begin(struct opener *opener, const struct batch *batch);

/* False if the group ran before this member joined it, and does not run with it. */
bool trial_admits(struct trial *trial, const struct attempt *attempt);

/* notes.c and refusal.c */

/* Notes how a counter that opened differs from what was typed, or from what its name suggests. */
void note_caveats(const struct attempt *attempt);

/* The cause of the attempt's failure, and its cure. */
const struct evc_note *note_refusal(const struct attempt *attempt, enum evc_count_state *state);

#endif
