# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# shellcheck disable=SC2016 # inner shells expand what is in single quotes
# Ctrl-C ends a command that has left the process group of the terminal, or has stopped.
. "$(dirname "$0")/../support/processes.sh"

command -v script >/dev/null || skip "it needs script(1), for a terminal"
echo 'echo $$ >pid.new && mv pid.new pid && exec sleep 1000' >sleeper

type_ctrl_c() {
	await "the command begins" test -e pid >&2
	[ "$1" = running ] || kill -STOP "$(cat pid)"
	printf '\003'
	await "evc ends" test -e over >&2
}

# interrupt running|stopped ARGUMENTS
interrupt() {
	rm -f pid over
	ran="evc $2"
	type_ctrl_c "$1" | {
		SHELL=/bin/sh script -qec "exec env --default-signal=INT \"\$EVC\" $2" /dev/null \
			>"$report" && echo 0 >over || echo $? >over
	}
	[ "$(cat over)" = 130 ] || fail "the exit status is $(cat over), not 130"
	await "the command ends" has_ended "$(cat pid)"
}

interrupt running 'stat -e faults timeout 1000 sh sleeper'
expect_text 'seconds'
interrupt running 'stat -e faults setsid sh sleeper'
interrupt running "stat -e faults --pre 'exec timeout 1000 sh sleeper' true"
interrupt stopped 'stat -e faults sh sleeper'
interrupt running 'mem -e minor-faults timeout 1000 sh sleeper'
expect_text 'samples, 0 lost'
