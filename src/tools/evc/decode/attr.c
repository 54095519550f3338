// SPDX-License-Identifier: MIT
/* What evc decode says of one attr. */
#include "decode.h"

#include <stdlib.h>
#include <string.h>

static void print_line(const char *heading, const char *text)
{
	if (text)
		printf("  %-7s %s\n", heading, text);
}

static void print_answer(const struct evc_attr_entry *entry, const struct evc_decoded *decoded)
{
	puts(decoded->name);
	print_line("label", decoded->label);
	for (const char *const *name = decoded->other_names; *name; name++)
		print_line(name == decoded->other_names ? "also" : "", *name);
	print_line("called", entry->name);
	print_line("pmu", decoded->pmu);
	print_fields("terms", decoded->terms);
	print_fields("besides", decoded->unexpressed);
	for (const struct evc_unknown_field *const *field = entry->unknown; *field; field++)
		printf("  %-7s %s = %s\n", field == entry->unknown ? "unknown" : "", (*field)->name,
		       (*field)->value);
}

static void json_unknown_fields(struct json *json, const struct evc_unknown_field *const *fields)
{
	json_begin_array(json, "unknown");
	for (; *fields; fields++) {
		json_begin_object(json, NULL);
		json_text(json, "name", (*fields)->name);
		json_optional(json, "value", (*fields)->value);
		json_end_object(json);
	}
	json_end_array(json);
}

static void json_answer(struct json *json, const struct evc_attr_entry *entry,
			const struct evc_decoded *decoded)
{
	json_optional(json, "name", decoded->name);
	json_flag(json, "exact", decoded->exact);
	json_strings(json, "other_names", decoded->other_names);
	json_optional(json, "label", decoded->label);
	json_optional(json, "called", entry->name);
	json_optional(json, "pmu", decoded->pmu);
	json_fields(json, "attr", decoded->fields);
	json_fields(json, "terms", decoded->terms);
	json_fields(json, "unexpressed", decoded->unexpressed);
	if (*entry->unknown)
		json_unknown_fields(json, entry->unknown);
	if (entry->abbreviated)
		json_flag(json, "abbreviated", true);
}

static int add_warning(const char *message, const char *hint)
{
	return evc_diags_add(diags, EVC_SEVERITY_WARNING, (struct evc_span){ 0 }, message, hint);
}

/* The input may itself show that the name cannot be trusted. */
static int warn_if_unreliable(const struct evc_attr_entry *entry, const struct evc_decoded *decoded)
{
	enum {
		PERF_TYPE_RAW = 4 /* below it, `config` alone selects the event */
	};
	uint64_t type;
	char *message;
	int status = evc_attr_get(entry->attr, "type", &type);

	if (status != EVC_OK || type < PERF_TYPE_RAW)
		return status;
	if (entry->abbreviated)
		return add_warning(
			"strace left out config1 and all after it, so this may be another event",
			"run strace with -v");
	if (!entry->pmu || (decoded->pmu && strcmp(entry->pmu, decoded->pmu) == 0))
		return EVC_OK;
	message = format_text("the input's PMU is %s, but on this target that type is %s",
			      entry->pmu, decoded->pmu ?: "no PMU's");
	status = add_warning(message,
			     "run `evc snapshot` where it came from, and give that as --target");
	free(message);
	return status;
}

bool answer_attr(struct evc_target *target, const char *spec, const struct evc_attr_entry *entry)
{
	struct evc_decoded *decoded = NULL;
	int status = evc_decode(target, entry->attr, diags, &decoded);
	struct json *json = begin_answer(spec, decode_as_json);

	if (status == EVC_OK) {
		if (json)
			json_answer(json, entry, decoded);
		else
			print_answer(entry, decoded);
		status = warn_if_unreliable(entry, decoded);
	}
	evc_decoded_free(decoded);
	return end_answer(json, status);
}

bool answer_failure(const char *spec, int status)
{
	return end_answer(begin_answer(spec, decode_as_json), status);
}
