# SPDX-License-Identifier: MIT
# shellcheck shell=sh disable=SC2016 # inner shells expand their own variables
# --exact. The counters of a fake PMU are not known, so each of its groups has a run to itself.
. "$(dirname "$0")/../support/stat.sh"
private_mounts
use_fake_pmus
fake_pmu box "a=$faults" b=event=5 "c=$nothing"
cd "$scratch"

# In its Nth run, it touches N thousand pages.
grow='echo >>runs; exec "$workload" pages $(($(wc -l <runs) * 1000))'

expect_runs() {
	[ "$(wc -l <runs)" = "$1" ] || fail "the command ran $(wc -l <runs) times, not $1"
	rm runs
}

csv --exact -e faults,cs sh -c "$grow"
expect_runs 1
expect_text '# runs for --exact: 1'

# Software events are counted in the first run, unless they are in another's group.
csv --exact -e 'box/a/,{box/b/,faults},minor-faults,box/c/' sh -c "$grow"
expect_runs 3
expect_numbers 1 500 1000 2000 2000 1000 0
expect_text '# runs for --exact: 3'

count --exact box/a/,box/b/ -M 'more=box@b@-faults' -- sh -c "$grow"
expect_runs 2
expect more 900 1100
expect_text 'from 2 runs'
expect_text 'counted in different runs'

# The first event has runs 1 and 3, and the second 2 and 4.
count --exact -r 2 --pre 'echo pre >>log' --post 'echo post >>log' box/a/,box/b/ -- sh -c "$grow"
expect_runs 4
expect box/a/ 2000 2500
expect box/b/ 3000 3500
expect_text 'as the mean of 2 rounds of 2 runs'
! grep -q 'only . of' "$report" || fail "a pass is taken for a run that missed its event"
[ "$(wc -l <log)" = 8 ] || fail "the hooks ran $(wc -l <log) times"

# A command that always fails does the same work each time, and one that fails once may not.
expect_status 3 "$EVC" --exact box/a/,box/b/ -- sh -c 'echo >>runs; exit 3'
expect_runs 2
! grep -q warning "$report" || fail "there is a warning"
expect_status 3 "$EVC" --exact box/a/,box/b/ -- sh -c '[ -e failed ] || { : >failed; exit 3; }'
expect_text 'different statuses'

expect_status 127 "$EVC" --exact box/a/,box/b/ -- ./absent
[ -z "$(rows)" ] || fail "there is a report"

# A run that is cut short counts nothing, and those before it keep their counts.
expect_status 143 "$EVC" --exact box/a/,box/b/,box/c/ -M late=box@c@ -- sh -c \
	'[ ! -e runs ] || { echo >>runs; sh -c "kill $PPID"; exec sleep 100; }; '"$grow"
expect_runs 2
expect_text '1 of the 3 runs'
expect_text 'did not finish'
expect box/a/ 1000 1500
expect box/b/ '<not counted>'
expect box/c/ '<not counted>'
expect late '<unavailable>'

expect_status 125 "$EVC" --exact --post false box/a/,box/b/ -- sh -c "$grow"
expect_runs 1
expect box/b/ '<not counted>'

# A round that is cut short stays out of the mean.
expect_status 125 "$EVC" --exact -r 3 --post '[ "$(wc -l <runs)" -lt 3 ]' box/a/,box/b/ -- sh -c "$grow"
expect_runs 3
expect_text '1 of the 3 rounds'
expect box/a/ 1000 1500
