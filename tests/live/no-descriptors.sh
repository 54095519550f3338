# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# shellcheck disable=SC2016 # inner shells expand what is in single quotes
# With no descriptor to spare, evc still knows whether the tasks of -p run.
. "$(dirname "$0")/../support/processes.sh"

! is_sanitized || skip "a sanitizer needs descriptors of its own"
start_crew "$PROGRAMS/crew" 1

# The least limit at which evc can count leaves it none.
least=5
until limited "-n $least" "$EVC" stat -e faults -t "$crew" --timeout 1 2>"$report"; do
	least=$((least + 1))
	[ $least -lt 20 ] || fail "no limit is enough"
done
expect_status 0 limited "-n $least" "$EVC" stat -e faults,duration_time -t "$crew" --timeout 200
expect duration_time 200000000 100000000000
stop_crew

# The task's parent never reaps it.
mkfifo leave
sh -c 'sh -c "read -r _ <leave" & echo $! >task; exec sleep 100' &
parent=$!
await "the task starts" test -s task
(sleep 0.3 && echo >leave) &
expect_status 0 limited "-n $least" "$EVC" stat -e faults -p "$(cat task)"
has_state "$(cat task)" Z || fail "evc ended before the task"
kill $parent

# At any limit evc mem samples to the end, or says why it cannot.
cpus=$(getconf _NPROCESSORS_ONLN) sampled=0
for limit in $(seq $((2 * cpus + 3)) $((2 * cpus + 9))); do
	sh -c 'sleep 0.3; exec touch "$0"' "ended.$limit" &
	if limited "-n $limit" "$EVC" mem -e minor-faults -p $! 2>"$report"; then
		[ -e "ended.$limit" ] || fail "evc mem ended before the task, at a limit of $limit"
		sampled=$((sampled + 1))
	else
		grep -qi 'open files\|descriptor' "$report" || fail "the cause is not named"
	fi
	wait $!
done
[ $sampled -gt 0 ] || fail "no limit is enough for evc mem"
