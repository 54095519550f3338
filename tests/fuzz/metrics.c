// SPDX-License-Identifier: MIT
/* The names and formulas that -M takes. */
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct request request = request_of(data, size);

	try_request(&request, EVC_INPUT_METRICS);
	free(request.text);
	return 0;
}
