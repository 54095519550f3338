# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: skylakex --watchdog, sapphirerapids --vm, alderlake --watchdog, alderlake --no-e-cores, zen4 --watchdog
# A meter reads by rdpmc where the kernel allows it, and by read() where not, with the same counts.
. "$(dirname "$0")/../../support/meters.sh"
pair='{cycles,instructions}'

meter_on 1 "$pair" outside 6400000 loop 6400000 outside 6400000 loop 3200000
expect_gain cycles 19200000
expect_gain instructions 28800000
expect_unscaled 0
expect_text 'read in user space'

# The thread moves within a region, and sleeps. A user sees three quarters.
expect_status 0 as_nobody taskset -c 0-3 "$metered" "$pair" hop 3200000 naps 5
expect_gain cycles $((13120000 * 3 / 2))
expect_unscaled 0

# No other system call comes with a region either.
for regions in 100 200; do
	expect_status 0 setarch -R strace -o "$scratch/$regions" "$metered" "$pair" empty $regions
done
[ "$(wc -l <"$scratch/100")" = "$(wc -l <"$scratch/200")" ] || fail "regions make system calls"

# Twelve events take turns, so some have no register at either end.
meter_on 1 "$(instructions i 12)" loop 128000000
for i in 1 6 12; do
	expect_gain "i$i" 384000000
done
[ "$(grep -c 'scaled from' "$report")" = 12 ] || fail "not every count says that it is scaled"

for switch in "$devices"/cpu*/rdpmc; do
	echo 0 >"$switch"
done
meter_on 1 "$pair" loop 9600000
expect_gain cycles 19200000
expect_gain instructions 28800000
expect reads 2 4
expect_text 'does not let user space read'
