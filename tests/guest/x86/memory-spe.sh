# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: skylakex --spe
# evc mem on the stand-in for SPE. Each tick has eight loads, as with PEBS, and two stores.
. "$(dirname "$0")/../../support/samples.sh"
. "$(dirname "$0")/../../support/rig.sh"
spe=arm_spe_0/load_filter=1,store_filter=1/ data=$scratch/perf.data
work=40000000 ticks=80
cp "$loop" "$scratch/one"
cp "$loop" "$scratch/two"
chmod a+rx "$scratch"
both="$scratch/one $work & $scratch/two $((2 * work)); wait"

# accesses loads|stores prints the samples of that kind at each level that has some.
accesses() {
	grep -o "\"$1\":{\"samples\":[1-9][0-9]*" "$report" | sed 's/.*://' | paste -s -d ' '
}

expect_mix() {
	n=$(($(total samples) / 10))
	[ "$(accesses loads)" = "$((4 * n)) $((2 * n)) $n $n" ] || fail "the loads: $(accesses loads)"
	[ "$(accesses stores)" = $((2 * n)) ] || fail "the stores: $(accesses stores)"
	for latency in 60 100 250; do expect_text "\"max\":$latency"; done
	expect_total lost 0
}

# The two programs take turns on one CPU. Each sample in one's code must be of one's thread.
expect_threads() {
	expect_status 0 perf script -i "$data" -F comm,ip,dso >"$scratch/perf"
	awk -v least=$((9 * ticks)) '/\/(one|two)\)$/ { seen[$1]++; if ($NF !~ "/" $1 "\\)$") wrong++ }
		END { exit wrong || seen["one"] < least || seen["two"] < 2 * least }' "$scratch/perf" ||
		fail "the threads: $(awk '{ print $1, $NF }' "$scratch/perf" | sort | uniq -c)"
}

taskset -p -c 1 $$ >/dev/null
for run in count count_as_nobody; do
	$run mem -j -e $spe "$loop" $work
	expect_mix
	expect_hottest main $((9 * ticks)) $((12 * ticks))
	expect_text '"object":"[stack]"'
done

count_as_nobody mem -j -e arm_spe_0/load_filter=1,min_latency=100/ "$loop" $work
n=$(($(total samples) / 2))
[ "$(accesses loads)/$(accesses stores)" = "$n $n/" ] || fail "the filters are not obeyed"

count mem -j -e $spe -o "$data" sh -c "$both"
expect_mix
samples=$(total samples) levels=$(accesses loads)
expect_threads
[ "$(wc -l <"$scratch/perf")" = "$samples" ] || fail "perf does not find $samples samples"
expect_status 0 perf mem report -i "$data" --stdio -n --sort mem >"$scratch/perf"
grep -q " $((samples / 10))  *.*RAM hit" "$scratch/perf" || fail "perf has $(cat "$scratch/perf")"
# shellcheck disable=SC2016 # for the inner shell
expect_status 0 sh -c '"$EVC" mem -j -i "$0" >&2' "$data"
expect_mix
[ "$(accesses loads)" = "$levels" ] || fail "the live report had $levels"

# On a whole CPU, one piece of the buffer has samples of many threads.
count mem -j -e $spe -a -o "$data" sh -c "$both"
expect_mix
expect_threads

# This outlasts a flush. The shell's samples come before the exec that unmaps it.
cp /bin/sh "$scratch/shell"
count mem -j -n all -e $spe taskset -c 2 "$scratch/shell" -c \
	"i=0; while [ \$i -lt 5000 ]; do i=\$((i + 1)); done; exec $scratch/one $((8 * work))"
expect_mix
expect_hottest main $((8 * 9 * ticks)) $((8 * 12 * ticks))
expect_text "\"object\":\"$scratch/shell\""

"$loop" 100000000000 &
count mem -j -e $spe -p $! sleep 0.04
kill $!
expect_mix
expect_text '"function":"main"'

# A buffer of two pages wraps every 13 ticks.
count_as_nobody mem -j -e $spe -m 2 taskset -c 2 "$loop" $work
expect_hottest main $((9 * ticks)) $((12 * ticks))

# A loss every 16 ticks, and every fourth disables the event, which must then go on.
count mem -j -e $spe -c 512 -o "$data" taskset -c 2 "$loop" $((4 * work))
expect_total lost 15 22
expect_hottest main $((30 * ticks)) $((48 * ticks))
lost=$(total lost)
# shellcheck disable=SC2016 # for the inner shell
expect_status 0 sh -c '"$EVC" mem -j -i "$0" >&2' "$data"
expect_total lost "$lost"

# While evc is stopped the buffer fills, and each task that runs is truncated. Sampling then goes on.
count mem -j -e $spe -m 2 taskset -c 2 sh -c \
	"kill -STOP \$PPID; $loop $work; kill -CONT \$PPID; sleep 0.1; $scratch/two $work"
expect_total lost 1 20
expect_hottest main $((9 * ticks)) $((12 * ticks))

# Physical addresses need privilege, which is not asked for unless they are wanted.
count_as_nobody mem -j -e arm_spe_0/pa_enable=1/ "$loop" $work
count mem -j -e $spe --phys-data "$loop" $work
expect_text '"physical":"0x4000'

expect_status 125 "$EVC" mem -e $spe -F 1000 true
expect_text 'SPE cannot sample at a frequency'
