# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# --control and -D choose the stretches that are counted.
. "$(dirname "$0")/../support/stat.sh"

mkfifo "$scratch/orders" "$scratch/answers"
fifos=fifo:$scratch/orders,$scratch/answers
exec 5<>"$scratch/orders" 6<>"$scratch/answers"

# Each word is an order, or a number of pages to touch.
cat >"$scratch/steps" <<'END'
for step; do
	case $step in
	[0-9]*) "$workload" pages "$step" ;;
	*) printf '%b\n' "$step" >&5 && read -r answer <&6 && [ "$answer" = ack ] || exit ;;
	esac
done
END

for channel in "$fifos" fd:5,6; do
	csv -e faults -D -1 --control "$channel" \
		sh "$scratch/steps" 4000 enable 1000 disable 8000 ping enable 2000 disable 4000
	expect_numbers 1 600 3000
done

csv -e faults --control "$fifos" sh "$scratch/steps" 1000 stop 2000 enable 4000
expect_numbers 1 600 1000

csv -e faults -D -1 --control "$fifos" sh "$scratch/steps" ' enable\r' 1000 snapshot 2000
expect_text "'snapshot' is ignored"
expect_numbers 1 600 3000

# Counters that were never on have no count, which is not a count of 0.
csv -e faults -D -1 --control "$fifos" sh "$scratch/steps" 1000
expect_column 1 '<not counted>'
csv -e faults -D 60000 "$workload" pages 1000
expect_column 1 '<not counted>'

# Each switch ends an interval, and the summary is of those that were counted.
count stat -j -e faults -D -1 -I 60000 --summary --control "$fifos" \
	sh "$scratch/steps" enable 1000 disable 4000 enable 2000
values=$(sed -n 's/.*"counter-value" *: *"\([^".]*\).*/\1/p' "$report" | tr -d ' ')
# shellcheck disable=SC2086 # it is a list of words
set -- $values
[ "$# $1 $3" = '5 <notcounted> <notcounted>' ] || fail "the intervals are $*"
[ "$(($2 / 1000)) $(($4 / 1000)) $5" = "1 2 $(($2 + $4))" ] || fail "the intervals are $*"

# One event is switched by its name. Its count is exact, and says that it is of a part of the time.
both=faults,minor-faults
csv -e $both --control "$fifos" \
	sh "$scratch/steps" 1000 'disable faults' 4000 'enable  faults' 2000
expect_numbers 1 900 3000 7000
expect_text 'note on faults: the event was switched on for only a part of the time'
csv -e $both --control "$fifos" sh "$scratch/steps" 'disable faults' 4000 enable 2000
expect_numbers 1 900 2000 6000

csv -e $both -D -1 --control "$fifos" sh "$scratch/steps" 4000 'enable faults' 1000
[ "$(column 1 | sed 's/^1[0-9][0-9][0-9] //')" = '<not counted>' ] || fail "counts: $(column 1)"
expect_text 'note on minor-faults: the event was switched off'

csv -e "{$both},page-faults" -D -1 --control "$fifos" \
	sh "$scratch/steps" 'enable page-faults' 4000 'enable minor-faults' 1000
expect_numbers 1 900 1000 1000 5000
expect_text "'faults' is switched on with 'minor-faults'"

csv -e faults,duration_time --control "$fifos" \
	sh "$scratch/steps" 'disable fault' 'disable duration_time' 'stop faults' 1000
expect_text "cannot disable 'fault': no event"
expect_text "cannot disable 'duration_time': a tool event"
expect_text "'stop faults' is ignored"
[ "$(column 1 | cut -d' ' -f1)" -ge 1000 ] || fail "counts: $(column 1)"

# No rate is made of such a count, or over such a clock, in a run or in the sum of its intervals.
for options in '' '-I 60000 --summary'; do
	for event in faults task-clock; do
		# shellcheck disable=SC2086 # it is a list of words
		csv -e task-clock,faults $options --control "$fifos" \
			sh "$scratch/steps" 1000 "disable $event" 4000
		! grep ',faults,' "$report" | tail -n 1 | grep /sec || fail "a rate without $event"
	done
done
expect_text 'only a part of the time'

# A counter that is off keeps no time, like one whose CPU has gone offline.
if "$EVC" stat -a -x, -e cs true 2>&1 | grep -q '^[0-9]'; then
	# shellcheck disable=SC2016 # the inner shell expands it
	csv -a -e cs,faults --control "$fifos" \
		sh -c 'sh "$0" "disable cs"; sleep 0.1; sh "$0" "enable cs"' "$scratch/steps"
	expect_column 5 '100.00 100.00'
	expect_text 'note on cs: the event was switched on for only a part of the time'
	! grep offline "$report" || fail 'a CPU is said to be offline'
fi

# The command waits for the delay to end, which -v tells of.
# shellcheck disable=SC2016 # the inner shell expands it
csv -e faults -v -D 100 sh -c 'until grep -q "Events enabled" "$0"; do sleep 0.2; done
	"$workload" pages 20000' "$report"
expect_numbers 1 5000 20000

expect_status 125 "$EVC" stat --control "fifo:$scratch/absent" true
expect_text mkfifo
expect_status 125 "$EVC" stat --control "fifo:$scratch/steps" true
expect_text 'not a FIFO'
expect_status 125 "$EVC" stat --control fd:9 true 9>&-
expect_text 'not open for reading'
