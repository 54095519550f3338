# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# -a, -C and -G. A breakpoint is hit by this test alone, whatever else the machine does.
. "$(dirname "$0")/../support/stat.sh"
need_root "to count the whole machine"
[ "$(uname -m)" = x86_64 ] || skip "only on x86 does the kernel step over a breakpoint that counts"
for cpu in 0 1; do
	taskset -c $cpu true || skip "it needs CPU $cpu"
done

address=$(printf %#x $((0x200000000000 + $$ * 4096)))
word=mem:$address/8:w:u poke="'$PROGRAMS/poke' $address"
both="taskset -c 0 $poke 100 && taskset -c 1 $poke 20"

csv -e "$word" -a sh -c "$both"
expect_column 1 120
csv -e "$word" -C 1 sh -c "$both"
expect_column 1 20
csv -e "$word" -C 0-1 -A sh -c "$both"
expect_column 1 'CPU0 CPU1'
expect_column 2 '100 20'
csv -e "$word" -C 0,1 -A -r 2 sh -c "$both"
expect_column 2 '100 20'

# With no command and no task, it is the machine that is counted.
csv -e cpu-clock -A --timeout 20
[ "$(column 1 | wc -w)" = "$(getconf _NPROCESSORS_ONLN)" ] || fail "a CPU has no row"

expect_status 125 "$EVC" stat -e cs -C 99999 true
expect_text 99999

# A cgroup of the test's own, which it removes again.
root=$(awk '$3 == "cgroup" && $4 ~ /perf_event/ { old = $2 } $3 == "cgroup2" { new = $2 }
	END { print old ? old : new }' /proc/mounts)
name=evc-test-$$
[ -n "$root" ] || skip "all passed but -G, as no cgroups are mounted"
mkdir "$root/$name" || skip "all passed but -G, as no cgroup can be made"
trap 'rmdir "$root/$name"; rm -rf "$scratch"' EXIT

out_and_in="$poke 100 && sh -c \"echo 0 >'$root/$name/cgroup.procs' && exec $poke 20\""
csv -a -e "$word,$word" -G "$name," sh -c "$out_and_in"
expect_column 1 '20 120'
expect_column 4 "$name "

csv -a -e "$word" -e dummy --for-each-cgroup "$name,/" sh -c "$out_and_in"
expect_column 1 '20 0 120 0'
expect_column 4 "$name $name / /"

# A cgroup that two patterns match is counted once.
csv -a -e "$word" --for-each-cgroup "^$name\$,^${name}x*\$,/" sh -c "$out_and_in"
expect_column 1 '20 120'
expect_column 4 "$name /"

# A metric is computed in each cgroup, with or without a typed event.
# The kernel keeps a cgroup's times loosely, so there may be a note of scaling.
csv -a --metric-only -M "half=mem:$address@8:w:u/2" --for-each-cgroup "$name,/" sh -c "$out_and_in"
[ "$(grep -v "^#" "$report" | xargs)" = "cgroup,half, /,60.000, $name,10.000," ] || fail "the halves are wrong"
csv -a -e dummy -M "half=mem:$address@8:w:u/2" --for-each-cgroup "$name,/" sh -c "$out_and_in"
expect_column 4 "$name / $name /"
expect_column 7 '  10.000 60.000'
