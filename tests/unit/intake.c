// SPDX-License-Identifier: MIT
#include "attr.h"
#include "suite.h"

#include <evc/evc.h>

TEST(each_size_comes_back_in_either_order)
{
	uint8_t bytes[256], again[sizeof(bytes)];

	for (size_t size = ATTR_FIRST_BYTES; size <= sizeof(bytes); size += 8) {
		for (int order = EVC_LITTLE_ENDIAN; order <= EVC_BIG_ENDIAN; order++) {
			const struct evc_attr_entry *entry;
			struct evc_attrs *attrs;
			struct evc_attr attr;
			size_t unknown = 0, known = MIN(size, ATTR_BYTES);

			for (size_t at = 0; at < sizeof(bytes); at++)
				bytes[at] = (uint8_t)(at * 37 + size);
			attr_load(&attr, false, bytes, size);
			attr_set(&attr, ATTR_SIZE, size);
			attr_store(&attr, order == EVC_BIG_ENDIAN, bytes);
			ck_assert_int_eq(
				evc_attrs_import(bytes, size, EVC_FIND_ORDER, NULL, &attrs), 0);
			entry = evc_attrs_get(attrs, 0);
			ck_assert_int_eq(evc_attr_export(entry->attr, order, again, size, NULL), 0);
			ck_assert_mem_eq(again, bytes, known);
			while (entry->unknown[unknown])
				unknown++;
			ck_assert_uint_eq(unknown, (size - known) / 8);
			evc_attrs_free(attrs);
		}
	}
}

TEST(a_text_cut_anywhere_gives_attrs_or_an_error_within_it)
{
	static const char *const texts[] = {
		"[pid 1] perf_event_open({type=0x1 /* x */, config=1<<2|PERF_COUNT_SW_DUMMY, n=1, "
		"...}",
		"perf_event_attr:\n  type  4 (cpu)\n  { bp_len, config2 }  0x4\n  new  1\n---\n",
		"a:u: type: 1 (software), { sample_period, sample_freq }: 1, clockid: -1\n",
		"0x01, \\x02 0304",
	};

	FOR_ARRAY(text, texts) {
		for (size_t length = 0; length <= strlen(*text); length++) {
			struct evc_diags *said = evc_diags_new();
			struct evc_attrs *attrs = NULL;
			char cut[128] = "";

			memcpy(cut, *text, length);
			if (evc_attrs_parse(cut, EVC_FIND_ORDER, said, &attrs) == EVC_OK)
				ck_assert_uint_le(evc_attrs_get(attrs, 0)->end, length);
			else
				ck_assert_uint_le(evc_diags_get(said, 0)->end, length);
			evc_attrs_free(attrs);
			evc_diags_free(said);
		}
	}
}

static const struct {
	const char *machine, *cpu_id;
	struct evc_recorded_pmu pmu;
	const char *attr, *name;
} origins[] = {
	{ "x86_64", "GenuineIntel,6,85,4", { "cpu", 4 }, "type=4,config=0x82d0", "mem-stores" },
	{ "x86_64", "GenuineIntel,6,85,4", { "msr", 77 }, "type=77", "tsc" },
	{ "x86_64", "GenuineIntel,6,126,5", { "cpu", 4 }, "type=4,config=0x81d0", "all_loads" },
	{ "x86_64", "AuthenticAMD,23,49,0", { "cpu", 4 }, "type=4,config=0xc1", "ex_ret_cops" },
	{ "aarch64",
	  "0x00000000410fd080",
	  { "armv8_cortex_a72", 9 },
	  "type=9,config=8",
	  "inst_retired" },
	{ "ppc64le", "78,4610", { "cpu", 4 }, "type=4,config=0x400fa", "pm_run_inst_cmpl" },
};

TEST_EACH(an_origin_gives_its_own_numbers_and_its_cpus_names, origins)
{
	const struct evc_recorded_pmu *const pmus[] = { &origins[i].pmu, NULL };
	struct evc_origin origin = { .machine = origins[i].machine,
				     .cpu_id = origins[i].cpu_id,
				     .pmus = pmus };
	struct evc_decoded *decoded;
	struct evc_target *target;
	struct evc_attrs *attrs;

	ck_assert_int_eq(evc_target_open_origin(&origin, NULL, NULL, &target), 0);
	ck_assert_int_eq(evc_attrs_parse(origins[i].attr, EVC_FIND_ORDER, NULL, &attrs), 0);
	ck_assert_int_eq(evc_decode(target, evc_attrs_get(attrs, 0)->attr, NULL, &decoded), 0);
	ck_assert_msg(strcasestr(decoded->name, origins[i].name), "it is %s", decoded->name);
	evc_decoded_free(decoded);
	evc_attrs_free(attrs);
	evc_target_close(target);
}
