# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# -x and -j have the rows, columns and keys of this machine's perf, in each of its modes.
. "$(dirname "$0")/../support/live.sh"
need_root "to count the whole system"
private_mounts # perf mounts tracefs
perf stat -j -e faults true 2>/dev/null || skip "it needs perf, 6.0 or later"
command -v jq >/dev/null || skip "it needs jq"

# Each keeps a row's labels and the form of its numbers. The last two columns are a metric's.
csv_shape() {
	awk -F, '!/^(#|$)/ {
		for (i = 1; i <= NF - 2; i++) {
			sub(/^ +/, "", $i)
			# perf rounds a mean, and evc keeps the fraction of a small one.
			if (i + 2 <= NF && $(i + 2) == "faults" && $(i + 3) ~ /%$/) sub(/\..*/, "", $i)
			if (sub(/^[0-9]+/, "", $i)) { gsub(/[0-9]/, "9", $i); $i = "N" $i }
			printf "%s,", $i
		}
		print NF
	}' "$1"
}

# Later versions of perf leave out an empty metric, and have new keys for a full one.
json_shape() {
	grep '^{' "$1" | jq -c 'with_entries(select(.key | startswith("metric") | not) | .value |=
		if type == "string" then sub("^[0-9]+\\."; "N.") | sub("\\.[0-9]{6}$"; ".999999")
		else type end)'
}

# compare SHAPE OPTION...
compare() {
	shape=$1
	shift
	perf stat -o "$scratch/perf" -e task-clock,faults "$@" sleep "$pause"
	count stat -o "$scratch/evc" -e task-clock,faults "$@" sleep "$pause"
	$shape "$scratch/perf" >"$scratch/expected"
	$shape "$scratch/evc" >"$scratch/actual"
	[ -s "$scratch/expected" ] || fail "perf printed no row"
	diff "$scratch/expected" "$scratch/actual" || fail "the reports differ"
}

compare_both() {
	compare csv_shape -x, "$@"
	compare json_shape -j "$@"
}

pause=0.05
compare_both
compare_both -r 2

# The units of the ratios and rates, but for a rate's prefix.
metric_units() {
	awk -F, '!/^(#|$)/ { sub(/^[KMG]\//, "/", $NF); print $NF }' "$1"
}
compare metric_units -x,

for places in -a -aA '-a --per-socket' '-a --per-die' '-a --per-core' '-a --per-node'; do
	for timing in '' '-r 2' '-I 20 --interval-count 1' '-I 20 --interval-count 1 --summary'; do
		# shellcheck disable=SC2086 # lists of options
		compare_both $places $timing
	done
done
compare csv_shape -x, --summary
compare csv_shape -x, --summary --no-csv-summary

# perf marks a thread that never ran as not counted, so this one is kept busy.
"$workload" spin 20000 &
busy=$!
trap 'kill $busy; rm -rf "$scratch"' EXIT
pause=0.3
compare_both --per-thread -p $busy
