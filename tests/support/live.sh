# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# What the live tests share. $EVC names the binary, and $PROGRAMS the build of tests/programs.
set -eu
export LC_ALL=C

: "${EVC:?must name the evc binary}" "${PROGRAMS:?must name the folder that has workload}"
export workload="$PROGRAMS/workload"
devices=/sys/bus/event_source/devices
scratch=$(mktemp -d)
report=$scratch/report
trap 'rm -rf "$scratch"' EXIT

skip() {
	echo "SKIP live/$(basename "$0" .sh): $*"
	exit 77
}

fail() {
	echo "FAIL: $*"
	[ ! -e "$report" ] || { echo "after: $ran" && cat "$report"; }
	exit 1
}

# The probe is not evc, so that no fault of evc's can pass for a reason to skip.
"$PROGRAMS/bare" true 2>"$scratch/probe" || skip "this user cannot count: $(cat "$scratch/probe")"

need_root() {
	[ "$(id -u)" = 0 ] || skip "it needs root, $1"
}

# expect_status STATUS COMMAND... keeps the command's stderr as the report.
expect_status() {
	expected=$1 status=0
	shift
	ran=$*
	"$@" 2>"$report" || status=$?
	[ "$status" = "$expected" ] || fail "the exit status is $status, not $expected"
}

count() {
	expect_status 0 "$EVC" "$@"
}

# rows prints "NAME VALUE" for each row of the report. Nothing else knows the report's layout.
rows() {
	awk '{
		sub(/#.*/, "")
		if (match($0, /^ *<[a-z ]+>/)) {
			value = substr($0, 1, RLENGTH)
			$0 = "- " substr($0, RLENGTH + 1)
			sub(/^ */, "", value)
		} else if ($1 ~ /^[0-9][0-9,.]*$/ && $2 != "seconds") {
			value = $1
			gsub(/,/, "", value)
		} else {
			next
		}
		print ($2 ~ /^(msec|ns|MiB|Joules)$/ ? $3 : $2), value
	}' "$report"
}

# value NAME prints the row's number, or its <mark>. The row may have fallen back to user mode.
value() {
	rows | awk -v name="$1" '$1 == name || $1 == name ":u" || $1 == name "u" {
		print substr($0, length($1) + 2)
		exit
	}'
}

# expect NAME VALUE, or expect NAME LEAST MOST
expect() {
	actual=$(value "$1")
	if [ $# = 2 ]; then
		[ -n "$actual" ] && [ "$actual" = "$2" ] && return
		fail "$1 is '$actual', not '$2'"
	fi
	awk -v n="$actual" "BEGIN { exit !(n ~ /^[0-9]/ && n + 0 >= $2 && n + 0 <= $3) }" ||
		fail "$1 is '$actual', not within $2 to $3"
}

# expect_pages NAME N allows for the faults of loading the workload.
expect_pages() {
	expect "$1" "$2" $(($2 + 300))
}

expect_rows() {
	actual=$(rows | awk '{ sub(/:u$/, "", $1); printf "%s%s", (NR > 1 ? " " : ""), $1 }')
	[ "$actual" = "$*" ] || fail "the rows are '$actual', not '$*'"
}

expect_text() {
	grep -qF -- "$1" "$report" || fail "the report does not say '$1'"
}

# private_mounts starts the test again in a mount namespace of its own. Call it first.
private_mounts() {
	[ "${EVC_TEST_UNSHARED-}" != $$ ] || return 0
	if [ "$(id -u)" = 0 ]; then set -- -m; else set -- -rm; fi
	unshare "$1" true 2>"$scratch/probe" || skip "no mount namespace: $(cat "$scratch/probe")"
	rm -rf "$scratch"
	EVC_TEST_UNSHARED=$$ exec unshare "$1" sh "$0"
}

# pmu_file PMU/FILE TEXT
pmu_file() {
	mkdir -p "$(dirname "$scratch/devices/$1")"
	echo "$2" >"$scratch/devices/$1"
}

# fake_pmu PMU [ALIAS=TERMS...] makes a PMU of software events, which the kernel really counts.
fake_pmu() {
	pmu=$1
	shift
	pmu_file "$pmu/type" 1
	pmu_file "$pmu/format/event" config:0-63
	for alias; do
		pmu_file "$pmu/events/${alias%%=*}" "${alias#*=}"
	done
}

# Terms for the aliases of a fake PMU: one counts page faults, and the other nothing.
export faults=event=2 nothing=event=9

# bind_over SOURCE PATH
bind_over() {
	[ "${EVC_TEST_UNSHARED-}" = $$ ] || fail "call private_mounts first"
	mount --bind "$1" "$2"
}

# use_fake_pmus leaves this machine no PMUs but `software` and those made by fake_pmu.
use_fake_pmus() {
	pmu_file software/type 1
	bind_over "$scratch/devices" $devices
}
