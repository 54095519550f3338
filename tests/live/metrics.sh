# SPDX-License-Identifier: MIT
# shellcheck shell=sh disable=SC2016 # inner shells and jq expand their own variables
# Metrics of software events, checked by arithmetic on the counts of the same report.
. "$(dirname "$0")/../support/stat.sh"
command -v jq >/dev/null || skip "it needs jq"
private_mounts
cd "$scratch"

# holds CONDITION checks each of the report's documents, and that there is one.
holds() {
	jq -es 'def n($name): [.counts[] | select(.event | sub(":?u$"; "") == $name) | .value] | add;
		def m($name): .metrics[] | select(.metric == $name);
		def near($b): . - $b | fabs <= 1e-9 * ($b | fabs);
		length > 0 and ([.[] | ['"$1"'] | length > 0 and all] | all)' "$report" >/dev/null ||
		fail "this does not hold: $1"
}

count -M 'per_page=faults/10000' -- "$workload" pages 10000
expect per_page 1 1.03
expect_rows faults per_page

# --topdown hides the counts, but not typed ones.
count --topdown -- true
expect_text 'Metrics for'
count --topdown faults -- "$workload" pages 1000
expect_pages faults 1000

count --format json -e task-clock -M 'rate=faults/duration_time,twice=2*rate' \
	-M 'ns=task\-clock/faults' -- "$workload" pages 5000
holds '(n("faults") / .elapsed_ns * 1e9) as $r | m("rate").value, m("twice").value / 2 | near($r)'
holds '(n("task-clock") * 1e6 / n("faults")) as $ns | m("ns").value | near($ns)'
holds '(n("task-clock") * 1e6 / .elapsed_ns) as $cpus | m("cpus_utilized").value | near($cpus)'
holds '.counts | length == 2'

# perf's rate is for each second of CPU time, and a sleeper has few of those.
csv -e task-clock,faults sleep 0.05
expect_column 7 'CPUs utilized K/sec'
awk -F, 'NR == 1 { ms = $4 / 1e6 } NR == 2 { exit !($6 * ms > $1 * 0.99 && $6 * ms < $1 * 1.01) }' \
	"$report" || fail "the rate is not faults over task-clock"

count --format json -M 'by_zero=faults/dummy,forgiven=d_ratio(faults,dummy),far=cpum_cf@TX_C_TEND@' -- true
holds 'm("by_zero") | .value == null and .reason == "it divides by zero"'
holds 'm("forgiven").value == 0'
[ "$(uname -m)" = s390x ] || holds 'm("far") | .value == null and (.reason | contains("IBM Z"))'

count --format json -D 10000 -M 'never=faults' -- true
holds 'm("never") | .value == null and .reason == "faults was not counted"'

# Each interval has its own value, and the summary that of the totals.
count --format json -I 20 --summary -M 'square=faults*faults' -- \
	sh -c '"$workload" pages 1000; sleep 0.1; "$workload" pages 2000'
[ "$(wc -l <"$report")" -gt 3 ] || fail "there are too few intervals"
holds 'm("square").value == n("faults") * n("faults")'

# Runs of 1, 2 and 3 times 10,000 pages. The square of the mean is 4e8, and the mean square 4.67e8,
# whose standard error is half of it.
count --format json -r 3 -M 'square=faults*faults' --pre 'echo >>runs' -- \
	sh -c 'exec "$workload" pages $(($(wc -l <runs) * 10000))'
holds 'm("square") | .value >= 4e8 and .value < 4.2e8 and .spread > 0.48 and .spread <= 0.5'

csv --metric-only -M 'one=1,pages=faults/1000' "$workload" pages 9000
grep -v '^#' "$report" | xargs | grep -qx 'one,pages, 1\.000,9\.[0-3]..,' ||
	fail "it is not a line of names and one of values"

# A catalog's unit stays text.
printf '%s\n' 'evc-catalog 1' 'model any mine for *' 'pmu core' 'metric odd unit=#"a,b"\ = 7' >mine
csv --catalog mine -M odd true
expect_text ',7.000,"#""a,b""\  odd"'
count --catalog mine -M odd -j --metric-only -- true
jq -e '.["#\"a,b\"\\  odd"] == "7.000"' "$report" >/dev/null || fail "the key is wrong"
count --catalog mine -M odd --format prometheus -- true
expect_text 'evc_metric_value{metric="odd",unit="#\"a,b\"\\"} 7'

# A formula takes the sum of an event's parts, even if the rows are of the parts.
use_fake_pmus
fake_pmu box_0 "touched=$faults"
fake_pmu box_1 "touched=$faults"
count --format json --no-merge -M 'each=touched/source_count(touched)' -- "$workload" pages 1000
holds '[.counts[].pmu] == ["box_0", "box_1"] and m("each").value == n("touched") / 2'

# Three kinds of abort and two of commit, each with the same count.
for counter in TX_C_TEND TX_NC_TEND TX_NC_TABORT TX_C_TABORT_SPECIAL TX_C_TABORT_NO_SPECIAL; do
	fake_pmu cpum_cf "$counter=$faults"
done
count --format json -T -- "$workload" pages 1000
holds 'm("tx_abort_rate").value | near(60)'
holds 'm("cycles_per_transaction").state == "unavailable"'

need_root "for the rest, which counts the whole machine"
count --format json -aA -M 'half=faults/2' -- "$workload" pages 1000
holds "(.metrics | length) == $(getconf _NPROCESSORS_ONLN)"
holds '[.metrics[] | .cpu, .value] == [.counts[] | .cpu, .value / 2]'
count --format json -a --per-core -M 'half=faults/2' -- "$workload" pages 1000
holds '[.metrics[] | .socket, .core, .value] == [.counts[] | .socket, .core, .value / 2]'
count --format json -a --per-thread -M 'ms=task\-clock/1e6' -- sleep 0.05
holds '[.metrics[] | select(.value) | .thread] == [.counts[] | select(.value) | .thread]'

# An uncore event counts on one CPU, so only there can it be added to a CPU's own.
fake_pmu uncore_mem "touched=$faults"
pmu_file uncore_mem/cpumask 0
count --format json -aA -M 'both=faults+uncore_mem@touched@,alone=uncore_mem@touched@' -- true
holds '[m("alone").cpu] == [0]'
holds 'm("both") | if .cpu == 0 then .value >= 0 else .reason | endswith("at this place") end'

[ -e /sys/devices/system/cpu/smt/active ] || skip "all passed but #core_wide, as there is no smt/active"
echo 1 >active
bind_over active /sys/devices/system/cpu/smt/active
for case in 1:-a '1:-a --per-core' 0:-aA 0:-C0 0:-i; do
	# shellcheck disable=SC2086 # a list of options
	count --format json ${case#*:} -M 'wide=#core_wide' -- true
	holds "m(\"wide\").value == ${case%%:*}"
done
