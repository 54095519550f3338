# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A footnote underlines what was typed, and nothing else.
. "$(dirname "$0")/../support/live.sh"
private_mounts
use_fake_pmus

for option in -ddd -T --topdown '--topdown --td-level 2' '--topdown --no-metric-only'; do
	# shellcheck disable=SC2086 # some are two words
	count stat $option true
	! grep -q '^ *^' "$report" || fail "something is underlined"
done
expect_text '<unavailable>'

count stat -T -M TopdownL1 true
expect_text ' ^~~~~~~~~'
