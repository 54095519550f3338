# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# shellcheck disable=SC2016 # inner shells expand what is in single quotes
# A reader that takes nothing holds up neither deadlines nor signals, and loses no count.
. "$(dirname "$0")/../support/processes.sh"

mkfifo pipe

# stall ARGUMENT... starts evc with a full pipe as its stderr.
stall() {
	exec 5<>pipe
	dd if=/dev/zero of=pipe oflag=nonblock bs=4096 count=1024 2>/dev/null || true
	ran="evc $*"
	"$EVC" "$@" 2>pipe 5>&- &
	evc=$!
}

read_at_last() {
	exec 6<pipe 5>&-
	tr -d '\0' <&6 >"$report"
	exec 6<&-
}

# It tells that it has begun, and that it was sent SIGTERM.
cat >patient <<'END'
trap 'touch ended; exit 7' TERM
"$workload" pages 3000
touch begun
while :; do sleep 0.05; done
END

# The deadline comes before anything is read. -v adds messages to the reports.
stall stat -x, -v -e faults -I 1 --summary --timeout 2000 sh patient
await "the timeout ends the command" test -e ended
read_at_last
expect_end 7
awk -F, '$1 == "summary" { all = $2; next } { sum += $2 } END { exit !all || sum != all }' \
	"$report" || fail "the intervals do not add up to the summary"

# Reports that would fill memory are put off, and a later one covers their time.
rm begun ended
long=$(seq 20 | sed "s|.*|faults/name=f&$(printf %0200d 0)/|" | paste -s -d ,)
stall stat -x, -e "$long" -I 1 --timeout 2000 sh patient
await "the timeout ends the command" test -e ended
read_at_last
expect_end 7
[ "$(wc -c <"$report")" -lt 1200000 ] || { : >"$report" && fail "over a megabyte has waited"; }

# A signal reaches the command, and evc then gives up on the reader.
for form in 'stat -e faults -I 1' 'stat -e faults' 'stat -e faults -r 0' 'mem -e minor-faults'; do
	rm -f begun ended "$report"
	# shellcheck disable=SC2086 # it is a list of words
	stall $form sh patient
	await "the command begins" test -e begun
	kill "$evc"
	await "the signal is passed on" test -e ended
	expect_end 143
	exec 5>&-
done
