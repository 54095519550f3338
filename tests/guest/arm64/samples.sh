# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A PMU's overflows become samples. A cycle here is an instruction.
. "$(dirname "$0")/../../support/guest.sh"
. "$(dirname "$0")/../../support/samples.sh"

count mem --json -e cycles:u -c 1000000 -- "$loop" 200000000
expect_total samples 198 202
expect_total lost 0
expect_total throttled 0
expect_hottest main 198 202

count mem --json -e '{cycles/period=1000000/,cycles/period=2000000/}:u' -- "$loop" 200000000
# Each event is reported apart.
expect_total samples 198 202
expect_within "the second event's samples" \
	"$(sed -n 's/.*"other_events":\[{"samples":\([0-9]*\).*/\1/p' "$report")" 99 101

set_kernel perf_event_paranoid 2
count_as_nobody mem --json -e cycles -c 1000000 -- "$loop" 200000000
expect_text 'user space only'
expect_hottest main 190 202

rate=$(cat /proc/sys/kernel/perf_event_max_sample_rate)
trap 'set_kernel perf_event_max_sample_rate "$rate"; rm -rf "$scratch"' EXIT
set_kernel perf_event_max_sample_rate 1000
count mem --json -e cycles:u -F 5000 -- "$loop" 200000000
expect_text 'lowered from 5000 to 1000 Hz'

count mem --json -e cycles:u -c 100000 -- "$loop" 200000000
expect_total throttled 1 1000
