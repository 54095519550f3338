// SPDX-License-Identifier: MIT
/* jansson is loaded by the runs that read a baseline, since linking it would slow every start. */
#include "parsed.h"

#include <dlfcn.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>

#define FUNCTIONS(X)       \
	X(json_loadb)      \
	X(json_delete)     \
	X(json_object_get) \
	X(json_array_get)  \
	X(json_array_size) \
	X(json_string_value) X(json_number_value)
#define MEMBER(name) __typeof__(name) *name;
#define LOOKUP(name) &&(jansson.name = dlsym(handle, #name))

static struct {
	FUNCTIONS(MEMBER)
} jansson;

json_t *parsed_load(const char *text, size_t size, char *error, size_t error_size)
{
	void *handle = dlopen("libjansson.so.4", RTLD_NOW | RTLD_LOCAL);
	json_error_t cause;
	json_t *root;

	if (!(handle FUNCTIONS(LOOKUP))) {
		snprintf(error, error_size, "%s\ninstall jansson, which is libjansson4 on Debian",
			 dlerror());
		return NULL;
	}
	root = jansson.json_loadb(text, size, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES,
				  &cause);
	if (!root)
		snprintf(error, error_size, "it is not JSON, or is cut short: line %d: %s",
			 cause.line, cause.text);
	return root;
}

void parsed_free(json_t *root)
{
	jansson.json_delete(root);
}

const json_t *parsed_member(const json_t *object, const char *key)
{
	return jansson.json_object_get(object, key);
}

const json_t *parsed_element(const json_t *array, size_t index)
{
	return jansson.json_array_get(array, index);
}

size_t parsed_length(const json_t *array)
{
	return jansson.json_array_size(array);
}

const char *parsed_text(const json_t *value)
{
	return jansson.json_string_value(value);
}

double parsed_number(const json_t *value)
{
	return json_is_number(value) ? jansson.json_number_value(value) : NAN;
}

bool parsed_is_true(const json_t *value)
{
	return json_is_true(value);
}

bool parsed_is_null(const json_t *value)
{
	return json_is_null(value);
}
