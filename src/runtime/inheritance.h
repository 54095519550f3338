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
struct inheritance *inheritance_begin(struct opener *opener);

/* False once a record or a dummy is lacking. No answer can be trusted then. */
bool inheritance_is_known(const struct inheritance *inheritance);

struct parent *inheritance_add_parent(struct inheritance *inheritance, int task);
void inheritance_open_dummies(struct inheritance *inheritance, struct parent *parent,
			      enum dummy_order order);
void inheritance_close_parent(struct parent *parent);

/* Reads the records so far. */
void inheritance_update(struct inheritance *inheritance);

/* The parent whose dummy event `task` is known to have inherited, or NULL. */
struct parent *inheritance_parent_of(const struct inheritance *inheritance, int task,
				     enum dummy_order order);

#endif
