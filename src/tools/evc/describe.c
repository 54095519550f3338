// SPDX-License-Identifier: MIT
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

/* JSON's numbers hold 53 bits, so wide fields are strings. */
void json_fields(const char *key, const struct evc_field *const *fields)
{
	printf(",\"%s\":{", key);
	for (const struct evc_field *const *field = fields; *field; field++) {
		fputs(field == fields ? "" : ",", stdout);
		json_string(stdout, (*field)->name);
		printf((*field)->bits > 32 ? ":\"0x%" PRIx64 "\"" : ":%" PRIu64, (*field)->value);
	}
	putchar('}');
}
