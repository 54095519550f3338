# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A live run on Intel PT says that its packets are not decoded, and runs nothing.
. "$(dirname "$0")/../support/live.sh"
private_mounts
use_fake_pmus
pmu_file intel_pt/type 77
pmu_file intel_pt/format/tsc config:10

expect_status 125 "$EVC" mem -e intel_pt// -- touch "$scratch/ran"
expect_text 'intel_pt writes packets to an AUX buffer, and evc does not decode them'
[ ! -e "$scratch/ran" ] || fail "the command ran"
