# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Each program of examples/ runs with the shared library, and prints what it should.
. "$(dirname "$0")/../support/live.sh"

# example STATUS NAME [ARGUMENT] keeps all of the output as the report.
example() {
	expect_status "$1" sh -c '"$@" >&2' sh "$PROGRAMS/example-$2" ${3:+"$3"}
}

for source in "$(dirname "$0")"/../../examples/*.c; do
	name=$(basename "$source" .c)
	[ "$name" = bpf ] || example 0 "$name" # that has a test of its own, which may skip
done

example 0 encode major-faults:u
expect_text 'type=1 config=0x6 exclude_kernel=1 size='
size=$(sed 's/.*size=//' "$report")
example 1 encode page-fualts
expect_text page-faults
example 0 encode task-clock:P
expect_text 'warning: an attr cannot say :P'
if [ "$size" -lt 144 ]; then
	example 1 encode software/config4=1/
	expect_text "config4 is set, and does not fit a perf_event_attr of $size bytes"
else
	example 0 encode software/config4=1/
fi

example 0 open '{task-clock,page-faults,emulation-faults}:u'
expect_text "0.00  emulation-faults, from $(getconf _NPROCESSORS_ONLN) counters"
expect page-faults, 1 1000 # huge pages need the fewest
example 1 open page-fualts
expect_text page-faults

example 0 manual '{task-clock,cpu-clock,emulation-faults}:u' # the example of libevc(3)
[ "$(grep -cx '[1-9][0-9]* on software' "$report")" = 2 ] || fail "the group did not count"
grep -qx '0 on software' "$report" || fail "its last member was not read"
example 1 manual page-fualts

example 0 decode
expect_text mem_trans_retired.load_latency_gt_64

example 0 region page-faults,major-faults
expect page-faults 8 4700 # huge pages need the fewest, and a sanitizer reads an eighth more
expect major-faults 0
example 1 region page-fualts

example 0 sample
expect_text '16 faults in 16 pages, 0 samples lost'
