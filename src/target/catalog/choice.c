// SPDX-License-Identifier: MIT
#include "choice.h"
#include "catalog.h"
#include "text.h"

enum tables_kept tables_kept(const char *choice, const char *arch)
{
	enum tables_kept kept = NO_TABLES;

	if (equal(arch, ANY_ARCH))
		return ALL_TABLES;
	for (const char *word = choice; *word; word += strspn(word, ",")) {
		size_t length = strcspn(word, ",");

		if (is_word(word, length, "all") || is_word(word, length, arch))
			return ALL_TABLES;
		if (is_word(word, length, "core") || after(after(word, arch) ?: "", "-core"))
			kept = CORE_TABLES;
		word += length;
	}
	return kept;
}

bool table_is_kept(const char *choice, const char *arch, const char *pmu)
{
	bool is_core = equal(pmu, CORE_TABLE) || after(pmu, "cpu");

	return tables_kept(choice, arch) >= (is_core ? CORE_TABLES : ALL_TABLES);
}
