// SPDX-License-Identifier: MIT
// mapfile.csv says which CPUs each folder of events is for.
#include "import.h"

#include <inttypes.h>
#include <regex.h>

enum {
	PATTERN,
	VERSION,
	FOLDER,
	TYPE,
	COLUMNS
};

/* A row's MIDR stands for its own variant and revision, and all later ones. */
static const char *midr_globs(const char *pattern, struct location location)
{
	const char *implementer, *part, *digits = "0123456789abcdef";
	unsigned variant, revision;
	uint64_t midr;

	if (!parse_number(pattern, &midr))
		refuse(location, "'%s' is not a MIDR, such as 0x00000000410fd0c0", pattern);
	implementer = format("0x%010" PRIx64, midr >> 24);
	variant = midr >> 20 & 0xf;
	part = format("%04" PRIx64, midr >> 4 & 0xffff);
	revision = midr & 0xf;

	if (!revision)
		return variant ? format(" %s[%s]%s?", implementer, digits + variant, part)
			       : format(" %s?%s?", implementer, part);
	return format(" %s%x%s[%s]%s", implementer, variant, part, digits + revision,
		      variant < 0xf ? format(" %s[%s]%s?", implementer, digits + variant + 1, part)
				    : "");
}

/* An x86 identifier is VENDOR-FAMILY-MODEL-STEPPING. */
static bool lacks_stepping(const char *glob)
{
	unsigned dashes = 0, depth = 0;

	for (; *glob; glob++) {
		depth += (*glob == '[') - (*glob == ']');
		dashes += *glob == '-' && !depth;
	}
	return dashes < 3 && glob[-1] != '*';
}

static void check_regex(const char *pattern, struct location location)
{
	char *copy = format("%s", pattern);
	regex_t regex;

	if (strlen(pattern) > MAX_REGEX)
		refuse(location, "this CPU pattern is over %d bytes long", MAX_REGEX);
	/* regcomp() copies what + and {N} repeat, which takes exponential time if they nest. */
	for (char *mark = copy; (mark = strpbrk(mark, "+{"));)
		*mark = '*';
	if (regcomp(&regex, copy, REG_EXTENDED | REG_NOSUB))
		refuse(location, "'%s' is not a regular expression", pattern);
	regfree(&regex);
}

static const char *regex_globs(const struct mapfile_arch *arch, const char *pattern,
			       struct location location)
{
	const char *words = "";
	json_t *globs, *item;
	size_t i;

	check_regex(pattern, location);
	globs = globs_of_regex(pattern);
	if (!globs) {
		warn_at(location, "no glob expresses '%s', so the row is left out", pattern);
		return NULL;
	}
	json_array_foreach(globs, i, item) {
		const char *glob = json_string_value(item);

		words = format("%s %s", words, glob);
		if (arch->has_stepping && lacks_stepping(glob))
			words = format("%s %s-*", words, glob);
	}
	json_decref(globs);
	return words;
}

static const char *pattern_globs(const struct mapfile_arch *arch, const char *pattern,
				 struct location location)
{
	return arch->has_midr ? midr_globs(pattern, location)
			      : regex_globs(arch, pattern, location);
}

static const char *row_globs(const struct mapfile_arch *arch, const char *const *columns,
			     struct location location)
{
	const char *slash = strrchr(columns[FOLDER], '/'), *globs = "";
	const char *right =
		corrected_patterns(slash ? slash + 1 : columns[FOLDER], columns[PATTERN]);

	if (!right)
		return pattern_globs(arch, columns[PATTERN], location);
	for (char *rest = format("%s", right); rest;)
		globs = format("%s%s", globs, pattern_globs(arch, strsep(&rest, " "), location));
	return globs;
}

/* A spreadsheet may put a column in quotes. */
static const char *next_column(char **row)
{
	char *start = *row + strspn(*row, BLANKS);
	char *close = *start == '"' ? strchr(start + 1, '"') : NULL;

	if (close) {
		*start = *close = ' ';
		*row = close;
	}
	strsep(row, ",");
	return trim(start);
}

/* A spreadsheet may also leave empty columns at the end. */
static void split_row(char *row, const char *columns[COLUMNS], struct location location)
{
	const char *hint =
		strchr(row, ',') || !strpbrk(row, ";\t") ? "" : ", with commas between them";

	for (int i = 0; i < COLUMNS; i++) {
		columns[i] = row ? next_column(&row) : "";
		if (!*columns[i] || (i == COLUMNS - 1 && row && row[strspn(row, "," BLANKS)]))
			refuse(location,
			       "expected four columns: CPU pattern, version, folder and type%s",
			       hint);
	}
}

static char *next_line(char **rest)
{
	char *end = *rest + strcspn(*rest, "\r\n");

	if (end[0] == '\r' && end[1] == '\n')
		*end = ' ';
	return trim(strsep(rest, "\r\n"));
}

json_t *read_mapfile(const struct mapfile_arch *arch, const char *folder)
{
	struct location location = { format("%s/mapfile.csv", folder), 0 };
	char *text = read_text(location.path), *rest = text;
	json_t *models = must(json_object());
	unsigned rank = 0;

	while (rest) {
		char *row = next_line(&rest);
		const char *columns[COLUMNS], *globs, *lines;

		location.line++;
		if (!row[strspn(row, "," BLANKS)] || *row == '#')
			continue;
		split_row(row, columns, location);
		if (strcasecmp(columns[PATTERN], "Family-model") == 0)
			continue;
		if (!is_word(columns[FOLDER]) ||
		    !is_folder(format("%s/%s", folder, columns[FOLDER])))
			refuse(location, "there is no folder '%s' beside this file",
			       columns[FOLDER]);

		rank++;
		globs = row_globs(arch, columns, location);
		lines = member(models, columns[FOLDER]) ?: "";
		if (globs)
			lines = format("%scpu %u%s\n", lines, rank, globs);
		json_object_set_new(models, columns[FOLDER], json_string(lines));
	}
	free(text);
	return models;
}
