# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# An option that takes a list adds to it when it is given again.
. "$(dirname "$0")/../support/stat.sh"

sleep 600 &
first=$!
sleep 600 &
second=$!
status=0
"$EVC" stat -x, --per-thread -e cs -p "$first" -p "$second,$first" true 2>"$report" || status=$?
kill "$first" "$second"
[ "$status" = 0 ] || fail "the exit status is $status"
[ "$(column 1 | tr ' ' '\n' | sed 's/.*-//' | sort)" = "$(printf '%s\n' "$first" "$second" | sort)" ] ||
	fail "the rows are not one for each process"

need_root "to count on a CPU"
{ taskset -c 0 true && taskset -c 1 true; } 2>/dev/null || skip "it needs CPUs 0 and 1"
csv -A -e cs -C 0 -C 1 -C 0 true
expect_column 1 "CPU0 CPU1"
