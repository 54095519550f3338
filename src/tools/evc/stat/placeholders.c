// SPDX-License-Identifier: MIT
/* Expands the placeholders of -o, as in Valgrind, so that each MPI rank has its own file. */
#include "format.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

const char *host_name(void)
{
	static struct utsname names;

	if (!*names.nodename)
		uname(&names);
	return names.nodename;
}

/* `at` is just past the %q. Returns what follows the braces. */
static const char *print_variable(FILE *out, const char *at)
{
	const char *close = strchr(at, '}'), *value;
	char *name;

	if (*at != '{' || !close || close == at + 1)
		die_usage("%%q in -o needs the name of a variable\nas in %%q{SLURM_PROCID}");
	name = must(strndup(at + 1, close - at - 1));
	value = getenv(name);
	if (!value)
		die_usage("-o uses the variable %s, which is not set", name);
	fputs(value, out);
	free(name);
	return close + 1;
}

/* `at` is just past the %. Returns what follows the placeholder. */
static const char *print_placeholder(FILE *out, const char *at)
{
	if (*at == 'q')
		return print_variable(out, at + 1);
	if (*at == 'h')
		fputs(host_name(), out);
	else if (*at == 'p')
		fprintf(out, "%d", getpid());
	else if (isalpha((unsigned char)*at))
		die_usage("-o has no placeholder %%%c\n"
			  "there are %%h, %%p and %%q{VARIABLE}, and %%%% is a percent sign",
			  *at);
	else
		fputc('%', out);
	return at + (*at == 'h' || *at == 'p' || *at == '%');
}

char *expand_placeholders(const char *pattern)
{
	char *path = NULL;
	size_t size;
	FILE *out = must(open_memstream(&path, &size));

	while (*pattern) {
		if (*pattern == '%')
			pattern = print_placeholder(out, pattern + 1);
		else
			fputc(*pattern++, out);
	}
	return must(ferror(out) | fclose(out) ? NULL : path);
}
