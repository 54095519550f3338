# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: sapphirerapids --watchdog, alderlake --watchdog
# Both levels of TopDown are the shares in the rig's PERF_METRICS, with no catalog. Its TSC has 1 GHz.
. "$(dirname "$0")/../../support/rig.sh"
taskset -p -c 1 $$ >/dev/null

# share NAME PERCENT allows for the 0.1% of slots that int_misc.uop_dropping moves.
share() {
	awk -F, -v name="tma_$1" -v wanted="$2" '
	!/^#/ { for (i = 2; i <= NF; i++) if ($i ~ name && $i !~ /cpu_atom/ && $(i - 1) != "") got = $(i - 1) }
	END { exit !(got > wanted - 0.2 && got < wanted + 0.2) }' "$report" || fail "tma_$1 is not $2%"
}

count -x, -M TopdownL1,TopdownL2 -- "$loop" 100000000
share retiring 25.1
share heavy_operations 5.1
share light_operations 20.0
share bad_speculation 10.2
share branch_mispredicts 7.8
share machine_clears 2.4
share frontend_bound 20.0
share fetch_latency 12.2
share fetch_bandwidth 7.8
share backend_bound 44.7
share memory_bound 30.2
share core_bound 14.5

count -M 'mhz=#system_tsc_freq/1e6' -- true
expect mhz 1000 1000
