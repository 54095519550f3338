# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Software events count. In this byte order, the attr's flags lie at the other end of their word.
. "$(dirname "$0")/../../support/guest.sh"

sh "$(dirname "$0")/../../live/pages.sh"

count faults:u,faults:k,task-clock -- "$workload" pages 3000
expect_pages faults:u 3000
expect faults:k 0 100

count task-clock -- "$workload" spin 200
expect task-clock 190 60000

count syscalls:sys_enter_write -- dd if=/dev/zero of=/dev/null count=123 status=none
expect syscalls:sys_enter_write 123
