// SPDX-License-Identifier: MIT
// Which PMU an entry belongs to.
#include "import.h"

/* The units whose PMU is not called uncore_UNIT. */
static const struct {
	const char *unit, *pmu;
} units[] = {
	{ "core", "core" },	    { "cpu", "core" },		{ "default_core", "core" },
	{ "cpu_atom", "cpu_atom" }, { "cpu_core", "cpu_core" }, { "cpu_lowpower", "cpu_lowpower" },
	{ "CBO", "uncore_cbox" },   { "iMPH-U", "uncore_arb" }, { "QPI LL", "uncore_qpi" },
	{ "SBO", "uncore_sbox" },   { "UPI LL", "uncore_upi" }, { "DFPMC", "amd_df" },
	{ "L3PMC", "amd_l3" },	    { "UMCPMC", "amd_umc" },	{ "ali_drw", "ali_drw" },
	{ "arm_cmn", "arm_cmn" },   { "imx8_ddr", "imx8_ddr" }, { "imx9_ddr", "imx9_ddr" },
	{ "CPU-M-CF", "cpum_cf" },  { "CPU-M-SF", "cpum_sf" },	{ "PAI-CRYPTO", "pai_crypto" },
	{ "PAI-EXT", "pai_ext" },   { "software", "software" }, { "tool", "tool" },
};

/* "hisi_sccl,ddrc" stands for PMUs such as hisi_sccl3_ddrc0. */
static const char *numbered_parts(char *unit)
{
	const char *glob = "";

	while (unit)
		glob = format("%s%s%s[0-9]*", glob, *glob ? "_" : "", strsep(&unit, ","));
	return glob;
}

const char *pmu_of(const struct table_entry *entry)
{
	const char *unit = entry_text(entry, "Unit") ?: "core";

	for (size_t i = 0; i < ARRAY_SIZE(units); i++)
		if (strcmp(units[i].unit, unit) == 0)
			return units[i].pmu;
	if (!is_word(unit)) {
		warn_at(entry_location(entry, "Unit"),
			"no PMU is known for the unit '%s', so the entry is left out", unit);
		return NULL;
	}
	return strchr(unit, ',') ? numbered_parts(lower(unit)) : format("uncore_%s", lower(unit));
}

bool is_core_pmu(const char *pmu)
{
	return strcmp(pmu, "core") == 0 || strncmp(pmu, "cpu_", 4) == 0;
}

const char *compat_of(const struct table_entry *entry)
{
	const char *regex = entry_text(entry, "Compat"), *words = " compat";
	json_t *globs, *glob;
	size_t i;

	if (!regex) {
		warn_at(entry->location,
			"an entry in a sys folder needs Compat, so it is left out");
		return NULL;
	}
	globs = globs_of_regex(regex);
	if (!globs) {
		warn_at(entry_location(entry, "Compat"),
			"no glob expresses '%s', so the entry is left out", regex);
		return NULL;
	}
	json_array_foreach(globs, i, glob) {
		words = format("%s%c%s", words, i ? '|' : '=', json_string_value(glob));
	}
	json_decref(globs);
	return words;
}
