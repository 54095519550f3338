# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: skylakex --watchdog, alderlake --watchdog, zen4 --watchdog
# A core gains two cycles and three instructions in a nanosecond, and a user sees three quarters.
. "$(dirname "$0")/../../support/rig.sh"
taskset -p -c 1 $$ >/dev/null

count cycles,instructions -- "$loop" 500000000
expect_near cycles 1000000000
expect_near instructions 1500000000

count_as_nobody cycles -- "$loop" 500000000
expect_near cycles:u 750000000
