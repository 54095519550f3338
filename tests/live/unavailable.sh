# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# An event that this machine lacks keeps its row, and the rest are counted.
. "$(dirname "$0")/../support/live.sh"
private_mounts
use_fake_pmus

count 'tx-conflict,cpum_cf/TX_C_TEND/,faults' -- "$workload" pages 1000
expect tx-conflict '<not supported>'
expect cpum_cf/TX_C_TEND/ '<not supported>'
expect_text 'IBM Z'
expect_pages faults 1000

count 'tx-conflict,cpum_cf/TX_C_TEND/' -- touch "$scratch/ran"
[ -e "$scratch/ran" ] || fail "with nothing to count, the command did not run"

expect_status 125 "$EVC" --strict tx-conflict,faults -- touch "$scratch/strict"
[ ! -e "$scratch/strict" ] || fail "--strict ran the command"

count -T -- true
expect_text transaction
expect task-clock 0 60000
