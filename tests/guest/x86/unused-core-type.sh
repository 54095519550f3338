# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: alderlake --watchdog
# A core type on which the task never ran takes one line of the table, and has no notes.
. "$(dirname "$0")/../../support/rig.sh"

# expect_one_line CPU USED UNUSED OPTION...
expect_one_line() {
	cpu=$1 used=$2 unused=$3
	shift 3
	expect_status 0 taskset -c "$cpu" "$EVC" stat "$@" "$loop" 6400
	expect_text "tma_retiring [$used]"
	[ "$(grep -c "$unused" "$report")" = 1 ] || fail "$unused has not one line"
	grep -q "<not counted> *$unused *(the task never ran on this core type)" "$report" ||
		fail "the line of $unused does not say why"
	expect_no_text unavailable
	expect_no_text '[1]'
}

expect_one_line 1 cpu_core cpu_atom
expect_one_line 5 cpu_atom cpu_core --no-merge
expect_one_line 1 cpu_core cpu_atom --topdown
expect_one_line 5 cpu_atom cpu_core -M TopdownL1 -r 2

# A task that visits both has the metrics of both.
count stat --topdown sh -c "taskset -c 1 $loop 6400; taskset -c 5 $loop 6400"
expect_text 'tma_retiring [cpu_core]'
expect_text 'tma_retiring [cpu_atom]'
expect_no_text 'never ran'

# Time without a counter is not passed off as time on the other core type.
twelve=$(seq 12 | sed 's|.*|cpu_core/r91,name=r&/|' | paste -s -d ,)
expect_status 0 taskset -c 1 "$EVC" stat -e "$twelve,cycles" "$loop" 128000000
expect_text 'not scaled: counted'
expect_text 'took turns'
expect_no_text 'on its CPUs'
grep -q ' cycles .*scaled from' "$report" || fail "a sum over both types is not scaled"

# What was typed keeps its row, and programs get all rows.
expect_status 0 taskset -c 1 "$EVC" stat -e cpu_atom/cycles/ "$loop" 6400
expect cpu_atom/cycles/ '<not counted>'
expect_status 0 taskset -c 1 "$EVC" stat -x, -M TopdownL1 "$loop" 6400
[ "$(grep -c ',,%  tma_[a-z_]* \[cpu_atom\]$' "$report")" = 4 ] || fail "-x lacks rows"
