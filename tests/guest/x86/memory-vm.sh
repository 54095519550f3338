# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: sapphirerapids --vm
# A cloud machine has no PEBS or IBS. evc mem says so, runs nothing, and offers what works there.
. "$(dirname "$0")/../../support/rig.sh"

expect_status 125 "$EVC" mem touch "$scratch/ran"
expect_text 'virtual machine'
expect_text minor-faults
[ ! -e "$scratch/ran" ] || fail "the command ran"

count_as_nobody mem -e minor-faults "$workload" pages 100
expect_text touch_pages
