// SPDX-License-Identifier: MIT
#include "fuzz.h"

#include <locale.h>
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <wchar.h>

struct evc_diags *diags;
static locale_t utf8;

/* At each strstr(), ASan would measure all that is left of a template. */
const char *__asan_default_options(void)
{
	return "intercept_strstr=0:malloc_context_size=8:quarantine_size_mb=32";
}

__attribute__((constructor)) static void set_up(void)
{
	diags = evc_diags_new();
	utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
	REQUIRE(diags && utf8, "the fuzzer's own needs");
}

void broken(const char *promise, const char *about)
{
	fprintf(stderr, "BROKEN: %s, for %.2000s\n", promise, evc_text_clean(strdup(about)));
	abort();
}

/* By libc's decoder, so that the library's own is not its judge. */
static void require_only(const char *text, const wchar_t *controls)
{
	locale_t before = uselocale(utf8);
	mbstate_t state = { 0 };
	wchar_t c;

	for (const char *p = text; p && *p;) {
		ssize_t length = 1;

		c = (unsigned char)*p;
		if (c >= 0x80)
			length = (ssize_t)mbrtowc(&c, p, strnlen(p, 4), &state);
		REQUIRE(length > 0, text);
		REQUIRE((c >= 0x20 && c < 0x7f) || c >= 0xa0 || wcschr(controls, c), text);
		p += length;
	}
	uselocale(before);
}

void require_clean(const char *text)
{
	require_only(text, L"");
}

void require_all_clean(const char *const *texts)
{
	while (texts && *texts)
		require_clean(*texts++);
}

void require_clean_document(const char *text)
{
	require_only(text, L"\n\t");
}

bool succeeded(int status)
{
	const struct evc_diag *diag, *last = NULL;

	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++) {
		require_clean(diag->message);
		require_clean(diag->hint);
		require_only(diag->text, L"\n");
		REQUIRE(*diag->message && diag->begin <= diag->end, diag->text);
		REQUIRE(diag->code != EVC_CODE_OTHER && evc_code_name(diag->code), diag->text);
		last = diag;
	}
	REQUIRE(status != EVC_NO_MEMORY, "a small input");
	REQUIRE((status != EVC_OK) == (last && last->severity == EVC_SEVERITY_ERROR),
		last ? last->text : evc_status_text(status));
	evc_diags_clear(diags);
	return status == EVC_OK;
}

bool succeeded_on(struct sources sources, int status)
{
	const struct evc_diag *diag;

	for (size_t i = 0; (diag = evc_diags_get(diags, i)); i++) {
		const char *text = "";

		if (diag->input != EVC_NONE) {
			REQUIRE(diag->input < sources.count, diag->text);
			text = sources.inputs[diag->input].text;
		}
		REQUIRE(!text || diag->end <= strlen(text), diag->text);
	}
	return succeeded(status);
}
