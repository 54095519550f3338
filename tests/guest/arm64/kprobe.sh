# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Calls of the kernel's functions, and of a program's on this architecture.
. "$(dirname "$0")/../../support/guest.sh"

# The first instructions are kept for ftrace, so the offset is past them.
count kprobe:kernel_clone,kretprobe:kernel_clone,kprobe:kernel_clone+16 -- "$workload" pages 0 forks 7
expect kprobe:kernel_clone 7
expect kretprobe:kernel_clone 7
expect kprobe:kernel_clone+16 7
expect_text "child processes are left out"

# A probe at an address points to no name, so children inherit it.
at=kprobe:0x$(awk '$3 == "kernel_clone" { print $1 }' /proc/kallsyms)
count -e "$at" --filter 'comm == "workload"' -- sh -c "'$workload' pages 0 forks 3; :"
expect "$at" 3

count -a -e kprobe:do_exit --filter 'comm == "workload"' -- "$workload" pages 0 forks 4
expect kprobe:do_exit 5

count "uprobe:$workload:called" -- "$workload" calls 100
expect "uprobe:$workload:called" 100

expect_status 125 "$EVC" kprobe:kernel_clnoe -- true
expect_text "did you mean 'kernel_clone'?"

count_as_nobody kprobe:kernel_clone -- true
expect kprobe:kernel_clone '<not permitted>'
expect_text "only root may set a probe"
