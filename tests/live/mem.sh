# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# evc mem finds known pages and the function that touched them, live and from its own recording.
. "$(dirname "$0")/../support/live.sh"
data=$scratch/perf.data

# table KEY prints the rows of one of the JSON report's lists, one on a line.
table() {
	sed "s/.*\"$1\":\[//; s/}\],\".*//; s/}\]}\$//; s/},{/\n/g" "$report"
}

faults() {
	count mem -e minor-faults --all-user --json --rows all "$@"
}

# The first row of code has N samples, and a few for the function's own page and stack.
expect_toucher() {
	table code | awk -F '[:,]' -v n="$1" 'NR == 1 { exit !($2 >= n && $2 < n + 10) }' ||
		fail "the hottest code does not have $1 samples"
	table code | sed -n 1p | grep -qF "\"function\":\"touch_pages\",\"object\":\"$2\"" ||
		fail "the hottest code is not touch_pages in $2"
}

replay() {
	# shellcheck disable=SC2016
	expect_status 0 sh -c '"$EVC" mem --json --rows all -i "$1" >&2' sh "$data"
}

program=$(realpath "$scratch")/program
cp "$workload" "$program"
faults -o "$data" -- "$program" pages 500 threads 4
expect_text '"lost":0,'
expect_text '"levels":[],'
expect_toucher 2000 "$program"
[ "$(table pages | grep -c '"object":"\[anon\]"')" -ge 2000 ] || fail "pages are missing"
table pages >"$scratch/pages"

replay
expect_toucher 2000 "$program"
table pages | cmp - "$scratch/pages" || fail "the recording has other pages"

# The same inode with other contents gives no names, and nor does a missing file.
cat "$PROGRAMS/crew" >"$program"
replay
expect_text "the functions of $program are not named"
! table code | grep "\"function\":.*\"$program\"" || fail "a changed file named a function"
rm "$program"
replay
expect_text 'are not named: No such file'

# Mappings follow an exec and a fork: each child has its own 300 pages, at the same address.
# shellcheck disable=SC2016
faults -- sh -c 'exec "$0" pages 300 forks 3' "$workload"
expect_toucher 900 "$(realpath "$workload")"
[ "$(table mappings | grep -c '"samples":30[0-9],.*"\[anon\]".*"task":"workload"')" = 3 ] ||
	fail "three children do not have a mapping each"

count mem -e minor-faults -- "$workload" pages 100
expect_text 'No sample says which level'
expect_text touch_pages

expect_status 3 "$EVC" mem -e minor-faults -- sh -c 'exit 3'
# shellcheck disable=SC2016
expect_status 143 "$EVC" mem -e minor-faults -- sh -c '(kill $PPID) & exec sleep 20'
expect_text 'samples, 0 lost'
expect_status 127 "$EVC" mem -e minor-faults -- "$scratch/missing"
expect_status 125 "$EVC" mem -e minor-fault -- true
expect_status 125 "$EVC" mem -e minor-faults -o "$scratch/missing/file" -- touch "$scratch/ran"
[ ! -e "$scratch/ran" ] || fail "the command ran with nowhere to write"
