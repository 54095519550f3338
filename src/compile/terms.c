// SPDX-License-Identifier: MIT
#include "terms.h"
#include "topology.h"

#include <inttypes.h>

#define TERM(name)                                                                \
	static void name(struct term_settings *s,                                 \
			 __attribute__((unused)) const struct builtin_term *self, \
			 const struct term *term)

struct word term_text(struct job *job, const struct term *term)
{
	if (!term->value.text)
		job_fail(job, EVC_CODE_SYNTAX, term->key.span, "'%s' needs a value\nwrite %s=...",
			 term->key.text, term->key.text);
	return term->value;
}

/* A term with no value means 1. */
static uint64_t term_number(struct term_settings *s, const struct term *term, uint64_t most)
{
	uint64_t value = 1;

	if (term->value.text)
		value = word_number(s->c->job, term->value,
				    job_printf(s->c->job, "'%s'", term->key.text));
	if (value > most)
		job_fail(s->c->job, EVC_CODE_BAD_VALUE, term->value.span,
			 "'%s' goes up to %" PRIu64, term->key.text, most);
	return value;
}

static const char *kept_text(struct term_settings *s, const struct term *term)
{
	return arena_strdup(&s->c->job->result, term_text(s->c->job, term).text);
}

static void set_flag(struct draft *draft, uint32_t flag, bool on)
{
	draft->event.flags = on ? draft->event.flags | flag : draft->event.flags & ~flag;
}

TERM(term_field)
{
	attr_set(&s->draft->attr, self->field,
		 term_number(s, term, low_bits(field_layouts[self->field].width)));
}

/* One of a pair such as inherit and no-inherit. As in perf, any value but 0 is true. */
TERM(term_switch)
{
	bool on = term_number(s, term, UINT64_MAX);

	attr_set(&s->draft->attr, self->field, after(self->name, "no-") ? !on : on);
	if (self->field == ATTR_INHERIT)
		set_flag(s->draft, EVC_EVENT_INHERIT_TYPED, true);
}

TERM(term_rate)
{
	struct evc_attr *attr = &s->draft->attr;
	uint64_t sample_type = attr_get(attr, ATTR_SAMPLE_TYPE) & ~(uint64_t)PERF_SAMPLE_PERIOD;
	bool is_frequency = self->field == ATTR_FREQ;

	attr_set(attr, ATTR_SAMPLE_PERIOD, term_number(s, term, UINT64_MAX));
	attr_set(attr, ATTR_FREQ, is_frequency);
	attr_set(attr, ATTR_SAMPLE_TYPE, sample_type | (is_frequency ? PERF_SAMPLE_PERIOD : 0));
	set_flag(s->draft, EVC_EVENT_RATE_TYPED, true);
}

TERM(term_time)
{
	uint64_t sample_type =
		attr_get(&s->draft->attr, ATTR_SAMPLE_TYPE) & ~(uint64_t)PERF_SAMPLE_TIME;
	bool on = term_number(s, term, 1);

	attr_set(&s->draft->attr, ATTR_SAMPLE_TYPE, sample_type | (on ? PERF_SAMPLE_TIME : 0));
	set_flag(s->draft, EVC_EVENT_NO_TIME, !on);
}

TERM(term_aux_sample_size)
{
	term_field(s, self, term);
	if (attr_get(&s->draft->attr, self->field))
		attr_or(&s->draft->attr, ATTR_SAMPLE_TYPE, PERF_SAMPLE_AUX);
}

TERM(term_name)
{
	s->draft->name = kept_text(s, term);
}

TERM(term_metric_id)
{
	s->draft->event.metric_id = kept_text(s, term);
}

TERM(term_driver_config)
{
	s->draft->event.driver_config = kept_text(s, term);
}

TERM(term_most_samples)
{
	s->draft->event.most_samples = term_number(s, term, UINT64_MAX);
}

TERM(term_per_core)
{
	set_flag(s->draft, EVC_EVENT_PER_CORE, term_number(s, term, 1));
}

TERM(term_call_graph)
{
	s->call_graph = term_text(s->c->job, term);
}

TERM(term_stack_size)
{
	s->stack_size = term_number(s, term, UINT16_MAX & ~7);
}

const char *why_no_cpus_of(struct compiler *c, const char *name)
{
	const char *offline = target_why_offline(c->target, name);

	if (offline || !arch_is_core_pmu(name) ||
	    target_pmu(c->target, target_spell_pmu(c->target, name)))
		return offline;
	return job_printf(c->job, "%s has no PMU %s, and so none of its CPUs",
			  target_noun(c->target), name);
}

/* A CPU, a range, or the CPUs of a PMU. It may be given again for more. */
TERM(term_cpu)
{
	struct word value = term_text(s->c->job, term);
	struct pmu *pmu = target_pmu(s->c->target, target_spell_pmu(s->c->target, value.text));
	const char *list = pmu && pmu->cpus ? pmu->cpus : value.text;
	cpu_list cpus;

	if (!pmu && why_no_cpus_of(s->c, value.text))
		return;
	if (pmu && pmu->core && !pmu->cpus)
		list = cpus_print(s->cpus.arena, target_online_cpus(s->c->target));
	if (!cpus_parse(s->cpus.arena, list, &cpus) || !cpus.count)
		job_fail(s->c->job, EVC_CODE_BAD_VALUE, value.span,
			 "'%s' is not a CPU, a range of CPUs, or a PMU that has some\n"
			 "write cpu=2 or cpu=0-3, and repeat the term for more",
			 value.text);
	text_separate(&s->cpus, ",");
	text_add(&s->cpus, list);
	s->cpus_span = term_span(term);
}

const struct builtin_term builtin_terms[] = {
	{ "period", term_rate, ATTR_SAMPLE_PERIOD, false },
	{ "name", term_name, 0, false },
	{ "freq", term_rate, ATTR_FREQ, false },
	{ "branch_type", term_branch_type, 0, false },
	{ "time", term_time, 0, false },
	{ "call-graph", term_call_graph, 0, false },
	{ "stack-size", term_stack_size, 0, false },
	{ "max-stack", term_field, ATTR_SAMPLE_MAX_STACK, false },
	{ "nr", term_most_samples, 0, false },
	{ "inherit", term_switch, ATTR_INHERIT, false },
	{ "no-inherit", term_switch, ATTR_INHERIT, false },
	{ "overwrite", term_switch, ATTR_WRITE_BACKWARD, false },
	{ "no-overwrite", term_switch, ATTR_WRITE_BACKWARD, false },
	{ "percore", term_per_core, 0, false },
	{ "aux-output", term_switch, ATTR_AUX_OUTPUT, false },
	{ "aux-sample-size", term_aux_sample_size, ATTR_AUX_SAMPLE_SIZE, false },
	{ "metric-id", term_metric_id, 0, false },
	{ DRIVER_CONFIG_KEY, term_driver_config, 0, false },
	{ "aux-action", term_aux_action, 0, true },
	{ "cpu", term_cpu, 0, true },
	{ "ratio-to-prev", term_ratio_to_prev, 0, true },
	{ LEGACY_HARDWARE_TERM, NULL, 0, true },
	{ LEGACY_CACHE_TERM, NULL, 0, true },
	{ 0 },
};

const struct builtin_term *builtin_term(const char *name)
{
	for (const struct builtin_term *term = builtin_terms; term->name; term++)
		if (equal(term->name, name))
			return term;
	return NULL;
}

/* An uncore PMU accepts any CPU of a package, but counts on the one that is in its cpumask. */
static cpu_list designated_cpus(struct arena *scratch, struct pmu *pmu, const cpu_list *wanted)
{
	struct text list = { .arena = scratch };
	struct map domains = { 0 };
	cpu_list cpus = { 0 };

	FOR_EACH(cpu, *wanted) {
		int designated = pmu_designated_cpu(pmu, *cpu, &domains);

		if (designated >= 0) {
			text_separate(&list, ",");
			text_printf(&list, "%d", designated);
		}
	}
	cpus_parse(scratch, text_string(&list), &cpus);
	return cpus;
}

static bool finish_cpus(struct term_settings *s, struct pmu_mismatch *mismatch)
{
	struct arena *scratch = s->cpus.arena;
	struct evc_event *event = &s->draft->event;
	cpu_list wanted, allowed = *target_online_cpus(s->c->target), both;

	cpus_parse(scratch, s->cpus.data, &wanted);
	if (event->flags & EVC_EVENT_UNCORE)
		wanted = designated_cpus(scratch, s->draft->pmu, &wanted);
	if (event->cpus)
		cpus_parse(scratch, event->cpus, &allowed);
	both = allowed.count ? cpus_intersect(scratch, &wanted, &allowed) : wanted;
	if (both.count) {
		event->cpus = cpus_print(scratch, &both);
		return true;
	}
	*mismatch = (struct pmu_mismatch){ .kind = OTHER_CPUS, .span = s->cpus_span };
	mismatch->message = arena_printf(scratch, "%s counts only on CPU%s %s",
					 event->cpus ? event->pmu : target_noun(s->c->target),
					 plural(allowed.count), cpus_print(scratch, &allowed));
	return false;
}

bool settings_finish(struct term_settings *s, struct pmu_mismatch *mismatch)
{
	finish_call_graph(s);
	return !s->cpus.length || finish_cpus(s, mismatch);
}

void check_terms(struct job *job, const struct term *terms)
{
	struct map seen = { 0 };

	if (!terms || !terms->next)
		return;
	FOR_LIST(term, terms)
		if (!map_add(&job->scratch, &seen, term->key.text) && !equal(term->key.text, "cpu"))
			job_fail(job, EVC_CODE_CONFLICT, term_span(term),
				 "the term '%s' is given twice\nkeep one", term->key.text);
	if (map_get(&seen, "period") && map_get(&seen, "freq"))
		job_warn(job, EVC_CODE_IGNORED, term_span(terms),
			 "an event has a period or a frequency, so only the later term counts");
}
