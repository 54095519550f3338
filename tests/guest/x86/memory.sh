# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: skylakex --watchdog, sapphirerapids --watchdog, alderlake --watchdog, zen4 --watchdog
# evc mem with PEBS and IBS. Of eight sampled loads, four hit L1, two L2, one L3 and one memory.
. "$(dirname "$0")/../../support/samples.sh"
. "$(dirname "$0")/../../support/rig.sh"
work=40000000 latencies='60 100 250' data=$scratch/perf.data

# accesses loads|stores prints the samples of that kind at each level that has some.
accesses() {
	grep -o "\"$1\":{\"samples\":[1-9][0-9]*" "$report" | sed 's/.*://' | paste -s -d ' '
}

expect_loads() {
	accesses loads | awk '{ all = $1 + $2 + $3 + $4; split("4 2 1 1", eighths)
		for (i = 1; i <= 4; i++)
			if (($i - all * eighths[i] / 8) ^ 2 > (2 + all / 20) ^ 2) exit 1
		exit NF != 4 || all < 16 }' || fail "the levels have '$(accesses loads)' loads"
	for latency in $latencies; do expect_text "\"max\":$latency"; done
	expect_total lost 0
}

expect_stores() {
	[ -n "$(accesses stores)" ] || fail "there are no stores"
}

expect_none() {
	[ -z "$(accesses "$1")" ] || fail "there are $1"
}

expect_perf_weights() {
	weight=$("$EVC" mem -j -i "$data" | sed 's/^{"samples":[0-9]*,"weight":\([0-9]*\).*/\1/')
	perf script -i "$data" -F weight 2>/dev/null |
		awk -v all="$weight" '{ sum += $1 } END { exit sum != all }' ||
		fail "perf does not find a weight of $weight"
}

expect_recording() {
	live=$(sed 's/"code".*//' "$report")
	# shellcheck disable=SC2016 # for the inner shell
	expect_status 0 sh -c '"$EVC" mem -j -i "$0" >&2' "$data"
	[ "$(sed 's/"code".*//' "$report")" = "$live" ] || fail "the live report was $live"
	samples=$(total samples)

	expect_status 0 perf mem report -i "$data" --stdio -n --sort mem >"$scratch/perf"
	awk -v all="$samples" '/^ *[0-9.]+%/ { for (i = 2; $i ~ /%/; i++); for (; $i ~ /^[0-9]+$/; i++) sum += $i }
		END { exit sum != all }' "$scratch/perf" ||
		fail "perf does not find $samples samples: $(cat "$scratch/perf")"
	expect_perf_weights
	grep -q 'RAM hit' "$scratch/perf" || fail "perf finds no levels: $(cat "$scratch/perf")"
}

# expect_scopes OPTION...
expect_scopes() {
	count mem -j "$@" -a "$loop" $work
	expect_text '"function":"main"'
	"$loop" 100000000000 &
	count mem -j "$@" -p $! sleep 0.04
	kill $!
	expect_loads
	expect_text '"function":"main"'
	expect_status 125 as_nobody "$EVC" mem -a true
	expect_text perf_event_paranoid
}

try_pebs() {
	count mem -j --all-user -o "$data" "$loop" $work
	expect_loads
	expect_stores
	expect_text '"object":"[stack]"'
	expect_recording

	count_as_nobody mem -j -t load --ldlat 50 "$loop" $work
	expect_loads
	expect_none stores
	count_as_nobody mem -j -t store "$loop" $work
	expect_stores
	expect_none loads
}

try_ibs() {
	count mem -j -o "$data" "$loop" $work
	expect_loads
	expect_text '"object":"[stack]"'
	expect_recording

	expect_status 125 "$EVC" mem -t load true
	expect_text 'cannot sample just loads'

	# IBS cannot leave out the kernel. The cure that evc offers a user works.
	expect_status 125 as_nobody "$EVC" mem true
	expect_text perf_event_paranoid=1
	set_kernel perf_event_paranoid 1
	count_as_nobody mem -j "$loop" $work
	expect_loads
}

taskset -p -c 1 $$ >/dev/null
case $MACHINE in
zen*)
	try_ibs
	expect_scopes
	;;
*)
	try_pebs
	expect_scopes -t load --all-user
	;;
esac
if [ -e $devices/cpu_atom ]; then
	taskset -p -c 5 $$ >/dev/null
	# The driver reads no latency from the rig's E-cores, for perf either.
	latencies=
	try_pebs
fi
