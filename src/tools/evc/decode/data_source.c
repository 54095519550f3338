// SPDX-License-Identifier: MIT
/* evc decode --data-src */
#include "decode.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool read_word(const char *text, uint64_t *word)
{
	char *end;

	text += strspn(text, " \t");
	errno = 0;
	*word = strtoull(text, &end, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);
	return isdigit((unsigned char)*text) && !errno && !end[strspn(end, " \t\r")];
}

static void show(struct json *json, const struct evc_data_source *source)
{
	const struct {
		const char *key, *text;
	} fields[] = {
		{ "operation", source->operation },
		{ "snoop", source->snoop },
		{ "tlb", source->tlb },
		{ "lock", source->lock },
		{ "block", source->block },
	};
	bool has_region = strcmp(source->region, "N/A") != 0;

	if (json)
		json_optional(json, "level", source->level);
	else
		puts(source->level);
	for (size_t i = 0; i < ARRAY_SIZE(fields); i++) {
		if (json)
			json_optional(json, fields[i].key, fields[i].text);
		else if (strcmp(fields[i].text, "N/A") != 0)
			printf("  %-10s %s\n", fields[i].key, fields[i].text);
	}
	if (has_region && json)
		json_optional(json, "region", source->region);
	else if (has_region)
		printf("  region     %s\n", source->region);
	if (json)
		json_flag(json, "remote", source->flags & EVC_DATA_REMOTE);
	if (source->unknown_bits && json)
		json_hex(json, "unknown_bits", source->unknown_bits);
	else if (source->unknown_bits)
		printf("  unknown    %#" PRIx64 "\n", source->unknown_bits);
}

int decode_data_source(struct json *json, const char *text)
{
	struct evc_data_source source = { .size = sizeof(source) };
	uint64_t word;

	if (!read_word(text, &word)) {
		int status = evc_diags_add(
			diags, EVC_SEVERITY_ERROR, (struct evc_span){ text, 0, strlen(text) },
			"a data source is a number of 64 bits",
			"write hex with 0x before it, which perf script leaves out");

		return status ?: EVC_INVALID;
	}
	check(evc_data_source_decode(word, data_layout, &source));
	show(json, &source);
	return EVC_OK;
}
