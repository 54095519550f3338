# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: sapphirerapids --watchdog
# What Intel's drivers and the kernel's core refuse, and the cause that evc gives.
. "$(dirname "$0")/../../support/refusals.sh"
offcore=cpu/event=0x2a,umask=1,offcore_rsp=0x8000000000010001,name=offcore/

try -e "LLC-prefetches,iTLB-loads,stalled-cycles-backend,$offcore,cycles:pp" \
	-e cpu/event=0xc6,umask=1,frontend=0x800011,name=frontend/ \
	-e cpu/event=0xcd,umask=1,config1=0x10003,name=latency/ \
	-e cpu/slots,cmask=1,name=masked/,cpu/config=0x10020003c,name=any-tx/ \
	-e msr/tsc/u,msr/event=0x20/,power/energy-pkg/u,power/event=9/ \
	-e cstate_core/c6-residency/k,cstate_pkg/event=0x1f/,cstate_pkg/c9-residency/
for event in LLC-prefetches iTLB-loads stalled-cycles-backend; do
	expect_note $event 'not supported' 'the driver of cpu has no such event'
done
expect_note offcore 'not supported' 'offcore_rsp has bits that cpu reserves: 0x8000000000000000'
expect_note frontend 'not supported' 'frontend has bits that cpu reserves: 0x800000'
expect_note latency 'not supported' 'ldlat has bits that cpu reserves: 0x10000'
expect_note cycles:pp counted 'precision is for samples'
expect_note masked 'not supported' 'take no term but event and umask'
expect_note any-tx 'not supported' 'in_tx follows one'
for event in msr/tsc/u power/energy-pkg/u cstate_core/c6-residency/k; do
	expect_note $event 'not supported' 'remove the modifiers'
done
expect_note msr/event=0x20/ 'not supported' 'it has aperf, mperf'
expect_note power/event=9/ 'not supported' 'power has no event 0x9'
expect_note cstate_pkg/event=0x1f/ 'not supported' 'it has c2-residency and c6-residency'
expect_note cstate_pkg/c9-residency/ 'not supported' 'only some idle states'

# A user hears of a privilege only where it would help.
try as_nobody -e "iTLB-loads,$offcore,cpu/config=0x20003c/,msr/tsc/,msr/event=0x20/,cycles:k" \
	-e power/energy-pkg/,power/energy-ram/u,mem:0xffffffff81000000:w
expect_note iTLB-loads 'not supported' 'has no such event'
expect_note offcore 'not supported' 'reserves'
expect_note cpu/config=0x20003c/ 'not permitted' '(any=1) needs kernel.perf_event_paranoid at 0'
expect_note msr/tsc/ 'not permitted' 'perf_event_paranoid=1'
expect_note msr/event=0x20/ 'not supported' 'msr has no event 0x20'
expect_note cycles:k 'not permitted' 'perf_event_paranoid=1'
expect_note power/energy-pkg/ 'not permitted' 'perf_event_paranoid=0'
expect_note power/energy-ram/u 'not supported' 'perf_event_paranoid at 0'
expect_note mem:0xffffffff81000000:w 'not permitted' 'CAP_SYS_ADMIN'

# Too few counters, registers and breakpoints.
try -e "{$(codes cpu 9)},{cpu/cycles-ct,name=c1/,cpu/cycles-ct,name=c2/}" \
	-e mem:0x1000:r,mem:0x1000:w,mem:0x1008:w,mem:0x1010:w,mem:0x1018:w,mem:0x1020:w
expect_note e9 'not counted' 'does not fit in its group'
expect_note c2 'not counted' 'does not fit in its group'
expect_note mem:0x1000:r 'not supported' 'but not r'
expect_note mem:0x1020:w 'not counted' 'no breakpoint slot is left'
try -e "$(codes cpu 9 D)"
expect_note e9 'not counted' 'the event is pinned'

sampling_says 125 'no overflow interrupt' -e msr/tsc/
sampling_says 125 'keeps no record of branches (LBR)' -e cycles/call-graph=lbr/
sampling_says 125 'need a group that a trace leads' -e cycles/aux-output/
sampling_says 125 'a TopDown metric cannot be sampled' -e '{slots,topdown-retiring}:S'
sampling_says 125 'only in a group with mem-loads-aux' -e cpu/mem-loads/
sampling_says 125 'it takes period=2147483648' -e cycles-ct -c 100000
sampling_says 125 'it takes period=2' -e branches -c 1
sampling_says 0 'cannot be used with in_tx' -e cycles-t:p,cycles/period=100/ppp
expect_text ':ppp needs a period of 128'

set_kernel perf_event_paranoid 3
try as_nobody -e cycles
expect_note cycles 'not permitted' 'at 2 or less, and it is 3'
