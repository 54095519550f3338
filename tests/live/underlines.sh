# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# On a terminal a footnote underlines what was typed, and nothing else. Elsewhere it echoes nothing.
. "$(dirname "$0")/../support/live.sh"
private_mounts
use_fake_pmus
command -v script >/dev/null || skip "it needs script(1), for a terminal"

on_terminal() {
	ran="evc $*"
	NO_COLOR=1 SHELL=/bin/sh script -qec "\"\$EVC\" $*" /dev/null >"$report" </dev/null ||
		fail "it failed"
}

for option in -ddd -T --topdown '--topdown --td-level 2' '--topdown --no-metric-only'; do
	on_terminal stat "$option" true
	! grep -q '^ *^' "$report" || fail "something is underlined"
done
expect_text '<unavailable>'

on_terminal stat -T -M TopdownL1 true
expect_text ' ^~~~~~~~~'

on_terminal cpum_cf/TX_C_TEND/,faults -- true
expect_text '  ^~~~~~~~~~~~~~~~~~'

count cpum_cf/TX_C_TEND/,faults -- true
for event in TX_C_TEND faults; do
	[ "$(grep -c $event "$report")" = 1 ] || fail "$event is not on just one line"
done
