// SPDX-License-Identifier: MIT
#include "binary.h"

#include <stdlib.h>

const struct function *binary_function_at(const struct binary *binary, uint64_t address)
{
	const struct function *functions = binary->functions.at, *best = NULL;
	size_t low = 0, high = binary->functions.count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (functions[middle].address <= address)
			low = middle + 1;
		else
			high = middle;
	}
	while (low-- && functions[low].address == functions[high - 1].address)
		if (address - functions[low].address < MAX(functions[low].size, 1))
			best = &functions[low];
	return best;
}

bool binary_offset_of(const struct binary *binary, uint64_t address, uint64_t *offset)
{
	FOR_EACH(segment, binary->segments) {
		if (address - segment->address < segment->size) {
			*offset = address - segment->address + segment->offset;
			return true;
		}
	}
	return false;
}

bool binary_address_of(const struct binary *binary, uint64_t offset, uint64_t *address)
{
	FOR_EACH(segment, binary->segments) {
		if (offset - segment->offset < segment->size) {
			*address = offset - segment->offset + segment->address;
			return true;
		}
	}
	return false;
}

static int compare_with_variable(const void *key, const void *element)
{
	const struct variable *variable = element;
	const uint64_t *address = key;

	return *address < variable->address ? -1 : *address - variable->address >= variable->size;
}

const struct variable *binary_variable_at(const struct binary *binary, uint64_t address)
{
	const struct variable *first = binary->variables.at, *found;

	if (!first)
		return NULL;
	found = bsearch(&address, first, binary->variables.count, sizeof(*first),
			compare_with_variable);
	while (found && found > first && !compare_with_variable(&address, found - 1))
		found--;
	return found;
}

bool binary_has_build_id(const struct binary *binary, const void *id, size_t size)
{
	return size && binary->build_id_size == size && !memcmp(binary->build_id, id, size);
}
