# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# What the tests of meters on the rig share.
# shellcheck source=tests/support/rig.sh
. "$(dirname "$0")/../../support/rig.sh"
metered=$PROGRAMS/metered

# meter_on CPUS EVENTS [STEP N]...
meter_on() {
	cpus=$1
	shift
	expect_status 0 taskset -c "$cpus" "$metered" "$@"
}

# expect_gain NAME N allows a fifth more, for the interrupts and migrations that come in a region.
expect_gain() {
	expect "$1" "$2" $(($2 + $2 / 5))
}

# expect_unscaled READS
expect_unscaled() {
	expect reads "$1"
	expect_no_text scaled
}
