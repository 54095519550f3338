// SPDX-License-Identifier: MIT
/* The sysctl tells that hard lockups are detected, but only some kernels do that with a counter. */
#include "watchdog.h"
#include "text.h"

const char *target_watchdog_option(struct evc_target *target)
{
	const char *globs = target_arch(target)->watchdog_needs;
	const char *line = globs ? target_text(target, BOOT_OPTIONS) : NULL;
	strings options = text_split(&target_job(target)->scratch, line, " ");

	FOR_EACH(option, options)
		if (text_matches(globs, *option))
			return *option;
	return line ? "" : NULL;
}

enum watchdog target_watchdog(struct evc_target *target)
{
	const struct arch *arch = target_arch(target);
	const char *option;
	int64_t on;

	if (!arch->watchdog_counts)
		return WATCHDOG_HOLDS_NONE;
	if (!target_integer(target, SYSCTL_DIR "/nmi_watchdog", &on))
		return target->name ? WATCHDOG_NOT_RECORDED : WATCHDOG_HOLDS_NONE;
	if (!on)
		return WATCHDOG_HOLDS_NONE;
	if (!arch->watchdog_needs)
		return WATCHDOG_HOLDS_ONE;
	option = target_watchdog_option(target);
	if (!option)
		return WATCHDOG_NOT_RECORDED;
	return *option ? WATCHDOG_HOLDS_ONE : WATCHDOG_HOLDS_NONE;
}
