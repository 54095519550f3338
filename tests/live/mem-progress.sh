# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A long run of evc mem shows progress on a terminal, and nowhere else.
. "$(dirname "$0")/../support/live.sh"
command -v script >/dev/null || skip "it needs script(1), for a terminal"

count mem -e minor-faults -- sleep 2
! grep -q 'so far' "$report" || fail "progress went into a file"

# shellcheck disable=SC2016
script -qec '"$EVC" mem -e minor-faults -- sleep 2' /dev/null >"$report" </dev/null || fail "it failed"
expect_text 'samples so far, 0 lost'
