# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Twelve events share six counters, and each is scaled to within 1% of the truth.
. "$(dirname "$0")/../../support/guest.sh"

n=400000000

count "$(instructions i 12 u)" -- "$loop" $n
for i in $(seq 12); do
	expect_near "i$i" $n
done
[ "$(grep -cE 'scaled from (4[5-9]|5[0-4])\.' "$report")" = 12 ] ||
	fail "not every row says that it was measured half of the time"

count --no-scale "$(instructions i 12 u)" -- "$loop" $((n / 2))
expect i1 $((n / 5)) $((n * 3 / 10))
expect_text 'not scaled'
