# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# What the guests' tests have besides live.sh. tests/guest/run undoes these settings after each test.
grep -qw evc_guest /proc/cmdline ||
	{ echo "$0 changes the kernel's settings: use scripts/test-guest" >&2 && exit 2; }
# shellcheck source=tests/support/live.sh
. "$(dirname "$0")/../../support/live.sh"

export loop="$PROGRAMS/loop"

# set_kernel NAME VALUE
set_kernel() {
	echo "$2" >"/proc/sys/kernel/$1"
}

# set_cpu1 0|1 takes the second CPU offline, as it is at first, or brings it online.
set_cpu1() {
	echo "$1" >/sys/devices/system/cpu/cpu1/online
}

# as_nobody COMMAND...
as_nobody() {
	# shellcheck disable=SC2016 # for su's shell
	su -s /bin/sh nobody -c 'exec "$0" "$@"' -- "$@"
}

# count_as_nobody ARGUMENT...
count_as_nobody() {
	expect_status 0 as_nobody "$EVC" "$@"
}

# instructions PREFIX N [MODIFIERS] prints a list of N events, named PREFIX1 and so on.
instructions() {
	seq "$2" | sed "s|.*|instructions/name=$1&/${3-}|" | paste -s -d ,
}

# hold_counters N pins that many on each CPU until the test ends, as another program might.
hold_counters() {
	mkfifo "$scratch/held"
	# shellcheck disable=SC2016 # for the inner shell
	"$EVC" -a "$(instructions held "$1" D)" -- sh -c 'echo >"$0" && exec sleep 1000' \
		"$scratch/held" 2>/dev/null &
	holder=$!
	trap 'kill $holder; wait; rm -rf "$scratch"' EXIT
	read -r _ <"$scratch/held"
}

# expect_near NAME N allows 1% either way.
expect_near() {
	expect "$1" $(($2 - $2 / 100)) $(($2 + $2 / 100))
}

expect_no_text() {
	! grep -qiF -- "$1" "$report" || fail "the report says '$1'"
}
