# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# evc and perf each report the counts that the other recorded.
. "$(dirname "$0")/../support/live.sh"
command -v perf >/dev/null || skip "perf is not installed"
need_root "to count the machine"
private_mounts # perf mounts tracefs
cd "$scratch"

must() {
	"$@" || { echo "failed: $*" >&2; exit 1; }
}

# The counts of page-faults, with what comes before them on their lines.
faults() {
	sed -n 's/^ *\(.*\),,page-faults,.*/\1/p'
}

# agree RECORD-OPTIONS REPORT-OPTIONS
# shellcheck disable=SC2086
agree() {
	for writer in "$EVC" perf; do
		"$writer" stat record -o counts $1 -e 'task-clock,{page-faults,cs}' -- sleep 0.15 2>log
		"$EVC" stat report -i counts -x, $2 2>&1 | faults >ours
		perf stat -x, report -i counts $2 2>&1 | faults >theirs
		must test -s ours
		must diff ours theirs
	done
}

agree "" ""
agree "-I 100" ""
for sum in "" -A --per-socket --per-core; do
	agree -a "$sum"
done

perf stat record -o counts -e duration_time,page-faults true 2>log
must "$EVC" stat report -i counts 2>out

for writer in "$EVC" perf; do
	for reader in "$EVC" perf; do
		"$writer" stat record -e task-clock,page-faults true 2>log | "$reader" stat report 2>out
		must grep -q '[1-9].* page-faults' out
		must grep -q 'msec *task-clock' out
	done
done

# The report repeats what was printed while recording.
"$EVC" stat record -a -x, -o counts -e page-faults true 2>&1 | faults >live
"$EVC" stat -x, report -i counts 2>&1 | faults >ours
must test -s live
must diff live ours

"$EVC" mem -i counts 2>out || :
must grep -q 'stat report' out
head -c 400 counts >short
"$EVC" stat report -i short 2>out || :
must grep -q 'cut short' out
HOME=$scratch perf record -q -e page-faults -o samples true
"$EVC" stat report -i samples 2>out || :
must grep -q 'recording of samples' out
