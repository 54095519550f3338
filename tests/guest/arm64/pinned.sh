# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A pinned event has its counter all the time, or says that it lost it.
. "$(dirname "$0")/../../support/guest.sh"

n=100000000
lost='the event is pinned, and the PMU had no counter for it'

count "$(instructions i 10 u),instructions/name=pinned/uD" -- "$loop" $n
expect_near pinned $n
[ "$(grep -c 'scaled from' "$report")" = 10 ] || fail "it is not just the ten others that take turns"

count "$(instructions i 7 uD)" -- "$loop" $n
for i in $(seq 6); do
	expect_near "i$i" $n
done
expect i7 '<not counted>'
expect_text "$lost"
expect_no_text watchdog

# A CPU's pinned events outrank a task's, so this one loses its counter in mid-run.
count instructions:uD,faults -- "$EVC" -aq "$(instructions held 6 D)" -- "$loop" $n
expect instructions:uD '<not counted>'
expect_text "$lost"
expect faults 1 10000

# So does a child's copy, while the command sleeps through it and keeps its own.
count instructions:uD -- sh -c '"$@"; true' sh "$EVC" -aq "$(instructions held 6 D)" -- "$loop" $n
expect instructions:uD '<not counted>'
expect_text "$lost"

# Forks, intervals and a late start are no loss.
count -D 5 -I 10 --summary instructions:uD -- "$workload" spin 30 forks 4
expect_no_text "$lost"
expect_no_text '<not'
