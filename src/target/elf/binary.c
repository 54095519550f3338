// SPDX-License-Identifier: MIT
#include "binary.h"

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
