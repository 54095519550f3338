// SPDX-License-Identifier: MIT
/* Reads the runs that --save wrote. Their summaries are worked out again. */
#include "compare.h"
#include "parsed.h"

#include <errno.h>
#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_MIB 64
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define LARGEST_VALUE 1e60 /* its fourth power is still a double */

char *this_cpu(void)
{
	static const char *const keys[] = {
		"vendor_id", "cpu family", "model", "model name", "CPU implementer",
		"CPU part",  "machine",	   "cpu",   "uarch"
	};
	char *found[ARRAY_SIZE(keys)] = { 0 }, *line = NULL, *cpu = NULL;
	FILE *file = fopen("/proc/cpuinfo", "re");
	size_t size;

	while (file && getline(&line, &size, file) > 0) {
		for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
			const char *rest = line + strnlen(line, strlen(keys[i]));

			if (!found[i] && !strncmp(line, keys[i], strlen(keys[i])))
				sscanf(rest, " : %m[^\n]", &found[i]);
		}
	}
	for (size_t i = 0; i < ARRAY_SIZE(keys); i++) {
		char *before = cpu;

		if (!found[i])
			continue;
		cpu = format_clean("%s%s%s", before ?: "", before ? " " : "", found[i]);
		free(before);
		free(found[i]);
	}
	if (file)
		fclose(file);
	free(line);
	return cpu ?: copy_text("unknown");
}

static _Noreturn void refuse(const char *path, const char *cause)
{
	die("cannot read the baseline '%s': %s", path, cause);
}

static struct json_t *parse_file(const char *path)
{
	size_t most = (size_t)MOST_MIB << 20, size, skipped;
	char *text = must(calloc(most + 1, 1)), error[400];
	FILE *file = fopen(path, "re");
	struct json_t *root;

	size = file ? fread(text, 1, most + 1, file) : 0;
	if (!file || ferror(file))
		refuse(path, strerror(errno));
	fclose(file);
	if (size > most)
		refuse(path, format_text("it has more than %d MiB", MOST_MIB));
	if (memchr(text, '\0', size))
		refuse(path, "it is not UTF-8 text\nif it is UTF-16, convert it with iconv");
	skipped = strncmp(text, BYTE_ORDER_MARK, 3) ? 0 : 3;
	root = parsed_load(text + skipped, size - skipped, error, sizeof(error));
	free(text);
	if (!root)
		refuse(path, error);
	return root;
}

static const char *text_of(const char *path, const struct json_t *object, const char *key)
{
	const char *text = parsed_text(parsed_member(object, key));

	if (!text)
		refuse(path, format_text("a \"%s\" is missing, or is not a string", key));
	return text;
}

static const struct json_t *list_of(const char *path, const struct json_t *object, const char *key)
{
	const struct json_t *list = parsed_member(object, key);

	if (!parsed_length(list))
		refuse(path, format_text("a list of \"%s\" is missing or empty", key));
	return list;
}

static void read_measure(const char *path, const struct json_t *object, struct measure *measure)
{
	const struct json_t *runs = list_of(path, object, "runs");

	measure->typed = measure->name = format_clean("%s", text_of(path, object, "name"));
	measure->unit = format_clean("%s", text_of(path, object, "unit"));
	measure->runs.count = parsed_length(runs);
	measure->runs.values = must(calloc(measure->runs.count, sizeof(double)));
	for (size_t i = 0; i < measure->runs.count; i++) {
		const struct json_t *run = parsed_element(runs, i);

		measure->runs.values[i] = parsed_number(run);
		if (parsed_is_null(run))
			measure->missing =
				measure->missing ?: copy_text("the baseline has no count");
		else if (!(fabs(measure->runs.values[i]) < LARGEST_VALUE))
			refuse(path,
			       format_text("run %zu of '%s' is not a count", i + 1, measure->name));
	}
}

static void read_command(const char *path, const struct json_t *object, struct compared *command)
{
	const struct json_t *measures = list_of(path, object, "measures");

	command->text = copy_text(text_of(path, object, "command"));
	command->measure_count = parsed_length(measures);
	command->measures = must(calloc(command->measure_count, sizeof(*command->measures)));
	for (size_t i = 0; i < command->measure_count; i++)
		read_measure(path, parsed_element(measures, i), &command->measures[i]);
}

/* A file may also hold the baseline that it was itself compared with, which is passed over. */
static const struct json_t *choose(const char *path, const struct json_t *list, const char *text)
{
	const struct json_t *first = NULL, *each;

	for (size_t i = 0; (each = parsed_element(list, i)); i++) {
		if (parsed_is_true(parsed_member(each, "baseline")))
			continue;
		if (!strcmp(text_of(path, each, "command"), text))
			return each;
		first = first ?: each;
	}
	if (!first)
		refuse(path, "it has no command of its own");
	return first;
}

static void check_header(const char *path, const struct json_t *root, const char *cpu)
{
	double version = parsed_number(parsed_member(root, "version"));

	if (strcmp(parsed_text(parsed_member(root, "format")) ?: "", COMPARE_FORMAT) != 0 ||
	    isnan(version))
		refuse(path, "evc compare did not write it\nmake one with --save");
	if (version != COMPARE_VERSION)
		refuse(path, format_text("it is of version %g, and this evc reads version %d\n"
					 "update evc, or save the baseline again",
					 version, COMPARE_VERSION));
	if (strcmp(text_of(path, root, "cpu"), cpu) != 0)
		warn("the baseline is from another CPU: '%s', and this is '%s'\n"
		     "a change may be the machine's, and not the command's",
		     text_of(path, root, "cpu"), cpu);
}

void baseline_read(struct command_comparison *comparison, const char *path, char *const *texts,
		   size_t *references)
{
	struct json_t *root = parse_file(path);

	check_header(path, root, comparison->cpu);
	for (size_t i = 0; texts[i]; i++) {
		const struct json_t *chosen =
			choose(path, list_of(path, root, "commands"), texts[i]);
		const char *text = text_of(path, chosen, "command");
		size_t at = 0;

		while (at < comparison->count && strcmp(comparison->commands[at].text, text) != 0)
			at++;
		if (at == comparison->count)
			read_command(path, chosen, &comparison->commands[comparison->count++]);
		references[i] = at;
	}
	comparison->saved_count = comparison->count;
	parsed_free(root);
#ifdef __GLIBC__
	/* What evc holds is where each command's peak memory starts. */
	malloc_trim(0);
#endif
}
