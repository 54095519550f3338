# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# For the live tests of `evc stat` that read its -x columns.
. "$(dirname "$0")/../support/live.sh"

# csv OPTION... runs `evc stat`, which must succeed.
csv() {
	count stat -x, "$@"
}

# column N prints that field of each row of the report, on one line.
column() {
	awk -F, -v n="$1" '!/^#/ && NF > 5 { printf "%s%s", gap, $n; gap = " " }' "$report"
}

expect_column() {
	[ "$(column "$1")" = "$2" ] || fail "column $1 is '$(column "$1")', not '$2'"
}

# expect_numbers N SLACK LEAST... allows each row's number in column N to be up to SLACK higher.
expect_numbers() {
	actual=$(column "$1") slack=$2
	shift 2
	awk -v actual="$actual" -v least="$*" -v slack="$slack" 'BEGIN {
		if (split(actual, a, " ") != split(least, l, " "))
			exit 1
		for (i in a)
			if (a[i] !~ /^[0-9.]+%?$/ || a[i] + 0 < l[i] || a[i] + 0 > l[i] + slack)
				exit 1
	}' || fail "the numbers are '$actual', not '$*' or up to $slack more"
}

# start_crew PROGRAM... starts tests/programs/crew, and sets $crew and $hands to its ids. It ends
# when descriptor 7 is closed. The shell command $round makes it work once.
start_crew() {
	rm -f "$scratch/go" "$scratch/done"
	mkfifo "$scratch/go" "$scratch/done"
	"$@" <"$scratch/go" >"$scratch/done" &
	crew=$!
	exec 7>"$scratch/go" 8<"$scratch/done"
	read -r hands <&8
	export crew hands round='echo >&7 && read -r word <&8'
}

stop_crew() {
	exec 7>&- 8<&-
	wait "$crew"
}
