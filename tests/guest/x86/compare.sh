# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: sapphirerapids --watchdog
# evc compare finds 1% more instructions, and counts in passes what does not fit the counters.
. "$(dirname "$0")/../../support/rig.sh"

compare() {
	wanted=$1
	shift
	# shellcheck disable=SC2016 # for the inner shell
	expect_status "$wanted" sh -c '"$@" >&2' - "$EVC" compare "$@" "$loop 100000000" "$loop 101000000"
}

compare 1 -r 12 -e instructions:u,cycles:u --topdown --fail-if 'instructions:u>+0.5%'
grep -qE '^  instructions:u .* \+(0\.[89]|1\.[01])[0-9]% .* more ' "$report" || fail "1% is not found"
expect_text 'what changed most is instructions:u'
expect_text tma_retiring

compare 0 -r 3 -e "$(instructions i 12 u)" --fail-if 'i12>+2%'
expect_text 'runs in each of'
expect_no_text 'not counted'

compare 0 -r 2
expect_text cycles-per-instruction
