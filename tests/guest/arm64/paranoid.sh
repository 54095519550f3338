# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# At each perf_event_paranoid, a user gets what it allows, and the cure for the rest.
. "$(dirname "$0")/../../support/guest.sh"

n=20000000

# expect_cure NOW NEEDED
expect_cure() {
	expect_text "kernel.perf_event_paranoid at $2 or less, and it is $1"
	expect_text "sysctl kernel.perf_event_paranoid=$2"
}

# Debian's kernels have a level 3, and start at it.
set_kernel perf_event_paranoid 3
count_as_nobody instructions -- "$loop" $n
expect instructions '<not permitted>'
expect_cure 3 2
count_as_nobody instructions:k -- "$loop" $n
expect instructions:k '<not permitted>'
expect_cure 3 1

set_kernel perf_event_paranoid 2
count_as_nobody instructions -- "$loop" $n
expect_near instructions:u $n
expect_cure 2 1
count_as_nobody instructions:k,instructions:u -- "$loop" $n
expect instructions:k '<not permitted>'
expect_near instructions:u $n
expect_cure 2 1

set_kernel perf_event_paranoid 1
count_as_nobody instructions:k -- "$loop" $n
expect instructions:k 1000 $n
expect_no_text paranoid
count_as_nobody -a instructions -- "$loop" $n
expect instructions '<not permitted>'
expect_cure 1 0

set_kernel perf_event_paranoid 0
count_as_nobody -a instructions:u -- "$loop" $n
expect_near instructions:u $n
expect_no_text paranoid
