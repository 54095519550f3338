# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Sums over PMUs, scales and units, through the real kernel.
. "$(dirname "$0")/../support/live.sh"
private_mounts
use_fake_pmus

fake_pmu box_0 "touched=$faults"
fake_pmu box_1 "touched=$faults"
fake_pmu box_2 "touched=$faults"
fake_pmu meter "energy=$faults"
pmu_file meter/events/energy.scale 0.25
pmu_file meter/events/energy.unit Joules

count 'faults,box/touched/,box_1/touched/,touched,meter/energy/' -- "$workload" pages 1000
expect_pages faults 1000
n=$(value faults)
expect box/touched/ $((3 * n))
expect box_1/touched/ "$n"
expect touched $((3 * n))
expect meter/energy/ $((n / 4)) $((n / 4 + 1))
expect_text Joules
