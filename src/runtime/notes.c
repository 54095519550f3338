// SPDX-License-Identifier: MIT
/* Making notes, and the notes on a counter that did open. */
#include "refusal.h"
#include "watchdog.h"

#define MODIFIERS "ukhIGHpPSDWebRX"

const struct evc_note *note_printf(struct opener *opener, enum evc_code code, const char *format,
				   ...)
{
	struct job *job = opener->job;
	struct evc_note *note;
	va_list args;
	void **slot;
	char *text;

	va_start(args, format);
	text = arena_vprintf(&job->scratch, format, args);
	va_end(args);
	slot = map_put(&job->scratch, &opener->notes, text);
	if (*slot)
		return *slot;
	*slot = note = NEW(&job->result, struct evc_note);
	text = arena_strdup(&job->result, text);
	note->message = evc_text_clean(strsep(&text, "\n"));
	note->code = code;
	note->hint = text && *text ? evc_text_clean(text) : NULL;
	return note;
}

void fail_with_refusal(struct job *job, const struct evc_event *event, enum evc_count_state state,
		       const struct evc_note *note)
{
	job_fail_with(job, state == EVC_NOT_SUPPORTED ? EVC_UNAVAILABLE : EVC_SYSTEM, note->code,
		      event->span, "%s\n%s", note->message, note->hint ?: "");
}

void find_watchdog(struct opener *opener)
{
	if (!opener->knows_watchdog && target_watchdog(opener->target) == WATCHDOG_HOLDS_ONE)
		opener->session->watchdog =
			note_printf(opener, EVC_CODE_NO_COUNTER,
				    "the NMI watchdog is on, and holds one counter\n"
				    "sudo sysctl kernel.nmi_watchdog=0 frees it");
	opener->knows_watchdog = true;
}

static const char *with_user_modifier(struct arena *arena, const char *name)
{
	size_t end = strlen(name);

	while (end && strchr(MODIFIERS, name[end - 1]))
		end--;
	return arena_printf(arena, "%s%s", name, end && strchr(":/", name[end - 1]) ? "u" : ":u");
}

static void note_fallbacks(const struct attempt *attempt)
{
	const struct evc_event *event = attempt->counter->event;
	uint64_t precision = attr_get(&attempt->attr, ATTR_PRECISE_IP);
	struct tally *start = &attempt->counter->start;
	struct opener *opener = attempt->opener;

	if (attempt->dropped_kernel) {
		const char *what = job_printf(opener->job, "user space only: %s the kernel too",
					      activity(opener));

		start->count.flags |= EVC_COUNT_USER_ONLY;
		if (start->count.name)
			start->count.name =
				with_user_modifier(&opener->job->result, start->count.name);
		tally_note(start, note_paranoia(opener, EVC_CODE_USER_ONLY, what, ALLOWS_KERNEL));
	}
	if (attr_get(&attempt->attr, ATTR_TYPE) != attr_get(event->attr, ATTR_TYPE))
		tally_note(start, note_printf(opener, EVC_CODE_FALLBACK,
					      "counted as each core type's own event, since this "
					      "kernel takes no generic one for a core type"));
	if (attr_get(&attempt->attr, ATTR_EXCLUDE_GUEST) >
	    attr_get(event->attr, ATTR_EXCLUDE_GUEST))
		tally_note(start, note_printf(opener, EVC_CODE_FALLBACK,
					      "guests are left out (:H), as the PMU insists"));
	if (precision < attr_get(event->attr, ATTR_PRECISE_IP) &&
	    !(event->flags & EVC_EVENT_MOST_PRECISE))
		tally_note(start,
			   note_printf(
				   opener, EVC_CODE_FALLBACK,
				   "precise_ip is lowered to %d, the most that opens for %s\n%s",
				   (int)precision, activity(opener), x86_precision_limit(attempt)));
	if (!precision && event->flags & EVC_EVENT_MOST_PRECISE && event->flags & EVC_EVENT_CORE &&
	    attr_get(&attempt->attr, ATTR_SAMPLE_TYPE) & PERF_SAMPLE_ADDR)
		tally_note(start, note_printf(opener, EVC_CODE_NO_DETAIL,
					      "the event opens only without precision, so "
					      "its samples may lack their data addresses"));
}

static const char *level_caveat(const struct evc_event *event, const struct evc_attr *attr)
{
	const uint64_t clocks = BIT(PERF_COUNT_SW_CPU_CLOCK) | BIT(PERF_COUNT_SW_TASK_CLOCK);
	const uint64_t switches = BIT(PERF_COUNT_SW_CONTEXT_SWITCHES) |
				  BIT(PERF_COUNT_SW_CPU_MIGRATIONS) |
				  BIT(PERF_COUNT_SW_CGROUP_SWITCHES);
	uint64_t type = attr_get(attr, ATTR_TYPE), config = attr_get(attr, ATTR_CONFIG);
	uint64_t software = type == PERF_TYPE_SOFTWARE && config < 64 ? BIT(config) : 0;
	bool no_kernel = attr_get(attr, ATTR_EXCLUDE_KERNEL);

	/* A clock's samples do keep to their levels. */
	if (software & clocks && !attr_get(attr, ATTR_SAMPLE_PERIOD) &&
	    (no_kernel || attr_get(attr, ATTR_EXCLUDE_USER)))
		return "a clock runs in both user space and the kernel, whatever :u or :k says";
	if (is_on_pmu(event, "uprobe") && attr_get(attr, ATTR_EXCLUDE_USER))
		return "a uprobe counts calls in user space, whatever :k says";
	if ((software & switches || is_on_pmu(event, "kprobe")) && no_kernel)
		return "this happens only in the kernel, so in user space it is always 0";
	if (type == PERF_TYPE_TRACEPOINT && no_kernel)
		return "tracepoints fire in the kernel: "
		       "only system calls and uprobes count with :u";
	return NULL;
}

static const struct {
	uint32_t flag;
	const char *text;
} unhonoured[] = {
	{ EVC_EVENT_BPF, ":b is not honoured: the event has a counter of its own, without BPF" },
	{ EVC_EVENT_RETIRE_LATENCY,
	  ":R is not honoured: this is the event's count, and its retire latency needs sampling" },
};

void note_caveats(const struct attempt *attempt)
{
	struct counter *counter = attempt->counter;
	const char *caveat = level_caveat(counter->event, &attempt->attr);

	note_fallbacks(attempt);
	if (caveat)
		tally_note(&counter->start,
			   note_printf(attempt->opener, EVC_CODE_SUSPICIOUS, "%s", caveat));
	if (sums_by_core(attempt->opener, counter->event))
		tally_note(&counter->start,
			   note_printf(attempt->opener, EVC_CODE_WIDER_SCOPE,
				       "percore: the sum over all threads of this CPU's core"));
	FOR_ARRAY(row, unhonoured)
		if (counter->event->flags & row->flag)
			tally_note(&counter->start,
				   note_printf(attempt->opener, EVC_CODE_IGNORED, "%s", row->text));
}
