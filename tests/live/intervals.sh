# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# -I, --interval-count and --timeout. A busy host makes reports late, but never early.
. "$(dirname "$0")/../support/stat.sh"

start_crew "$PROGRAMS/crew" 1000

csv -e faults -p "$crew" -I 20 --interval-count 5
column 1 | awk '{ for (i = 1; i <= NF; i++) if ($i < i * 0.02) exit 1; exit NF != 5 }' ||
	fail "there are not five intervals, each at or after its time"

# Held up for 250 ms, evc is back in step for the next report. Were it to sleep a whole period
# after each, all later ones would be 50 ms out.
# shellcheck disable=SC2016 # the inner shell expands it
csv -e faults -p "$crew" -I 100 sh -c 'kill -STOP $PPID; sleep 0.25; kill -CONT $PPID; sleep 1'
column 1 | awk '{ for (i = 2; i < NF; i++) if ($i * 1000 % 100 < 25) exit; exit 1 }' ||
	fail "the intervals have drifted"

# No count is lost between intervals, or after the last whole one.
csv -e faults -p "$crew" -I 1 sh -c "$round; $round; sleep 0.02; $round"
column 2 | awk '{ for (i = 1; i <= NF; i++) sum += $i; exit sum < 18000 || sum > 18050 }' ||
	fail "the intervals do not add up to 18000"

count stat -e faults -p "$crew" -I 1 --summary sh -c "$round; sleep 0.02; $round"
expect faults 12000 12050

# The last interval ends the counting, and the command goes on.
csv -e faults -I 10 --interval-count 1 sh -c "sleep 0.2; exit 0"
[ "$(column 1 | wc -w)" = 1 ] || fail "there is not one interval"
stop_crew

expect_status 143 "$EVC" stat -e duration_time --timeout 50 sleep 100
expect duration_time 50000000 50000000000

# The command's CPU time belongs to no interval, but the summary has it.
csv -e user_time,system_time -I 10 --summary "$workload" spin 100
awk -F, '$1 == "summary" { sum += $2 } END { exit sum < 0.9e8 || sum > 2e8 }' "$report" ||
	fail "the summary does not have 100 ms of CPU time"
