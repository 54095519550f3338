# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The members that a weak group has no room for are counted apart, and all are scaled.
. "$(dirname "$0")/../../support/guest.sh"

n=400000000

count "{$(instructions i 8)}:uW" -- "$loop" $n
for i in $(seq 8); do
	expect_near "i$i" $n
done
expect_text 'counted apart from its weak group'
# Those that fit stay together.
expect i6 "$(value i1)"

count "{$(instructions i 6)}:uW" -- "$loop" 20000000
expect_near i6 20000000
expect_no_text 'weak group'
expect_no_text 'scaled from'

# This group would open whole, and never run.
hold_counters 2
count "{$(instructions i 5)}:uW" -- "$loop" $n
for i in $(seq 5); do
	expect_near "i$i" $n
done
expect_text 'counted apart from its weak group'
