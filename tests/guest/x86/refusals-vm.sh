# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: sapphirerapids --vm
# A guest that has core counters lacks much else, and evc blames the hypervisor, not the core PMU.
. "$(dirname "$0")/../../support/refusals.sh"

try -e msr/aperf/,slots,cpu/config=0x8000/,cpu/config=0x20003c/,cstate_pkg/c6-residency/
expect_note msr/aperf/ 'not supported' 'msr has no aperf: the CPU does not offer that register'
expect_note slots 'not supported' 'most hypervisors hide it'
expect_note cpu/config=0x8000/ 'not supported' 'cpu has no slots counter'
expect_note cpu/config=0x20003c/ 'not supported' 'any=1 needs version 3'
expect_note cstate_pkg/c6-residency/ 'not supported' 'idle-state counters'

sampling_says 0 'this machine has no PEBS' -e cycles:pp
