# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# shellcheck disable=SC2016 # inner shells expand what is in single quotes
# Whatever ends evc ends its command, and leaves no draft of a file.
. "$(dirname "$0")/../support/processes.sh"

echo 'echo $$ >pid.new && mv pid.new pid && exec sleep 1000' >sleeper

await_command() {
	await "the command begins" test -e pid
	command=$(cat pid)
	rm pid
}

expect_status 143 "$EVC" stat -e faults --timeout 100 sh -c 'kill -STOP $$'

for form in 'stat -e faults' 'mem -e minor-faults'; do
	# shellcheck disable=SC2086 # it is a list of words
	start $form sh sleeper
	await_command
	kill -STOP "$command"
	await "the command stops" has_state "$command" T
	kill "$evc"
	expect_end 143
done

mkdir out
for signal in HUP USR1 ALRM XCPU RTMIN; do
	rm -f out/data
	start mem -e minor-faults -o out/data sh sleeper
	await_command
	kill -s $signal "$evc"
	wait "$evc" || [ "$(kill -l $?)" = $signal ] || fail "the status does not tell of SIG$signal"
	expect_text 'samples, 0 lost'
	has_ended "$command" || fail "SIG$signal left the command"
	[ "$(ls out)" = data ] || fail "SIG$signal left the files '$(ls out)'"
	count mem -i out/data >/dev/null
	[ ! -s "$report" ] || fail "the file is not whole"
done

cp out/data before
for form in 'stat -e faults' 'mem -e minor-faults'; do
	# shellcheck disable=SC2086 # it is a list of words
	start $form -o out/data sh sleeper
	await_command
	kill -KILL "$evc"
	expect_end 137
	await "the command ends" has_ended "$command"
	cmp before out/data || fail "SIGKILL lost the older file"
	[ "$(ls out)" = data ] || fail "SIGKILL left the files '$(ls out)'"
done

# A signal that evc was told to ignore ends nothing.
expect_status 0 nohup "$EVC" stat -e faults -r 2 sh -c 'kill -HUP $PPID; echo >>runs' >/dev/null
[ "$(wc -l <runs)" = 2 ] || fail "an ignored signal ended the runs"
