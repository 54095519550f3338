// SPDX-License-Identifier: MIT
/*
 * Rust's v0 mangling, by the grammar in the rustc book. Hashes of crates are not shown. Debian's
 * libraries for it are binutils', which are under the GPL, and all of LLVM.
 */
#include "demangle.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Back references let a short name nest for ever, or double at each step. */
#define DEEPEST_PART 256
#define MOST_STEPS (2 * (size_t)LONGEST_RUST_NAME)

#define LAST_CODE_POINT 0x10ffff

struct rust_name {
	const char *start, *at; /* `start` follows the _R */
	char *text;		/* of LONGEST_RUST_NAME bytes */
	size_t length;
	size_t steps; /* one for each byte, each time that it is read, and for each bound lifetime
		       */
	uint64_t lifetimes; /* that the enclosing binders have introduced */
	unsigned int depth;
	bool is_hidden; /* what is read is not shown */
	bool is_bad;
};

struct rust_identifier {
	const char *text;
	int length;
};

typedef void rust_part(struct rust_name *n);

static rust_part read_type, read_constant, read_type_path, read_value_path;

static __attribute__((format(printf, 2, 3))) void show(struct rust_name *n, const char *format, ...)
{
	size_t room = LONGEST_RUST_NAME - n->length, length;
	va_list args;

	if (n->is_hidden || n->is_bad)
		return;
	va_start(args, format);
	length = (size_t)vsnprintf(n->text + n->length, room, format, args);
	va_end(args);
	n->is_bad = length >= room;
	if (!n->is_bad)
		n->length += length;
}

static char next(struct rust_name *n)
{
	n->is_bad |= !*n->at || ++n->steps > MOST_STEPS;
	return (char)(n->is_bad ? '\0' : *n->at++);
}

static bool take(struct rust_name *n, char tag)
{
	return !n->is_bad && *n->at == tag && next(n);
}

static void nest(struct rust_name *n, rust_part *part)
{
	n->depth++;
	n->is_bad |= n->depth > DEEPEST_PART;
	if (!n->is_bad)
		part(n);
	n->depth--;
}

static void skip(struct rust_name *n, rust_part *part)
{
	bool was_hidden = n->is_hidden;

	n->is_hidden = true;
	nest(n, part);
	n->is_hidden = was_hidden;
}

/* Parts up to an E. Returns their number. */
static size_t read_list(struct rust_name *n, rust_part *part, const char *separator)
{
	size_t count = 0;

	while (!n->is_bad && !take(n, 'E')) {
		show(n, "%s", count++ ? separator : "");
		nest(n, part);
	}
	return count;
}

/* Digits up to an underscore, in the base that `digits` has. */
static uint64_t read_digits(struct rust_name *n, const char *digits)
{
	uint64_t value = 0;

	while (!n->is_bad && !take(n, '_')) {
		const char *digit = strchr(digits, next(n));

		n->is_bad |= !digit || __builtin_mul_overflow(value, strlen(digits), &value) ||
			     __builtin_add_overflow(value, digit - digits, &value);
	}
	return value;
}

static uint64_t read_number(struct rust_name *n)
{
	static const char base62[] = "0123456789abcdefghijklmnopqrstuvwxyz"
				     "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

	return take(n, '_') ? 0 : read_digits(n, base62) + 1;
}

static uint64_t read_optional_number(struct rust_name *n, char tag)
{
	return take(n, tag) ? read_number(n) + 1 : 0;
}

static void follow_reference(struct rust_name *n, rust_part *part)
{
	uint64_t here = n->at - n->start, offset = read_number(n);
	const char *rest = n->at;

	n->is_bad |= offset >= here;
	if (n->is_bad)
		return;
	n->at = n->start + offset;
	nest(n, part);
	n->at = rest;
}

/* One in Punycode, which begins with u, is refused. */
static struct rust_identifier read_identifier(struct rust_name *n)
{
	size_t length = 0;

	n->is_bad |= !isdigit((unsigned char)*n->at);
	if (!take(n, '0'))
		while (!n->is_bad && isdigit((unsigned char)*n->at) && length < MOST_STEPS)
			length = 10 * length + (next(n) - '0');
	take(n, '_');
	for (size_t i = 0; i < length && !n->is_bad; i++) {
		char letter = next(n);

		n->is_bad |= letter < ' ' || letter > '~';
	}
	if (n->is_bad)
		return (struct rust_identifier){ "", 0 };
	return (struct rust_identifier){ n->at - length, (int)length };
}

static void show_identifier(struct rust_name *n, struct rust_identifier identifier)
{
	show(n, "%.*s", identifier.length, identifier.text);
}

/* They are numbered from the innermost, and named from the outermost. */
static void show_lifetime(struct rust_name *n, uint64_t index)
{
	n->is_bad |= index > n->lifetimes;
	if (!index)
		show(n, "'_");
	else if (n->lifetimes - index <= 'z' - 'a')
		show(n, "'%c", (int)('a' + n->lifetimes - index));
	else
		show(n, "'_%" PRIu64, n->lifetimes - index);
}

static void read_bound(struct rust_name *n, rust_part *part)
{
	uint64_t outer = n->lifetimes, count = read_optional_number(n, 'G');

	n->is_bad |= count > DEEPEST_PART;
	for (uint64_t i = 0; i < count && !n->is_bad; i++) {
		n->lifetimes++;
		n->steps++;
		show(n, "%s", i ? ", " : "for<");
		show_lifetime(n, 1);
	}
	show(n, "%s", count ? "> " : "");
	nest(n, part);
	n->lifetimes = outer;
}

static void read_argument(struct rust_name *n)
{
	if (take(n, 'L'))
		show_lifetime(n, read_number(n));
	else
		nest(n, take(n, 'K') ? read_constant : read_type);
}

/* A namespace in capitals is the compiler's, as for a closure. */
static void read_nested(struct rust_name *n, rust_part *parent)
{
	const char space[] = { next(n), '\0' };
	const char *kind = *space == 'C' ? "closure" : *space == 'S' ? "shim" : space;
	struct rust_identifier name;
	uint64_t index;

	n->is_bad |= !isalpha((unsigned char)*space);
	nest(n, parent);
	index = read_optional_number(n, 's');
	name = read_identifier(n);
	if (isupper((unsigned char)*space))
		show(n, "::{%s%s%.*s#%" PRIu64 "}", kind, name.length ? ":" : "", name.length,
		     name.text, index);
	else if (name.length)
		show(n, "::%.*s", name.length, name.text);
}

/* M is a type's own impl, X its impl of a trait, and Y the trait's default. */
static void read_impl(struct rust_name *n, char tag)
{
	if (tag != 'Y') {
		read_optional_number(n, 's');
		skip(n, read_type_path);
	}
	show(n, "<");
	nest(n, read_type);
	if (tag != 'M') {
		show(n, " as ");
		nest(n, read_type_path);
	}
	show(n, ">");
}

static void read_path(struct rust_name *n, rust_part *itself)
{
	char tag = next(n);

	if (tag == 'C') {
		read_optional_number(n, 's');
		show_identifier(n, read_identifier(n));
	} else if (tag == 'N') {
		read_nested(n, itself);
	} else if (tag == 'M' || tag == 'X' || tag == 'Y') {
		read_impl(n, tag);
	} else if (tag == 'I') {
		nest(n, itself);
		show(n, "%s", itself == read_value_path ? "::<" : "<");
		read_list(n, read_argument, ", ");
		show(n, ">");
	} else if (tag == 'B') {
		follow_reference(n, itself);
	} else {
		n->is_bad = true;
	}
}

static void read_type_path(struct rust_name *n)
{
	read_path(n, read_type_path);
}

static void read_value_path(struct rust_name *n)
{
	read_path(n, read_value_path);
}

static void read_signature(struct rust_name *n)
{
	if (take(n, 'U'))
		show(n, "unsafe ");
	if (take(n, 'K')) {
		struct rust_identifier abi =
			take(n, 'C') ? (struct rust_identifier){ "C", 1 } : read_identifier(n);

		show(n, "extern \"");
		for (int i = 0; i < abi.length; i++)
			show(n, "%c", abi.text[i] == '_' ? '-' : abi.text[i]);
		show(n, "\" ");
	}
	show(n, "fn(");
	read_list(n, read_type, ", ");
	show(n, ")");
	if (!take(n, 'u')) {
		show(n, " -> ");
		nest(n, read_type);
	}
}

/* Its associated types join its arguments: Fn<(u8,), Output = u8>. */
static void read_trait(struct rust_name *n)
{
	nest(n, read_type_path);
	while (take(n, 'p')) {
		bool has_arguments = !n->is_hidden && n->length && n->text[n->length - 1] == '>';

		n->length -= has_arguments;
		show(n, "%s", has_arguments ? ", " : "<");
		show_identifier(n, read_identifier(n));
		show(n, " = ");
		nest(n, read_type);
		show(n, ">");
	}
}

static void read_traits(struct rust_name *n)
{
	read_list(n, read_trait, " + ");
}

static void read_lifetime(struct rust_name *n, const char *before, const char *behind)
{
	uint64_t index = take(n, 'L') ? read_number(n) : 0;

	if (index) {
		show(n, "%s", before);
		show_lifetime(n, index);
		show(n, "%s", behind);
	}
}

static const char *basic_type(char tag)
{
	static const char names['z' - 'a' + 1][sizeof("isize")] = {
		"i8",	 "bool", "char", "f64", "str",	"f32",	"",    "u8", "isize",
		"usize", "",	 "i32",	 "u32", "i128", "u128", "_",   "",   "",
		"i16",	 "u16",	 "()",	 "...", "",	"i64",	"u64", "!",
	};

	return tag >= 'a' && tag <= 'z' && *names[tag - 'a'] ? names[tag - 'a'] : NULL;
}

static void read_type(struct rust_name *n)
{
	char tag = next(n);

	switch (tag) {
	case 'A':
	case 'S':
		show(n, "[");
		nest(n, read_type);
		if (tag == 'A') {
			show(n, "; ");
			nest(n, read_constant);
		}
		show(n, "]");
		break;
	case 'T':
		show(n, "(");
		if (read_list(n, read_type, ", ") == 1)
			show(n, ",");
		show(n, ")");
		break;
	case 'R':
	case 'Q':
		show(n, "&");
		read_lifetime(n, "", " ");
		show(n, "%s", tag == 'Q' ? "mut " : "");
		nest(n, read_type);
		break;
	case 'P':
	case 'O':
		show(n, "%s", tag == 'P' ? "*const " : "*mut ");
		nest(n, read_type);
		break;
	case 'F':
		read_bound(n, read_signature);
		break;
	case 'D':
		show(n, "dyn ");
		read_bound(n, read_traits);
		read_lifetime(n, " + ", "");
		break;
	case 'B':
		follow_reference(n, read_type);
		break;
	default:
		if (basic_type(tag)) {
			show(n, "%s", basic_type(tag));
		} else if (!n->is_bad) {
			n->at--;
			read_type_path(n);
		}
	}
}

/* Stable Rust has these kinds of constant alone. */
static void read_constant(struct rust_name *n)
{
	char type = next(n);
	bool is_negative;
	uint64_t value;

	if (type == 'B') {
		follow_reference(n, read_constant);
		return;
	}
	if (type == 'p') {
		show(n, "_");
		return;
	}
	is_negative = take(n, 'n');
	value = read_digits(n, "0123456789abcdef");
	n->is_bad |= is_negative && !strchr("ailnsx", type);
	if (type == 'b' && value <= 1)
		show(n, "%s", value ? "true" : "false");
	else if (type == 'c' && value <= LAST_CODE_POINT)
		show(n, value >= ' ' && value <= '~' ? "'%c'" : "'\\u{%x}'", (unsigned int)value);
	else if (strchr("ahijlmnostxy", type))
		show(n, "%s%" PRIu64, is_negative ? "-" : "", value);
	else
		n->is_bad = true;
}

const char *demangle_rust_v0(struct arena *arena, const char *name)
{
	const char *start = name + strlen("_R");
	struct rust_name n = { start, start, .text = malloc(LONGEST_RUST_NAME) };
	const char *plain = NULL;

	/* It is not in the arena, where a name that is refused would leave all that it grew to. */
	if (!n.text)
		job_abort(arena->job, EVC_NO_MEMORY);
	job_hold(arena->job, free, n.text);
	nest(&n, read_value_path);
	/* The crate that instantiated it. */
	if (isupper((unsigned char)*n.at))
		skip(&n, read_value_path);
	if (!n.is_bad && strchr(".$", *n.at) && n.length)
		plain = arena_strndup(arena, n.text, n.length);
	job_release(arena->job);
	return plain;
}
