// SPDX-License-Identifier: MIT
/* abi: the field table, against the compiler's own layout of the kernel's header. */
/* First, as constants.h has macros with the names of its enumerators. */
#include <linux/perf_event.h>
#undef PERF_SAMPLE_BRANCH_PLM_ALL
#undef PERF_AUX_FLAG_TRUNCATED
#undef PERF_AUX_FLAG_PARTIAL
#undef PERF_AUX_FLAG_COLLISION

#include "attr.h"
#include "suite.h"
#include "symbols.h"

/* Those of Linux 5.13, which any supported system's header has. */
/* clang-format off */
#define KERNEL_FIELDS(X) \
	X(type) X(config) X(sample_period) X(sample_freq) X(sample_type) X(read_format) \
	X(disabled) X(inherit) X(pinned) X(exclusive) X(exclude_user) X(exclude_kernel) \
	X(exclude_hv) X(exclude_idle) X(mmap) X(comm) X(freq) X(inherit_stat) X(enable_on_exec) \
	X(task) X(watermark) X(precise_ip) X(mmap_data) X(sample_id_all) X(exclude_host) \
	X(exclude_guest) X(exclude_callchain_kernel) X(exclude_callchain_user) X(mmap2) \
	X(comm_exec) X(use_clockid) X(context_switch) X(write_backward) X(namespaces) X(ksymbol) \
	X(bpf_event) X(aux_output) X(cgroup) X(text_poke) X(build_id) X(inherit_thread) \
	X(remove_on_exec) X(sigtrap) X(wakeup_events) X(wakeup_watermark) X(bp_type) X(bp_addr) \
	X(config1) X(bp_len) X(config2) X(branch_sample_type) X(sample_regs_user) \
	X(sample_stack_user) X(clockid) X(sample_regs_intr) X(aux_watermark) X(sample_max_stack) \
	X(aux_sample_size) X(sig_data)
/* clang-format on */

static void assert_exports(const char *name, uint64_t value, const struct perf_event_attr *kernels)
{
	struct perf_event_attr ours;
	struct evc_attr attr = { 0 };

	ck_assert_msg(field_find(name) != ATTR_FIELDS, "there is no field %s", name);
	attr_set(&attr, field_find(name), value);
	assert_ok(evc_attr_export(&attr, EVC_HOST_ORDER, &ours, sizeof(ours), diags));
	ck_assert_msg(!memcmp((char *)&ours, (const char *)kernels, sizeof(ours)),
		      "%s is misplaced", name);
}

/* The first shows a field's extent, and the second the order of its bytes and bits. */
static const uint64_t patterns[] = { UINT64_MAX, 0x0807060504030201 };

TEST_EACH(fields_lie_where_the_kernel_has_them, patterns)
{
	struct perf_event_attr kernels;

#define COMPARE_FIELD(name)                   \
	memset(&kernels, 0, sizeof(kernels)); \
	kernels.size = sizeof(kernels);       \
	kernels.name = patterns[i];           \
	assert_exports(#name, patterns[i], &kernels);
	KERNEL_FIELDS(COMPARE_FIELD)
}

TEST_TIMES(each_bit_belongs_to_one_field, 2)
{
	uint8_t seen[ATTR_BYTES] = { 0 }, bytes[ATTR_BYTES], overlap = 0;

	for (enum field field = 0; field < ATTR_FIELDS; field++) {
		struct evc_attr attr = { 0 };

		attr_set(&attr, field, UINT64_MAX);
		attr_store(&attr, i, bytes);
		for (size_t n = 0; n < ATTR_BYTES; n++) {
			overlap |= seen[n] & bytes[n];
			seen[n] |= bytes[n];
		}
	}
	ck_assert_uint_eq(overlap, 0);
	ck_assert_mem_eq(seen, memset(bytes, 0xff, ATTR_BYTES), ATTR_BYTES);
}

static const struct {
	enum field field;
	uint64_t value;
	size_t offset;
	uint8_t little[4], big[4];
} orders[] = {
	{ ATTR_TYPE, 0x0102, 0, { 2, 1, 0, 0 }, { 0, 0, 1, 2 } },
	{ ATTR_CONFIG, 0x0102030405060708, 8, { 8, 7, 6, 5 }, { 1, 2, 3, 4 } },
	{ ATTR_DISABLED, 1, 40, { 0x01 }, { 0x80 } },
	{ ATTR_EXCLUDE_KERNEL, 1, 40, { 0x20 }, { 0x04 } },
	/* It straddles two bytes, and its low bit changes sides. */
	{ ATTR_PRECISE_IP, 1, 40, { 0, 0x80, 0 }, { 0, 0, 0x80 } },
	{ ATTR_PRECISE_IP, 2, 40, { 0, 0, 0x01 }, { 0, 0x01, 0 } },
	{ ATTR_SAMPLE_MAX_STACK, 0x0102, 108, { 2, 1 }, { 1, 2 } },
	{ ATTR_AUX_PAUSE, 1, 116, { 0x02 }, { 0x40 } },
	{ ATTR_CONFIG3, 1, 128, { 1 }, { 0 } },
	{ ATTR_CONFIG4, 1, 140, { 0 }, { 0, 0, 0, 1 } },
};

TEST_EACH(exports_in_either_byte_order, orders)
{
	struct evc_attr attr = { 0 };
	uint8_t bytes[ATTR_BYTES];

	attr_set(&attr, orders[i].field, orders[i].value);
	assert_ok(evc_attr_export(&attr, EVC_LITTLE_ENDIAN, bytes, sizeof(bytes), diags));
	ck_assert_mem_eq(bytes + orders[i].offset, orders[i].little, 4);
	assert_ok(evc_attr_export(&attr, EVC_BIG_ENDIAN, bytes, sizeof(bytes), diags));
	ck_assert_mem_eq(bytes + orders[i].offset, orders[i].big, 4);
}

TEST(export_drops_no_field_and_clears_a_larger_struct)
{
	struct evc_attr attr = { 0 };
	uint8_t bytes[200];

	memset(bytes, 0xff, sizeof(bytes));
	attr_set(&attr, ATTR_CONFIG3, 1);
	assert_refused(evc_attr_export(&attr, EVC_HOST_ORDER, bytes, 128, diags), EVC_TOO_BIG,
		       "config3");
	assert_refused(evc_attr_export(&attr, EVC_HOST_ORDER, bytes, 8, diags), EVC_INVALID,
		       "8 bytes");
	ck_assert_uint_eq(bytes[0], 0xff);
	assert_ok(evc_attr_export(&attr, EVC_LITTLE_ENDIAN, bytes, sizeof(bytes), diags));
	ck_assert(bytes[4] == sizeof(bytes) && bytes[199] == 0);
}

TEST(a_union_member_is_named_for_its_use)
{
	struct evc_attr attr = { 0 };
	uint64_t value;

	ck_assert_str_eq(field_name(ATTR_CONFIG1, &attr), "config1");
	attr_set(&attr, ATTR_TYPE, PERF_TYPE_BREAKPOINT);
	ck_assert_str_eq(field_name(ATTR_CONFIG1, &attr), "bp_addr");
	ck_assert_int_eq(evc_attr_get(&attr, "nonesuch", &value), EVC_INVALID);
}

TEST(only_selecting_fields_tell_events_apart)
{
	struct evc_attr a = { 0 }, b = { 0 };

	attr_set(&b, ATTR_SAMPLE_PERIOD, 1000);
	ck_assert(attr_selects_same(&a, &b));
	attr_set(&b, ATTR_EXCLUDE_USER, 1);
	ck_assert(!attr_selects_same(&a, &b));
}

TEST(symbols_are_the_kernels_and_drop_no_bit)
{
	struct evc_attr attr = { 0 };

	attr_set(&attr, ATTR_TYPE, PERF_TYPE_SOFTWARE);
	attr_set(&attr, ATTR_CONFIG, PERF_COUNT_SW_PAGE_FAULTS_MAJ);
	attr_set(&attr, ATTR_SAMPLE_TYPE, PERF_SAMPLE_IP | PERF_SAMPLE_DATA_SRC | BIT(63));
	ck_assert_str_eq(attr_symbol(arena, &attr, ATTR_TYPE), "PERF_TYPE_SOFTWARE");
	ck_assert_str_eq(attr_symbol(arena, &attr, ATTR_CONFIG), "PERF_COUNT_SW_PAGE_FAULTS_MAJ");
	ck_assert_str_eq(attr_symbol(arena, &attr, ATTR_SAMPLE_TYPE),
			 "IP|DATA_SRC|0x8000000000000000");
	attr_set(&attr, ATTR_CONFIG, 1000);
	ck_assert_ptr_null(attr_symbol(arena, &attr, ATTR_CONFIG));
}
