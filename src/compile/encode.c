// SPDX-License-Identifier: MIT
#include "encode.h"
#include "text.h"

const struct format whole_words[CONFIG_WORDS] = {
	{ "config", UINT64_MAX, 0 },  { "config1", UINT64_MAX, 1 }, { "config2", UINT64_MAX, 2 },
	{ "config3", UINT64_MAX, 3 }, { "config4", UINT64_MAX, 4 },
};

const struct format *find_field(struct pmu *pmu, const char *name, size_t length)
{
	if (name[0] == 'c' && length >= strlen("config"))
		FOR_ARRAY(word, whole_words)
			if (is_word(name, length, word->name))
				return word;
	return pmu ? pmu_format(pmu, name, length) : NULL;
}

bool layer_set(struct layer *layer, const struct format *field, uint64_t value)
{
	uint64_t bits;

	if (!format_deposit(field, value, &bits))
		return false;
	layer->mask[field->word] |= field->mask;
	layer->bits[field->word] |= bits;
	return true;
}

void layer_apply(const struct layer *layer, uint64_t words[CONFIG_WORDS])
{
	for (size_t i = 0; i < CONFIG_WORDS; i++)
		words[i] = (words[i] & ~layer->mask[i]) | layer->bits[i];
}

static const char *skip_blanks(const char *text)
{
	while (*text == ' ')
		text++;
	return text;
}

/* Takes the term at `*text` and steps over it. Returns what is wrong with it, or NULL. */
static const char *take_term(struct pmu *pmu, struct definition *definition, const char **text)
{
	struct arena *scratch = &target_job(pmu->target)->scratch;
	const char *key = *text, *end = key;
	const struct format *field;
	uint64_t value = 1;
	bool is_parameter;
	int length;

	while (*end > '=' || (*end && *end != '=' && *end != ',' && *end != ' '))
		end++;
	length = (int)(end - key);
	is_parameter = end[0] == '=' && end[1] == '?';
	if (is_parameter)
		end += 2;
	else if (*end == '=' && text_number(end + 1, 0, &value, &end) != NUMBER_OK)
		return arena_printf(scratch, "its '%.*s' is not a number", length, key);
	*text = end;
	if (is_word(key, length, "period")) {
		definition->period = value;
		return NULL;
	}
	field = find_field(pmu, key, length);
	if (!field)
		return arena_printf(scratch, "%s has no field '%.*s'", pmu->name, length, key);
	if (is_parameter)
		PUSH(scratch, definition->parameters, field);
	else if (!layer_set(&definition->layer, field, value))
		return arena_printf(scratch, "its '%s' is wider than the %u bits that %s has",
				    field->name, format_width(field), pmu->name);
	return NULL;
}

/* Definitions come from sysfs and catalogs by the thousand, so they bypass the grammar. */
struct definition encode_definition(struct pmu *pmu, const char *terms)
{
	struct definition definition = { .problem = *terms ? NULL : "its definition is empty" };

	while (*terms && !definition.problem) {
		definition.problem = take_term(pmu, &definition, &terms);
		terms = skip_blanks(terms);
		if (*terms == ',')
			terms = skip_blanks(terms + 1);
		else if (*terms && !definition.problem)
			definition.problem = "its definition is not a list of terms";
	}
	return definition;
}

void encode_defaults(struct pmu *pmu, uint64_t words[CONFIG_WORDS])
{
	const char *terms = pmu_default_terms(pmu);

	memset(words, 0, CONFIG_WORDS * sizeof(*words));
	if (terms) {
		struct definition defaults = encode_definition(pmu, terms);

		layer_apply(&defaults.layer, words);
	}
}
