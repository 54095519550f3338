// SPDX-License-Identifier: MIT
#include "cpus.h"
#include "job.h"
#include "text.h"

static bool read_cpu(const char **text, uint64_t *cpu)
{
	return text_number(*text, 10, cpu, text) == NUMBER_OK && *cpu < MAX_CPUS;
}

bool cpus_parse(struct arena *arena, const char *text, cpu_list *cpus)
{
	uint64_t set[MAX_CPUS / 64] = { 0 }, first, last;

	while (*text) {
		if (!read_cpu(&text, &first))
			return false;
		last = first;
		if (*text == '-' && (text++, !read_cpu(&text, &last) || last < first))
			return false;
		for (; first <= last; first = (first | 63) + 1)
			set[first / 64] |= low_bits(MIN(last - first + 1, 64)) << first % 64;
		if (*text && (*text++ != ',' || !*text))
			return false;
	}
	*cpus = (cpu_list){ 0 };
	for (size_t i = 0; i < ARRAY_SIZE(set); i++)
		for (; set[i]; set[i] &= set[i] - 1)
			PUSH(arena, *cpus, (int)i * 64 + __builtin_ctzll(set[i]));
	return true;
}

const char *cpus_print(struct arena *arena, const cpu_list *cpus)
{
	struct text text = { .arena = arena };

	for (size_t first = 0, last; first < cpus->count; first = last + 1) {
		last = first;
		while (last + 1 < cpus->count && cpus->at[last + 1] == cpus->at[last] + 1)
			last++;
		text_separate(&text, ",");
		text_printf(&text, "%d", cpus->at[first]);
		if (last > first)
			text_printf(&text, "-%d", cpus->at[last]);
	}
	return text_string(&text);
}

cpu_list cpus_intersect(struct arena *arena, const cpu_list *a, const cpu_list *b)
{
	cpu_list both = { 0 };
	size_t j = 0;

	FOR_EACH(cpu, *a) {
		while (j < b->count && b->at[j] < *cpu)
			j++;
		if (j < b->count && b->at[j] == *cpu)
			PUSH(arena, both, *cpu);
	}
	return both;
}

cpu_list cpus_parse_given(struct job *job, const char *text)
{
	cpu_list cpus;

	if (!cpus_parse(&job->scratch, text, &cpus) || !cpus.count)
		job_fail(job, EVC_CODE_SYNTAX, NOWHERE,
			 "'%s' is not a list of CPUs\nwrite one such as 0-3,8", text);
	return cpus;
}
