# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Tracepoints, by name and by glob.
. "$(dirname "$0")/../support/live.sh"
need_root "to mount tracefs"
private_mounts

[ -d /sys/kernel/tracing/events ] || mount -t tracefs none /sys/kernel/tracing ||
	skip "this kernel has no tracefs"

count sched:sched_process_fork,sched:sched_process_exit -- "$workload" pages 0 forks 7
expect sched:sched_process_fork 7
expect sched:sched_process_exit 8

count 'sched:sched_process_for?' -- "$workload" pages 0 forks 3
expect sched:sched_process_fork 3

expect_status 125 "$EVC" sched:sched_process_frok -- true
expect_text sched_process_fork
