// SPDX-License-Identifier: MIT
// An entry's encoding, as perf's terms, and the counters that it may use.
#include "import.h"

#include <inttypes.h>

/* Some tables number the fixed counters as the global control register does. */
enum {
	FIRST_FIXED_BIT = 32
};

static const struct term_key {
	const char *key, *term;
	bool hex;
} fields[] = {
	{ "AnyThread", "any", false },
	{ "PortMask", "ch_mask", true },
	{ "CounterMask", "cmask", false },
	{ "EdgeDetect", "edge", false },
	{ "Equal", "eq", false },
	{ "FCMask", "fc_mask", true },
	{ "Invert", "inv", false },
	{ "UMask", "umask", true },
	{ "NodeType", "type", true },
	{ "RdWrMask", "rdwrmask", true },
	{ "EnAllCores", "enallcores", false },
	{ "EnAllSlices", "enallslices", false },
	{ "SliceId", "sliceid", true },
	{ "ThreadMask", "threadmask", true },
	{ "SampleAfterValue", "period", false },
};

/* What an entry may have in the place of EventCode. */
static const struct term_key codes[] = {
	{ "ConfigCode", "config", true },
	{ "EventidCode", "eventid", true },
	{ "LegacyConfigCode", "legacy-hardware-config", true },
	{ "LegacyCacheCode", "legacy-cache-config", true },
};

static const struct {
	uint64_t address;
	const char *term;
} registers[] = {
	{ 0x1a6, "offcore_rsp" }, { 0x1a7, "offcore_rsp" }, { 0x3e0, "offcore_rsp" },
	{ 0x3e1, "offcore_rsp" }, { 0x3e2, "offcore_rsp" }, { 0x3e3, "offcore_rsp" },
	{ 0x3f6, "ldlat" },	  { 0x3f7, "frontend" },
};

/*
 * Intel's architectural events. perf gives them encodings that also work on a general
 * counter. The tables number fixed counters from 0 or from 1, so the number is kept here.
 */
static const struct architectural {
	const char *name, *terms;
	unsigned fixed;
} architectural[] = {
	{ "inst_retired.any", "event=0xc0,period=2000003", 0 },
	{ "inst_retired.any_p", "event=0xc0,period=2000003", 0 },
	{ "cpu_clk_unhalted.core", "event=0x3c,period=2000003", 1 },
	{ "cpu_clk_unhalted.thread", "event=0x3c,period=2000003", 1 },
	{ "cpu_clk_unhalted.thread_any", "event=0x3c,any=1,period=2000003", 1 },
	{ "cpu_clk_unhalted.ref", "event=0,umask=0x3,period=2000003", 2 },
	{ "cpu_clk_unhalted.ref_tsc", NULL, 2 },
};

static const struct architectural *find_architectural(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(architectural); i++)
		if (strcmp(architectural[i].name, name) == 0)
			return &architectural[i];
	return NULL;
}

/* The bits that a key adds above the first eight of a field. */
static uint64_t extension(const struct table_entry *entry, const char *key)
{
	uint64_t value = entry_number(entry, key);

	if (value >> 56)
		refuse(entry_location(entry, key), "%s must be a number of at most 56 bits", key);
	return value << 8;
}

static const char *code_term(const struct table_entry *entry)
{
	for (const struct term_key *code = codes; code < codes + ARRAY_SIZE(codes); code++)
		if (entry_has(entry, code->key))
			return format("%s=%#" PRIx64, code->term, entry_number(entry, code->key));
	return format("event=%#" PRIx64,
		      entry_number(entry, "EventCode") | extension(entry, "ExtSel"));
}

/* Intel repeats an I/O event's port and FC masks above its umask, where the PMU has no field. */
static uint64_t without_io_masks(const struct table_entry *entry, uint64_t umask)
{
	return umask &
	       ~(entry_number(entry, "PortMask") << 12 | entry_number(entry, "FCMask") << 24);
}

static uint64_t field_value(const struct table_entry *entry, const struct term_key *field)
{
	uint64_t value = entry_number(entry, field->key);

	if (strcmp(field->key, "UMask") == 0)
		return without_io_masks(entry, value | extension(entry, "UMaskExt"));
	return value;
}

static const char *filter_terms(const struct table_entry *entry, const char *name)
{
	char *rest = entry_text(entry, "Filter");
	const char *terms = "";

	while (rest) {
		char *value = strsep(&rest, ",");
		const char *term = trim(strsep(&value, "="));
		uint64_t number;

		if (!*term || term[strspn(term, "abcdefghijklmnopqrstuvwxyz0123456789_")] ||
		    !value || !parse_number(trim(value), &number)) {
			warn_at(entry_location(entry, "Filter"),
				"Filter is not a list of TERM=NUMBER, so %s is left out", name);
			return NULL;
		}
		terms = format("%s,%s=%#" PRIx64, terms, term, number);
	}
	return terms;
}

static const char *register_term(const struct table_entry *entry, const char *name)
{
	uint64_t address = entry_number(entry, "MSRIndex"), value = entry_number(entry, "MSRValue");

	if (!address)
		return "";
	for (size_t i = 0; i < ARRAY_SIZE(registers); i++)
		if (registers[i].address == address)
			return value ? format(",%s=%#" PRIx64, registers[i].term, value) : "";
	warn_at(entry_location(entry, "MSRIndex"),
		"no term is known for MSR %#" PRIx64 ", so %s is left out", address, name);
	return NULL;
}

const char *terms_of(const struct table_entry *entry, const char *name)
{
	const struct architectural *known = find_architectural(name);
	const char *terms = code_term(entry);
	const char *filter = filter_terms(entry, name), *msr = register_term(entry, name);

	for (const struct term_key *field = fields; field < fields + ARRAY_SIZE(fields); field++) {
		uint64_t value = field_value(entry, field);

		if (value)
			terms = format(field->hex ? "%s,%s=%#" PRIx64 : "%s,%s=%" PRIu64, terms,
				       field->term, value);
	}
	if (known && known->terms)
		return known->terms;
	return filter && msr ? format("%s%s%s", terms, filter, msr) : NULL;
}

static const char *ranges_of(uint64_t mask)
{
	const char *ranges = "";

	while (mask) {
		int first = __builtin_ctzll(mask), last = first;

		while (last < 63 && mask >> (last + 1) & 1)
			last++;
		ranges = format("%s%s%d", ranges, *ranges ? "," : "", first);
		if (last > first)
			ranges = format("%s-%d", ranges, last);
		mask &= ~1ULL << last;
	}
	return ranges;
}

/* This and general_counters() return NULL for text that they do not understand. */
static const char *fixed_counter(const char *name, const char *text)
{
	const struct architectural *known = find_architectural(name);
	uint64_t number;

	if (!parse_number(text, &number))
		return NULL;
	if (known)
		number = known->fixed;
	else if (number >= FIRST_FIXED_BIT)
		number -= FIRST_FIXED_BIT;
	return number < MAX_FIXED_COUNTERS ? format(" fixed=%" PRIu64, number) : NULL;
}

static const char *general_counters(char *list)
{
	uint64_t number, mask = 0;

	while (list) {
		if (!parse_number(trim(strsep(&list, ",")), &number) ||
		    number >= MAX_GENERAL_COUNTERS)
			return NULL;
		mask |= 1ULL << number;
	}
	return format(" counters=%s", ranges_of(mask));
}

const char *counters_of(const struct table_entry *entry, const char *name, bool core)
{
	static const char prefix[] = "fixed counter ";
	char *text = entry_text(entry, "Counter");
	const char *words;
	uint64_t number;

	if (!text)
		return "";
	if (strcasecmp(text, "fixed") == 0)
		words = " fixed";
	else if (strncasecmp(text, prefix, strlen(prefix)) == 0)
		words = fixed_counter(name, text + strlen(prefix));
	else if (core && parse_number(text, &number) && number >= FIRST_FIXED_BIT)
		words = fixed_counter(name, text);
	else
		words = general_counters(text);
	if (!words)
		warn_at(entry_location(entry, "Counter"),
			"Counter is not understood, so %s may use any counter", name);
	return words ?: "";
}
