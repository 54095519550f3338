# SPDX-License-Identifier: MIT
# shellcheck shell=sh disable=SC2154 # live.sh has $report
# Checks of what `evc mem --json` has left in the report.

# total KEY prints one of the numbers that come before the tables.
total() {
	sed -n 's/"levels".*//p' "$report" | sed -n "s/.*\"$1\":\([0-9]*\).*/\1/p"
}

# expect_within WHAT VALUE LEAST MOST
expect_within() {
	[ -n "$2" ] && [ "$2" -ge "$3" ] && [ "$2" -le "$4" ] && return
	fail "$1 is '$2', not within $3 to $4"
}

# expect_total KEY LEAST [MOST]
expect_total() {
	expect_within "$1" "$(total "$1")" "$2" "${3-$2}"
}

# expect_hottest FUNCTION LEAST MOST is about its samples.
expect_hottest() {
	expect_within "the hottest function, $1," "$(sed -n \
		"s/.*\"code\":\[{\"samples\":\([0-9]*\)[^}]*\"function\":\"$1\".*/\1/p" "$report")" "$2" "$3"
}
