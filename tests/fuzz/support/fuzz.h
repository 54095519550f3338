/* SPDX-License-Identifier: MIT */
/*
 * What the fuzzers share. They use the public API wherever it reaches. None has this machine as a
 * target, so no input can open a counter. A broken promise aborts.
 */
#ifndef FUZZ_H
#define FUZZ_H

#include <evc/evc.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(promise, about) ((promise) ? (void)0 : broken(#promise, about))
#define COUNT_OF(array) (sizeof(array) / sizeof(*(array)))

_Noreturn void broken(const char *promise, const char *about);

/* For every call, with succeeded() around it. */
extern struct evc_diags *diags;

/* Checks that a failure has a message, and that all messages are clean. Then it drops them. */
bool succeeded(int status);

/* What a plan is compiled from. A `text` of NULL is one that the caller does not have. */
struct sources {
	const struct evc_input *inputs;
	size_t count;
};

/* The same for a call that makes or takes a plan: each message must point into its sources. */
bool succeeded_on(struct sources sources, int status);

/* Both take NULL. */
bool is_same_text(const char *a, const char *b);
void require_same_plan(const struct evc_plan *a, const struct evc_plan *b);

/* The first word of `text` is a typo, and the others are names to suggest for it. */
void require_nearest_suggested(const char *text);

/* These take NULL. A document may also have newlines and tabs. */
void require_clean(const char *text);
void require_all_clean(const char *const *texts);
void require_clean_document(const char *text);

/* The path of a file in memory that holds the bytes until the next call. */
const char *as_file(const uint8_t *data, size_t size);

/* An input whose first line names a built-in target. Any other line chooses one, and flags. */
struct request {
	struct evc_target *target; /* it stays open */
	unsigned int choice;
	char *text; /* the rest, and a NUL; the caller frees it */
	size_t size;
};

struct request request_of(const uint8_t *data, size_t size);

/* Compiles a request's text as `kind`. After each NUL comes a byte for a kind, and more text. */
void try_request(const struct request *request, enum evc_input_kind kind);

/* Compiles, and then explains, emits, decodes and evaluates the plan. */
void try_inputs(struct evc_target *target, const struct evc_input *inputs, size_t count,
		unsigned int choice);
void try_plan(struct evc_target *target, const struct evc_plan *plan, struct sources sources,
	      unsigned int choice);

/* The caller frees the result, which is NULL if the target's own faults made it fail. */
struct evc_decoded *try_decode(struct evc_target *target, const struct evc_attr *attr);

/* Lists these kinds, and tries a few of the entries. */
void try_listing(struct evc_target *target, uint64_t kinds, unsigned int choice);
void try_searching(struct evc_target *target, const char *question, unsigned int choice);

/* Asks for the CPUs of `event`, or for the online ones if that is NULL. */
void try_cpus(struct evc_target *target, const struct evc_event *event);

#endif
