// SPDX-License-Identifier: MIT
/* A template is source code, with pfx and PFX for the prefix and @name@ for what a plan decides. */
#include "codegen.h"
#include "embed.h"
#include "map.h"

#include <ctype.h>
#include <evc/emit.h>
#include <evc/metric.h>
#include <inttypes.h>

EMBED(c_template, TEMPLATES "/c.in");
EMBED(rust_template, TEMPLATES "/rust.in");
EMBED(go_template, TEMPLATES "/go.in");

static const struct language languages[] = {
	{
		.name = "c",
		.template = c_template,
		.indent = "\t",
		.event = "{",
		.list = "{ ",
		.list_end = " }",
		.output = "{ %s, %s, %zu },",
		.fact = "{ %s, %s, %s, %s },",
		.lookups = { "0 /* none */", "1 /* the PMU, in type */",
			     "2 /* the PMU, in config */", "3 /* the tracepoint */" },
		.reserved = "evc",
		.members = POSITIONAL,
		.escapes = OCTAL_BYTES,
	},
	{
		.name = "rust",
		.template = rust_template,
		.indent = "    ",
		.event = "Event {",
		.list = "[",
		.list_end = "]",
		.output = "Output { name: %s, unit: %s, core_types: %zu },",
		.fact = "Fact { cpu: %s, path: %s, key: %s, globs: %s },",
		.lookups = { "Lookup::None", "Lookup::PmuInType", "Lookup::PmuInConfig",
			     "Lookup::Tracepoint" },
		.reserved = "",
		.members = SNAKE_CASE,
		.escapes = CODE_POINTS,
	},
	{
		.name = "go",
		.template = go_template,
		.indent = "\t",
		.event = "{",
		.list = "[5]uint64{",
		.list_end = "}",
		.output = "{Name: %s, Unit: %s, CoreTypes: %zu},",
		.fact = "{%s, %s, %s, %s},",
		.lookups = { "NoLookup", "PMUInType", "PMUInConfig", "Tracepoint" },
		.reserved =
			"break case chan const continue default defer else fallthrough for func go "
			"goto if import init interface map package range return select struct "
			"switch type var",
		.members = CAMEL_CASE,
		.escapes = HEX_BYTES,
	},
};

static const struct language *find_language(struct job *job, const char *name)
{
	FOR_ARRAY(language, languages)
		if (strcasecmp(language->name, name) == 0)
			return language;
	job_fail(job, EVC_CODE_BAD_VALUE, NOWHERE,
		 "cannot emit the language '%s'\nchoose c, rust or go", name);
}

/* In lower case, so that two prefixes differ in their macros too. C++ reserves names with __. */
static void check_prefix(struct job *job, const struct language *language, const char *prefix)
{
	if (!islower((unsigned char)*prefix) ||
	    prefix[strspn(prefix, "abcdefghijklmnopqrstuvwxyz0123456789_")] ||
	    text_matches("*__* *_", prefix))
		job_fail(job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "'%s' cannot be a prefix\n"
			 "write lower-case words with _ between them, as in l2_cache",
			 prefix);
	if (text_matches(language->reserved, prefix))
		job_fail(job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "the prefix '%s' is taken in %s\nchoose another", prefix, language->name);
}

static const char *upper_case(struct job *job, const char *text)
{
	char *upper = arena_strdup(&job->scratch, text);

	for (char *c = upper; *c; c++)
		*c = (char)toupper(*c);
	return upper;
}

/* This goes in the include guard, so that two plans with one prefix fail to compile together. */
static uint32_t fingerprint(const char *text)
{
	return (uint32_t)hash_bytes(text, strlen(text));
}

/* One pass, so that nothing in a user's text is taken for a slot. */
static const char *fill(const struct program *program, const struct language *language,
			const char *prefix)
{
	struct job *job = program->job;
	const char *events = event_rows(program, language), *next = language->template;
	const struct slot {
		const char *name, *text;
	} slots[] = {
		{ "pfx", prefix },
		{ "PFX", upper_case(job, prefix) },
		{ "@events@\n", events },
		{ "@outputs@\n", output_rows(program, language) },
		{ "@facts@\n", fact_rows(program, language) },
		{ "@event_count@", job_printf(job, "%zu", program->plan->event_count) },
		{ "@output_count@", job_printf(job, "%zu", program->plan->output_count) },
		{ "@fingerprint@", job_printf(job, "%08" PRIX32, fingerprint(events)) },
	};
	struct text out = { .arena = &job->scratch };

	while (*next) {
		const struct slot *found = NULL;

		FOR_ARRAY(slot, slots)
			if (*next == *slot->name && after(next, slot->name))
				found = slot;
		if (found) {
			text_add(&out, found->text);
			next += strlen(found->name);
		} else {
			text_append(&out, next++, 1);
		}
	}
	return out.data;
}

static const char *emit(struct program *program, const struct evc_emit_options *given)
{
	struct evc_emit_options options = { 0 };
	const struct language *language;

	if (given)
		job_import(program->job, &options, sizeof(options), given);
	options.prefix = options.prefix ?: "counters";
	language = find_language(program->job, options.language ?: "c");
	check_prefix(program->job, language, options.prefix);
	if (evc_plan_metric_count(program->plan))
		job_fail(program->job, EVC_CODE_NOT_AN_ATTR, NOWHERE,
			 "emitted code has no formulas\nemit the events that %s shows",
			 advice(program->job, EVC_ADVICE_METRIC_EVENTS));
	if (!program->plan->output_count)
		job_fail(program->job, EVC_CODE_NO_MATCH, NOWHERE, "there are no events to emit");
	program->target = target_enter(program->job, program->target);
	make_portable(program);
	warn_of_omissions(program);
	return fill(program, language, options.prefix);
}

int evc_emit(struct evc_target *target, const struct evc_plan *plan,
	     const struct evc_emit_options *options, struct evc_diags *diags, char **text)
{
	struct job job;
	struct program program = { .job = &job, .target = target, .plan = plan };

	PLAN_JOB_TRY(&job, plan, diags)
		*text = job_export(&job, emit(&program, options));
	return job_end(&job);
}
