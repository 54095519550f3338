// SPDX-License-Identifier: MIT
/* Prints the fields of a decoded attr, as text or JSON. */
#include "cli.h"

#include <inttypes.h>
#include <string.h>

static bool is_quantity(const struct evc_field *field)
{
	return field->value < 10 || strcmp(field->name, "type") == 0 ||
	       strcmp(field->name, "size") == 0 || strcmp(field->name, "sample_period") == 0 ||
	       strcmp(field->name, "sample_freq") == 0;
}

void print_fields(const char *heading, const struct evc_field *const *fields)
{
	for (; *fields; fields++, heading = "") {
		const struct evc_field *field = *fields;

		printf(is_quantity(field) ? "  %-7s %s = %" PRIu64 : "  %-7s %s = %#" PRIx64,
		       heading, field->name, field->value);
		if (field->symbol)
			printf(" (%s)", field->symbol);
		putchar('\n');
	}
}

void json_fields(struct json *json, const char *key, const struct evc_field *const *fields)
{
	json_begin_object(json, key);
	for (; *fields; fields++) {
		const struct evc_field *field = *fields;

		if (field->bits > 32)
			json_hex(json, field->name, field->value);
		else
			json_whole(json, field->name, field->value);
	}
	json_end_object(json);
}
