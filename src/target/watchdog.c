// SPDX-License-Identifier: MIT
/* The sysctl tells that hard lockups are detected, but only some kernels do that with a counter. */
#include "watchdog.h"
#include "text.h"

static enum watchdog with_boot_option(struct evc_target *target, const char *globs)
{
	const char *line = target_text(target, "/proc/cmdline");
	strings options = text_split(&target_job(target)->scratch, line, " ");

	FOR_EACH(option, options)
		if (text_matches(globs, *option))
			return WATCHDOG_HOLDS_ONE;
	return line ? WATCHDOG_HOLDS_NONE : WATCHDOG_NOT_RECORDED;
}

enum watchdog target_watchdog(struct evc_target *target)
{
	const struct arch *arch = target_arch(target);
	int64_t on;

	if (!arch->watchdog_counts)
		return WATCHDOG_HOLDS_NONE;
	if (!target_integer(target, SYSCTL_DIR "/nmi_watchdog", &on))
		return target->name ? WATCHDOG_NOT_RECORDED : WATCHDOG_HOLDS_NONE;
	if (!on)
		return WATCHDOG_HOLDS_NONE;
	return arch->watchdog_needs ? with_boot_option(target, arch->watchdog_needs)
				    : WATCHDOG_HOLDS_ONE;
}
