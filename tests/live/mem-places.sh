# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# evc mem blames the function with the most events, and names its callers, its lines and its data.
. "$(dirname "$0")/../support/live.sh"
program=$PROGRAMS/two_speeds data=$scratch/perf.data

replay() {
	# shellcheck disable=SC2016
	expect_status 0 sh -c '"$EVC" mem -i "$@" >&2' sh "$data" "$@"
}

count mem -e minor-faults --all-user -F 1000 -n 1 "$program"
expect_text '%  fast '

count mem -e minor-faults --all-user -g -o "$data" -n 1 "$program"
expect_text '<- main'
replay --format folded
grep -q 'main;fast 2000[0-9]$' "$report" || fail "no stack of fast() has its faults"
grep -q 'main;slow 200[0-9]$' "$report" || fail "no stack of slow() has its faults"
replay -n all
expect_text ' table+0x20040 in two_speeds/'
replay -n all --json
expect_text '"variable":"table","variable_offset":131136'

replay --sort line -n 1
if grep -q '\.debug_line' "$program" && ! grep -q 'source lines of .* are not shown' "$report"; then
	line=$(grep -n 'memory\[at\] = 1' "$(dirname "$0")/../programs/two_speeds.c" | cut -d: -f1)
	expect_text "two_speeds.c:$line, inlined in fast"
else
	echo "SKIP live/mem-places, in part: there are no source lines, or no libdw to read them"
fi

count mem -e minor-faults,task-clock --all-user -n 0 "$program"
expect_text '2 events, 0 lost'
grep -q '^minor-faults[:u]*: 22[0-9][0-9][0-9] samples' "$report" || fail "the events are mixed"

expect_status 143 "$EVC" mem -e minor-faults --timeout 100 sleep 20
expect_text 'samples, 0 lost'
expect_status 0 "$EVC" mem -e minor-faults --timeout 100 -p $$
