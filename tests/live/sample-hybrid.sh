# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Core types are sampled each on its own CPUs, into the same profile.
. "$(dirname "$0")/../support/live.sh"
. "$(dirname "$0")/../support/samples.sh"
for cpu in 0 1; do
	taskset -c $cpu true || skip 'it needs CPUs 0 and 1'
done
private_mounts

fake_pmu cpu_core "touched=$faults"
fake_pmu cpu_atom "touched=$faults"
pmu_file cpu_core/cpus 0
pmu_file cpu_atom/cpus 1
use_fake_pmus
# shellcheck disable=SC2016 # for the inner shell
on_both='taskset -c 0 "$0" pages 3000; taskset -c 1 "$0" pages 1000'

count mem --json -c 1 -e cpu_atom/touched/u -- sh -c "$on_both" "$workload"
expect_hottest touch_pages 1000 1010

count mem --json -c 1 -e cpu_core/touched/u,cpu_atom/touched/u -- sh -c "$on_both" "$workload"
expect_hottest touch_pages 4000 4020
expect_total lost 0
