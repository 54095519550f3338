# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A meter allocates nothing, makes one system call a group, and sums as a session does.
. "$(dirname "$0")/../support/live.sh"
private_mounts
metered=$PROGRAMS/metered

expect_status 0 "$metered" '{faults,cs},task-clock,duration_time,user_time' empty 100 reset 1 empty 1
expect allocations-to-open 1 1000
expect allocations 0
expect_text "not on the core's PMU"

fake_pmu uncore_box_0 "touched=$faults"
fake_pmu uncore_box_1 "touched=$faults"
pmu_file uncore_box_0/events/touched.scale 4
pmu_file uncore_box_1/events/touched.scale 4
use_fake_pmus
expect_status 0 "$metered" box/touched/ pages 1 reset 1 pages 1000
expect box/touched/ 8000

strace -o /dev/null true 2>"$scratch/probe" || skip "strace does not work: $(cat "$scratch/probe")"

# system_calls EVENTS REGIONS. The leak checker does not work under ptrace.
system_calls() {
	ASAN_OPTIONS=detect_leaks=0 expect_status 0 strace -o "$scratch/calls" "$metered" "$1" empty "$2"
	sed -n '/allocations-to-open/,/^write(2, "read /p' "$scratch/calls" | grep -vc '^write'
}

# Each region has a start, a read and a stop.
expect_groups() {
	calls=$(system_calls "$1" 100)
	[ "$calls" = $((300 * $2)) ] || fail "100 regions of $1 made $calls system calls"
}

expect_groups faults 1
expect_groups '{faults,cs,task-clock}' 1
expect_groups faults:D 1
expect_groups '{faults,cs},task-clock,{minor-faults,major-faults}' 3

need_root 'to count on the whole machine'
for box in 0 1; do
	pmu_file uncore_box_$box/cpumask "$(cat /sys/devices/system/cpu/online)"
done
expect_status 0 "$metered" box/touched/ pages 1000
expect box/touched/ 8000 100000000
