# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The parts of a sum, in evc's document and as the rows of --no-merge.
. "$(dirname "$0")/../support/live.sh"
command -v jq >/dev/null || skip "it needs jq"
private_mounts
use_fake_pmus

for box in box_0 box_1; do
	fake_pmu $box "touched=$faults"
	pmu_file $box/events/touched.scale 0.25
	pmu_file $box/events/touched.unit MiB
done

expect_json() {
	jq -es "$1" "$report" >/dev/null || fail "this does not hold: $1"
}

count --format json touched -- "$workload" pages 1000
expect_json 'length == 1 and .[0].exit_status == 0'
expect_json '.[0].counts[0] | .raw >= 2000 and .raw == ([.parts[].raw] | add)'
expect_json '.[0].counts[0] | .unit == "MiB" and .value == .scaled / 4'
expect_json '[.[0].counts[0].parts[] | .pmu, .scale] == ["box_0", 0.25, "box_1", 0.25]'

# A row is named after its PMU in perf's way, which depends on how the event was typed.
count -j --no-merge touched,box/touched/ -- true
expect_json '[.[].event | sub(":u|u$"; "")] ==
	["touched [box_0]", "touched [box_1]", "box_0/touched/", "box_1/touched/"]'

count --format json --no-merge box/touched/ -- true
expect_json '[.[0].counts[].pmu] == ["box_0", "box_1"]'
