// SPDX-License-Identifier: MIT
/* The shorter ways to write a demangled name, such as ns::f for "int ns::f<int>(char) const". */
#include "demangle.h"
#include "text.h"

/* Where the brackets open that close at `close`; or NULL. */
static const char *opening(const char *name, const char *close, char open)
{
	size_t depth = 0;

	for (const char *at = close; at > name; at--) {
		depth += (*at == *close) - (*at == open);
		if (!depth)
			return at;
	}
	return NULL;
}

/* A template's name has its return type before it. */
static const char *skip_return_type(const char *name, const char *parameters)
{
	const char *start = name;
	int depth = 0;

	for (const char *at = name; at < parameters; at++) {
		if (after(at, "operator") && (at == start || at[-1] == ':'))
			break;
		depth += !!strchr("<({", *at) - !!strchr(">)}", *at);
		if (*at == ' ' && !depth)
			start = at + 1;
	}
	return start;
}

/* Blanks and ABI tags do not count. */
static bool is_spelled(const char *at, const char *end, const char *typed)
{
	for (;; at++) {
		typed += strspn(typed, " ");
		if (at >= end)
			return !*typed;
		if (*at == *typed)
			typed++;
		else if (after(at, "[abi:"))
			at += strcspn(at, "]");
		else if (*at != ' ')
			return false;
	}
}

bool demangled_name_is(const char *name, const char *typed)
{
	const char *end = name + strlen(name), *close = strrchr(name, ')');
	const char *parameters = (close ? opening(name, close, '(') : NULL) ?: end;
	const char *start = skip_return_type(name, parameters), *arguments = NULL;

	/* No call enters the part of a function that the compiler moved out of the way. */
	if (strstr(name, "[clone .cold"))
		return false;
	/* The parameters are those of a function that encloses this one. */
	if (close && strstr(close, "::"))
		parameters = end;
	if (parameters > start && parameters[-1] == '>')
		arguments = opening(start, parameters - 1, '<');
	/* Rust writes f::<T>. */
	if (arguments && arguments - start > 2 && after(arguments - 2, "::"))
		arguments -= 2;
	return is_spelled(name, end, typed) || is_spelled(start, end, typed) ||
	       is_spelled(start, parameters, typed) ||
	       (arguments && is_spelled(start, arguments, typed));
}
