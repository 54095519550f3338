// SPDX-License-Identifier: MIT
// One folder of JSON files becomes one model of a catalog.
#include "import.h"

#include <ctype.h>
#include <math.h>

/* Sections are kept by "PMU[ compat=...]", as {"pmu", "compat", "counters", "events", "metrics"},
 * where the last two are {NAME: TEXT}. */
struct model_draft {
	const struct model *model;
	json_t *sections;
	size_t entries;
};

/* arch/common has what every CPU shares. */
static bool is_common(const struct model *model)
{
	return strcmp(model->arch, ANY_ARCH) == 0;
}

static json_t *section_of(struct model_draft *draft, const struct table_entry *entry)
{
	bool is_sys = !draft->model->cpu_lines && !is_common(draft->model);
	const char *pmu = pmu_of(entry), *compat = is_sys ? compat_of(entry) : "";
	const char *key;

	if (!pmu || !compat)
		return NULL;
	key = format("%s%s", pmu, compat);
	if (!json_object_get(draft->sections, key))
		json_object_set_new(draft->sections, key,
				    json_pack("{ss ss ss s{} s{}}", "pmu", pmu, "compat", compat,
					      "counters", "", "events", "metrics"));
	return must(json_object_get(draft->sections, key));
}

/* " KEY=TEXT" as one word, or nothing if there is no text. */
static const char *word_of(const char *key, const char *text)
{
	char *word, *end;

	text = one_line(text ?: "");
	end = word = format("%*s", 3 * (int)strlen(text), "");
	for (; *text; text++)
		end += sprintf(end, *text == ' ' || *text == '%' ? "%%%02x" : "%c", *text);
	return *word ? format(" %s=%s", key, word) : "";
}

/* Whether strtod() stopped at a thousands separator, as in "1,000Bytes" or "1 000Bytes". */
static bool continues_number(const char *unit)
{
	return *unit == ',' || isdigit((unsigned char)unit[strspn(unit, " .'_+-")]);
}

/* ScaleUnit is a number and then a unit, as in "64Bytes". */
static const char *scale_of(const struct table_entry *entry)
{
	const char *text = entry_text(entry, "ScaleUnit");
	double scale;
	char *unit;

	if (!text)
		return "";
	scale = strtod(text, &unit);
	if (!isnormal(scale) || scale < 0 || text + strspn(text, "0123456789.eE+-") < unit ||
	    continues_number(unit))
		refuse(entry_location(entry, "ScaleUnit"),
		       "ScaleUnit must be a positive number and a unit, such as \"64Bytes\"");
	return format(" scale=%.*s%s", (int)(unit - text), text, word_of("unit", unit));
}

/* Linux has it as a JSON number, where all else is a string. 0 means that none was measured. */
static const char *retire_latency_of(const struct table_entry *entry)
{
	static const char key[] = "RetirementLatencyMean";
	const json_t *value = json_object_get(entry->fields, key);
	const char *text = json_string_value(value);
	char *end = NULL;
	double cycles = text ? strtod(text, &end) : json_number_value(value);

	if (!value)
		return "";
	if (!(text ? end > text && !*end : json_is_number(value)) || !isfinite(cycles) ||
	    cycles < 0)
		refuse(entry_location(entry, key), "%s must be a number of cycles, such as 6.5",
		       key);
	return cycles > 0 ? format(" retire-latency=%.15g", cycles) : "";
}

/* Newer tables have no PEBS key. Intel's own say Precise, and only a precise event has Data_LA. */
static uint64_t pebs_of(const struct table_entry *entry)
{
	if (entry_has(entry, "PEBS"))
		return entry_number(entry, "PEBS");
	return entry_number(entry, "Precise") || entry_number(entry, "Data_LA");
}

static const char *flags_of(const struct table_entry *entry)
{
	uint64_t pebs = pebs_of(entry);

	return format("%s%s%s%s", pebs == 1 ? " precise" : "", pebs == 2 ? " precise-only" : "",
		      entry_number(entry, "Deprecated") ? " deprecated" : "",
		      entry_number(entry, "PerPkg") ? " per-pkg" : "");
}

static const char *about_line(const struct model_draft *draft, const struct table_entry *entry)
{
	const char *text = one_line(entry_text(entry, "BriefDescription") ?:
					    entry_text(entry, "PublicDescription") ?: "");

	return *text && draft->model->contents.descriptions ? format("about %s\n", text) : "";
}

static bool is_new(const json_t *known, const struct table_entry *entry, const char *key,
		   const char *name)
{
	if (!json_object_get(known, name))
		return true;
	warn_at(entry_location(entry, key), "%s is defined again; the first one is kept", name);
	return false;
}

static void add_event(struct model_draft *draft, const struct table_entry *entry)
{
	const char *name = lower(entry_text(entry, "EventName") ?: ""), *terms, *counters, *text;
	json_t *section, *events;

	/* Those are the generic, software and tool events, which evc knows by itself. */
	if (is_common(draft->model))
		return;
	if (!is_word(name)) {
		warn_at(entry_location(entry, "EventName"),
			"the name '%s' is not one word of ASCII, so the event is left out", name);
		return;
	}
	terms = terms_of(entry, name);
	section = terms ? section_of(draft, entry) : NULL;
	if (!section)
		return;
	events = json_object_get(section, "events");
	if (!is_new(events, entry, "EventName", name))
		return;
	counters = counters_of(entry, name, is_core_pmu(member(section, "pmu")));
	text = format("event %s %s%s%s%s%s\n%s", name, terms, counters, scale_of(entry),
		      retire_latency_of(entry), flags_of(entry), about_line(draft, entry));
	json_object_set_new(events, name, must(json_string(text)));
	draft->entries++;
}

static const char *metric_name(const struct table_entry *entry)
{
	const char *given = entry_text(entry, "MetricName") ?: "";
	char *name = format("%s", given);

	for (char *at = name; *at; at++)
		if (!isalnum((unsigned char)*at) && !strchr("_.%-", *at))
			*at = '_';
	if (strcmp(name, given) != 0)
		warn_at(entry_location(entry, "MetricName"),
			"'%s' cannot be typed, so it is called %s", given, name);
	return name;
}

/* perf also shows a metric under its DefaultMetricgroupName. */
static const char *groups_of(const struct table_entry *entry)
{
	const char *groups = entry_text(entry, "MetricGroup");
	const char *shown = entry_text(entry, "DefaultMetricgroupName");

	if (!groups || !shown)
		return groups ?: shown;
	if (strcasestr(format(";%s;", groups), format(";%s;", shown)))
		return groups;
	return format("%s;%s", groups, shown);
}

static const char *threshold_line(const struct table_entry *entry)
{
	const char *formula = one_line(entry_text(entry, "MetricThreshold") ?: "");

	return *formula ? format("threshold %s\n", formula) : "";
}

/* Some tables have a metric twice, and then nothing is lost. */
static bool repeats(const char *known, const char *lines)
{
	return known && strncmp(known, lines, strlen(lines)) == 0;
}

/* These of perf's common metrics would displace evc's own, which stand beside their events. */
static bool is_built_in(const char *name)
{
	static const char *const names[] = {
		"backend_cycles_idle", "branch_miss_rate",     "cpus_utilized",
		"dtlb_miss_rate",      "frontend_cycles_idle", "itlb_miss_rate",
		"l1d_miss_rate",       "l1i_miss_rate",	       "llc_miss_rate",
	};

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (strcasecmp(names[i], name) == 0)
			return true;
	return false;
}

/* The constraints that depend on SMT or the watchdog are left to evc, which checks the fit. */
static void add_metric(struct model_draft *draft, const struct table_entry *entry)
{
	const char *formula = one_line(entry_text(entry, "MetricExpr") ?: ""), *name, *text;
	bool ungrouped =
		strcmp(entry_text(entry, "MetricConstraint") ?: "", "NO_GROUP_EVENTS") == 0;
	json_t *metrics;

	if (!draft->model->contents.metrics)
		return;
	name = metric_name(entry);
	if (is_common(draft->model) && is_built_in(name))
		return;
	if (!*name || !*formula) {
		warn_at(entry->location,
			"a metric needs MetricName and MetricExpr, so this is left out");
		return;
	}
	metrics = json_object_get(section_of(draft, entry), "metrics");
	text = format("metric %s%s%s%s = %s\n%s", name, word_of("groups", groups_of(entry)),
		      scale_of(entry), ungrouped ? " ungrouped" : "", formula,
		      threshold_line(entry));
	if (!metrics || repeats(member(metrics, lower(name)), text) ||
	    !is_new(metrics, entry, "MetricName", lower(name)))
		return;
	json_object_set_new(metrics, lower(name),
			    must(json_sprintf("%s%s", text, about_line(draft, entry))));
	draft->entries++;
}

static unsigned count_of(const struct table_entry *entry, const char *key, unsigned most)
{
	uint64_t count = entry_number(entry, key);

	if (count > most)
		refuse(entry_location(entry, key), "%s must be at most %u", key, most);
	return count;
}

static void add_counters(struct model_draft *draft, const struct table_entry *entry)
{
	unsigned general = count_of(entry, "CountersNumGeneric", MAX_GENERAL_COUNTERS);
	unsigned fixed = count_of(entry, "CountersNumFixed", MAX_FIXED_COUNTERS);
	json_t *section = section_of(draft, entry);

	if (section)
		json_object_set_new(section, "counters",
				    json_sprintf(" general=%u fixed=%u", general, fixed));
}

/* The kinds of entry, each known by a key. Others are ignored. */
static const struct {
	const char *key;
	void (*add)(struct model_draft *draft, const struct table_entry *entry);
} kinds[] = {
	{ "EventName", add_event },
	{ "MetricExpr", add_metric },
	{ "CountersNumGeneric", add_counters },
};

static void add_entry(const struct table_entry *entry, void *context)
{
	const char *reference = entry_text(entry, "ArchStdEvent");
	struct model_draft *draft = context;

	if (reference) {
		json_t *standard = json_object_get(draft->model->standard, lower(reference));

		if (!standard)
			refuse(entry_location(entry, "ArchStdEvent"),
			       "no JSON file beside mapfile.csv defines '%s'", reference);
		json_object_update_missing(entry->fields, standard);
	}
	correct_entry(draft->model->name, entry->fields);
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		if (entry_has(entry, kinds[i].key))
			kinds[i].add(draft, entry);
}

static void add_standard_entry(const struct table_entry *entry, void *standard)
{
	const char *event = entry_text(entry, "EventName");
	const char *name = event ?: entry_text(entry, "MetricName");

	/* A bad number is reported here, where it is written, and not where it is used. */
	if (event)
		terms_of(entry, event);
	if (name)
		json_object_set(standard, lower(name), entry->fields);
}

json_t *read_standard_entries(const char *arch_folder)
{
	json_t *standard = must(json_object());

	visit_entries(arch_folder, add_standard_entry, standard);
	return standard;
}

static int compare_keys(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void write_sorted(FILE *out, json_t *object, void (*write)(FILE *out, json_t *value))
{
	const char **keys = must(calloc(json_object_size(object) + 1, sizeof(*keys)));
	size_t count = 0;

	for (void *i = json_object_iter(object); i; i = json_object_iter_next(object, i))
		keys[count++] = json_object_iter_key(i);
	qsort(keys, count, sizeof(*keys), compare_keys);
	for (size_t i = 0; i < count; i++)
		write(out, json_object_get(object, keys[i]));
	free(keys);
}

static void write_lines(FILE *out, json_t *lines)
{
	fputs(json_string_value(lines), out);
}

static void write_section(FILE *out, json_t *section)
{
	fprintf(out, "pmu %s%s%s\n", member(section, "pmu"), member(section, "counters"),
		member(section, "compat"));
	write_sorted(out, json_object_get(section, "events"), write_lines);
	write_sorted(out, json_object_get(section, "metrics"), write_lines);
}

char *import_model(const struct model *model)
{
	struct model_draft draft = { model, must(json_object()), 0 };
	char *text = NULL;
	size_t length;

	visit_entries(model->folder, add_entry, &draft);
	if (draft.entries) {
		FILE *out = must(open_memstream(&text, &length));

		fprintf(out, "model %s %s%s\n%s", model->arch, model->name,
			is_common(model) ? " for *" : "", model->cpu_lines ?: "");
		write_sorted(out, draft.sections, write_section);
		must(fclose(out) ? NULL : text);
	}
	json_decref(draft.sections);
	return text;
}
