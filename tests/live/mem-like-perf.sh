# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# For each event of a made-up file, evc's tables have the samples, periods and weights of perf's.
. "$(dirname "$0")/../support/live.sh"
command -v perf >/dev/null || skip "perf is not installed"
command -v jq >/dev/null || skip "jq is not installed"
private_mounts # perf mounts tracefs
export HOME="$scratch"
data=$scratch/perf.data

awk 'BEGIN {
	print "code 1 4096 4096 0 [vdso]"
	for (i = 1; i <= 500; i++)
		print "sample", i % 2, 1, 1 + i % 5, i % 3, 4096 + i % 7, 4096 * (16 + i % 11) + i, \
			1 + i * 37 % 1000, 1 + i * 13 % 300, "0x268100142", 1 + i % 4
}' | "$PROGRAMS/recording_events" first second >"$data"
"$EVC" mem -i "$data" --json --rows all --sort thread,cpu >"$scratch/json"

# ours TABLE SUM and theirs OPTION... print an event, a row's samples and its sum on each line.
ours() {
	jq -r "(., .other_events[]) | .event as \$e | .$1[] | \"\(\$e) \(.samples) \(.$2)\"" \
		"$scratch/json" | sort
}

theirs() {
	perf report -i - --stdio --no-children -g none -n --show-total-period "$@" <"$data" 2>"$report" |
		awk -F "'" '/^# Samples:/ { event = $2 }
			/^ *[0-9.]+%/ { split($0, word, " "); print event, word[2], word[3] }' | sort
}

# expect_same TABLE SUM OPTION...
expect_same() {
	ours "$1" "$2" >"$scratch/ours"
	shift 2
	[ -s "$scratch/ours" ] || fail "evc has no rows for $*"
	theirs "$@" | diff - "$scratch/ours" || fail "perf report $* differs"
}

expect_same code period --sort sym
expect_same threads period --sort pid
expect_same cpus period --sort cpu
# In this mode, perf's period is the weight.
expect_same code weight --mem-mode --sort sym
expect_same levels weight --mem-mode --sort mem
expect_same threads weight --mem-mode --sort pid
