# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Hardware breakpoints count exactly.
. "$(dirname "$0")/../support/live.sh"

case $(uname -m) in
x86_64 | i?86) ;;
*) skip "only on x86 does the kernel step over a breakpoint that counts" ;;
esac

word=mem:$("$workload" address word)/8:w:u
call=mem:$("$workload" address function):x:u

count "$word,$call" -- "$workload" writes 1234
expect "$word" 1234
expect "$call" 0

count "$word,$call" -- "$workload" calls 321 threads 2
expect "$word" 0
expect "$call" 642

count "{task-clock,$word}" -- "$workload" writes 100 forks 3
expect "$word" 300
