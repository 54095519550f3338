// SPDX-License-Identifier: MIT
/* Warnings of what was typed, and has no effect on emitted code. */
#include "codegen.h"
#include "map.h"

/* A tracepoint has these without being asked. */
#define OF_TRACEPOINTS (PERF_SAMPLE_RAW | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU | PERF_SAMPLE_PERIOD)

static const char *rate_term(const struct evc_event *event)
{
	if (!(event->flags & EVC_EVENT_RATE_TYPED))
		return NULL;
	return attr_get(event->attr, ATTR_FREQ) ? "freq=" : "period=";
}

static strings sampling_terms(struct job *job, const struct evc_event *event)
{
	const struct evc_attr *attr = event->attr;
	uint64_t unasked = event->tracepoint ? OF_TRACEPOINTS : 0;
	uint64_t samples = attr_get(attr, ATTR_SAMPLE_TYPE) & ~unasked;
	bool stack_of_branches =
		samples & PERF_SAMPLE_CALLCHAIN &&
		attr_get(attr, ATTR_BRANCH_SAMPLE_TYPE) & PERF_SAMPLE_BRANCH_CALL_STACK;
	const struct {
		bool is_set;
		const char *name;
	} terms[] = {
		{ rate_term(event), rate_term(event) },
		{ samples & PERF_SAMPLE_TIME, "time" },
		{ samples & PERF_SAMPLE_CALLCHAIN, "call-graph=" },
		{ attr_get(attr, ATTR_SAMPLE_MAX_STACK), "max-stack=" },
		{ samples & PERF_SAMPLE_BRANCH_STACK && !stack_of_branches, "branch_type=" },
		{ event->most_samples, "nr=" },
		{ attr_get(attr, ATTR_WRITE_BACKWARD), "overwrite" },
		{ attr_get(attr, ATTR_AUX_OUTPUT), "aux-output" },
		{ samples & PERF_SAMPLE_AUX, "aux-sample-size=" },
		{ attr_get(attr, ATTR_AUX_START_PAUSED) || attr_get(attr, ATTR_AUX_PAUSE) ||
			  attr_get(attr, ATTR_AUX_RESUME),
		  "aux-action=" },
		{ samples & PERF_SAMPLE_READ, ":S" },
	};
	strings names = { 0 };

	FOR_ARRAY(term, terms)
		if (term->is_set)
			PUSH(&job->scratch, names, term->name);
	return names;
}

static const char *sampling_warning(struct job *job, const struct evc_event *event)
{
	strings terms = sampling_terms(job, event);

	if (!terms.count)
		return NULL;
	return job_printf(job,
			  "emitted code only counts, so it leaves out %s\n"
			  "to sample, set the fields that %s shows in the attr",
			  text_list(&job->scratch, &terms, SIZE_MAX, "and"),
			  advice(job, EVC_ADVICE_ATTRS));
}

/* One typed event may be on many PMUs. */
static void warn_once(struct job *job, struct map *seen, struct evc_span span, const char *text)
{
	if (map_add(&job->scratch, seen,
		    job_printf(job, "%p %u %s", (const void *)span.text, span.begin, text)))
		job_warn(job, EVC_CODE_IGNORED, span, "%s", text);
}

static void warn_of_event(const struct program *program, struct map *seen, size_t index)
{
	const struct evc_event *event = program->plan->events[index];
	const char *sampling = sampling_warning(program->job, event);
	const struct {
		bool applies;
		const char *text;
	} warnings[] = {
		{ sampling, sampling },
		{ attr_get(event->attr, ATTR_PRECISE_IP),
		  "a count has no precision, so emitted C opens this without :p\n"
		  "the attr keeps precise_ip, which x86 takes only with a sample period" },
		{ event->flags & EVC_EVENT_WEAK && event->leader != index,
		  "emitted code leaves out :W, and fails if the group does not fit\n"
		  "split a group that may be too large" },
		{ event->flags & EVC_EVENT_PER_CORE,
		  "emitted code leaves out percore, as it has no count for each CPU" },
		{ event->flags & EVC_EVENT_UNCORE && attr_get(event->attr, ATTR_INHERIT),
		  "emitted code leaves out inherit, as this event counts no task" },
		{ event->metric_id, "emitted code leaves out metric-id=, as it has no formulas" },
		{ event->driver_config,
		  "emitted code leaves out the @ term, which is for a driver that writes a trace" },
	};

	FOR_ARRAY(warning, warnings)
		if (warning->applies)
			warn_once(program->job, seen, event->span, warning->text);
}

void warn_of_omissions(const struct program *program)
{
	struct map seen = { 0 };

	for (size_t i = 0; i < program->plan->event_count; i++)
		if (program->plan->events[i]->output != EVC_NONE)
			warn_of_event(program, &seen, i);
}
