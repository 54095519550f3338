// SPDX-License-Identifier: MIT
/* What comes before and after the answer to one input: in JSON, the input and its diagnostics. */
#include "cli.h"

static void json_diag(struct json *json, const char *key, const struct evc_diag *diag)
{
	json_begin_object(json, key);
	json_text(json, "message", diag->message);
	json_whole(json, "begin", diag->begin);
	json_whole(json, "end", diag->end);
	json_optional(json, "hint", diag->hint);
	json_text(json, "code", evc_code_name(diag->code));
	json_end_object(json);
}

void json_diags(struct json *json, int status)
{
	const struct evc_diag *diag, *error = NULL;
	size_t warnings = 0;

	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++) {
		if (diag->severity == EVC_SEVERITY_ERROR) {
			error = diag;
			continue;
		}
		if (!warnings++)
			json_begin_array(json, "warnings");
		json_diag(json, NULL, diag);
	}
	if (warnings)
		json_end_array(json);
	if (status != EVC_OK)
		json_diag(json, "error",
			  error ?: &(struct evc_diag){ .message = evc_status_text(status) });
	evc_diags_clear(diags);
}

struct json *begin_answer(const char *spec, bool as_json)
{
	static struct json json;

	if (!as_json)
		return NULL;
	json = (struct json){ .out = stdout };
	json_begin_object(&json, NULL);
	json_text(&json, "spec", spec);
	return &json;
}

bool end_answer(struct json *json, int status)
{
	if (json) {
		json_diags(json, status);
		json_end_document(json);
	} else {
		check(status == EVC_NO_MEMORY ? status : EVC_OK);
	}
	return status == EVC_OK;
}
