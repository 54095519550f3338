# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Tracepoints: by name, by glob, filtered, listed, captured and out of reach.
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

# A filter holds in children too, is for its own -e alone, and adds to one before it.
write=syscalls:sys_enter_write
[ -d /sys/kernel/tracing/events/syscalls ] || skip "this kernel has no tracepoints for system calls"
# shellcheck disable=SC2016 # for the inner shell
count -e $write/name=small/ --filter 'count < 100' -e $write/name=all/ \
	-e $write/name=both/ --filter 'count == 3 || count == 512' --filter 'fd == 1 && count != 3' -- \
	sh -c 'for size in 3 3 512; do dd if=/dev/zero of=/dev/null bs=$size count=25 status=none; done'
expect small 50
expect all 75
expect both 25

count -e 'sched:sched_process_ex[ei][ct]' --filter 'comm ~ "work*"' -- \
	sh -c "'$workload' pages 0 forks 2; /bin/true; :"
expect sched:sched_process_exec 1
expect sched:sched_process_exit 3

expect_status 125 "$EVC" -e $write --filter 'cuont > 1' -- touch "$scratch/ran"
expect_text "did you mean 'count'?"
[ ! -e "$scratch/ran" ] || fail "the command ran"

# A snapshot has the same tracepoints and fields, and every format is understood.
"$EVC" snapshot --tracepoints >"$scratch/snapshot"
"$EVC" list -v tracepoint >"$scratch/live"
"$EVC" list -v tracepoint --target "$scratch/snapshot" | cmp - "$scratch/live"
grep -q '^ *prev_comm  *char\[16\]$' "$scratch/live" || fail "prev_comm is not listed"
listed=$(grep -c '^      [a-zA-Z_]' "$scratch/live")
real=$(sed -n 's|/id:.*|/format|p' "$scratch/snapshot" | xargs cat | grep '^	field:' |
	grep -vc ' common_[a-z_]*;')
[ "$listed" = "$real" ] || fail "$listed fields are listed, of $real"

# Where there is no tracefs, or it is closed, that is the reason given.
mkdir "$scratch/kernel"
bind_over "$scratch/kernel" /sys/kernel
count sched:sched_switch,faults -- true
expect sched:sched_switch '<not supported>'
expect_text "mount -t tracefs"
expect_status 1 "$EVC" snapshot --tracepoints
expect_text "tracefs is not mounted"

mkdir -m 0 "$scratch/kernel/tracing"
expect_status 1 setpriv --bounding-set -all "$EVC" --dump-attr --strict sched:sched_switch
expect_text "tracefs is not readable"
