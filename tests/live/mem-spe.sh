# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A live run on Arm's SPE says that its packets are not decoded, and runs nothing.
. "$(dirname "$0")/../support/live.sh"
private_mounts
use_fake_pmus
pmu_file arm_spe_0/type 77
bit=0
for term in ts_enable pa_enable load_filter store_filter jitter; do
	pmu_file "arm_spe_0/format/$term" config:$((bit += 1))
done
pmu_file arm_spe_0/format/min_latency config2:0-11

expect_status 125 "$EVC" mem -e arm_spe_0/load_filter=1/ -- touch "$scratch/ran"
expect_text 'evc does not decode them'
[ ! -e "$scratch/ran" ] || fail "the command ran"
