// SPDX-License-Identifier: MIT
// Strings that last until the program ends, and messages.
#include "import.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>

static struct kept_string {
	struct kept_string *next;
	char text[];
} * strings;

void *must(void *allocated)
{
	if (!allocated) {
		fputs("evc-import: out of memory\n", stderr);
		exit(1);
	}
	return allocated;
}

__attribute__((format(printf, 1, 0))) static char *vformat(const char *pattern, va_list arguments)
{
	struct kept_string *string;
	va_list again;
	size_t size;

	va_copy(again, arguments);
	size = vsnprintf(NULL, 0, pattern, again) + 1;
	va_end(again);
	string = must(malloc(sizeof(*string) + size));
	vsnprintf(string->text, size, pattern, arguments);
	string->next = strings;
	strings = string;
	return string->text;
}

char *format(const char *pattern, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, pattern);
	text = vformat(pattern, arguments);
	va_end(arguments);
	return text;
}

char *trim(char *text)
{
	size_t length = strlen(text);

	while (length && strchr(BLANKS, text[length - 1]))
		text[--length] = '\0';
	return text + strspn(text, BLANKS);
}

char *lower(const char *text)
{
	char *copy = format("%s", text);

	for (char *p = copy; *p; p++)
		*p = tolower((unsigned char)*p);
	return copy;
}

/* The bytes taken by a blank, a control character, or Unicode's line or paragraph separator. */
static size_t gap_length(const unsigned char *p)
{
	if (p[0] <= ' ' || p[0] == 0x7f)
		return 1;
	if (p[0] == 0xc2 && p[1] >= 0x80 && p[1] <= 0x9f)
		return 2;
	return p[0] == 0xe2 && p[1] == 0x80 && (p[2] == 0xa8 || p[2] == 0xa9) ? 3 : 0;
}

char *one_line(const char *text)
{
	char *line = format("%s", text), *end = line;
	json_t *as_utf8 = json_string(text);

	while (*text) {
		size_t gap = gap_length((const unsigned char *)text);

		/* A file's name need not be UTF-8, and a lone byte of it may be a C1 control. */
		if (!gap && !as_utf8 && !isascii(*text))
			*end++ = '?';
		else if (!gap)
			*end++ = *text;
		else if (end > line && end[-1] != ' ')
			*end++ = ' ';
		text += gap ?: 1;
	}
	json_decref(as_utf8);
	*end = '\0';
	return trim(line);
}

bool is_word(const char *text)
{
	for (const char *p = text; *p; p++)
		if (!isgraph((unsigned char)*p))
			return false;
	return *text;
}

bool parse_number(const char *text, uint64_t *value)
{
	bool hex = strncasecmp(text, "0x", 2) == 0;
	const char *digits = hex ? text + 2 : text;

	if (!*digits || digits[strspn(digits, hex ? "0123456789abcdefABCDEF" : "0123456789")])
		return false;
	errno = 0;
	*value = strtoull(digits, NULL, hex ? 16 : 10);
	return !errno;
}

static void report(struct location location, const char *severity, const char *message)
{
	fputs(location.path ? one_line(location.path) : "evc-import", stderr);
	if (location.line)
		fprintf(stderr, ":%u", location.line);
	fprintf(stderr, ": %s: %s\n", severity, one_line(message));
}

void refuse(struct location location, const char *pattern, ...)
{
	va_list arguments;

	va_start(arguments, pattern);
	report(location, "error", vformat(pattern, arguments));
	va_end(arguments);
	/* Output is written only after all input is read, and cleans up after itself. */
	_Exit(1);
}

void warn_at(struct location location, const char *pattern, ...)
{
	va_list arguments;

	va_start(arguments, pattern);
	report(location, "warning", vformat(pattern, arguments));
	va_end(arguments);
}
