/* SPDX-License-Identifier: MIT */
/*
 * Statuses and diagnostics, and the rules that hold for all of libevc:
 *
 * - A function that can fail returns 0 or a negative enum evc_status, and then leaves its results
 *   untouched. It describes the failure in `diags`, which may always be NULL.
 * - No other pointer may be NULL, and none is kept after the call, unless a comment says so.
 * - What comes back through a pointer that is not const is the caller's. An object is freed by its
 *   own evc_*_free() or evc_*_close(), which accept NULL, and a text by free().
 * - A const struct that the library hands out is a view: it and all that it points to live as long
 *   as the object it came from. Views gain members at their end, so reach them only by pointer.
 * - A struct that begins with `size` is the caller's: zero it, and set `size` to its sizeof.
 * - Enums and flags gain values in later releases.
 */
#ifndef EVC_BASE_H
#define EVC_BASE_H

#include <evc/code.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Of these headers. evc_version() gives the library's. */
#define EVC_VERSION_MAJOR 0
#define EVC_VERSION_MINOR 2
#define EVC_VERSION_PATCH 0

#define EVC_API __attribute__((visibility("default")))

/* A member with a second, older name. */
#define EVC_RENAMED(type, name, old_name) \
	__extension__ union {             \
		type name, old_name;      \
	}

/* clang-format off */
#ifdef __cplusplus
#define EVC_BEGIN_DECLS extern "C" {
#define EVC_END_DECLS }
#else
#define EVC_BEGIN_DECLS
#define EVC_END_DECLS
#endif
/* clang-format on */

EVC_BEGIN_DECLS

/* An index that refers to nothing. */
#define EVC_NONE SIZE_MAX

/* The longest event string or formula, in bytes. */
#define EVC_MAX_TEXT (1 << 20)

enum evc_status {
	EVC_OK = 0,
	EVC_INVALID = -1,     /* bad input */
	EVC_UNAVAILABLE = -2, /* real on some machine, but not on this target */
	EVC_TOO_BIG = -3,     /* over a limit, or too large for the caller's buffer */
	EVC_NO_MEMORY = -4,
	EVC_SYSTEM = -5, /* the operating system refused */
};

/* The bytes [begin, end) of `text`, which is NULL for what is in no input. It will never grow. */
struct evc_span {
	const char *text;
	uint32_t begin, end;
};

/*
 * EVC_ERROR and EVC_WARNING are older names. Prefer the long ones: EVC_ERROR is no status but
 * equals EVC_OK, so `status == EVC_ERROR` is true of a success. Test a status against EVC_OK, or
 * for < 0.
 */
enum evc_severity {
	EVC_SEVERITY_ERROR,
	EVC_SEVERITY_WARNING,
	EVC_ERROR = EVC_SEVERITY_ERROR,
	EVC_WARNING = EVC_SEVERITY_WARNING,
};

/* None of these strings holds a control character, but for the newlines of `text`. */
struct evc_diag {
	enum evc_severity severity;
	const char *message; /* the cause */
	const char *hint;    /* the cure, or NULL */
	const char *text;    /* all of it, with the input underlined, ready to print */
	uint32_t begin, end; /* byte offsets into the input; both 0 if it is about no place */
	enum evc_code code;
	/* The index of the input, of those that were compiled, that it is about; or EVC_NONE. */
	size_t input;
};

/* Collects the errors and warnings of any number of calls. One thread may use it at a time. */
struct evc_diags;

/* Returns NULL if memory ran out. */
EVC_API struct evc_diags *evc_diags_new(void);
EVC_API void evc_diags_free(struct evc_diags *diags);
EVC_API void evc_diags_clear(struct evc_diags *diags);

/*
 * A view until the next clearing; NULL past the last. A failed call's error comes after its
 * warnings, but EVC_NO_MEMORY may come with none.
 */
EVC_API const struct evc_diag *evc_diags_get(const struct evc_diags *diags, size_t index);

/* Adds a message of the caller's, about `span`. `hint` may be NULL. */
EVC_API int evc_diags_add(struct evc_diags *diags, enum evc_severity severity, struct evc_span span,
			  const char *message, const char *hint);

/* Puts '?' for each byte of a control character or of broken UTF-8 in `text`, and returns it. */
EVC_API char *evc_text_clean(char *text);

/* A static string such as "unknown-event", which never changes; NULL past the last code. */
EVC_API const char *evc_code_name(enum evc_code code);

/* Both return static strings. */
EVC_API const char *evc_status_text(int status);
EVC_API const char *evc_version(void);

EVC_END_DECLS

#endif
