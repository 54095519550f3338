// SPDX-License-Identifier: MIT
/* Attrs as text and as bytes. Each one's name must compile back to it, and they make a plan. */
#include "support/fuzz.h"

#define MOST_DECODED 4

static const struct {
	const char *name;
	enum {
		SELECTS,
		SAMPLES,
		CONTROLS
	} role;
} fields[] = {
#define FIELD(id, name, offset, bytes, bit, width, role) { #name, role },
#include "../../src/abi/fields.def"
};

static uint64_t value_of(const struct evc_attr *attr, const char *field)
{
	uint64_t value = 0;

	REQUIRE(evc_attr_get(attr, field, &value) == EVC_OK, field);
	return value;
}

/* The name of a field that is shared, such as config1, depends on the type. */
static bool is_unexpressed(const struct evc_decoded *decoded, uint64_t value)
{
	const struct evc_field *const *field = decoded->unexpressed;

	while (*field && (*field)->value != value)
		field++;
	return *field;
}

static bool means(const struct evc_event *event, const struct evc_decoded *decoded,
		  const struct evc_attr *attr)
{
	if (!event->attr || event->output == EVC_NONE)
		return false;
	for (size_t i = 0; i < COUNT_OF(fields); i++) {
		uint64_t wanted = value_of(attr, fields[i].name),
			 got = value_of(event->attr, fields[i].name);

		if (fields[i].role == SELECTS && got != wanted &&
		    (got || !is_unexpressed(decoded, wanted)))
			return false;
	}
	return true;
}

static void require_way_back(struct evc_target *target, const char *name,
			     const struct evc_decoded *decoded, const struct evc_attr *attr)
{
	const struct evc_event *event;
	struct evc_plan *plan;
	size_t i = 0;

	REQUIRE(succeeded(evc_compile(target, name, diags, &plan)), name);
	while ((event = evc_plan_event(plan, i)) && !means(event, decoded, attr))
		i++;
	REQUIRE(event, name);
	evc_plan_free(plan);
}

/* Two bits of `choice` for each of an input's members. */
static struct evc_attr_input input_of(const struct evc_attr_entry *entry, unsigned int choice)
{
	static const char *const cpus[] = { NULL, "0", "1-3,70", "3-" };
	static const char *const probes[] = { NULL, NULL, "schedule", "/no/program" };

	return (struct evc_attr_input){ .size = sizeof(struct evc_attr_input),
					.name = choice % 4 ? entry->name : NULL,
					.cpus = cpus[choice / 4 % 4],
					.probe = probes[choice / 16 % 4] };
}

static void try_compiling(struct evc_target *target, const struct evc_attr_input *inputs,
			  size_t count, unsigned int choice)
{
	static const struct evc_input unknown[MOST_DECODED];
	struct sources sources = { unknown, count };
	struct evc_plan *plan = NULL, *quiet = NULL;
	int status = evc_compile_attrs(target, inputs, count, diags, &plan);

	REQUIRE(evc_compile_attrs(target, inputs, count, NULL, &quiet) == status, "attrs");
	require_same_plan(plan, quiet);
	evc_plan_free(quiet);
	if (!succeeded_on(sources, status))
		return;
	REQUIRE(evc_plan_event_count(plan) == count && evc_plan_output_count(plan) == count,
		"attrs");
	for (size_t i = 0; i < count; i++) {
		const struct evc_event *event = evc_plan_event(plan, i);

		REQUIRE(event->attr && event->output == i, "an attr's event");
		REQUIRE((event->leader != i) == inputs[i].is_member, "an attr's leader");
	}
	try_plan(target, plan, sources, choice);
	evc_plan_free(plan);
}

static void try_planning(struct evc_target *target, const struct evc_attrs *attrs,
			 unsigned int choice)
{
	struct evc_attr_input inputs[MOST_DECODED];
	uint64_t bytes[MOST_DECODED][32];
	const struct evc_attr_entry *entry;
	size_t i;

	for (i = 0; i < MOST_DECODED && (entry = evc_attrs_get(attrs, i)); i++) {
		REQUIRE(succeeded(evc_attr_export(entry->attr, EVC_HOST_ORDER, bytes[i],
						  sizeof(bytes[i]), diags)),
			"an attr");
		inputs[i] = input_of(entry, choice >> (2 + 2 * i));
		inputs[i].attr = bytes[i];
		inputs[i].attr_size = sizeof(bytes[i]);
		inputs[i].is_member = i && !(choice >> (12 + i) & 1);
	}
	try_compiling(target, inputs, i, choice);
}

static void try_attrs(struct evc_target *target, struct evc_attrs *attrs, unsigned int choice)
{
	const struct evc_attr_entry *entry;

	for (size_t i = 0; i < MOST_DECODED && (entry = evc_attrs_get(attrs, i)); i++) {
		struct evc_decoded *decoded = try_decode(target, entry->attr);

		require_clean(entry->name);
		require_clean(entry->pmu);
		for (const struct evc_unknown_field *const *at = entry->unknown; *at; at++) {
			require_clean((*at)->name);
			require_clean((*at)->value);
		}
		REQUIRE(decoded, "an attr");
		require_way_back(target, decoded->name, decoded, entry->attr);
		for (const char *const *other = decoded->other_names; *other; other++)
			require_way_back(target, *other, decoded, entry->attr);
		evc_decoded_free(decoded);
	}
	try_planning(target, attrs, choice);
	evc_attrs_free(attrs);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct request request = request_of(data, size);
	enum evc_byte_order order = EVC_FIND_ORDER - request.choice % 4;
	struct evc_attr_input raw = { .size = sizeof(raw),
				      .attr = data + size - request.size,
				      .attr_size = request.size };
	struct evc_attrs *attrs;

	try_compiling(request.target, &raw, 1, request.choice);
	if (succeeded(evc_attrs_parse(request.text, order, diags, &attrs)))
		try_attrs(request.target, attrs, request.choice);
	if (succeeded(evc_attrs_import(data + size - request.size, request.size, order, diags,
				       &attrs)))
		try_attrs(request.target, attrs, request.choice);
	free(request.text);
	return 0;
}
