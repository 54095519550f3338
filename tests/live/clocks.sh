# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Time, in the unit of each event. A busy machine can stretch it without bound, but not shrink it.
. "$(dirname "$0")/../support/live.sh"

count task-clock,duration_time,user_time,system_time -- "$workload" spin 50
expect task-clock 45 60000
expect duration_time 50000000 60000000000
[ $(($(value user_time) + $(value system_time))) -ge 45000000 ] || fail "CPU time is missing"
expect_text elapsed
