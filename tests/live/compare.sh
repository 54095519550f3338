# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# evc compare: its runs, verdicts, limits, baselines and formats.
. "$(dirname "$0")/../support/live.sh"
command -v jq >/dev/null || skip "there is no jq"
cd "$scratch"
small="'$workload' pages 1000" large="'$workload' pages 4000"

# compare STATUS ARGUMENT... keeps stdout in `out`.
compare() {
	wanted=$1
	shift
	expect_status "$wanted" "$EVC" compare "$@" >out
}

holds() {
	jq -e "def of(c; n): .commands[c].measures[] | select(.name | startswith(n)); $1" out >/dev/null ||
		fail "$1 is false of $(cat out)"
}

# refused TEXT ARGUMENT...
refused() {
	text=$1
	shift
	compare 125 -r 2 "$@"
	expect_text "$text"
}

compare 0 -r 10 --format json -M 'twice=2*faults' -e page-faults "$small" "$large"
holds 'of(1; "page-faults") | .verdict == "more" and .low > 2 and .high < 3 and (.runs | length) == 10'
holds 'of(1; "twice").verdict == "more" and of(0; "elapsed").verdict == null'

# Both are above the memory that a command has from evc's fork, even under a sanitizer.
compare 0 -r 3 --format json "'$workload' pages 10000" "'$workload' pages 13000"
holds "(of(1; \"peak-memory\").mean - of(0; \"peak-memory\").mean) / $(getconf PAGESIZE) | . > 2700 and . < 3300"

# Each round has each command once, in no fixed order, between its hooks.
compare 0 -r 30 --warmup 2 --shell --pre 'printf "(" >>log' --post 'printf ")" >>log' \
	'printf a >>log' 'printf b >>log; echo noise'
grep -qxE '(\(a\)\(b\)|\(b\)\(a\)){32}' log || fail "the runs were $(cat log)"
[ "$(fold -w 6 log | sort -u | wc -l)" = 2 ] || fail "the order is not shuffled"
! grep -qx noise out || fail "a command's output is shown"
compare 0 -r 2 --show-output "printf '[%s]' 'a b' c\\ d \"e\\\"f\" ''"
grep -qF '[a b][c d][e"f][]' out || fail "the words are wrong: $(cat out)"

compare 1 -r 10 --fail-if 'page-faults>+100%' "$small" "$large"
compare 1 -r 10 --fail-if 'page-faults>+0%' --fail-if 'page-faults<-50%' "$large" "$small"
compare 0 -r 10 --fail-if 'page-faults>+400%' --fail-if 'page-faults<-1%' "$small" "$large"
refused 'not measured' --fail-if 'typo>+1%' true true
refused 'cannot check' -e cpum_cf/TX_C_TEND/ --fail-if 'cpum_cf/TX_C_TEND/>+1%' true true
refused 'is neither' --fail-if 'elapsed>1' true true
refused 'nothing to compare with' --fail-if 'elapsed>+1%' true
refused 'failed with status 1' true false
refused 'failed with status 3' --pre 'exit 3' true
refused 'command not found' true no-such-program
refused 'needs a shell' 'true | true'
refused 'not closed' "echo 'a"

compare 0 -r 10 --save base.json "$small"
{ printf '\357\273\277' && jq . base.json | sed 's/$/\r/'; } >windows.json
for file in base.json windows.json; do
	compare 1 -r 10 --baseline $file --format json --fail-if 'page-faults>+100%' "$large"
	holds '.commands[0].baseline and of(1; "page-faults").verdict == "more"'
done
refused 'cannot check' --baseline base.json -e minor-faults --fail-if 'minor-faults>+1%' true
jq '.cpu = "Z80"' base.json >bad.json
compare 0 -r 2 --baseline bad.json true
expect_text 'another CPU'

bad_baseline() {
	cat >bad.json
	refused "$1" --baseline bad.json true
}
head -c 300 base.json | bad_baseline 'cut short'
echo '{"results":[]}' | bad_baseline 'did not write it'
jq '.version = 2' base.json | bad_baseline 'version 2'
jq '.commands[0].measures[0].runs[1] = "x"' base.json | bad_baseline 'run 2'
head -c 100000 /dev/zero | tr '\0' '[' | bad_baseline 'depth'
refused '64 MiB' --baseline /dev/zero true

odd=$(printf 'true "<b>|*x*\033[2J"')
compare 0 -r 2 --format markdown true "$odd"
grep -qF 'true "\<b\>\|\*x\*?\[2J"' out || fail "a command is markup: $(cat out)"
compare 0 -r 2 true "$odd"
grep -qF 'true "<b>|*x*?[2J"' out || fail "a control character is printed"

# A terminal gets the titles, the notes and the closing sentence wrapped, and a file gets them whole.
long="true $(seq -s ' ' 40)"
compare 0 -r 2 -e page-faults true "$long"
grep -qF "$long" out || fail "a file's line is wrapped: $(cat out)"
if command -v script >/dev/null; then
	NO_COLOR=1 SHELL=/bin/sh script -qec \
		"stty cols 80; \"\$EVC\" compare -r 2 -e page-faults true '$long'" /dev/null </dev/null |
		tr -d '\r' | sed '/^ .*[0-9]\.\.[-+0-9]/d; /^  measure /d' >out
	! grep -q '.\{81\}' out || fail "a line passes the edge: $(cat out)"
	tr '\n' ' ' <out | grep -qF "$long" || fail "words are lost: $(cat out)"
fi

# The seventh run interrupts evc, which reports the three whole rounds and keeps the old baseline.
cp base.json kept.json
# shellcheck disable=SC2016 # for the inner shell
stop='echo >>runs; [ "$(wc -l <runs)" -lt 7 ] || { kill -INT $PPID; exec sleep 9; }'
compare 130 -r 100 --shell --format json --save base.json "$stop" "$stop"
holds '.interrupted and (of(1; "elapsed").runs | length) == 3'
cmp base.json kept.json
