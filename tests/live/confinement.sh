#!/bin/sh
# SPDX-License-Identifier: MIT
# Whatever a snapshot says, evc touches no file but that one and the libraries that it loads.
. "$(dirname "$0")/../support/live.sh"
cd "$scratch"
strace -o trace true 2>probe || skip "strace does not work: $(cat probe)"

bait=$scratch/bait
mkdir -p "$bait/events" "$bait/format"
echo 4242 | tee "$bait/type" "$bait/id" "$bait/events/inner" >"$bait/format/inner"
up=../../../../../..$bait
tracing=/sys/kernel/tracing/events
cat >machine <<EOF
# captured $bait
# denied $devices/$up
/proc/sys/kernel/arch:x86_64
/proc/cpuinfo:vendor_id : $up
/sys/devices/system/cpu/online:0-1
$devices/cpu/type:4
$devices/cpu/format/event:config:0-7
$devices/cpu/format/..:config:8-15
$devices/cpu/format/$up/format/inner:config:16-23
$devices/cpu/events/plain:event=1
$devices/cpu/events/..:event=2
$devices/cpu/events/$up/events/inner:event=3
$devices/cpu/events/absolute:$bait/events/inner
$devices/cpu/events/relative:$up/events/inner=1
$devices/cpu/events/plain.unit:$bait/type
$devices/cpu/caps/pmu_name:$up
$devices/cpu/alias:$up
$devices/cpu/identifier:$bait/id
$devices/../type:5
$devices/$up/type:6
$devices/uprobe/type:9
$devices/uprobe/events/call:uprobe:$bait/type:main
$devices/kprobe/type:8
$tracing/sched/switch/id:1
$tracing/sched/switch/format:	field:int pid;	offset:0;	size:4;	signed:1;
$tracing/../../id:2
$tracing/sched/../id:3
$tracing/$up/id:4
$up/type:7
$bait/type:8
EOF
printf '%s\n' plain cpu/absolute/ cpu/relative/ cpu/../ ../event=1/ '*/config=1/' inner call '*:*' \
	..:.. sched:.. "uprobe:$bait/type:0x10" kprobe:schedule typo >events

# touched ARGUMENT... prints each path that evc names to the kernel, from the snapshot on.
touched() {
	status=0
	# LeakSanitizer does not work under a tracer.
	ASAN_OPTIONS=detect_leaks=0 strace -f -qq -s 4096 -e trace=%file -o trace "$EVC" "$@" \
		--target ./machine <events >output 2>&1 || status=$?
	[ $status -le 1 ] || fail "evc $* gave $status: $(cat output)"
	! grep -q 4242 output || fail "evc $* shows the bait: $(cat output)"
	grep -q 'open.*"\./machine"' trace || fail "evc $* did not open the snapshot"
	sed -n '/open.*"\.\/machine"/,$s/^[^"]*"\([^"]\+\)".*/\1/p' trace
}

confined() {
	touched "$@" >paths
	! grep -vE '^\./machine$|^/etc/ld\.so\.cache$|/libtraceevent\.so\.1$' paths ||
		fail "evc $* touched those files"
}

confined --dump-attr -f -
grep -q 'sched:switch' output || fail "the snapshot was not used: $(cat output)"
confined --dump-attr -e '*:*' --filter 'pid > 1' -M 'a=#num_cores+#system_tsc_freq+#smt_on'
confined list -v
confined list -v pmu
confined list metric
confined snapshot --tracepoints
confined explain 'plain,{cycles,plain}'
confined emit cycles
confined mem --dump-attr
for type in 2 4 5 6 7 9; do
	confined decode type=$type,config=2
done

# The same sieve does catch a file that evc is told to read.
touched --dump-attr cycles --catalog "$bait/id" | grep -qx "$bait/id" || fail "strace missed a file"
