# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A BPF program on a session's descriptors runs once in each period.
. "$(dirname "$0")/../support/live.sh"

# example STATUS [EVENT] keeps all of the output as the report.
example() {
	expect_status "$1" sh -c '"$@" >&2' sh "$PROGRAMS/example-bpf" ${2:+"$2"}
}

"$PROGRAMS/example-bpf" >"$scratch/first" 2>&1 || [ $? != 77 ] || skip "$(cat "$scratch/first")"

example 0
expect_text 'BPF saw 16 faults in 16 pages'
example 0 page-faults:u
expect_text 'BPF saw 0 faults'
example 1 software/config=99,period=1/
expect_text 'no such event'
example 1 cpu-clock/freq=1000000000/
expect_text 'that the kernel allows'
