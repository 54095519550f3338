// SPDX-License-Identifier: MIT
/* A PMU's format/ folder: which bits of the config words each term fills. */
#include "attr.h"
#include "pmu.h"
#include "roots.h"
#include "text.h"

static bool read_bit(const char **text, uint64_t *bit)
{
	return text_number(*text, 10, bit, text) == NUMBER_OK && *bit < 64;
}

/* As in "config:0-7,32-35" or "config1:5". */
static bool parse_format(const char *text, struct format *format)
{
	uint64_t first, last;

	text = text ? after(text, "config") : NULL;
	if (text && *text >= '1' && *text < '0' + CONFIG_WORDS)
		format->word = *text++ - '0';
	if (!text || *text != ':')
		return false;
	do {
		text++;
		if (!read_bit(&text, &first))
			return false;
		last = first;
		if (*text == '-') {
			text++;
			if (!read_bit(&text, &last) || last < first)
				return false;
		}
		format->mask |= low_bits(last - first + 1) << first;
	} while (*text == ',');
	return !*text;
}

const format_list *pmu_formats(struct pmu *pmu)
{
	struct job *job = target_job(pmu->target);
	struct arena *arena = &pmu->target->arena;
	format_list formats = { 0 };
	strings names;

	if (pmu->formats)
		return pmu->formats;
	target_list(pmu->target, job_printf(job, PMU_DIR "/%s/format", pmu->name), &names);
	FOR_EACH(name, names) {
		struct format format = { .name = evc_text_clean(arena_strdup(arena, *name)) };

		if (parse_format(pmu_file(pmu, TEXT_JOIN(&job->scratch, "format/", *name)),
				 &format))
			PUSH(arena, formats, format);
		else
			job_warn(job, EVC_CODE_BAD_FILE, NOWHERE,
				 "%s/%s/format/%s is not like config:0-7, so that term is left out",
				 target_path(pmu->target, PMU_DIR), pmu->name, *name);
	}
	return pmu->formats = arena_copy(arena, &formats, sizeof(formats));
}

/* Reads just that one file: an event needs two or three of a dozen. NULL if it is no format. */
static const struct format *read_format(struct pmu *pmu, const char *name, size_t length)
{
	struct job *job = target_job(pmu->target);
	struct arena *arena = &pmu->target->arena;
	struct format format = { 0 };

	if (memchr(name, '/', length) ||
	    !parse_format(pmu_file(pmu, job_printf(job, "format/%.*s", (int)length, name)),
			  &format))
		return NULL;
	format.name = evc_text_clean(arena_strndup(arena, name, length));
	PUSH(arena, pmu->used_formats, format);
	return &pmu->used_formats.at[pmu->used_formats.count - 1];
}

const struct format *pmu_format(struct pmu *pmu, const char *name, size_t length)
{
	const struct format *one;
	const format_list *formats;

	FOR_EACH(format, pmu->used_formats)
		if (is_word(name, length, format->name))
			return format;
	if (!pmu->formats && (one = read_format(pmu, name, length)))
		return one;
	formats = pmu_formats(pmu);
	FOR_EACH(format, *formats)
		if (is_word(name, length, format->name))
			return format;
	/* Nova Lake's driver has renamed the term that perf's tables for it still use. */
	if (is_word(name, length, "offcore_rsp"))
		return pmu_format(pmu, "offmodule_rsp", strlen("offmodule_rsp"));
	return NULL;
}

/* The lowest run of set bits in `mask`. */
static uint64_t lowest_run(uint64_t mask)
{
	return mask & ~(mask + (mask & -mask));
}

bool format_deposit(const struct format *format, uint64_t value, uint64_t *bits)
{
	*bits = 0;
	for (uint64_t mask = format->mask, run; mask && value; mask &= ~run) {
		unsigned int shift = __builtin_ctzll(mask);

		run = lowest_run(mask);
		*bits |= value << shift & run;
		value = value >> (63 - __builtin_clzll(run) - shift) >> 1;
	}
	return !value;
}

uint64_t format_extract(const struct format *format, uint64_t word)
{
	uint64_t value = 0;
	unsigned int width = 0;

	for (uint64_t mask = format->mask, run; mask; mask &= ~run) {
		run = lowest_run(mask);
		value |= (word & run) >> __builtin_ctzll(run) << width;
		width += __builtin_popcountll(run);
	}
	return value;
}
