# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# evc reads what perf record writes, and perf reads what evc writes.
. "$(dirname "$0")/../support/live.sh"
command -v perf >/dev/null || skip "perf is not installed"
command -v jq >/dev/null || skip "jq is not installed"
need_root "to sample the kernel and to fill a small disk"
private_mounts # perf mounts tracefs
cd "$scratch"
export HOME="$scratch" # perf keeps copies of programs there

record() {
	perf record -q -d -c 1 -e minor-faults "$@" -- "$workload" pages 5000 threads 2
}

# total KEY FILE
total() {
	"$EVC" mem --json -i "$2" | jq ".$1"
}

expect_same() {
	[ "$2" = "$3" ] || fail "$1: '$2', not '$3'"
}

# agree FILE [WHAT_EVC_READS]
agree() {
	samples=$(perf script -G -F tid -i "$1" 2>/dev/null | grep -c .)
	[ "$samples" -gt 0 ] || fail "perf finds no samples in $1"
	expect_same "samples of $1" "$(total samples "${2-$1}")" "$samples"
}

record -o plain.data
record -o - >pipe.data
record -o stacks.data --call-graph dwarf,256 --intr-regs --phys-data --data-page-size -W -m 1024
record -o events.data -e major-faults -g
record -o threads.data --threads
for file in plain pipe stacks events threads; do
	agree $file.data
done
for file in plain pipe; do
	dd if=$file.data bs=1000 status=none | agree $file.data -
done

if perf version --build-options | grep -q 'zstd: \[ on'; then
	record -z -o packed.data
	agree packed.data
	record -z --threads -o packed-threads.data
	agree packed-threads.data
else
	echo "SKIP live/recordings, in part: this perf cannot compress"
fi

# With one page, perf loses samples, and tells of each twice. Those of loading make up the slack.
record -m 1 -o lossy.data --call-graph dwarf,1024
taken=$(($(total samples lossy.data) + $(total lost lossy.data)))
[ $taken -le 10400 ] || fail "kept and lost are $taken, of about 10000"

count mem -e minor-faults/period=1/ -o ours.data -- "$workload" pages 5000 threads 2 >/dev/null
expect_same "the mode" "$(stat -c %a ours.data)" 600
agree ours.data
touches=$(perf script -F ip,sym -i ours.data | grep -c touch_pages)
[ "$touches" -ge 10000 ] || fail "perf script finds touch_pages $touches times"
perf report --stdio -i ours.data >"$report" 2>complaints
ran="perf report"
expect_text touch_pages
expect_text minor-faults
expect_same "perf's complaints" "$(cat complaints)" ""
perf c2c report --stdio -i ours.data >"$report"
ran="perf c2c report"
expect_text "Total records"

# expect_listed FILE BUILD_ID
expect_listed() {
	perf buildid-list -i "$1" >"$report"
	ran="perf buildid-list"
	expect_text "$2"
}
expect_listed ours.data "$(perf buildid-list -i "$workload")"

# The mappings of a process that runs already come from /proc.
sleep 30 &
sleeper=$!
count mem -e minor-faults -o attached.data -p $sleeper -- true >/dev/null
kill $sleeper
expect_listed attached.data "$(perf buildid-list -i "$(command -v sleep)")"

count mem -e '{minor-faults,major-faults}' -o group.data -- "$workload" pages 5000 >/dev/null
perf evlist -g -i group.data >"$report"
expect_text '{minor-faults,major-faults}'

count mem -e context-switches/period=1/ -o kernel.data -- sleep 0.01 >/dev/null
if ! grep -q '^0* . _stext$' /proc/kallsyms; then
	perf script -F ip,sym -i kernel.data >"$report"
	expect_text schedule
	expect_listed kernel.data "$(perf buildid-list -k) [kernel.kallsyms]"
fi

cp ours.data before
expect_status 127 "$EVC" mem -e minor-faults -o ours.data -- ./no-such-command
cmp before ours.data || fail "a run that did not start changed the older file"
expect_same "the files" "$(echo ours.*)" ours.data

mkdir small
mount -t tmpfs -o size=64k none small
echo older >small/full.data
"$EVC" mem -e minor-faults/period=1/ -o small/full.data -- "$workload" pages 5000 \
	>/dev/null 2>"$report" && status=0 || status=$?
left=$(cat small/*)
umount small
[ "$status" != 0 ] || fail "a full disk is no error"
expect_text "No space left on device"
expect_same "the older file" "$left" older
