// SPDX-License-Identifier: MIT
/* --layout, for the commands that read a data source. */
#include "cli.h"

#include <string.h>

enum evc_data_layout data_layout;

static void take_layout(const struct cli_option *option, const char *value)
{
	static const char *const names[] = {
		[EVC_LAYOUT_MERGED] = "merged", [EVC_LAYOUT_LVLX] = "lvlx"
	};

	for (data_layout = 0; data_layout < ARRAY_SIZE(names); data_layout++)
		if (strcmp(value, names[data_layout]) == 0)
			return;
	die_usage("--%s is merged or lvlx, and not '%s'", option->name, value);
}

const struct cli_option layout_options[] = {
	{ "layout", 0, "merged|lvlx", "of data sources: Linux's, or the one proposed before it",
	  .take = take_layout },
	{ 0 },
};
