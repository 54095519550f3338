# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# promtool accepts what evc writes, and a collector never sees half a file.
. "$(dirname "$0")/../support/live.sh"
command -v promtool >/dev/null || skip "it needs promtool, which scripts/promtool fetches"
mkdir "$scratch/collected"
file=$scratch/collected/job.prom

# promtool lets a repeated series pass, and node_exporter does not.
expect_valid() {
	cp "$file" "$report"
	promtool check metrics <"$report" || fail "promtool objects"
	[ -z "$(sed '/^#/d; s/ [^ ]*$//' "$report" | sort | uniq -d)" ] || fail "a series repeats"
	[ "$(ls -A "$scratch/collected")" = job.prom ] || fail "a draft is left behind"
}

expect_faults() {
	awk -v least="$1" '/^evc_event_total.*event="faults/ { n = $NF }
		END { exit !(n >= least && n < least + 1000) }' "$report" || fail "faults is not near $1"
}

for scene in values failures names means intervals ratios metrics metric-intervals exact; do
	expect_status 0 "$PROGRAMS/sample" --format prometheus -o "$file" $scene
	expect_valid
done

# A reader that has the old file open keeps the whole of it, and the new one has its permissions.
cp "$file" "$scratch/old"
chmod 640 "$file"
exec 3<"$file"
count --format prometheus -o "$file" faults,task-clock,cycles -- "$workload" pages 5000
expect_valid
expect_faults 5000
cmp - "$scratch/old" <&3 || fail "the file was written in place"
[ "$(stat -c %a "$file")" = 640 ] || fail "the permissions changed"

# A counter holds all intervals so far, though the last ones are idle.
# shellcheck disable=SC2016 # the inner shell expands it
count --format prometheus -o "$file" -I 10 faults -- sh -c '"$workload" pages 5000; sleep 0.1'
expect_valid
expect_faults 5000
