# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# For the live tests that signal evc, or starve it. They run in $scratch.
. "$(dirname "$0")/../support/stat.sh"
EVC=$(realpath "$EVC") PROGRAMS=$(realpath "$PROGRAMS") workload=$(realpath "$workload")
cd "$scratch" || exit

# await WHAT COMMAND... waits until the command succeeds, and gives up after a minute.
await() {
	what=$1
	shift
	for _ in $(seq 1200); do
		! "$@" || return 0
		sleep 0.05
	done
	fail "it never came about that $what"
}

# has_state PID LETTER
has_state() {
	grep -qs "^State:.$2" "/proc/$1/status"
}

has_ended() {
	[ ! -e "/proc/$1" ] || has_state "$1" Z
}

# start ARGUMENT... runs evc in the background, as $evc.
start() {
	ran="evc $*"
	"$EVC" "$@" 2>"$report" &
	evc=$!
}

# expect_end STATUS is about $evc.
expect_end() {
	await "evc ends" has_ended "$evc"
	wait "$evc" && status=0 || status=$?
	[ "$status" = "$1" ] || fail "the exit status is $status, not $1"
}

# limited 'OPTION VALUE' COMMAND... runs it under that ulimit, with the standard descriptors alone.
limited() {
	# shellcheck disable=SC2016 # for the inner shell
	sh -c 'exec 3>&- 4>&- 5>&- 6>&- 7>&- 8>&- 9>&-; ulimit $0 && exec "$@"' "$@"
}

is_sanitized() {
	grep -qa '__[at]san_init' "$EVC"
}
