# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: skylakex --watchdog, sapphirerapids --watchdog, sapphirerapids --vm, alderlake --watchdog, alderlake --no-e-cores
# The default set has TopDown where PERF_METRICS gives it, and no event shares a counter for that.
. "$(dirname "$0")/../../support/rig.sh"
taskset -p -c 1 $$ >/dev/null

# expect_share NAME PERCENT allows 0.3 either way.
expect_share() {
	awk -v name="$1" -v share="$2" '$2 == "%" && $3 == name { found += ($1 - share) ^ 2 < 0.09 }
		END { exit found != 1 }' "$report" || fail "$1 is not $2%"
}

expect_default_set() {
	expect_text '1.500 insn per cycle'
	for word in scaled partial unavailable 'not supported' warning topdown- slots; do
		expect_no_text "$word"
	done
	case $MACHINE in
	skylakex* | *--vm) expect_no_text tma_ ;;
	*)
		expect_share tma_retiring 25.1
		expect_share tma_backend_bound 44.7
		expect_share tma_memory_bound 30.2
		expect_share tma_heavy_operations 5.1
		;;
	esac
}

count stat "$loop" 20000000
expect_default_set
count_as_nobody stat -r 2 "$loop" 20000000
expect_default_set
count stat --exact -C 1 "$loop" 20000000
expect_default_set
count stat --metric-only -x, "$loop" 6400
grep -q '^CPUs utilized,GHz,insn per cycle,of all branches,' "$report" || fail "the ratios have moved"

case $MACHINE in
'alderlake --no-e-cores') expect_no_text cpu_atom ;;
alderlake*)
	# An E-core has six counters, and the watchdog has the fixed one for cycles.
	expect_status 0 taskset -c 5 "$EVC" stat -x, "$loop" 20000000
	[ "$(grep -c ',100\.00,.*tma_.*cpu_atom' "$report")" -ge 1 ] || fail "an E-core has no TopDown"
	[ "$(grep -c '^[^#]*,cycles,' "$report")" = 1 ] || fail "cycles has not one row"
	awk -F, '/^[0-9]/ && $5 != "100.00" { exit 1 }' "$report" || fail "an event was multiplexed"
	;;
esac
