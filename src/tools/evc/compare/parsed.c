// SPDX-License-Identifier: MIT
/*
 * jansson is loaded by the runs that read a baseline, since linking it would slow every start. A
 * build may link it or leave it out, as src/base/library.h says of the library's own.
 */
#include "parsed.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>

#ifdef LIBRARY_LEFT_OUT

struct json_t *parsed_load(const char *text, size_t size, char *error, size_t error_size)
{
	(void)text, (void)size;
	snprintf(error, error_size,
		 "this build of evc leaves out libjansson\nbuild it with -DEVC_JANSSON=DLOPEN or "
		 "LINK");
	return NULL;
}

void parsed_free(struct json_t *root)
{
	(void)root;
}

const struct json_t *parsed_member(const struct json_t *object, const char *key)
{
	(void)object, (void)key;
	return NULL;
}

const struct json_t *parsed_element(const struct json_t *array, size_t index)
{
	(void)array, (void)index;
	return NULL;
}

size_t parsed_length(const struct json_t *array)
{
	(void)array;
	return 0;
}

const char *parsed_text(const struct json_t *value)
{
	(void)value;
	return NULL;
}

double parsed_number(const struct json_t *value)
{
	(void)value;
	return NAN;
}

bool parsed_is_true(const struct json_t *value)
{
	(void)value;
	return false;
}

bool parsed_is_null(const struct json_t *value)
{
	(void)value;
	return false;
}

#else

#include <jansson.h>

#define FUNCTIONS(X)       \
	X(json_loadb)      \
	X(json_delete)     \
	X(json_object_get) \
	X(json_array_get)  \
	X(json_array_size) \
	X(json_string_value) X(json_number_value)
#define MEMBER(name) __typeof__(name) *name;
#define ADDRESS(name) jansson.name = name;
#define LOOKUP(name) &&(jansson.name = dlsym(handle, #name))

static struct {
	FUNCTIONS(MEMBER)
} jansson;

static bool load_jansson(char *error, size_t error_size)
{
#ifdef LIBRARY_LINKED
	(void)error, (void)error_size;
	FUNCTIONS(ADDRESS)
	return true;
#else
	/* A static program finds no dlopen() this way, and could not use one safely. */
	__typeof__(dlopen) *load = dlsym(RTLD_DEFAULT, "dlopen");
	void *handle = load ? load("libjansson.so.4", RTLD_NOW | RTLD_LOCAL) : NULL;

	if (handle FUNCTIONS(LOOKUP))
		return true;
	if (load)
		snprintf(error, error_size, "%s\ninstall jansson, which is libjansson4 on Debian",
			 dlerror());
	else
		snprintf(error, error_size,
			 "a static program cannot load jansson\nbuild evc with -DEVC_JANSSON=LINK");
	return false;
#endif
}

json_t *parsed_load(const char *text, size_t size, char *error, size_t error_size)
{
	json_error_t cause;
	json_t *root;

	if (!load_jansson(error, error_size))
		return NULL;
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

#endif
