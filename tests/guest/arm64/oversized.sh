# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A group that is too big names the members that do not fit, and the others are counted.
. "$(dirname "$0")/../../support/guest.sh"

n=20000000

# is_too_many EVENT: its row has the mark of a note that says so.
is_too_many() {
	sed -n 's/^ \(\[[0-9]*\]\) this event does not fit in its group.*/\1/p' "$report" >"$scratch/marks"
	grep -w "$1" "$report" | grep -qFf "$scratch/marks"
}

# expect_only_first K TOTAL
expect_only_first() {
	for i in $(seq "$1"); do
		expect_near "i$i" $n
		! is_too_many "i$i" || fail "i$i is said not to fit"
	done
	for i in $(seq $(($1 + 1)) "$2"); do
		expect "i$i" '<not counted>'
		is_too_many "i$i" || fail "no note says that i$i does not fit"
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
