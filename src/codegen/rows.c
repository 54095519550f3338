// SPDX-License-Identifier: MIT
/* The rows of the emitted tables. Members come in the order in which the templates declare them. */
#include "codegen.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#define FLAGS_WORD (field_layouts[ATTR_DISABLED].offset / 8)

struct writer {
	struct job *job;
	const struct language *language;
	struct text text;
};

static struct writer writer_for(const struct program *program, const struct language *language)
{
	return (struct writer){ program->job, language, { .arena = &program->job->scratch } };
}

static const char *quoted(struct writer *w, const char *text)
{
	return quote(w->job, w->language, text);
}

static const char *camel_case(struct writer *w, const char *name)
{
	strings words = text_split(w->text.arena, name, "_");
	struct text camel = { .arena = w->text.arena };

	FOR_EACH(word, words) {
		if (equal(*word, "cpu"))
			text_add(&camel, "CPU");
		else
			text_printf(&camel, "%c%s", toupper(**word), *word + 1);
	}
	return camel.data;
}

static void begin_row(struct writer *w, size_t index, const char *name)
{
	text_printf(&w->text, "%s// %zu: %s\n", w->language->indent, index, quoted(w, name));
}

static void line(struct writer *w, const char *text)
{
	text_printf(&w->text, "%s%s\n", w->language->indent, text);
}

static void member(struct writer *w, const char *name, const char *value)
{
	const char *indent = w->language->indent;

	if (w->language->members == POSITIONAL)
		line(w, job_printf(w->job, "%s/* %-13s */ %s,", indent, name, value));
	else if (w->language->members == CAMEL_CASE)
		line(w, job_printf(w->job, "%s%-13s %s,", indent,
				   job_printf(w->job, "%s:", camel_case(w, name)), value));
	else
		line(w, job_printf(w->job, "%s%s: %s,", indent, name, value));
}

static const char *truth(bool value)
{
	return value ? "true" : "false";
}

static const char *hex(struct writer *w, uint64_t value)
{
	return job_printf(w->job, "%#" PRIx64, value);
}

/* The shortest text that reads back as `number`, and is no integer. */
static const char *real(struct writer *w, double number)
{
	const char *text;
	int digits = 1;

	do
		text = job_printf(w->job, "%.*g", digits++, number);
	while (digits <= 17 && strtod(text, NULL) != number);
	return strpbrk(text, ".e") ? text : job_printf(w->job, "%s.0", text);
}

static const char *list(struct writer *w, const char *opening, const char *items)
{
	return job_printf(w->job, "%s%s%s", opening, items, w->language->list_end);
}

static void describe_fields(struct writer *w, const struct portable_event *e)
{
	struct text fields = { .arena = w->text.arena };

	text_add(&fields, "//");
	for (enum field field = 0; field < ATTR_FIELDS; field++) {
		uint64_t value = attr_get(&e->attr, field);

		if (field == ATTR_TYPE && e->lookup == PMU_IN_TYPE)
			text_printf(&fields, " type=%s", quoted(w, e->source));
		else if (field == ATTR_CONFIG && e->lookup == TRACEPOINT_IN_CONFIG)
			text_printf(&fields, " config=%s", quoted(w, e->source));
		else if (field == ATTR_CONFIG && e->lookup == PMU_IN_CONFIG)
			text_printf(&fields, " config=%s<<32|%s", quoted(w, e->source),
				    hex(w, value));
		else if (value || field == ATTR_TYPE || field == ATTR_CONFIG)
			text_printf(&fields, value < 10 ? " %s=%" PRIu64 : " %s=%#" PRIx64,
				    field_name(field, &e->attr), value);
	}
	line(w, fields.data);
}

static void event_row(struct writer *w, const struct portable_event *e)
{
	const struct evc_event *event = e->event;
	struct text configs = { .arena = w->text.arena };

	FOR_ARRAY(word, config_words) {
		text_separate(&configs, ", ");
		text_add(&configs, hex(w, attr_get(&e->attr, *word)));
	}
	describe_fields(w, e);
	line(w, w->language->event);
	member(w, "name", quoted(w, e->name));
	member(w, "leader", job_printf(w->job, "%zu", event->leader));
	member(w, "output", job_printf(w->job, "%td", (ptrdiff_t)event->output));
	member(w, "kind", job_printf(w->job, "%" PRIu64, attr_get(&e->attr, ATTR_TYPE)));
	member(w, "configs", list(w, w->language->list, configs.data));
	member(w, "bp_type", hex(w, attr_get(&e->attr, ATTR_BP_TYPE)));
	member(w, "flags", hex(w, e->attr.words[FLAGS_WORD]));
	member(w, "lookup", w->language->lookups[e->lookup]);
	member(w, "source", quoted(w, e->source));
	member(w, "cpu", quoted(w, e->cpu));
	member(w, "filter", quoted(w, event->filter));
	member(w, "scale", real(w, event->scale));
	member(w, "uncore", truth(event->flags & EVC_EVENT_UNCORE));
	member(w, "per_package", truth(event->flags & EVC_EVENT_PER_PACKAGE));
	member(w, "gauge", truth(event->flags & EVC_EVENT_GAUGE));
	member(w, "one_core_type", truth(e->on_one_core_type));
	member(w, "inherit_typed", truth(event->flags & EVC_EVENT_INHERIT_TYPED));
	line(w, "},");
}

const char *event_rows(const struct program *program, const struct language *language)
{
	struct writer w = writer_for(program, language);

	for (size_t i = 0; i < program->plan->event_count; i++) {
		begin_row(&w, i, program->events[i].name);
		event_row(&w, &program->events[i]);
	}
	return text_string(&w.text);
}

/* How many core types the output has parts on; 0 if some part is not of one. */
static size_t core_types_of(const struct program *program, const struct evc_output *output)
{
	struct map seen = { 0 };
	size_t count = 0;

	for (size_t i = 0; i < output->part_count; i++) {
		const struct evc_event *event = program->plan->events[output->parts[i]];

		if (!(event->flags & EVC_EVENT_CORE_TYPE) || !event->pmu)
			return 0;
		count += !!map_add(&program->job->scratch, &seen, event->pmu);
	}
	return count;
}

const char *output_rows(const struct program *program, const struct language *language)
{
	struct writer w = writer_for(program, language);

	for (size_t i = 0; i < program->plan->output_count; i++) {
		const struct evc_output *output = program->plan->outputs[i];

		line(&w, job_printf(w.job, language->output, quoted(&w, output->name),
				    quoted(&w, output->unit), core_types_of(program, output)));
	}
	return text_string(&w.text);
}

const char *fact_rows(const struct program *program, const struct language *language)
{
	struct writer w = writer_for(program, language);

	FOR_EACH(fact, program->facts)
		line(&w, job_printf(w.job, language->fact, quoted(&w, fact->cpu),
				    quoted(&w, fact->path), quoted(&w, fact->key),
				    quoted(&w, fact->globs)));
	return text_string(&w.text);
}
