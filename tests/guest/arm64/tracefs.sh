# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The commands that evc offers for an unmounted and an unreadable tracefs do cure them.
. "$(dirname "$0")/../../support/guest.sh"
private_mounts
set_kernel perf_event_paranoid 1
fork=sched:sched_process_fork

# follow_advice runs the report's command, as if nobody had typed it after sudo.
follow_advice() {
	# shellcheck disable=SC2016 # the report's own backquotes
	advice=$(sed -n 's/.*`\(sudo \)*\(mount [^`]*\)`.*/\2/p' "$report" | sed 's/id -g/& nobody/')
	eval "${advice:-false}" || fail "'$advice' failed"
}

umount /sys/kernel/tracing 2>/dev/null || true
count $fork -- true
expect_text "tracefs is not mounted"
follow_advice

count_as_nobody $fork -- true
expect_text "tracefs is not readable"
follow_advice

count_as_nobody -e $fork --filter 'child_pid > 1' -- "$workload" pages 0 forks 3
mount -o remount,mode=700,gid=0 /sys/kernel/tracing
expect $fork 3
expect_no_text warning
