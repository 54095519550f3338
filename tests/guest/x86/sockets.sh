# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: zen4 --watchdog, alderlake --watchdog
# An uncore counts once for each socket or core that has a measured CPU.
. "$(dirname "$0")/../../support/rig.sh"

# expect_rates EXPECTED EVENT UNIT OPTION... compares each row's place, and its count in UNITs a second.
expect_rates() {
	wanted=$1 event=$2 unit=$3
	shift 3
	count stat -x';' "$@" -e "$event,duration_time" -- sleep 0.1
	actual=$(awk -F';' -v unit="$unit" '
		/^#/ { next }
		{ at = $1 ~ /^S/ ? 3 : $1 ~ /^CPU/ ? 2 : 1 }
		/duration_time/ { seconds = $at / 1e9; next }
		{ place[++n] = at > 1 ? $1 "=" : ""; count[n] = $at }
		END { for (i = 1; i <= n; i++) printf "%s%s%.0f", (i > 1 ? " " : ""), place[i], count[i] / seconds / unit }
	' "$report")
	[ "$actual" = "$wanted" ] || fail "the rates are '$actual', not '$wanted'"
}

case $MACHINE in
zen4*)
	expect_rates 2 power/energy-pkg/ 100 -a
	expect_rates 'S0=1 S1=1' power/energy-pkg/ 100 -a --per-socket
	expect_rates 'CPU0=1 CPU4=1' power/energy-pkg/ 100 -a -A
	expect_rates 1 power/energy-pkg/ 100 -C 1-3
	expect_rates 'CPU5=1' amd_l3/event=4,umask=0xff/ 97656250 -C 5,7 -A
	expect_rates 'S0=1 S1=1' amd_df/event=7/ 31250000 -C 1,7 --per-socket
	expect_rates 4 amd_umc/event=0/ 3906250 -C 1
	expect_rates 'S0=4 S1=4' amd_umc/event=0/ 3906250 -a --per-socket
	;;
*)
	expect_rates 'CPU5=1 CPU7=1' cstate_core/c6-residency/ 200000000 -C 5,7 -A
	expect_rates 1 cstate_pkg/c6-residency/ 25000000 -C 1,7
	expect_rates 2 uncore_cbox/event=0x34/ 207031250 -C 3
	;;
esac
