// SPDX-License-Identifier: MIT
#include "demangle.h"
#include "library.h"
#include "text.h"

#include <stdlib.h>

#define RUST_HASH_DIGITS 16
#define LIBSTDCXX(X) X(__cxa_demangle)

/* Its header is for C++ alone. NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl*) */
char *__cxa_demangle(const char *name, char *buffer, size_t *size, int *status);

static const char *load_libstdcxx(struct demangler *d)
{
	static const struct library libstdcxx = { "libstdc++.so.6", "libstdc++6", "EVC_STDCXX" };

#ifdef LIBRARY_LEFT_OUT
	return library_left_out(d->job, &libstdcxx);
#else
	return LIBRARY_LOAD(d->job, &libstdcxx, LIBSTDCXX, &d->lib);
#endif
}

static char *adopt(struct job *job, char *allocated)
{
	char *copy;

	job_hold(job, free, allocated);
	copy = arena_strdup(&job->scratch, allocated);
	job_release(job);
	return copy;
}

static char *demangle_itanium(struct demangler *d, const char *name)
{
	const int out_of_memory = -1;
	int status = 0;
	char *plain;

	if (!d->has_tried) {
		const char *problem = load_libstdcxx(d);

		d->has_tried = true;
		if (problem)
			job_warn(d->job, EVC_CODE_NO_LIBRARY, NOWHERE,
				 "C++ and Rust names stay mangled: %s", problem);
	}
	plain = d->lib.cxa_demangle ? d->lib.cxa_demangle(name, NULL, NULL, &status) : NULL;
	if (status == out_of_memory)
		job_abort(d->job, EVC_NO_MEMORY);
	return adopt(d->job, plain);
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
		return demangle_rust_v0(&demangler->job->scratch, name) ?: name;
	return name;
}
