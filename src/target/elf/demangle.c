// SPDX-License-Identifier: MIT
#include "demangle.h"
#include "text.h"

#include <dlfcn.h>
#include <glob.h>
#include <stdlib.h>

#define RUST_HASH_DIGITS 16

static void *load(const char *file, const char *function)
{
	void *handle = dlopen(file, RTLD_LAZY | RTLD_LOCAL);

	return handle ? dlsym(handle, function) : NULL;
}

/* libbfd has its version in its name, and no link without it but in the development package. */
static void *load_from_libbfd(const char *function)
{
	static const char *const patterns[] = { "/usr/lib/*/libbfd-*-system.so",
						"/usr/lib64/libbfd-*.so", "/usr/lib/libbfd-*.so" };
	void *found = NULL;

	FOR_ARRAY(pattern, patterns) {
		glob_t files = { 0 };

		if (!found && glob(*pattern, 0, NULL, &files) == 0)
			for (size_t i = 0; i < files.gl_pathc && !found; i++)
				found = load(files.gl_pathv[i], function);
		globfree(&files);
	}
	return found;
}

static char *adopt(struct job *job, char *allocated)
{
	char *copy;

	job_hold(job, free, allocated);
	copy = arena_strdup(&job->scratch, allocated);
	job_release(job);
	return copy;
}

static void warn_of_missing(struct job *job, const char *language, const char *library,
			    const char *package)
{
	job_warn(job, EVC_CODE_NO_LIBRARY, NOWHERE,
		 "%s names stay mangled, since %s does not load\ninstall the package %s", language,
		 library, package);
}

static char *demangle_itanium(struct demangler *d, const char *name)
{
	const int out_of_memory = -1;
	int status = 0;
	char *plain;

	if (!d->tried_itanium) {
		d->tried_itanium = true;
		d->itanium = load("libstdc++.so.6", "__cxa_demangle");
		if (!d->itanium)
			warn_of_missing(d->job, "C++ and Rust", "libstdc++.so.6", "libstdc++6");
	}
	plain = d->itanium ? d->itanium(name, NULL, NULL, &status) : NULL;
	if (status == out_of_memory)
		job_abort(d->job, EVC_NO_MEMORY);
	return adopt(d->job, plain);
}

static char *demangle_rust_v0(struct demangler *d, const char *name)
{
	if (!d->tried_rust) {
		d->tried_rust = true;
		d->rust = load_from_libbfd("rust_demangle");
		if (!d->rust)
			warn_of_missing(d->job, "Rust", "libbfd", "libbinutils");
	}
	return d->rust ? adopt(d->job, d->rust(name, 0)) : NULL;
}

/* Rust's legacy scheme is that of C++, with a hash for the last part: 17h0123456789abcdefE. */
static size_t rust_legacy_length(const char *name)
{
	for (const char *at = name; (at = strstr(at, "17h")); at++) {
		const char *digits = at + strlen("17h"), *end = digits + RUST_HASH_DIGITS;

		if (strspn(digits, "0123456789abcdef") == RUST_HASH_DIGITS && *end == 'E' &&
		    (!end[1] || end[1] == '.'))
			return end + 1 - name;
	}
	return 0;
}

/* Returns what follows the escape at `at`, or NULL if there is none. */
static const char *add_rust_escape(struct text *text, const char *at)
{
	static const char *const escapes[][2] = {
		{ "..", "::" },	 { "$LT$", "<" }, { "$GT$", ">" }, { "$LP$", "(" }, { "$RP$", ")" },
		{ "$RF$", "&" }, { "$BP$", "*" }, { "$SP$", "@" }, { "$C$", "," },
	};
	const char *end;
	uint64_t code;

	FOR_ARRAY(escape, escapes) {
		if (after(at, (*escape)[0])) {
			text_add(text, (*escape)[1]);
			return after(at, (*escape)[0]);
		}
	}
	if (!after(at, "$u") || text_number(at + 2, 16, &code, &end) != NUMBER_OK || *end != '$' ||
	    code < ' ' || code > '~')
		return NULL;
	text_printf(text, "%c", (int)code);
	return end + 1;
}

static const char *demangle_rust_legacy(struct demangler *d, const char *name, size_t length)
{
	struct text text = { .arena = &d->job->scratch };
	char *path = demangle_itanium(d, arena_strndup(text.arena, name, length));
	char *hash = path ? strrchr(path, ':') : NULL;

	if (!hash || hash == path)
		return NULL;
	hash[-1] = '\0';
	for (const char *at = path, *next; *at; at = next ?: at + 1) {
		/* A part that would begin with an escape has an underscore before it. */
		if (after(at, "_$") && (at == path || at[-1] == ':'))
			at++;
		next = add_rust_escape(&text, at);
		if (!next)
			text_append(&text, at, 1);
	}
	return text.data;
}

const char *demangle(struct demangler *demangler, const char *name)
{
	size_t legacy = after(name, "_ZN") ? rust_legacy_length(name) : 0;

	if (legacy)
		return demangle_rust_legacy(demangler, name, legacy) ?: name;
	if (after(name, "_Z"))
		return demangle_itanium(demangler, name) ?: name;
	if (after(name, "_RN") || after(name, "_RI"))
		return demangle_rust_v0(demangler, name) ?: name;
	return name;
}
