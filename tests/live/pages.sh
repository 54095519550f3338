# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# N touched pages are N faults, wherever in the command they are touched.
. "$(dirname "$0")/../support/live.sh"

count page-faults -- "$workload" pages 5000
expect_pages page-faults 5000

count page-faults -- "$workload" pages 2000 forks 3
expect_pages page-faults 6000

count page-faults -- "$workload" pages 2000 threads 3
expect_pages page-faults 6000

# One row for each typed event, in order and as typed. A group's members see the same faults.
count 'cs,{faults,minor-faults,dummy}:u,software/config=2,name=mine/' -- "$workload" pages 1000
expect_rows cs faults minor-faults dummy mine
expect_pages faults 1000
expect minor-faults $(($(value faults) - 20)) "$(value faults)"
expect dummy 0
expect_pages mine 1000

count stat -e faults -e cs "$workload" pages 1000
expect_rows faults cs
expect_pages faults 1000

# The default set.
count -- "$workload" pages 1000
expect_pages page-faults 1000
