// SPDX-License-Identifier: MIT
#include "cpu_names.h"
#include "catalog.h"
#include "text.h"

#include <ctype.h>

static void read_cpus(struct arena *arena, const struct arch *arch, named_cpu_list *cpus)
{
	const char *end = strstr(arch->cpus, "\npart ");
	strings lines = text_split(arena, arena_strndup(arena, arch->cpus, end - arch->cpus), "\n");
	struct named_cpu cpu = { .arch = arch };
	const char *rest;

	FOR_EACH(line, lines) {
		if ((rest = after(*line, "machine "))) {
			cpu.machine = rest;
		} else if ((rest = after(*line, "vendor "))) {
			cpu.vendors = text_split(arena, rest, " ");
		} else if ((rest = after(*line, "cpu "))) {
			cpu.id = arena_strndup(arena, rest, strcspn(rest, " "));
			cpu.names = text_split(arena, rest + strlen(cpu.id), " ");
		} else if ((cpu.description = after(*line, "\t"))) {
			cpu.builtin_machine = after(cpu.description, "is=");
			PUSH(arena, *cpus, cpu);
		}
	}
}

named_cpu_list named_cpus(struct arena *arena)
{
	named_cpu_list cpus = { 0 };

	for (const struct arch *const *arch = architectures; *arch; arch++)
		if ((*arch)->cpus)
			read_cpus(arena, *arch, &cpus);
	return cpus;
}

static const char *skip_separators(const char *text)
{
	return text + strspn(text, "-_ ");
}

/* What follows `word` at the start of `typed`, or NULL. */
static const char *after_word(const char *typed, const char *word)
{
	for (;; typed++, word++) {
		typed = skip_separators(typed);
		word = skip_separators(word);
		if (!*word)
			return typed;
		if (tolower((unsigned char)*typed) != *word)
			return NULL;
	}
}

/* Each of the vendor's words may come once, in their order: "AMD EPYC Turin". */
static bool is_called(const struct named_cpu *cpu, const char *typed)
{
	for (size_t vendor = 0;; vendor++) {
		FOR_EACH(name, cpu->names) {
			const char *rest = after_word(typed, *name);

			if (rest && !*rest)
				return true;
		}
		if (vendor == cpu->vendors.count)
			return false;
		typed = after_word(typed, cpu->vendors.at[vendor]) ?: typed;
	}
}

bool cpu_by_name(struct arena *arena, const char *name, struct named_cpu *cpu)
{
	named_cpu_list cpus = named_cpus(arena);

	FOR_EACH(each, cpus) {
		if (is_called(each, name)) {
			*cpu = *each;
			return true;
		}
	}
	return false;
}

static size_t common_length(const char *a, const char *b)
{
	size_t length = 0;

	while (a[length] && tolower((unsigned char)a[length]) == tolower((unsigned char)b[length]))
		length++;
	return length;
}

bool cpu_by_id(struct arena *arena, const char *id, struct named_cpu *cpu)
{
	const struct catalog *catalog = (const struct catalog *)builtin_events;
	size_t model = catalog_find_model(catalog, id), longest = 0;
	named_cpu_list cpus = named_cpus(arena);

	if (model == EVC_NONE || !text_is_clean(id) || strchr(id, '\n'))
		return false;
	FOR_EACH(each, cpus) {
		size_t length = common_length(id, each->id);

		if (length <= longest || catalog_find_model(catalog, each->id) != model ||
		    !text_matches(each->arch->cpu_id.form, id) ||
		    text_split(arena, id, "-,").count < each->arch->cpu_id.least_words)
			continue;
		longest = length;
		*cpu = *each;
		cpu->id = id;
		cpu->builtin_machine = NULL;
	}
	return longest;
}

void suggest_cpus(struct suggestions *suggestions)
{
	named_cpu_list cpus = named_cpus(suggestions->arena);

	FOR_EACH(cpu, cpus)
		FOR_EACH(name, cpu->names)
			suggest(suggestions, *name);
}
