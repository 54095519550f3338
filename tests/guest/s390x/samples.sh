# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Rings and records in this byte order, and on Linux 6.1.
. "$(dirname "$0")/../../support/guest.sh"
. "$(dirname "$0")/../../support/samples.sh"

for counter in count count_as_nobody; do
	$counter mem --json -e minor-faults:u -- "$workload" pages 1000 threads 4
	expect_total samples 4000 4300
	expect_total lost 0
	expect_hottest touch_pages 4000 4010
	expect_within pages "$(sed -n 's/.*"pages_count":\([0-9]*\).*/\1/p' "$report")" 4000 4300
done

# The workload keeps evc from reading until it has ended.
# shellcheck disable=SC2016 # for the inner shell
count mem --json -m 1 -e minor-faults:u -- \
	sh -c 'kill -STOP $PPID; "$0" pages 10000; kill -CONT $PPID' "$workload"
expect_total lost 9000 10500
expect_within 'kept and lost' $(($(total samples) + $(total lost))) 10000 10500
