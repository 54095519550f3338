# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: alderlake --watchdog
# A whole core type goes offline and comes back, during a measurement and before one.
. "$(dirname "$0")/../../support/rig.sh"

e_cores() {
	echo "for cpu in 4 5 6 7; do echo $1 >/sys/devices/system/cpu/cpu\$cpu/online; done"
}

count -a -e cycles,cstate_core/c6-residency/ -- sh -c "$(e_cores 0); sleep 0.1"
expect_text 'a CPU went offline, and is not counted'
expect_text 'its uncore counter stood still'
expect_text 'the sum lacks counts of cpu_atom'

count -a -e cycles,cstate_core/c6-residency/ -- sleep 0.05
expect_no_text '(partial'

# The time on cores that had no counter must not be made up for.
count -e cycles -- sh -c "$(e_cores 1); taskset -c 5 '$loop' 500000000"
expect cycles 1 250000000
expect_text 'a CPU came online'
expect_no_text scaled

set_online 0 7
count -a -e cycles -- sh -c "$(e_cores 1)"
expect_text 'a CPU came online'
