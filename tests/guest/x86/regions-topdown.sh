# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: sapphirerapids --watchdog, alderlake --watchdog
# A region begins with a read(), which clears TopDown's registers, and can then end with rdpmc.
. "$(dirname "$0")/../../support/meters.sh"
group='{slots,topdown-retiring,topdown-bad-spec,topdown-be-bound,topdown-mem-bound,cycles}'

# expect_shares NANOSECONDS: there are 12 slots in each, and the shares are in 255ths.
expect_shares() {
	expect_gain slots $(($1 * 12))
	slots=$(value slots)
	expect_near topdown-retiring $((slots * 64 / 255))
	expect_near topdown-bad-spec $((slots * 26 / 255))
	expect_near topdown-be-bound $((slots * 114 / 255))
	expect_near topdown-mem-bound $((slots * 77 / 255))
	expect_near cycles $((slots / 6))
}

# Another task's turn in a region costs a second read().
meter_on 1 "$group" outside 6400000 loop 6400000 outside 6400000 loop 3200000
expect_shares 9600000
expect reads 2 4
expect_text 'holds fractions'
meter_on 1 "$group" empty 100
expect reads 100 120

# The kernel takes the registers' contents at each sleep and each move.
meter_on 0-3 "$group" naps 5 hop 3200000 loop 3200000
expect_shares 16320000

# With no shares in its group, slots is an ordinary counter.
meter_on 1 '{slots,cycles}' loop 3200000 naps 5 loop 3200000
expect_gain slots $((6720000 * 12))
expect_unscaled 0

# An E-core has neither register.
if [ -e "$devices/cpu_atom" ]; then
	meter_on 3,4 "$(echo "$group" | sed 's|[a-z][a-z-]*|cpu_core/&,name=&/|g')" hop 6400000
	expect_shares 6400000
	expect_no_text scaled
fi
