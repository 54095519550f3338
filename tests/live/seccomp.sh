# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A container's seccomp filter is not mistaken for perf_event_paranoid.
. "$(dirname "$0")/../support/live.sh"

eperm=1 enosys=38
for error in $eperm $enosys; do
	expect_status 0 "$PROGRAMS/sandbox" "$error" "$EVC" task-clock -- true
	expect task-clock "<not permitted>"
	expect_text "a seccomp filter blocks perf_event_open"
	! grep -q 'sudo sysctl' "$report" || fail "a sysctl is offered, which would not help"
	expect_status 0 "$PROGRAMS/sandbox" "$error" "$EVC" --format json task-clock -- true
	expect_text "\"errno\":$error,"
done
