# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Threads that begin while evc attaches are counted, and only once.
. "$(dirname "$0")/../support/stat.sh"

[ -e "$devices/breakpoint" ] || skip "this kernel has no hardware breakpoints"
write="echo >&7 && head -n 1 <&8 >'$scratch/writes'"

# attach pool|relay ARGUMENT... leaves all that evc printed as the report, and sets $writes.
attach() {
	start_crew "$PROGRAMS/spawner" "$1"
	shift
	count "$@" -e "$hands" -p "$crew" -- sh -c "$write" >"$scratch/stdout"
	stop_crew
	cat "$scratch/stdout" >>"$report"
	writes=$(cat "$scratch/writes")
}

# expect_writes N allows fewer only if evc says so, as it may on an overloaded machine.
exact=0
expect_writes() {
	if grep -q 'may be missed' "$report"; then
		[ "$1" -le "$writes" ] || fail "$1 writes are counted, of $writes"
	else
		[ "$1" = "$writes" ] || fail "$1 writes are counted, not $writes"
		exact=$((exact + 1))
	fi
}

sum_of_column() {
	column "$1" | tr ' ' '\n' | awk '{ sum += $1 } END { print sum + 0 }'
}

for kind in pool relay; do
	attach $kind stat -x,
	expect_writes "$(sum_of_column 1)"
	attach $kind stat -x, --per-thread
	expect_writes "$(sum_of_column 2)"
	attach $kind mem -c 1
	expect_writes "$(sed -n 's/^\([0-9,]*\) samples.*/\1/p' "$report" | tr -d ,)"
done
[ $exact -gt 0 ] || fail "evc never found all the threads"

# With too few descriptors to tell what a thread has inherited, evc says so.
start_crew "$PROGRAMS/spawner" relay
# shellcheck disable=SC2016 # for the inner shell
expect_status 0 sh -c 'ulimit -n 100 && exec "$@"' - "$EVC" stat -e "$hands" -p "$crew" -- sh -c "$write"
stop_crew
expect_text 'may be missed'
