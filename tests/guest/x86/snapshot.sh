# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: skylakex --watchdog, sapphirerapids --watchdog, alderlake --watchdog, zen4 --watchdog
# The built-in machine of this CPU has the driver's terms and events, and a snapshot answers as the
# live machine does.
. "$(dirname "$0")/../../support/rig.sh"

case $MACHINE in
zen4*) builtin=amd-zen4 ;;
*) builtin=intel-${MACHINE%% *} ;;
esac
"$EVC" snapshot >"$scratch/driver"
"$EVC" snapshot --target "$builtin" >"$scratch/builtin"

# The drivers of msr, power and cstate hide an event whose register is missing or reads 0, and the
# rig lacks some of those registers.
awk -F / '
	$2 != "sys" || $3 != "bus" { next }
	{ side = FILENAME ~ /driver$/ ? "driver" : "builtin"; has[side, $6] = 1 }
	$7 ~ /^cpu(s|mask):/ { sub(/:.*/, "") }
	$7 ~ /^(format|events|cpus|cpumask)$/ { lines[$0] = lines[$0] side }
	END {
		for (line in lines) {
			split(line, part, "/")
			if (!has["driver", part[6]] || !has["builtin", part[6]])
				continue
			if (lines[line] == "driverbuiltin")
				same++
			else if (lines[line] == "driver" || part[7] != "events" ||
			    part[6] !~ /^(msr|power|cstate_.*)$/)
				print "only " lines[line] ": " line
		}
		if (same < 30)
			print "only " same + 0 " lines are the same"
	}' "$scratch/driver" "$scratch/builtin" | sort >"$scratch/differences"
[ ! -s "$scratch/differences" ] || fail "$builtin differs: $(cat "$scratch/differences")"

# expect_same ARGUMENT...
expect_same() {
	"$EVC" "$@" >"$scratch/live" 2>/dev/null || fail "evc $* fails"
	"$EVC" "$@" --target "$scratch/driver" 2>/dev/null | sed 's/this target/this machine/' |
		diff "$scratch/live" - || fail "evc $* differs on a snapshot"
}

events=cycles,instructions:u,branch-misses,L1-dcache-loads,r76,msr/tsc/,power/energy-pkg/,tx-start
expect_same --dump-attr --topdown -e "$events"
expect_same explain --no-trial --topdown -e "$events"
expect_same mem --dump-attr
expect_same list hardware cache sysfs vendor metric pmu
