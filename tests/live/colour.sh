# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# shellcheck disable=SC2016 # the shell on the terminal expands them
# Escape sequences go only to a terminal that wants them.
. "$(dirname "$0")/../support/live.sh"
command -v script >/dev/null || skip "it needs script(1), for a terminal"
export TERM=xterm SHELL=/bin/sh
unset NO_COLOR
cd "$scratch"
escape=$(printf '\033')

on_terminal() {
	ran=$1
	script -qec "$1" /dev/null >"$report" </dev/null || fail "it failed"
}

expect_plain() {
	expect_text faults
	! grep -q "$escape" "$report" || fail "there is an escape sequence"
}

on_terminal '"$EVC" faults -- true'
expect_text "${escape}[1m"
on_terminal 'NO_COLOR= "$EVC" faults -- true'
expect_text "${escape}[1m"

for plain in 'NO_COLOR=1 "$EVC"' 'TERM=dumb "$EVC"' '"$EVC" -x,' '"$EVC" -j'; do
	on_terminal "$plain faults -- true"
	expect_plain
done
on_terminal '"$EVC" faults -- true 2>&1 | cat'
expect_plain
on_terminal '"$EVC" -o file faults -- true && cat file'
expect_plain

on_terminal '"$EVC" -I 10 --interval-clear faults -- sleep 0.05'
expect_text "${escape}[2J"
count -I 10 --interval-clear faults -- sleep 0.05
expect_plain
