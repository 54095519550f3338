# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The exit status is the command's, and its streams are its own.
. "$(dirname "$0")/../support/live.sh"

expect_status 3 "$EVC" faults -- sh -c 'exit 3'
expect faults 1 100000

# shellcheck disable=SC2016 # the inner shell expands it
expect_status 143 "$EVC" faults -- sh -c 'kill -TERM $$'
expect faults 1 100000

expect_status 127 "$EVC" faults -- "$scratch/absent"
expect_text "$scratch/absent"
expect_rows ''

: >"$scratch/plain"
expect_status 126 "$EVC" faults -- "$scratch/plain"
expect_rows ''

for bad in page-fualts faults:z '{faults' 'software/confg=1/'; do
	expect_status 125 "$EVC" "cs,$bad" -- touch "$scratch/ran"
	expect_text '^'
	[ ! -e "$scratch/ran" ] || fail "the command ran in spite of $bad"
done
expect_status 125 "$EVC" --no-such-option faults -- true

[ "$(echo through | "$EVC" faults -- cat 2>/dev/null)" = through ] ||
	fail "stdin and stdout are not the command's alone"
[ "$("$EVC" faults,cs -- ls /proc/self/fd 2>/dev/null)" = "$(ls /proc/self/fd 2>/dev/null)" ] ||
	fail "the command inherits a descriptor of evc's"

# Ctrl-C goes to a whole process group: here a new one, of evc and its command alone.
# shellcheck disable=SC2016 # the inner shell expands it
expect_status 130 setsid -w env --default-signal=INT "$EVC" faults -- \
	sh -c '"$workload" pages 5000 && kill -INT -$PPID && exec sleep 10'
expect faults 5000 6000
