// SPDX-License-Identifier: MIT
/* An attr as it lies in memory, and those bytes in hex. */
#include "attr_input.h"
#include "text.h"

#include <inttypes.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define HEX_SEPARATORS SPACES ",:"

/* Below 65536, no size reads as one in both byte orders. */
static bool is_size(uint64_t size)
{
	return size >= ATTR_FIRST_BYTES && size <= UINT16_MAX;
}

static uint64_t stated_size(const uint8_t *bytes, bool big_endian)
{
	struct evc_attr head;

	attr_load(&head, big_endian, bytes, ATTR_FIRST_BYTES);
	return attr_get(&head, ATTR_SIZE);
}

static bool find_order(struct job *job, const uint8_t *bytes, enum evc_byte_order order)
{
	bool big_endian =
		order == EVC_FIND_ORDER ? is_size(stated_size(bytes, true)) : is_big_endian(order);
	uint64_t size = stated_size(bytes, big_endian);

	if (!size && order == EVC_FIND_ORDER)
		job_fail(job, EVC_CODE_AMBIGUOUS, NOWHERE,
			 "this attr's size field is 0, so it does not tell the byte order\n%s",
			 advice(job, EVC_ADVICE_GIVE_BYTE_ORDER));
	if (size && !is_size(size))
		job_fail(
			job, EVC_CODE_BAD_VALUE, NOWHERE,
			"this attr's size field is %" PRIu64 ", which no attr has\n%s", size,
			is_size(stated_size(bytes, !big_endian))
				? "it has the other byte order"
				: "give the bytes in the order of their addresses, from `type` on");
	return big_endian;
}

static void report_rest(struct attr_reader *in, const uint8_t *bytes, size_t from, size_t size)
{
	for (size_t end; from < size; from = end) {
		struct text hex = { .arena = &in->job->scratch };

		end = MIN(from + 8, size);
		for (size_t i = from; i < end; i++)
			text_printf(&hex, "%02x", bytes[i]);
		if (strspn(text_string(&hex), "0") < hex.length)
			add_unknown(in, job_printf(in->job, "bytes %zu-%zu", from, end - 1),
				    hex.data);
	}
}

void take_bytes_of_attr(struct attr_reader *in, const uint8_t *bytes, size_t size,
			enum evc_byte_order order)
{
	bool big_endian;
	size_t stated;

	if (size < ATTR_FIRST_BYTES || size > UINT16_MAX)
		job_fail(in->job, EVC_CODE_BAD_VALUE, NOWHERE,
			 "an attr has from %d to %d bytes, and this has %zu", ATTR_FIRST_BYTES,
			 UINT16_MAX, size);
	big_endian = find_order(in->job, bytes, order);
	/* The kernel takes a size of 0 for the first one, and reads nothing past the size. */
	stated = stated_size(bytes, big_endian) ?: ATTR_FIRST_BYTES;
	if (stated > size)
		job_fail(in->job, EVC_CODE_CUT_SHORT, NOWHERE,
			 "this attr is cut short: its size field is %zu, and it has %zu bytes",
			 stated, size);
	attr_load(&in->entry->attr, big_endian, bytes, stated);
	report_rest(in, bytes, MIN(stated, ATTR_BYTES), size);
}

static const char *skip_prefix(const char *text)
{
	return after(text, "0x") ?: after(text, "\\x") ?: text;
}

bool looks_like_hex(const char *text)
{
	const char *digits = skip_prefix(text);
	size_t length = strspn(digits, HEX_DIGITS);

	return length >= 8 || (length >= 2 && strchr(HEX_SEPARATORS "\\", digits[length]));
}

void take_hex(struct attr_reader *in, enum evc_byte_order order)
{
	VEC(uint8_t) bytes = { 0 };

	begin_entry(in);
	while (*in->at) {
		const char *digits = skip_prefix(in->at),
			   *end = digits + strspn(digits, HEX_DIGITS);

		if (end == digits)
			job_fail(in->job, EVC_CODE_SYNTAX, span_of(in, end, end + !!*end),
				 "this is not a hex digit\n"
				 "give the bytes alone, "
				 "as `xxd -p` or `od -An -v -tx1` prints them");
		if ((end - digits) % 2)
			job_fail(in->job, EVC_CODE_SYNTAX, span_of(in, digits, end),
				 "a byte takes two hex digits, and here are %td", end - digits);
		if (digits != in->at && end - digits > 2 && bytes.count)
			job_fail(in->job, EVC_CODE_SYNTAX, span_of(in, in->at, end),
				 "this is a number of several bytes, whose order is not known\n"
				 "dump single bytes, as gdb's x/128xb does");
		for (uint64_t byte = 0; digits < end; digits += 2) {
			text_number((char[]){ digits[0], digits[1], '\0' }, 16, &byte, NULL);
			PUSH(&in->job->scratch, bytes, (uint8_t)byte);
		}
		in->entry->view.end = end - in->text;
		in->at = end + strspn(end, HEX_SEPARATORS);
	}
	take_bytes_of_attr(in, bytes.at, bytes.count, order);
}
