# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# What the tests on the rig have besides guest.sh. $MACHINE is the one that runs, such as "zen4 --vm".
# shellcheck source=tests/support/guest.sh
. "$(dirname "$0")/../../support/guest.sh"

# set_online 0|1 CPU...
set_online() {
	state=$1
	shift
	for cpu; do
		echo "$state" >"/sys/devices/system/cpu/cpu$cpu/online"
	done
}
