# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Under the name perf, evc has perf's output and exit statuses.
. "$(dirname "$0")/../support/live.sh"

perf=$scratch/perf
ln -s "$(realpath "$EVC")" "$perf"

expect_line() {
	grep -qE -- "$1" "$report" || fail "no line matches '$1'"
}

expect_lines() {
	[ "$(wc -l <"$report")" = "$1" ] || fail "the report has not $1 lines"
}

# JMH tries this before it believes in perf.
expect_status 0 "$perf" stat --log-fd 2 --detailed --detailed --detailed echo 1 >/dev/null
expect_line "^ Performance counter stats for 'echo 1':$"
expect_line '^ +[0-9]+\.[0-9]+ msec task-clock(:u)? +# +[0-9.]+ CPUs utilized +$'
expect_line '^ +[0-9]+\.[0-9]{9} seconds time elapsed$'
expect_status 0 "$perf" stat --log-fd 2 --delay 1 echo 1 >/dev/null
expect_status 0 env EVC_PERF=1 "$EVC" stat -v -r 2 -e faults true
expect_text "Performance counter stats for 'true' (2 runs):"
expect_status 0 "$perf" stat --format table -e faults true
expect_text "Counts for 'true'"

# The kernel refuses this event, and only -v says why.
refused=software/config=999/
expect_status 0 "$perf" stat -x ' ' -e $refused true
expect_lines 1
expect_line "^<not supported>  $refused 0 100.00  $"
expect_status 0 "$perf" stat -j -e $refused true
expect_line '"metric-unit" : ""}$'
expect_status 0 "$perf" stat -v -x, -e $refused true
expect_text "# note on $refused"

expect_status 0 "$perf" stat --cputype=cpu -e instructions true
expect_text instructions

# No machine has both of these.
expect_status 129 "$perf" stat -e cpum_cf/TX_C_TEND/,msr/tsc/ true

"$perf" stat record -q -e faults -o - true >"$scratch/counts"
expect_status 0 "$perf" stat report -i - <"$scratch/counts"
expect_text "Performance counter stats for 'pipe':"
faults=$(awk '/faults/ { print $1 }' "$report")
"$perf" script -i "$scratch/counts" >"$report"
expect_line '^CPU   THREAD +VAL +ENA +RUN +TIME EVENT$'
expect_line "^ -1       -1 +$faults .*faults"

expect_status 7 "$perf" stat -e faults sh -c 'exit 7'
expect_status 0 "$perf" stat -e faults --timeout 10 sleep 60
expect_text 'sleep: Terminated'
expect_status 255 "$perf" stat -e faults "$scratch/absent"
expect_status 129 "$perf" stat -e no-such-event true
expect_status 129 "$perf" stat --no-such-option true
expect_status 129 "$perf" stat -h
expect_text --log-fd
expect_status 1 "$perf" no-such-command

for words in version --version '--no-pager version'; do
	# shellcheck disable=SC2086
	"$perf" $words | grep -q '^perf version 6\.12\.' || fail "perf $words gives no version"
done
for command in record report top; do
	expect_status 1 "$perf" $command
	expect_text 'use perf itself'
	expect_status 2 "$EVC" $command
	expect_text 'use perf itself'
done
