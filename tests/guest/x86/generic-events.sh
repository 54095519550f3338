# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: skylakex --watchdog, sapphirerapids --watchdog, alderlake --watchdog, alderlake --no-e-cores, zen4 --watchdog
# evc lists just the generic events that open, whether it asks the kernel or reads a snapshot.
. "$(dirname "$0")/../../support/rig.sh"

# Nothing is known of RISC-V's firmware, so this is every name.
all=$("$EVC" list --names --target riscv-sifive-u74 hardware cache)
"$EVC" snapshot >"$scratch/snapshot"

for folder in "$devices"/cpu*; do
	pmu=${folder##*/}
	[ ! -e "$folder/cpus" ] || grep -q . "$folder/cpus" || continue
	count stat -x, -e "$(echo "$all" | sed "s|.*|$pmu/&/|" | paste -s -d ,)" true
	opened=$(sed -n "/^<not supported>/d; s|^[^,]*,[^,]*,$pmu/\([^/]*\)/.*|\1|p" "$report")
	echo "$opened" | grep -qx branch-loads || fail "branch-loads did not open"
	[ "$opened" != "$all" ] || fail "every event opened"

	set -- list --names --pmu "$pmu" hardware cache
	[ "$("$EVC" "$@")" = "$opened" ] || fail "root's list for $pmu differs"
	[ "$(as_nobody "$EVC" "$@")" = "$opened" ] || fail "a user's list for $pmu differs"
	[ "$("$EVC" "$@" --target "$scratch/snapshot")" = "$opened" ] ||
		fail "the snapshot's list for $pmu differs"
done

# With another CPU's tables, only the kernel can tell.
# shellcheck disable=SC2016 # for the inner shell
expect_status 1 sh -c '"$0" explain --cpuid nehalemep LLC-prefetches >&2' "$EVC"
expect_text 'has no event for LLC-prefetches'
