# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# An event goes from a vendor's JSON, through evc-import and --catalog, to a count by the kernel.
. "$(dirname "$0")/../support/live.sh"

import=$(dirname "$EVC")/evc-import
[ -x "$import" ] || skip "evc-import is not built; it needs jansson"
private_mounts
use_fake_pmus
[ "$(uname -m)" = x86_64 ] || skip "its made-up CPU is an x86"
fake_pmu uncore_box_0
fake_pmu uncore_box_1

mkdir -p "$scratch/x86/newlake"
echo 'GenuineIntel-6-FE,v1,newlake,core' >"$scratch/x86/mapfile.csv"
cat >"$scratch/x86/newlake/box.json" <<'JSON'
[
	{ "EventName": "BOX.TOUCHED", "EventCode": "0x2", "Unit": "BOX" },
	{ "EventName": "BOX.NOTHING", "EventCode": "0x9", "Unit": "BOX" }
]
JSON
expect_status 0 "$import" -o "$scratch/new.catalog" "$scratch/x86"

# Each of the two boxes counts the faults.
count --catalog "$scratch/new.catalog" --cpuid GenuineIntel-6-FE-1 box.touched,box.nothing -- \
	"$workload" pages 1000
expect box.touched 2000 2600
expect box.nothing 0
