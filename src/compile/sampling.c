// SPDX-License-Identifier: MIT
/* The terms whose values are words: what a sample is to hold. */
#include "terms.h"

#define USUAL_STACK_SIZE 8192

/* A word's index in these tables is its bit number or its value. */
static const char *const branch_filters[] = {
	"u",	    "k",	 "hv",	      "any",	  "any_call", "any_ret", "ind_call",
	"abort_tx", "in_tx",	 "no_tx",     "cond",	  "stack",    "ind_jmp", "call",
	"no_flags", "no_cycles", "save_type", "hw_index", "priv",     "counter", NULL,
};
static const char *const aux_actions[] = { "start-paused", "pause", "resume", NULL };
static const char *const call_graphs[] = { "no", "fp", "dwarf", "lbr", NULL };

enum call_graph {
	NO_CALL_GRAPH,
	FRAME_POINTERS,
	DWARF,
	LAST_BRANCHES
};

static size_t choose(struct job *job, const char *const *choices, const char *typed,
		     struct evc_span span)
{
	strings all = { 0 };

	for (size_t i = 0; choices[i]; i++) {
		if (strcasecmp(choices[i], typed) == 0)
			return i;
		PUSH(&job->scratch, all, choices[i]);
	}
	job_fail(job, EVC_CODE_BAD_VALUE, span, "this term has no value '%s'\nit takes %s", typed,
		 text_list(&job->scratch, &all, SIZE_MAX, "or"));
}

void term_branch_type(struct term_settings *s, const struct builtin_term *self,
		      const struct term *term)
{
	struct job *job = s->c->job;
	struct word value = term_text(job, term);
	strings filters = text_split(&job->scratch, value.text, ",");
	uint64_t bits = 0;

	(void)self;
	if (strcasecmp(value.text, "no") == 0)
		return;
	FOR_EACH(filter, filters)
		bits |= BIT(choose(job, branch_filters, *filter, value.span));
	if (!(bits & ~(uint64_t)PERF_SAMPLE_BRANCH_PLM_ALL))
		bits |= PERF_SAMPLE_BRANCH_ANY;
	attr_set(&s->draft->attr, ATTR_BRANCH_SAMPLE_TYPE, bits);
	attr_or(&s->draft->attr, ATTR_SAMPLE_TYPE, PERF_SAMPLE_BRANCH_STACK);
}

void term_aux_action(struct term_settings *s, const struct builtin_term *self,
		     const struct term *term)
{
	struct word value = term_text(s->c->job, term);

	(void)self;
	attr_set(&s->draft->attr,
		 ATTR_AUX_START_PAUSED + choose(s->c->job, aux_actions, value.text, value.span), 1);
}

static enum call_graph chosen_call_graph(struct term_settings *s)
{
	struct word typed = s->call_graph;
	size_t length;

	if (!typed.text) {
		if (s->stack_size)
			return DWARF;
		return attr_get(&s->draft->attr, ATTR_SAMPLE_MAX_STACK) ? FRAME_POINTERS
									: NO_CALL_GRAPH;
	}
	length = strcspn(typed.text, ",");
	if (typed.text[length])
		job_fail(s->c->job, EVC_CODE_SYNTAX, word_from(typed, length).span,
			 "call-graph takes one word\ngive a size with stack-size= or max-stack=");
	return choose(s->c->job, call_graphs, typed.text, typed.span);
}

void finish_call_graph(struct term_settings *s)
{
	struct evc_attr *attr = &s->draft->attr;
	enum call_graph mode = chosen_call_graph(s);

	if (s->stack_size && mode != DWARF)
		job_warn(s->c->job, EVC_CODE_IGNORED, s->call_graph.span,
			 "stack-size has no effect, as only call-graph=dwarf copies the stack");
	if (mode != NO_CALL_GRAPH)
		attr_or(attr, ATTR_SAMPLE_TYPE, PERF_SAMPLE_CALLCHAIN);
	if (mode == LAST_BRANCHES) {
		attr_or(attr, ATTR_SAMPLE_TYPE, PERF_SAMPLE_BRANCH_STACK);
		attr_set(attr, ATTR_BRANCH_SAMPLE_TYPE,
			 PERF_SAMPLE_BRANCH_USER | PERF_SAMPLE_BRANCH_CALL_STACK |
				 PERF_SAMPLE_BRANCH_NO_CYCLES | PERF_SAMPLE_BRANCH_NO_FLAGS |
				 PERF_SAMPLE_BRANCH_HW_INDEX);
	}
	if (mode == DWARF) {
		attr_or(attr, ATTR_SAMPLE_TYPE,
			PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER | PERF_SAMPLE_ADDR |
				PERF_SAMPLE_DATA_SRC);
		attr_set(attr, ATTR_SAMPLE_REGS_USER, target_arch(s->c->target)->user_registers);
		attr_set(attr, ATTR_SAMPLE_STACK_USER,
			 ((s->stack_size ?: USUAL_STACK_SIZE) + 7) & ~(uint64_t)7);
		attr_set(attr, ATTR_EXCLUDE_CALLCHAIN_USER, 1);
	}
}
