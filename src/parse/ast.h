/* SPDX-License-Identifier: MIT */
/* The tree of an event string. It knows the names that all machines share, and no machine. */
#ifndef AST_H
#define AST_H

#include "job.h"
#include "text.h"

/* `text` is NULL for a word that was not typed. */
struct word {
	const char *text;
	struct evc_span span;
};

#define NO_WORD ((struct word){ 0 })
#define DRIVER_CONFIG_KEY "@"

/* key or key=value, between slashes or after a colon. */
struct term {
	struct word key, value;
	struct term *next;
};

#define MODIFIER_LETTERS "ukhIGHpPSDWebRX"

enum modifier {
	MOD_USER = 1 << 0,
	MOD_KERNEL = 1 << 1,
	MOD_HYPERVISOR = 1 << 2,
	MOD_NON_IDLE = 1 << 3,
	MOD_GUEST = 1 << 4,
	MOD_HOST = 1 << 5,
	MOD_PRECISE = 1 << 6,
	MOD_MOST_PRECISE = 1 << 7,
	MOD_SAMPLE_READ = 1 << 8,
	MOD_PINNED = 1 << 9,
	MOD_WEAK = 1 << 10,
	MOD_EXCLUSIVE = 1 << 11,
	MOD_BPF = 1 << 12,
	MOD_RETIRE_LATENCY = 1 << 13,
	MOD_NO_REGROUP = 1 << 14,

	MOD_LEVELS = MOD_USER | MOD_KERNEL | MOD_HYPERVISOR,
	MOD_GUEST_HOST = MOD_GUEST | MOD_HOST,
};

#define MOST_PRECISE 3

struct modifiers {
	unsigned int set, precise;
	struct evc_span span;
};

enum transaction_kind {
	TRANSACTION_START,
	TRANSACTION_COMMIT,
	TRANSACTION_ABORT,
	ELISION_START,
	ELISION_COMMIT,
	ELISION_ABORT
};

enum abort_reason {
	ABORT_ALL,
	ABORT_CONFLICT,
	ABORT_CAPACITY
};

struct transaction {
	enum transaction_kind kind;
	enum abort_reason reason;
};

struct probe {
	bool in_file, on_return;
	struct word file, function;
	uint64_t offset; /* into the function; with none, into the file, or the kernel's address */
	struct evc_span location; /* of the function and the offset */
};

enum node_kind {
	NODE_GROUP,
	NODE_NAME, /* an event or a PMU: only a target can tell */
	NODE_HARDWARE,
	NODE_SOFTWARE,
	NODE_CACHE,
	NODE_TOOL,
	NODE_TRANSACTION,
	NODE_RAW,
	NODE_NUMERIC,
	NODE_BREAKPOINT,
	NODE_TRACEPOINT,
	NODE_PROBE,
	NODE_QUALIFIED, /* name:a:b=1, which is not perf's syntax but may be another tool's */
	NODE_KINDS
};

struct node {
	enum node_kind kind;
	struct evc_span span;
	struct node *next, *members;

	/* As it was typed. */
	struct word name, length, suffix;
	struct term *parts, *last_part; /* after colons */
	struct term *terms;
	bool has_slashes;

	/* What that means. */
	struct modifiers modifiers;
	union {
		struct {
			uint32_t type;
			uint64_t config; /* for a tool event, its enum evc_tool */
		};
		struct transaction transaction;
		const struct probe *probe;
		struct {
			uint64_t address, length; /* a length of 0 was not typed */
			unsigned int access;
		} breakpoint;
	};
};

/*
 * Copies `text` into the job's result, so that spans may outlive the call. Enforces EVC_MAX_TEXT,
 * and replaces each backslash that ends a line with a blank.
 */
const char *ast_keep_text(struct job *job, const char *text);

/* Builds the tree in the job's scratch memory. Its spans point into `text`. */
struct node *ast_parse(struct job *job, const char *text);

/* Gives a parsed node its kind, its values and its modifiers. */
void ast_classify(struct job *job, struct node *node);

/* Prints one event or group, in its canonical spelling. */
void ast_print(struct text *out, const struct node *node);

/* The name of the node alone: no terms and no modifiers. */
void ast_print_head(struct text *out, const struct node *node);

/* "kprobe", "uretprobe" and so on. */
const char *probe_keyword(const struct probe *probe);
bool probe_of_keyword(const char *word, struct probe *probe);
size_t probe_function_length(const char *word); /* less any ::MODIFIERS */

/* Makes `node` a probe of that kind, and returns the parts that are left over. */
const struct term *probe_classify(struct job *job, struct node *node, const struct probe *kind);

bool modifiers_are_valid(const char *letters);
void modifiers_add(struct job *job, struct modifiers *modifiers, struct word letters);
void modifiers_print(struct text *out, const struct modifiers *modifiers);

static inline struct evc_span span_join(struct evc_span first, struct evc_span last)
{
	return (struct evc_span){ first.text, first.begin, last.end };
}

static inline struct evc_span span_after(struct evc_span span)
{
	return (struct evc_span){ span.text, span.end, span.end };
}

static inline struct evc_span term_span(const struct term *term)
{
	return term->value.text ? span_join(term->key.span, term->value.span) : term->key.span;
}

/* What follows the first `skip` bytes of `word`. */
static inline struct word word_from(struct word word, size_t skip)
{
	word.text += skip;
	word.span.begin += (uint32_t)skip;
	return word;
}

/* Returns the word's value, or ends the job if it is no number. `what` is for the message. */
uint64_t word_number(struct job *job, struct word word, const char *what);

#endif
