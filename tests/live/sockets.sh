# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Uncore boxes, core types and sockets, made of CPUs 0 and 1 and counted by the real kernel.
. "$(dirname "$0")/../support/live.sh"
need_root "to count system-wide"
{ taskset -c 0 true && taskset -c 1 true; } 2>/dev/null || skip "it needs CPUs 0 and 1"
private_mounts
use_fake_pmus

cpus=$scratch/cpus
for cpu in 0 1; do
	mkdir -p "$cpus/cpu$cpu/topology"
	echo $cpu >"$cpus/cpu$cpu/topology/physical_package_id"
done
echo 0-1 >"$cpus/online"
bind_over "$cpus" /sys/devices/system/cpu

# A CPU's clock runs all the time, so each place that it is opened on adds one elapsed time.
clock=event=0
for box in 0 1 2; do
	fake_pmu "uncore_imc_$box" "ticks=$clock" "half=$clock"
	pmu_file "uncore_imc_$box/cpumask" 0-1
	pmu_file "uncore_imc_$box/events/half.scale" 0.5
done
fake_pmu first_only "ticks=$clock"
pmu_file first_only/cpumask 0
fake_pmu package "ticks=$clock"
pmu_file package/cpumask 0-1
pmu_file package/events/ticks.per-pkg 1

# clocks COLUMN prints each row's place, if it has one, and its count in elapsed times.
clocks() {
	awk -F, -v column="$1" '
		/duration_time/ { elapsed = $column; next }
		$column ~ /^[0-9]/ { place[++n] = column > 1 ? $1 "=" : ""; count[n] = $column }
		END { for (i = 1; i <= n; i++) printf "%s%s%.0f", (i > 1 ? " " : ""), place[i], count[i] / elapsed }
	' "$report"
}

# expect_clocks COLUMN EXPECTED ARGUMENT...
expect_clocks() {
	column=$1 wanted=$2
	shift 2
	count stat -x, "$@" -e duration_time -- sleep 0.3
	[ "$(clocks "$column")" = "$wanted" ] || fail "the clocks are '$(clocks "$column")', not '$wanted'"
}

expect_clocks 1 '6 3 1' -e imc/ticks/,imc/half/,first_only/ticks/
expect_clocks 3 'S0=1 S0=1 S0=1 S1=1 S1=1 S1=1' --no-merge --per-socket -e imc/ticks/
expect_clocks 1 '2 2 2' --no-merge -e imc/ticks/
expect_clocks 1 3 -C 1 -e imc/ticks/
expect_clocks 3 'S0=3 S0=1 S1=3' -a --per-socket -e imc/ticks/,first_only/ticks/
expect_clocks 3 'S0=3 S1=3' --per-socket -e imc/ticks/
expect_clocks 2 'CPU0=1' -a -A -e first_only/ticks/

expect_clocks 1 2 -a -e package/ticks/
echo 0 >"$cpus/cpu1/topology/physical_package_id"
expect_clocks 1 1 -a -e package/ticks/

fake_pmu cpu_core "touched=$faults"
pmu_file cpu_core/cpus 0
fake_pmu cpu_atom "touched=$faults"
pmu_file cpu_atom/cpus 1
expect_clocks 1 '1 1' -a -e cpu_core/$clock/,cpu_atom/$clock/
count -a touched,faults -- sh -c "taskset -c 0 '$workload' pages 20000; taskset -c 1 '$workload' pages 20000"
all=$(value faults)
expect touched $((all - all / 20)) $((all + all / 20))
expect touched 40000 $((2 * all))
