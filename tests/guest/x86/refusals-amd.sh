# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: zen4 --watchdog
# What AMD's core, IBS and uncore drivers refuse, and the cause that evc gives.
. "$(dirname "$0")/../../support/refusals.sh"

try -e LLC-loads,bus-cycles,ibs_op//,ibs_op/config=0x1000/u,amd_l3/event=4/u,msr/smi/ \
	-e instructions:p,cycles:ppp
expect_note LLC-loads 'not supported' 'the driver of cpu has no such event'
expect_note bus-cycles 'not supported' 'the driver of cpu has no such event'
expect_note ibs_op// 'not supported' 'does not open without a period'
expect_note ibs_op/config=0x1000/u 'not supported' 'remove the modifiers'
expect_note amd_l3/event=4/u 'not supported' 'remove the modifiers'
expect_note msr/smi/ 'not supported' 'only Intel has that register'
expect_note instructions:p counted 'precision is for samples'
expect_note cycles:ppp counted 'precision is for samples'

try -e "{$(codes cpu 6)}"
expect_note e6 'not counted' 'kernel.nmi_watchdog=0'
try -a -e "{$(codes amd_l3 7)},{amd_l3/event=4/,amd_df/event=4/}:X"
expect_note amd_df/event=4/ 'not counted' 'a group cannot span amd_l3 and amd_df'
expect_note e7 'not counted' 'does not fit in its group'

sampling_says 0 'precise only through IBS' -e instructions:p
sampling_says 0 'the most that IBS has' -e cycles:ppp
sampling_says 125 'the event has one already' -e ibs_op/config=0x100/
sampling_says 125 'bits that ibs_op reserves: 0x1000000000' -e ibs_op/config=0x1000000000/
sampling_says 125 'does not fit in its group' -e '{ibs_op//,ibs_op//}'
sampling_says 125 'keeps no record of branches' -e cycles/branch_type=any/

expect_status 125 as_nobody "$EVC" mem -e ibs_op// true
expect_text 'perf_event_paranoid=1'
