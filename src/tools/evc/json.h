/* SPDX-License-Identifier: MIT */
/* A JSON writer. It prints as it goes, and supplies the commas. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Set `out`, and `has_blanks` if wanted. The rest starts as zero. */
struct json {
	FILE *out;
	bool has_blanks; /* around colons and after commas, as in perf stat -j */
	bool needs_comma, needs_newline;
};

/* In each function, `key` names a member of an object. It is NULL anywhere else. */

void json_begin_object(struct json *json, const char *key);
void json_end_object(struct json *json);
void json_begin_array(struct json *json, const char *key);
void json_end_array(struct json *json);

/* Ends the outermost object, and its line. */
void json_end_document(struct json *json);

/* Puts the next value or closing bracket on a new line. */
void json_break_line(struct json *json);

/* If `text` is NULL, the first prints null and the second prints nothing. */
void json_text(struct json *json, const char *key, const char *text);
void json_optional(struct json *json, const char *key, const char *text);

/* An array. `texts` ends with NULL. */
void json_strings(struct json *json, const char *key, const char *const *texts);

void json_whole(struct json *json, const char *key, uint64_t value);
void json_signed(struct json *json, const char *key, int64_t value);
void json_double(struct json *json, const char *key, double value);
void json_flag(struct json *json, const char *key, bool value);

/* A string such as "0x1f", since a JSON number holds only 53 bits. */
void json_hex(struct json *json, const char *key, uint64_t value);

/* `text` is printed as it is: null, or a number that the caller has formatted. */
void json_literal(struct json *json, const char *key, const char *text);

/* Prints the shortest text that reads back as `number`; null if it is not finite. */
void json_number(FILE *out, double number);

#endif
