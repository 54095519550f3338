# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A meter on a real PMU: in user space where the kernel allows it, and by read() where not.
. "$(dirname "$0")/../../support/guest.sh"
metered=$PROGRAMS/metered

meter() {
	expect_status 0 "$metered" "$@"
}

# expect_calls EVENTS N: a start, a read and a stop make N system calls each.
expect_calls() {
	count raw_syscalls:sys_enter -- "$metered" "$1" empty 1000
	fewer=$(value raw_syscalls:sys_enter)
	count raw_syscalls:sys_enter -- "$metered" "$1" empty 2000
	expect raw_syscalls:sys_enter $((fewer + 3000 * $2))
}

# The meter's own share is the same in each region, and all else is exact.
expect_exact() {
	meter instructions:u loop 1000
	expect instructions:u 1000 1300
	own=$(($(value instructions:u) - 1000))
	meter instructions:u loop 2
	expect instructions:u $((2 + own))
	meter instructions:u outside 5000 loop 100000 outside 5000 loop 20000
	expect instructions:u $((120000 + 2 * own))
	meter instructions:u loop 5000 reset 1 loop 70000
	expect instructions:u $((70000 + own))
	echo "an empty region counts $own instructions"
}

# Twelve events share six counters, so at either end half of them have no register.
expect_turns() {
	meter "$(instructions i 12 u)" outside 50000000 loop 400000000
	for i in $(seq 12); do
		expect_near "i$i" 400000000
	done
	[ "$(grep -cE 'scaled from (4[5-9]|5[0-4])%' "$report")" = 12 ] ||
		fail "not every count says that it was measured half of the time"
	meter "$(instructions i 12 u)" loop 1000
	[ "$(grep -c '^<not counted>.*never got a counter' "$report")" = 6 ] ||
		fail "six events had no turn, and must not have a count"
}

# To align a library, the loader unmaps one piece or two, by its address.
set_kernel randomize_va_space 0

set_kernel perf_user_access 0
expect_exact
expect_text 'kernel.perf_user_access was 0'
expect_calls instructions:u 1
expect_calls '{cycles,instructions}:u,instructions:uD' 2
expect_turns

set_kernel perf_user_access 1
expect_exact
expect_text 'read in user space'
expect allocations 0
expect_calls instructions:u 0
expect_calls '{cycles,instructions}:u,instructions:uD,duration_time' 0
expect_calls '{cycles,faults}:u,instructions:u' 1
expect_turns
expect_text 'a group has no counters at the moment'

# Each of the seven registers, and for a user who falls back to :u.
expect_status 0 su nobody -c "$metered '{$(instructions i 6),cycles}' loop 1000000"
for name in i1 i2 i3 i4 i5 i6 cycles; do
	expect_near $name 1000000
done
expect_text 'read in user space'

# The system call for a software event lies outside of what the PMU counts.
meter faults,instructions,cs loop 1000
expect instructions 1000 1200

# A child has none of the pages, and its parent keeps them.
meter instructions:u fork 2 loop 1000000
expect_near instructions:u 1000000
expect_text 'read in user space'

# Asking for access does not change why an event is refused.
count LLC-loads -- true
cp "$report" "$scratch/refusal"
meter LLC-loads
expect LLC-loads '<not supported>'
grep -qF "$(sed -n 's/^<not supported> LLC-loads # //p' "$report")" "$scratch/refusal" ||
	fail "evc gives another reason: $(cat "$scratch/refusal")"

# A register has 32 bits.
meter instructions:u loop 4400000000
expect instructions:u 4400000000 4400010000
expect_text 'read in user space'

meter 'armv8*/inst_retired,long,name=long/u' loop 1000000
expect_near long 1000000
expect_text 'does not let user space read'

meter instructions/inherit,name=all/u,instructions/name=own/u run "$loop 50000000"
expect all 50000000 52000000
expect own 1 100000
expect_text 'is inherited'

# A pinned event that loses its counter says so, and has it again after a reset.
"$EVC" -aq "$(instructions held 6 D)" -- "$metered" instructions:uD loop 1000 2>"$report"
expect instructions:uD '<not counted>'
intruder="$EVC -aq $(instructions held 6 D) -- sleep 1 & sleep 0.5"
meter instructions:uD loop 1000 run "$intruder" run 'sleep 1' loop 1000
expect instructions:uD '<not counted>'
expect_text 'the event is pinned, and the PMU had no counter for it'
meter instructions:uD run "$intruder" run 'sleep 1' reset 1 loop 1000000
expect_near instructions:uD 1000000

for events in instructions:u '{cycles,instructions}:u' "{$(instructions i 3),cycles}:u"; do
	meter "$events" cost 10 reset 1 loop 2
	echo "$(rows | grep -vE "allocations|reads" | paste -s -d ' '), of which 2 are the region's"
done
meter instructions:u cost 10
for call in start read stop; do
	expect $call 20 149
done
