/* SPDX-License-Identifier: MIT */
/* Records that have left their rings, and wait for their turn: by time, and then by arrival. */
#ifndef BACKLOG_H
#define BACKLOG_H

#include "util.h"

struct waiting {
	uint64_t time, arrival;
	void *bytes; /* from malloc() */
	uint32_t size, source;
};

struct backlog {
	struct waiting *heap; /* the earliest is first */
	size_t count, room, bytes;
	uint64_t arrivals, newest;
};

/* For one more record. False if memory ran out. */
bool backlog_make_room(struct backlog *backlog);

/* Takes the record's bytes over, even if it returns false for lack of memory. */
bool backlog_push(struct backlog *backlog, struct waiting record);

/* There must be one. Its bytes become the caller's. */
struct waiting backlog_pop(struct backlog *backlog);

void backlog_free(struct backlog *backlog);

#endif
