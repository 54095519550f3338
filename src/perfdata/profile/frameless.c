// SPDX-License-Identifier: MIT
/*
 * The kernel follows frame pointers, so it misses the caller of a function that has set up no
 * frame. This finds that caller in the sampled stack or registers. Unlike names, it is needed at
 * each sample, or the profile would have to keep those words.
 */
#include "names.h"

#define PERF_REG_ARM64_LR 30

struct unwind_table {
	struct cfi_reader *reader; /* or NULL */
	struct binary layout;	   /* only its segments */
	struct unwind_table *next;
};

static const struct unwind_table *unwind_table_of(struct evc_profile *profile, struct dso *object)
{
	struct arena *arena = &profile->arena;
	struct unwind_table *table;
	const char *problem, *path;

	if (object->unwind_table)
		return object->unwind_table;
	table = NEW(arena, struct unwind_table);
	problem = cfi_problem(arena->job);
	if (problem && !profile->unwind_tables)
		job_warn(arena->job, EVC_CODE_NO_LIBRARY, NOWHERE,
			 "the callers of functions without a frame are missing: %s", problem);
	path = problem ? NULL : dso_read_segments(profile, object, &table->layout);
	table->reader = path ? cfi_open(arena, path) : NULL;
	table->next = profile->unwind_tables;
	return profile->unwind_tables = object->unwind_table = table;
}

static struct return_rule rule_of(struct evc_profile *profile, struct hotspot_row *instruction)
{
	struct dso *object = instruction->key.object;
	const struct unwind_table *table;
	struct return_rule rule = { 0 };
	uint64_t address;

	if (instruction->has_rule)
		return (struct return_rule){ instruction->rule_end, instruction->return_offset };
	if (!object || !object->path || *object->path != '/')
		return rule;
	table = unwind_table_of(profile, object);
	if (table->reader && binary_address_of(&table->layout, instruction->key.address, &address))
		rule = cfi_return_rule(table->reader, address);
	instruction->rule_end = rule.end;
	instruction->return_offset = rule.offset;
	instruction->has_rule = true;
	return rule;
}

/* The registers follow a word that tells their ABI. */
static uint64_t link_register(const struct evc_record *record)
{
	size_t offset;

	if (record->size < offsetof(struct evc_record, user_regs_mask) + sizeof(uint64_t) ||
	    !(record->user_regs_mask & BIT(PERF_REG_ARM64_LR)))
		return 0;
	offset = sizeof(uint64_t) *
		 (1 + __builtin_popcountll(record->user_regs_mask & (BIT(PERF_REG_ARM64_LR) - 1)));
	return offset < record->user_regs.size ? word_at(record, record->user_regs, offset) : 0;
}

uint64_t frameless_return_address(struct evc_profile *profile, struct hotspot_row *sampled,
				  struct hotspot_row *interrupted, const struct evc_record *record)
{
	struct return_rule rule = rule_of(profile, interrupted);

	if (!rule.end)
		return 0;
	/* After a precise sample, the thread runs on a little before its stack is read. */
	if (sampled->key.object != &profile->kernel &&
	    (sampled->key.object != interrupted->key.object ||
	     rule_of(profile, sampled).end != rule.end))
		return 0;
	if (rule.offset == IN_LINK_REGISTER)
		return link_register(record);
	if (rule.offset + sizeof(uint64_t) > record->user_stack.size)
		return 0;
	return word_at(record, record->user_stack, rule.offset);
}

void frameless_close(struct evc_profile *profile)
{
	FOR_LIST(table, profile->unwind_tables)
		if (table->reader)
			cfi_close(table->reader);
}
