// SPDX-License-Identifier: MIT
/* The PMUs and their terms. */
#include "encode.h"
#include "lister.h"
#include "text.h"

static const char *layout_of(struct lister *l, const struct format *format)
{
	struct text text = { .arena = l->arena };
	char separator = ':';

	text_add(&text, whole_words[format->word].name);
	for (uint64_t rest = format->mask; rest; separator = ',') {
		int first = __builtin_ctzll(rest), last = first;

		while (last < 63 && rest & BIT(last + 1))
			last++;
		text_printf(&text, "%c%d", separator, first);
		if (last > first)
			text_printf(&text, "-%d", last);
		rest &= ~low_bits(last + 1);
	}
	return text_string(&text);
}

const struct evc_entry_field *describe_field(struct lister *l, const struct format *format)
{
	struct evc_entry_field field = { evc_text_clean(arena_strdup(l->arena, format->name)),
					 layout_of(l, format), format_width(format) };

	return arena_copy(l->arena, &field, sizeof(field));
}

void list_pmus(struct lister *l)
{
	family_list families = wanted_families(l);

	FOR_EACH(family, families) {
		struct pmu *pmu = family->boxes.at[0];
		const format_list *formats = pmu_formats(pmu);
		const struct evc_entry_field **fields =
			NEW_ARRAY(l->arena, const struct evc_entry_field *, formats->count + 1);

		for (size_t i = 0; i < formats->count; i++)
			fields[i] = describe_field(l, &formats->at[i]);
		offer(l, &(struct evc_entry){ .kind = EVC_ENTRY_PMU,
					      .flags = pmu->core ? EVC_ENTRY_IS_CORE : 0,
					      .name = family->name,
					      .pmu = family->name,
					      .boxes = family->box_names,
					      .description = pmu->known ? pmu->known->what : NULL,
					      .fields = fields });
	}
}
