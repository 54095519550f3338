# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# evc and perf stat are given the same words, and both must find the known count.
. "$(dirname "$0")/../support/stat.sh"
command -v perf >/dev/null || skip "perf is not installed"
need_root "to count as root and as nobody"
private_mounts # perf mounts tracefs

# The build may be in a home that others cannot enter.
cp "$EVC" "$workload" "$PROGRAMS/crew" "$scratch"
chmod -R a+rX "$scratch"
cd "$scratch"

# agree COLUMN SLACK 'LEAST...' OPTION... also compares the columns that label the rows.
agree() {
	at=$1 within=$2 known=$3 labels=
	shift 3
	for tool in perf ./evc; do
		# shellcheck disable=SC2086 # both are lists of words
		{
			expect_status 0 $as $tool stat -x, "$@"
			expect_numbers "$at" "$within" $known
		}
		[ -z "$labels" ] || expect_column $((at + 2)) "$labels"
		labels=$(column $((at + 2)))
	done
}

compare_commands() {
	agree 1 300 2000 -e page-faults ./workload pages 2000
	agree 1 300 '3000 3000' -e '{faults,minor-faults}' ./workload pages 1000 forks 3
	agree 1 300 3000 -e faults ./workload pages 1000 threads 3
	agree 1 300 1 -e faults -i ./workload pages 1000 forks 3
	agree 1 300 2000 -e faults -r 3 ./workload pages 2000
}

compare_breakpoints() {
	word=mem:$(./workload address word)/8:w:u
	for tool in perf ./evc; do
		# shellcheck disable=SC2086 # it is a list of words
		expect_status 0 $as $tool stat -x, -e "$word" ./workload writes 1234 forks 2
		expect_numbers 1 0 2468
	done
}

compare_tasks() {
	# shellcheck disable=SC2086 # both are lists of words
	{
		start_crew $as ./crew 1000
		set -- $hands
	}
	agree 1 50 6000 -e faults -p "$crew" sh -c "$round"
	agree 1 50 4000 -e faults -t "$1,$3" sh -c "$round"
	agree 2 50 2000 -e faults -t "$2" --per-thread sh -c "$round"
	stop_crew
}

compare() {
	compare_commands
	compare_tasks
	[ "$(uname -m)" != x86_64 ] || compare_breakpoints
}

as='env'
compare

# places FIELDS OPTION... compares the columns that say where and what each row counts.
places() {
	fields=$1
	shift
	for tool in perf ./evc; do
		expect_status 0 $tool stat -x, -e cs,faults "$@" true
		grep -v '^#' "$report" | cut -d, -f "$fields" >"${tool#./}.places"
	done
	[ -s perf.places ] || fail "perf printed no rows"
	diff perf.places evc.places || fail "the rows are not perf's"
}

places 1,4 -a -A
places 1,4 -C 0 -A
for level in socket die core; do
	places 1,2,5 -a --per-$level
done

[ "$(cat /proc/sys/kernel/perf_event_paranoid)" -le 2 ] ||
	skip "all passed as root, but nobody may not count with perf_event_paranoid above 2"
as='setpriv --reuid=65534 --regid=65534 --clear-groups'
compare
