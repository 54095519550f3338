# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# -r, with its mean and spread, and what comes between runs.
. "$(dirname "$0")/../support/stat.sh"
cd "$scratch"

# With no option at all, the default events are counted.
count stat "$workload" pages 1000
expect_pages page-faults 1000

# Runs of 10,000, 20,000 and 30,000 pages: the mean's standard error is 5,774, or 28.9% of it.
# shellcheck disable=SC2016 # the inner shell expands it
csv -e faults -r 3 --pre 'echo >>runs' sh -c 'exec "$workload" pages $(($(wc -l <runs) * 10000))'
expect_numbers 1 500 20000
expect_numbers 4 0.8 28.1

csv -e faults -r 2 --pre 'echo pre >>log' --post 'echo post >>log' sh -c 'echo run >>log'
[ "$(xargs <log)" = 'pre run post pre run post' ] || fail "the order is $(xargs <log)"

expect_status 125 "$EVC" stat -e faults --pre 'exit 4' touch ran
expect_text 'status 4'
[ ! -e ran ] || fail "the command ran after --pre had failed"

# One failure among the runs is not hidden by a later success.
expect_status 3 "$EVC" stat -e faults -r 3 sh -c '[ -e failed ] || { : >failed; exit 3; }'
expect_text 'failed in 1 of the 3 runs'

# A run that is cut short stays out of the mean.
# shellcheck disable=SC2016 # the inner shell expands it
expect_status 143 "$EVC" stat -e faults -r 5 --pre 'echo >>cut' sh -c \
	'[ "$(wc -l <cut)" -lt 3 ] || { sh -c "kill $PPID"; exec sleep 100; }; exec "$workload" pages 5000'
expect_text '2 of the 5 runs'
expect faults 5000 5600

# Each run of the command gets the descriptor limit that evc was given, and evc more.
many=$(yes faults | head -n 100 | paste -sd,)
expect_status 0 prlimit --nofile=40: "$EVC" stat -e "$many" -r 2 --pre 'ulimit -n' \
	sh -c 'ulimit -n' >limits
[ "$(xargs <limits)" = '40 40 40 40' ] || fail "the limits are $(xargs <limits)"
[ "$(rows | grep -c ' [0-9]')" = 100 ] || fail "not all of the events were counted"

count stat -e faults -r 2 true
! grep -q 'run 1 of' "$report" || fail "progress is shown in a file"
command -v script >/dev/null || skip "all passed but progress, which needs script(1)"
TERM=xterm script -qec "'$EVC' stat -e faults -r 2 true" /dev/null </dev/null >"$report"
expect_text 'run 2 of 2'
