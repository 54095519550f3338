# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: alderlake --watchdog
# A raw code counts on the core type of the CPUs that are named. r00c0 is instructions on both.
. "$(dirname "$0")/../../support/rig.sh"

# An E-core retires one instruction in a nanosecond.
count r00c0/cpu=5,name=raw/ -- taskset -c 5 "$loop" 100000000
expect raw 100000000 120000000

count -C 5 -e r00c0,instructions -- "$loop" 100000000
expect_near r00c0 "$(value instructions)"
expect_no_text "one type of core"

count mem -C 5 -e r05d0:p -- taskset -c 5 "$loop" 100000000
expect_text "L1 hit"
