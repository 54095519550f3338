// SPDX-License-Identifier: MIT
/* Functions that allocate a string, and exit if memory runs out. */
#include "cli.h"

#include <string.h>

char *copy_text(const char *text)
{
	return text ? must(strdup(text)) : NULL;
}

char *vformat(const char *format, va_list args)
{
	char *text;

	return must(vasprintf(&text, format, args) < 0 ? NULL : text);
}

char *format_text(const char *format, ...)
{
	va_list args;
	char *text;

	va_start(args, format);
	text = vformat(format, args);
	va_end(args);
	return text;
}

char *format_clean(const char *format, ...)
{
	va_list args;
	char *text;

	va_start(args, format);
	text = vformat(format, args);
	va_end(args);
	return evc_text_clean(text);
}
