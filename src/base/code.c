// SPDX-License-Identifier: MIT
#include "util.h"

#include <evc/base.h>

/* Arrays of characters, unlike pointers, need no relocation at start-up. */
static const char names[][sizeof("needs-system-wide")] = {
	[EVC_CODE_OTHER] = "other",
	[EVC_CODE_SYNTAX] = "syntax",
	[EVC_CODE_UNKNOWN_EVENT] = "unknown-event",
	[EVC_CODE_UNKNOWN_PMU] = "unknown-pmu",
	[EVC_CODE_UNKNOWN_TERM] = "unknown-term",
	[EVC_CODE_UNKNOWN_MODIFIER] = "unknown-modifier",
	[EVC_CODE_UNKNOWN_METRIC] = "unknown-metric",
	[EVC_CODE_UNKNOWN_FUNCTION] = "unknown-function",
	[EVC_CODE_UNKNOWN_TARGET] = "unknown-target",
	[EVC_CODE_BAD_VALUE] = "bad-value",
	[EVC_CODE_CONFLICT] = "conflict",
	[EVC_CODE_AMBIGUOUS] = "ambiguous",
	[EVC_CODE_SUSPICIOUS] = "suspicious",
	[EVC_CODE_IGNORED] = "ignored",
	[EVC_CODE_SEVERAL_EVENTS] = "several-events",
	[EVC_CODE_NOT_AN_ATTR] = "not-an-attr",
	[EVC_CODE_TOO_BIG] = "too-big",
	[EVC_CODE_UNAVAILABLE] = "unavailable",
	[EVC_CODE_UNKNOWN_CPU] = "unknown-cpu",
	[EVC_CODE_NO_LIBRARY] = "no-library",
	[EVC_CODE_NO_FILE] = "no-file",
	[EVC_CODE_BAD_FILE] = "bad-file",
	[EVC_CODE_CUT_SHORT] = "cut-short",
	[EVC_CODE_NO_DETAIL] = "no-detail",
	[EVC_CODE_NO_MATCH] = "no-match",
	[EVC_CODE_BAD_CALL] = "bad-call",
	[EVC_CODE_WRONG_THREAD] = "wrong-thread",
	[EVC_CODE_COMMAND] = "command",
	[EVC_CODE_SYSTEM] = "system",
	[EVC_CODE_PARANOID] = "paranoid",
	[EVC_CODE_NOT_PERMITTED] = "not-permitted",
	[EVC_CODE_SECCOMP] = "seccomp",
	[EVC_CODE_NO_PMU] = "no-pmu",
	[EVC_CODE_NOT_SUPPORTED] = "not-supported",
	[EVC_CODE_BAD_SETTINGS] = "bad-settings",
	[EVC_CODE_BAD_GROUP] = "bad-group",
	[EVC_CODE_CANNOT_SAMPLE] = "cannot-sample",
	[EVC_CODE_NEEDS_SYSTEM_WIDE] = "needs-system-wide",
	[EVC_CODE_DOES_NOT_FIT] = "does-not-fit",
	[EVC_CODE_NO_COUNTER] = "no-counter",
	[EVC_CODE_NO_RESOURCE] = "no-resource",
	[EVC_CODE_NO_TASK] = "no-task",
	[EVC_CODE_OFFLINE] = "offline",
	[EVC_CODE_OTHER_CPUS] = "other-cpus",
	[EVC_CODE_USER_ONLY] = "user-only",
	[EVC_CODE_FALLBACK] = "fallback",
	[EVC_CODE_REGROUPED] = "regrouped",
	[EVC_CODE_PARTIAL] = "partial",
	[EVC_CODE_SWITCHED_OFF] = "switched-off",
	[EVC_CODE_LOST] = "lost",
	[EVC_CODE_NO_READING] = "no-reading",
	[EVC_CODE_ESTIMATE] = "estimate",
	[EVC_CODE_WIDER_SCOPE] = "wider-scope",
	[EVC_CODE_NEEDS_SYSCALL] = "needs-syscall",
};

const char *evc_code_name(enum evc_code code)
{
	return (size_t)code < ARRAY_SIZE(names) ? names[code] : NULL;
}
