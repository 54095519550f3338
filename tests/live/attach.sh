# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# -p and -t count tasks that are already running.
. "$(dirname "$0")/../support/stat.sh"

start_crew "$PROGRAMS/crew" 1000
# shellcheck disable=SC2086 # it is a list of words
set -- $hands

csv -e faults -p "$crew" sh -c "$round"
expect_numbers 1 50 6000

# No thread is counted twice, however it is named.
csv -e faults -p "$crew,$crew" -t "$2" sh -c "$round"
expect_numbers 1 50 6000

# As pgrep prints them.
csv -e faults -t "$(printf '%s\n' "$1" "$2")" sh -c "$round"
expect_numbers 1 50 3000

csv -e faults -t "$3,$1" --per-thread sh -c "$round"
if [ "$1" -lt "$3" ]; then
	expect_column 1 "crew-$1 crew-$3"
	expect_numbers 2 50 1000 3000
else
	expect_numbers 2 50 3000 1000
fi

# A task that sleeps has an exact 0.
csv -e faults -t "$1" --timeout 20
expect_column 1 0

csv -e faults -a -p "$crew" sh -c "$round"
expect_text '-p overrides -a'
expect_numbers 1 50 6000

# With no command, evc reports when the process has ended.
mkfifo "$scratch/orders" "$scratch/answers"
ran='evc stat -p, to the end'
"$EVC" stat -x, -e faults -p "$crew" --control "fifo:$scratch/orders,$scratch/answers" \
	2>"$report" 7>&- &
counter=$!
echo ping >"$scratch/orders"
read -r _ <"$scratch/answers"
sh -c "$round"
stop_crew
wait $counter || fail "evc failed"
expect_numbers 1 50 6000

expect_status 125 "$EVC" stat -e faults -p "$crew" touch "$scratch/ran"
expect_text "$crew"
[ ! -e "$scratch/ran" ] || fail "the command ran, with nothing to count"

# Runs end with the process, and those that were made are reported.
start_crew "$PROGRAMS/crew" 1000
csv -e faults -p "$crew" -r 3 sh -c "$round && kill $crew && cat <&8 && sleep 0.2"
expect_text '1 of the 3 runs'
expect_numbers 1 50 6000
