/* SPDX-License-Identifier: MIT */
/*
 * Finding out which threads have inherited which thread's counters. The kernel does not tell, so
 * the counters are opened between two dummy events that record context switches. A new thread
 * inherits what its creator has at that instant, and its first switch shows which dummies it got.
 */
#ifndef INHERITANCE_H
#define INHERITANCE_H

#include "session.h"

/* A thread with counters of its own. */
struct parent {
	int task;
	bool is_closed;
	VEC(int) dummies;
};

enum dummy_order {
	BEFORE_COUNTERS,
	AFTER_COUNTERS
};

/* The job holds the result, and job_release() ends it. */
struct heirs *heirs_begin(struct opener *opener);

/* False once a record or a dummy is lacking. No answer can be trusted then. */
bool heirs_are_known(const struct heirs *heirs);

struct parent *heirs_add_parent(struct heirs *heirs, int task);
void heirs_open_dummies(struct heirs *heirs, struct parent *parent, enum dummy_order order);
void heirs_close_parent(struct parent *parent);

/* Reads the records so far. */
void heirs_update(struct heirs *heirs);

/* An open parent whose dummy of this order `task` has been seen with, or NULL. */
struct parent *heirs_parent_of(const struct heirs *heirs, int task, enum dummy_order order);

#endif
