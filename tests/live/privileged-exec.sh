# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# The kernel drops a task's counters at an exec that makes it undumpable, and evc says so.
. "$(dirname "$0")/../support/stat.sh"
need_root "to make programs that gain privileges"
[ "$(cat /proc/sys/fs/suid_dumpable)" != 1 ] || skip "with fs.suid_dumpable=1, nothing is dropped"
[ "$(cat /proc/sys/kernel/perf_event_paranoid)" -le 2 ] || skip "a user may not count"
! grep -q '^NoNewPrivs:.1' /proc/self/status || skip "no exec gains privileges here"
private_mounts

mkdir "$scratch/bin"
mount -t tmpfs none "$scratch/bin"
trap 'cd / && umount -l "$scratch/bin" && rm -rf "$scratch"' EXIT
chmod a+rx "$scratch"
cd "$scratch/bin"
cp "$EVC" evc
install -m 755 /bin/true plain
install -m 4755 /bin/true setuid
install -m 2755 /bin/true setgid
install -m 711 /bin/true unreadable
install -m 2755 -g 65534 /bin/true lesser
programs='setuid setgid unreadable'
cp plain capable
if setcap cap_net_raw+p capable 2>/dev/null; then
	programs="$programs capable"
else
	echo "setcap is missing or fails, so file capabilities are not tried"
fi

# Locked memory is shared by a user's processes, and other tests use up all of nobody's.
nobody='setpriv --reuid=65533 --regid=65533 --clear-groups'
as_nobody() {
	# shellcheck disable=SC2086 # it is a list of words
	expect_status 0 $nobody ./evc "$@"
}

expect_partial() {
	expect faults:u 0 100000
	expect_text '(partial'
	expect_text "dropped the counters of '$1'"
}

for program in $programs; do
	as_nobody stat -e faults:u,task-clock "./$program"
	expect faults:u '<not counted>'
	expect task-clock '<not counted>'
	expect_text "dropped the counters of '$program'"
done

as_nobody stat -e faults:u env ./setuid
expect_partial setuid
as_nobody stat -i -e faults:u env ./setuid
expect_partial setuid
as_nobody mem -e faults:u env ./setuid >/dev/null
expect_text "dropped the counters of 'setuid'"

# No ordinary exit is taken for a drop, even when there are too many to watch.
# shellcheck disable=SC2016 # for the inner shell
as_nobody stat -e faults:u sh -c 'for i in $(seq 400); do ./plain & ./plain; done; wait'
! grep -q 'dropped\|partial' "$report" || fail "a plain program is said to lose its counters"

# A child that is not counted is no loss.
as_nobody stat -i -e faults:u sh -c './setuid; :'
! grep -q dropped "$report" || fail "a child that was left out is said to lose its counters"

count stat -e task-clock ./lesser
expect task-clock '<not counted>'

if [ "$(getconf _NPROCESSORS_ONLN)" -gt 4 ]; then
	echo "with so many CPUs, evc may not watch children, so they are not tried"
	exit 0
fi
as_nobody stat -e faults:u sh -c './plain; ./setgid; ./plain'
expect_partial setgid

# shellcheck disable=SC2086 # it is a list of words
start_crew $nobody sh -c 'echo; while read -r _; do ./setuid; echo; done'
as_nobody stat -e faults:u -p "$crew" sh -c "$round"
stop_crew
expect_partial setuid
