# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A group that is too big names the members that do not fit, and the others are counted.
. "$(dirname "$0")/../../support/guest.sh"

n=20000000

# expect_only_first K TOTAL
expect_only_first() {
	for i in $(seq "$1"); do
		expect_near "i$i" $n
		expect_no_text "i$i does not fit"
	done
	for i in $(seq $(($1 + 1)) "$2"); do
		expect "i$i" '<not counted>'
		expect_text "i$i does not fit in its group"
	done
	expect_text :W
	expect_no_text 'scaled from'
	expect_no_text watchdog
}

count "{$(instructions i 6)}:u" -- "$loop" $n
expect_near i6 $n
expect_no_text 'does not fit'

# cycles has a counter of its own, and a software event needs none.
count "{$(instructions i 8),cycles,faults}:u" -- "$loop" $n
expect_only_first 6 8
expect_near cycles $n
expect faults 1 300

# The kernel checks a group against an empty PMU, so this one would open and never run.
hold_counters 2
count "{$(instructions i 6)}:u" -- "$loop" $n
expect_only_first 4 6
expect_text 'opens but never runs'

# This kernel's watchdog needs no counter, so it gets no blame.
set_kernel nmi_watchdog 1
count "{$(instructions i 6)}:u" -- "$loop" $n
expect_no_text watchdog
