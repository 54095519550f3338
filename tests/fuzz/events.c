// SPDX-License-Identifier: MIT
/* An event string, with any terms, filters and cgroups. */
#include "support/fuzz.h"

static void require_stable_spelling(const char *text)
{
	struct evc_ast *first, *second;

	if (!succeeded(evc_parse(text, diags, &first)))
		return;
	require_clean(evc_ast_text(first));
	REQUIRE(succeeded(evc_parse(evc_ast_text(first), diags, &second)), evc_ast_text(first));
	REQUIRE(!strcmp(evc_ast_text(first), evc_ast_text(second)), evc_ast_text(first));
	evc_ast_free(first);
	evc_ast_free(second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct request request = request_of(data, size);
	struct evc_memory_options memory = { .size = sizeof(memory), .events = request.text };
	struct evc_plan *plan;

	require_stable_spelling(request.text);
	try_request(&request, EVC_INPUT_EVENTS);
	if (request.choice & 0x100 &&
	    succeeded(evc_compile_memory(request.target, &memory, diags, &plan)))
		evc_plan_free(plan);
	free(request.text);
	return 0;
}
