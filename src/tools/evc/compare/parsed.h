/* SPDX-License-Identifier: MIT */
/* Parsed JSON. This keeps jansson's header apart from json.h, whose names are much like its own. */
#ifndef COMPARE_PARSED_H
#define COMPARE_PARSED_H

#include <stdbool.h>
#include <stddef.h>

struct json_t;

/* Returns NULL, with the cause in `error`. It nests at most 2,048 deep. */
struct json_t *parsed_load(const char *text, size_t size, char *error, size_t error_size);
void parsed_free(struct json_t *root);

/* Each takes NULL, or a value of another type, and then gives NULL, 0, false or NaN. */
const struct json_t *parsed_member(const struct json_t *object, const char *key);
const struct json_t *parsed_element(const struct json_t *array, size_t index);
size_t parsed_length(const struct json_t *array);
const char *parsed_text(const struct json_t *value);
double parsed_number(const struct json_t *value);
bool parsed_is_true(const struct json_t *value);
bool parsed_is_null(const struct json_t *value);

#endif
