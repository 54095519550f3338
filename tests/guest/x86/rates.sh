# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: skylakex --watchdog, alderlake --watchdog, zen4 --watchdog
# A core gains two cycles and three instructions in a nanosecond, and a user sees three quarters.
. "$(dirname "$0")/../../support/rig.sh"
taskset -p -c 1 $$ >/dev/null

# Interrupts and the start of the program add to its 100 ms.
count cycles,instructions -- "$loop" 100000000
expect cycles 200000000 216000000
expect instructions 300000000 324000000

count_as_nobody cycles -- "$loop" 100000000
expect cycles:u 150000000 162000000
