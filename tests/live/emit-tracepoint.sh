# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Emitted C finds a tracepoint's id when it runs, and sets its filter.
. "$(dirname "$0")/../support/emit.sh"
need gcc
need_root "to mount tracefs"
private_mounts

[ -d /sys/kernel/tracing/events ] || mount -t tracefs none /sys/kernel/tracing ||
	skip "this kernel has no tracefs"
[ -d /sys/kernel/tracing/events/syscalls ] || skip "this kernel has no tracepoints for system calls"

call=syscalls:sys_enter_madvise
"$EVC" snapshot --tracepoints | sed -n -e '/events\/syscalls\/sys_enter_madvise\/id:/s/[0-9]*$/1/' \
	-e p >"$scratch/other-boot"
grep -q 'sys_enter_madvise/id:1$' "$scratch/other-boot" || fail "the id has not changed"
build_c --target "$scratch/other-boot" $call
expect_status 0 "$client" 10
expect $call 1

build_c -e $call/name=none/ --filter 'len_in == 0' -e $call/name=some/ --filter 'len_in > 0'
expect_status 0 "$client" 10
expect none 0
expect some 1
