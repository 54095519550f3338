# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# shellcheck disable=SC2016 # inner shells expand what is in single quotes
# When memory runs out, evc mem reports what it has, completes its file, and ends the command.
. "$(dirname "$0")/../support/samples.sh"
. "$(dirname "$0")/../support/processes.sh"

! is_sanitized || skip "a sanitizer needs more address space than the limit"
command -v prlimit >/dev/null || skip "it needs prlimit(1)"

# Each process has new pages, and each page takes a row.
cat >greedy <<'END'
echo $$ >pid
size=$(awk '/^VmSize/ { print $2 }' /proc/$PPID/status)
prlimit --pid $PPID --as=$(((size + $1) * 1024))
while :; do "$workload" pages 5000; done
END

mkdir out
for room in 3000 9000; do
	expect_status 125 "$EVC" mem -e minor-faults --json -n all -o out/data sh greedy $room
	expect_text 'sampling ended early: out of memory'
	sed -n 's/.*"code":\[//; s/\],".*//p' "$report" | grep -o '"samples":[0-9]*' |
		awk -F : -v all="$(total samples)" '{ sum += $2 } END { exit !all || sum != all }' ||
		fail "the rows of code do not add up to the samples"
	has_ended "$(cat pid)" || fail "the command is left"
	[ "$(ls out)" = data ] || fail "the files are '$(ls out)'"
	count mem -i out/data >/dev/null
	! grep -q 'cut short' "$report" || fail "the file is not whole"
done
