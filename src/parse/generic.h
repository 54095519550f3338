/* SPDX-License-Identifier: MIT */
/* The events that have the same name on every machine. */
#ifndef GENERIC_H
#define GENERIC_H

#include "ast.h"
#include "constants.h"

struct generic_event {
	char name[28];
	char aliases[2][24]; /* "" if unused */
	enum node_kind kind;
	uint32_t config;
};

/* Ends with an empty row. Transactions come in the order of an architecture's recipes. */
extern const struct generic_event generic_events[];

const struct generic_event *generic_find(const char *name, bool any_case);
const struct generic_event *generic_of_config(enum node_kind kind, uint64_t config);

/* Makes `node` that event. */
void generic_to_node(const struct generic_event *event, struct node *node);

/* The encoding that was proposed for transactions, with a type of their own. */
uint32_t transaction_config(struct transaction transaction);
size_t transaction_index(struct transaction transaction);

enum cache_syntax {
	NOT_A_CACHE_EVENT,
	CACHE_EVENT,
	CACHE_LACKS_OPERATION,
	CACHE_CONTRADICTS
};

enum cache_syntax cache_parse(const char *name, bool any_case, uint64_t *config);

/* Like cache_parse(), but ends the job on a cache event that cannot be, and warns of traps. */
bool cache_event(struct job *job, struct word name, bool any_case, uint64_t *config);

/* The canonical name, or NULL if there is no such event. */
const char *cache_name(struct arena *arena, uint64_t config);

/* The canonical name of every cache event. */
strings cache_names(struct arena *arena);

/* Whether `name` is rNNN or r0xNNN. */
bool raw_parse(const char *name, uint64_t *config);

#endif
