// SPDX-License-Identifier: MIT
/* evc_encode(): compiles one event to a bare attr, and warns of what an attr cannot hold. */
#include "compile.h"
#include "compiler.h"

/*
 * Detects name= by its length, which differs from the typed text's. A tracepoint that a glob
 * matched differs too, but was not renamed.
 */
static bool is_renamed(const struct evc_output *output, const struct evc_event *event)
{
	return strlen(output->name) != output->span.end - output->span.begin &&
	       !(event->tracepoint && after(output->name, event->tracepoint));
}

static bool has_typed_cpus(struct evc_target *target, const struct evc_event *event)
{
	const struct pmu *pmu = event->cpus && event->pmu ? target_pmu(target, event->pmu) : NULL;

	return event->cpus && !(pmu && pmu->cpus && equal(pmu->cpus, event->cpus));
}

static void warn_of_losses(struct job *job, struct evc_target *target, const struct evc_plan *plan)
{
	const struct evc_event *event = plan->events[0];
	const struct {
		bool is_lost;
		const char *what, *cure;
	} losses[] = {
		{ event->flags & EVC_EVENT_MOST_PRECISE, ":P, which is settled by opening it",
		  "write :p, :pp or :ppp, or lower precise_ip from 3 until it opens" },
		{ has_typed_cpus(target, event), "cpu=", "give each CPU to perf_event_open()" },
		{ event->flags & EVC_EVENT_BPF, ":b", "counting through BPF is the caller's work" },
		{ event->flags & EVC_EVENT_RETIRE_LATENCY, ":R",
		  "sample the event, and take the latency from the samples' weight" },
		{ event->flags & EVC_EVENT_PER_CORE, "percore", "add up the threads of each core" },
		{ event->most_samples, "nr=", "stop the event after that many samples" },
		{ event->driver_config, "a driver's @term", "compile a plan to read it" },
		{ event->metric_id, "metric-id=", "compile a plan to read it" },
		{ is_renamed(plan->outputs[0], event), "name=", "compile a plan to read it" },
	};

	FOR_ARRAY(loss, losses)
		if (loss->is_lost)
			job_warn(job, EVC_CODE_NOT_AN_ATTR, event->span,
				 "an attr cannot say %s\n%s", loss->what, loss->cure);
	/* The clocks count nanoseconds, as the kernel documents: their scale is only for show. */
	if (event->scale != 1 && !equal(event->pmu ?: "", "software"))
		job_warn(job, EVC_CODE_NOT_AN_ATTR, event->span,
			 "an attr cannot say this event's scale\nmultiply the count by %.17g%s%s",
			 event->scale, *event->unit ? " to get " : "", event->unit);
}

static const struct evc_attr *only_attr(struct job *job, struct evc_target *target,
					const struct evc_plan *plan)
{
	const struct evc_event *event = plan->events[0];

	if (plan->event_count > 1)
		job_fail(job, EVC_CODE_SEVERAL_EVENTS, plan->events[1]->span,
			 "this is %zu events, and an attr holds one\n"
			 "name one event of one PMU, or compile a plan",
			 plan->event_count);
	if (event->unavailable)
		job_fail_with(job, EVC_UNAVAILABLE, EVC_CODE_UNAVAILABLE, event->span, "%s",
			      event->unavailable);
	if (!event->attr)
		job_fail(job, EVC_CODE_NOT_AN_ATTR, event->span,
			 "the kernel does not count this, so it has no attr");
	if (event->probe)
		job_fail(job, EVC_CODE_NOT_AN_ATTR, event->span,
			 "a probe's attr must point to a name, which only a plan can keep");
	warn_of_losses(job, target, plan);
	return event->attr;
}

int evc_encode(struct evc_target *target, const char *text, void *attr, size_t size,
	       struct evc_diags *diags)
{
	struct evc_input input = { EVC_INPUT_EVENTS, text };
	struct job job;

	JOB_TRY(&job, diags) {
		struct evc_target *machine = target_enter(&job, target);

		attr_export(&job, only_attr(&job, machine, compile(&job, machine, &input, 1, 0)),
			    EVC_HOST_ORDER, attr, size);
	}
	return job_end(&job);
}
