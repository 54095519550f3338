# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: skylakex --watchdog
# What a core with four counters and an older PEBS refuses.
. "$(dirname "$0")/../../support/refusals.sh"

# The watchdog has the fixed counter of cycles, so this group opens and would never run.
try -e "{$(codes cpu 4),cycles}"
expect_note cycles 'not counted' 'opens but never runs'
expect_note cycles 'not counted' 'kernel.nmi_watchdog=0'

try as_nobody -e cpu/event=0x3c,any=1,name=any/
expect_note any 'not permitted' 'perf_event_paranoid=0'
set_kernel perf_event_paranoid 0
try as_nobody -e cpu/event=0x3c,any=1,name=any/
expect any 1 1000000000000

sampling_says 0 'PEBS takes no cmask' -e cpu/event=0xc4,cmask=1/pp
