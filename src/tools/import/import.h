// SPDX-License-Identifier: MIT
// evc-import turns the JSON tables in Linux's tools/perf/pmu-events into a catalog
// (docs/targets.md). It does not use libevc, and exits at the first error.
#ifndef EVC_IMPORT_H
#define EVC_IMPORT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))
#define PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#define BLANKS " \t\r\n"
#define ANY_ARCH "any"

/* jansson's objects and arrays also serve as this program's maps and lists. */
static inline const char *member(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

/* The most counters that a catalog can give one PMU. */
enum {
	MAX_GENERAL_COUNTERS = 64,
	MAX_FIXED_COUNTERS = 31
};

/* text.c: strings, which last until the program ends, and messages */

struct location {
	const char *path;
	unsigned line; /* 0 for the whole file */
};

void *must(void *allocated);
PRINTF(1) char *format(const char *pattern, ...);
char *trim(char *text);
char *lower(const char *text);
char *one_line(const char *text);
bool is_word(const char *text);
bool parse_number(const char *text, uint64_t *value);
PRINTF(2) _Noreturn void refuse(struct location location, const char *pattern, ...);
PRINTF(2) void warn_at(struct location location, const char *pattern, ...);

/* files.c */

bool is_file(const char *path);
bool is_folder(const char *path);
/* The caller frees the text, which has no byte order mark. */
char *read_text(const char *path);
/* A sorted list of paths, which the caller releases. */
json_t *list_folder(const char *folder, const char *glob);

/* output.c */

/* Writes the whole of a file, or of standard output if there is no path. */
void write_output(const char *path, const char *text);

/* entry.c: the objects in a JSON file */

struct table_entry {
	json_t *fields;
	struct location location;
	const char *text; /* as written, to find the line of a key */
	size_t length;
};

typedef void entry_visitor(const struct table_entry *entry, void *context);

void visit_entries(const char *folder, entry_visitor *visit, void *context);
struct location entry_location(const struct table_entry *entry, const char *key);
bool entry_has(const struct table_entry *entry, const char *key);
/* A trimmed copy, or NULL if the key is absent or its text is empty. */
char *entry_text(const struct table_entry *entry, const char *key);
/* 0 if the key is absent. If the key lists alternatives, the first is returned. */
uint64_t entry_number(const struct table_entry *entry, const char *key);

/* corrections.c: the errors in Linux's tables */

void correct_entry(const char *model, json_t *fields);
/* What takes the place of a mapfile's pattern, with blanks between, or NULL if it is right. */
const char *corrected_patterns(const char *model, const char *pattern);

/* glob.c */

/* In bytes. It also bounds how deep a pattern nests. */
enum {
	MAX_REGEX = 512
};

/* The globs for a POSIX extended regular expression, or NULL if globs cannot express it. */
json_t *globs_of_regex(const char *regex);

/* mapfile.c */

/* How an architecture's mapfile.csv names CPUs. */
struct mapfile_arch {
	const char *name;
	bool has_midr;	   /* a row has a MIDR, and not a regular expression */
	bool has_stepping; /* an identifier ends with a stepping, which a row may leave out */
};

/* Returns an object that maps each model's folder to its `cpu` lines. */
json_t *read_mapfile(const struct mapfile_arch *arch, const char *folder);

/* pmu.c: NULL, after a warning, means that the entry cannot be used */

const char *pmu_of(const struct table_entry *entry);
bool is_core_pmu(const char *pmu);
/* " compat=GLOB|GLOB" */
const char *compat_of(const struct table_entry *entry);

/* terms.c */

/* NULL, after a warning, if the entry cannot be encoded. */
const char *terms_of(const struct table_entry *entry, const char *name);
/* " counters=0-3", " fixed=1" or nothing. */
const char *counters_of(const struct table_entry *entry, const char *name, bool core);

/* model.c */

/* What to import beside the events. */
struct contents {
	bool descriptions, metrics;
};

struct model {
	const char *arch, *name, *folder;
	const char *cpu_lines; /* NULL for the PMUs of a system on a chip */
	json_t *standard;      /* the entries that ArchStdEvent refers to, by name */
	struct contents contents;
};

json_t *read_standard_entries(const char *arch_folder);
/* The caller frees the text, which is NULL if the model has no events or metrics. */
char *import_model(const struct model *model);

/* tree.c */

/* A list of {"arch", "name", "text"}: the models whose names match any of the globs. */
json_t *import_tree(const char *folder, const json_t *globs, struct contents contents);

#endif
