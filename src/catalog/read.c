// SPDX-License-Identifier: MIT
/* Reads the text form. Words are cut out of it in place. */
#include "cpus.h"
#include "file.h"
#include "packer.h"

#include <math.h>
#include <stdlib.h>

#define FIRST_WORD "evc-catalog"
#define MOST_COUNTERS 64
#define MOST_FIXED_COUNTERS 31

enum depth {
	IN_FILE,
	IN_MODEL,
	IN_TABLE,
	IN_ENTRY
};

struct reading {
	struct packer *packer;
	struct lines lines;
	char *rest; /* of the line, with blanks for its tabs */
	enum depth depth;
	bool serves;		    /* the model has other models in place of CPUs */
	struct catalog_event event; /* has no name after a metric */
	struct map metrics;	    /* of the table, by name in lower case */
};

static char *next_word(struct reading *r)
{
	char *word = strsep(&r->rest, " ");

	if (r->rest)
		r->rest += strspn(r->rest, " ");
	return word;
}

static char *needed_word(struct reading *r, const char *what)
{
	char *word = next_word(r);

	if (!word)
		lines_fail(&r->lines, "%s is missing", what);
	return word;
}

static uint32_t number(struct reading *r, const char *text, const char *what, uint32_t most)
{
	uint64_t value;

	if (!is_number(text, &value) || value > most)
		lines_fail(&r->lines, "%s is '%s', not a number up to %u", what, text, most);
	return (uint32_t)value;
}

static _Noreturn void reject_word(struct reading *r, const char *word)
{
	lines_fail(&r->lines, "'%s' has no meaning here", word);
}

static void read_model(struct reading *r)
{
	struct catalog_model model = { .arch = needed_word(r, "the architecture") };

	model.name = needed_word(r, "the model's name");
	r->serves = r->rest;
	if (r->serves) {
		const char *word = next_word(r);

		if (!equal(word, "for"))
			reject_word(r, word);
		model.serves = r->rest;
		if (!model.serves)
			lines_fail(&r->lines, "the models that it is for are missing");
	}
	pack_model(r->packer, &model);
}

static void need_own_cpus(struct reading *r)
{
	if (r->serves)
		lines_fail(&r->lines, "a model that is 'for' others has only metrics");
}

static void read_cpu(struct reading *r)
{
	uint32_t rank = number(r, needed_word(r, "the rank"), "the rank", UINT32_MAX);

	need_own_cpus(r);
	for (char *glob = needed_word(r, "the pattern"); glob; glob = next_word(r))
		pack_pattern(r->packer, glob, rank);
}

static void read_pmu(struct reading *r)
{
	struct catalog_table table = { .pmu = needed_word(r, "the PMU's name") };
	const char *word, *value;

	while ((word = next_word(r))) {
		if ((value = after(word, "general=")))
			table.general_counters = number(r, value, "general", MOST_COUNTERS);
		else if ((value = after(word, "fixed=")))
			table.fixed_counters = number(r, value, "fixed", MOST_FIXED_COUNTERS);
		else if ((value = after(word, "compat=")) && *value)
			table.compat = value;
		else
			reject_word(r, word);
	}
	pack_table(r->packer, &table);
	r->metrics = (struct map){ 0 };
}

static uint64_t counter_bits(struct reading *r, const char *list)
{
	uint64_t bits = 0;
	cpu_list counters;

	if (!cpus_parse(r->packer->arena, list, &counters) || !counters.count ||
	    counters.at[counters.count - 1] >= MOST_COUNTERS)
		lines_fail(&r->lines, "'%s' is not a list of counters, such as 0-3,5", list);
	FOR_EACH(counter, counters)
		bits |= BIT(*counter);
	return bits;
}

static double scale(struct reading *r, const char *text)
{
	char *end;
	double value = strtod(text, &end);

	if (*end || !isfinite(value) || value <= 0)
		lines_fail(&r->lines, "the scale is '%s', not a number above 0", text);
	return value;
}

/* A word has %20 for a blank, and %25 for a percent sign. */
static const char *unescape(char *word)
{
	char *to = word;

	for (const char *from = word; *from; to++) {
		bool is_blank = after(from, "%20");

		*to = (char)(is_blank ? ' ' : *from);
		from += is_blank || after(from, "%25") ? 3 : 1;
	}
	*to = '\0';
	return word;
}

static uint32_t flag(struct reading *r, const char *word)
{
	static const char *const names[] = { "precise", "precise-only", "deprecated", "per-pkg" };

	FOR_ARRAY(name, names)
		if (equal(*name, word))
			return 1U << (name - names);
	reject_word(r, word);
}

static const char *checked_terms(struct reading *r, const char *terms)
{
	for (const char *at = terms;; at++) {
		size_t key = strcspn(at, "=,");
		uint64_t value;

		at += key;
		if (after(at, "=?"))
			at += 2;
		else if (*at == '=' && text_number(at + 1, 0, &value, &at) != NUMBER_OK)
			key = 0;
		if (!key || (*at && *at != ','))
			lines_fail(&r->lines,
				   "'%s' is not a list of terms, such as event=0x3c,umask=1",
				   terms);
		if (!*at)
			return terms;
	}
}

static void read_event(struct reading *r)
{
	struct catalog_event *event = &r->event;
	const char *word, *value;

	need_own_cpus(r);
	*event = (struct catalog_event){ .scale = 1 };
	event->name = text_lower(r->packer->arena, needed_word(r, "the event's name"));
	event->terms = checked_terms(r, needed_word(r, "the event's encoding"));
	while ((word = next_word(r))) {
		if ((value = after(word, "counters=")))
			event->general_counters = counter_bits(r, value);
		else if ((value = after(word, "fixed=")))
			event->fixed_counters =
				1U << number(r, value, "fixed", MOST_FIXED_COUNTERS - 1);
		else if (equal(word, "fixed"))
			event->fixed_counters = SOME_FIXED_COUNTER;
		else if ((value = after(word, "scale=")))
			event->scale = scale(r, value);
		else if ((value = after(word, "unit=")))
			event->unit = unescape((char *)value);
		else
			event->flags |= flag(r, word);
	}
	if (!pack_event(r->packer, event))
		lines_fail(&r->lines, "this PMU has an event '%s' already", event->name);
}

static void read_metric(struct reading *r)
{
	struct catalog_metric metric = { .name = needed_word(r, "the metric's name"), .scale = 1 };
	const char *word, *value;

	if (metric.name[strspn(metric.name, METRIC_NAME_LETTERS)])
		lines_fail(&r->lines,
			   "'%s' is not a name of letters, digits, '_', '.', '%%' and '-'",
			   metric.name);
	while (!equal(word = needed_word(r, "'= FORMULA'"), "=") && !equal(word, "unavailable")) {
		if ((value = after(word, "groups=")))
			metric.groups = unescape((char *)value);
		else if ((value = after(word, "scale=")))
			metric.scale = scale(r, value);
		else if ((value = after(word, "unit=")))
			metric.unit = unescape((char *)value);
		else if ((value = after(word, "beside=")))
			metric.beside = value;
		else if (equal(word, "ungrouped"))
			metric.ungrouped = true;
		else
			reject_word(r, word);
	}
	if (!r->rest)
		lines_fail(&r->lines, "nothing follows '%s'", word);
	*(equal(word, "=") ? &metric.formula : &metric.unavailable) = r->rest;
	if (!map_add(r->packer->arena, &r->metrics, text_lower(r->packer->arena, metric.name)))
		lines_fail(&r->lines, "this PMU has a metric '%s' already", metric.name);
	pack_metric(r->packer, &metric);
	r->event.name = NULL;
}

static void read_about(struct reading *r)
{
	r->event.description = r->rest;
	if (r->event.name)
		pack_description(r->packer, &r->event);
	else
		pack_metric_description(r->packer, r->event.description);
}

static void read_version(struct reading *r)
{
	if (number(r, r->rest ?: "", "the version", UINT32_MAX) > CATALOG_VERSION)
		lines_fail(&r->lines, "this catalog's format is newer than version %d\nupgrade evc",
			   CATALOG_VERSION);
}

static const struct {
	const char *word;
	void (*read)(struct reading *r);
	const char *follows;
	enum depth needs, leaves;
} statements[] = {
	{ "event", read_event, "pmu", IN_TABLE, IN_ENTRY },
	{ "about", read_about, "event", IN_ENTRY, IN_TABLE },
	{ "metric", read_metric, "pmu", IN_TABLE, IN_ENTRY },
	{ "pmu", read_pmu, "model", IN_MODEL, IN_TABLE },
	{ "cpu", read_cpu, "model", IN_MODEL, IN_MODEL },
	{ "model", read_model, NULL, IN_FILE, IN_MODEL },
	{ FIRST_WORD, read_version, NULL, IN_FILE, IN_FILE },
};

static void read_statement(struct reading *r)
{
	const char *word = next_word(r);

	FOR_ARRAY(statement, statements) {
		if (!equal(statement->word, word))
			continue;
		if (r->depth < statement->needs)
			lines_fail(&r->lines, "this line needs a '%s' line above it",
				   statement->follows);
		statement->read(r);
		r->depth = statement->leaves;
		return;
	}
	lines_fail(&r->lines, "a line of a catalog cannot begin with '%s'", word);
}

static void read_file(struct packer *packer, const char *path)
{
	size_t size;
	char *text = file_load(packer->arena, "catalog", path, &size);
	struct reading r = { packer, lines_of(packer->arena->job, path, text, size),
			     .depth = IN_FILE };
	bool begun = false;

	while ((r.rest = lines_next(&r.lines))) {
		if (*r.rest == '#')
			continue;
		if (!begun && !after(r.rest, FIRST_WORD))
			break;
		begun = true;
		for (char *tab = r.rest; (tab = strchr(tab, '\t'));)
			*tab = ' ';
		read_statement(&r);
	}
	r.lines.number += !r.lines.number;
	if (!begun)
		lines_fail(&r.lines,
			   "a catalog begins with '" FIRST_WORD " %d'\n"
			   "evc-import makes one from the JSON files of a kernel",
			   CATALOG_VERSION);
}

const struct catalog *catalog_load(struct arena *arena, const char *const *paths, size_t count,
				   size_t *size)
{
	struct packer packer = { .arena = &arena->job->scratch,
				 .strings.arena = &arena->job->scratch };

	for (size_t i = 0; i < count; i++)
		read_file(&packer, paths[i]);
	return pack_finish(&packer, arena, size);
}
