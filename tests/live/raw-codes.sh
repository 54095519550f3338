# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A count says which event a raw code is, and keeps the typed name.
. "$(dirname "$0")/../support/live.sh"
private_mounts
use_fake_pmus
fake_pmu box "touched=$faults"

count box/r2/ -- "$workload" pages 1000
expect_pages box/r2/ 1000
expect_text 'note: box/r2/ is '

count box/r7777/ -- true
expect_text 'this raw code matches no event'
