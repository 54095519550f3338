# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: alderlake --watchdog
# What one type of core refuses, and what a client's uncore does.
. "$(dirname "$0")/../../support/refusals.sh"

# cpu_atom has a dynamic type, as do the PMUs that refuse :u.
try as_nobody -e cpu_atom/event=0xb7,umask=1,offcore_rsp=0x1000000000010001,name=offcore/ \
	-e cpu_atom/node-loads/
expect_note offcore 'not supported' 'offcore_rsp has bits that cpu_atom reserves'
expect_note cpu_atom/node-loads/ 'not supported' 'the driver of cpu_atom has no such event'

try -e '{cpu_core/cycles/,cpu_atom/cycles/}:X'
expect_note cpu_atom/cycles/ 'not counted' 'a group cannot span cpu_core and cpu_atom'

try -C 5 -e cpu_core/cycles/
expect_note cpu_core/cycles/ 'not counted' 'only on CPU 0-3'

try -a -e "uncore_arb/event=0xff/,uncore_clock/clockticks/u,{$(codes uncore_arb 3)}"
expect_note uncore_arb/event=0xff/ 'not supported' 'chooses a fixed or free-running counter'
expect_note uncore_clock/clockticks/u 'not supported' 'remove the modifiers'
expect_note e3 'not counted' 'does not fit in its group'

set_online 0 3
expect_status 125 "$EVC" stat -C 3 -e cycles true
expect_text 'CPU 3 is offline'
