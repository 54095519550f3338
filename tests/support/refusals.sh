# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# For the tests of refusals on the rig. One run tries many events, since each start is slow there.
# shellcheck source=tests/support/rig.sh
. "$(dirname "$0")/../../support/rig.sh"

# try [as_nobody] ARGUMENT... counts `true`.
try() {
	user='env'
	[ "$1" != as_nobody ] || { user=$1 && shift; }
	expect_status 0 "$user" timeout 60 "$EVC" stat "$@" true
}

# expect_note NAME STATE TEXT: the row is in that state, or "counted", and its own notes say TEXT.
expect_note() {
	awk -v name="$1" -v state="<$2>" -v text="$3" '
	/^ \[[0-9]+\] / { is_mine = index(marks, $1) }
	is_mine && index($0, text) { found = 1 }
	!marks && (index($0, " " name " ") || index($0, " " name ":u ")) &&
	(state == "<counted>" ? !/<not/ : index($0, state)) && /\[[0-9]+\]/ { marks = $0 }
	END { exit !found }' "$report" || fail "$1 is not '$2' with a note that says '$3'"
}

# sampling_says STATUS TEXT ARGUMENT... samples `true`.
sampling_says() {
	exits=$1 says=$2
	shift 2
	expect_status "$exits" timeout 60 "$EVC" mem "$@" true >/dev/null
	expect_text "$says"
}

# codes PMU N [MODIFIERS] prints a list of N events, named e1 and so on.
codes() {
	seq "$2" | sed "s|.*|$1/event=0xc4,umask=&,name=e&/${3-}|" | paste -s -d ,
}
