# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# shellcheck disable=SC2016 # inner shells expand what is in single quotes
# Where a report goes, and what happens when it cannot get there.
. "$(dirname "$0")/../support/live.sh"
cd "$scratch"

expect_silence() {
	[ ! -s "$report" ] || fail "stderr is not empty"
}

# expect_reports FILE N
expect_reports() {
	[ "$(grep -c 'faults.*,100\.00,' "$1")" = "$2" ] || fail "$1 lacks its $2 reports: $(cat "$1")"
}

# expect_refusal TEXT OPTION...
expect_refusal() {
	text=$1
	shift
	expect_status 125 "$EVC" "$@" faults -- touch ran
	expect_text "$text"
	[ ! -e ran ] || fail "the command ran"
}

count -o table faults -- "$workload" pages 1000
expect_silence
cp table "$report"
expect_pages faults 1000
expect_text '# started on '

count -x, -o csv faults -- true
count -x, -o csv faults -- true
expect_reports csv 1
count -x, -o csv --append faults -- true
expect_reports csv 2

# A run that has nothing to report leaves the last report alone.
expect_status 127 "$EVC" -x, -o csv faults -- ./absent
expect_reports csv 2

# Ranks that share a file do not mingle.
for rank in 1 2 3 4 5 6 7 8; do
	"$EVC" -x, -o shared --append "faults/name=faults$rank/,faults/name=faults$rank/" -- true &
done
wait
expect_reports shared 16
[ "$(grep -o 'faults[1-8]' shared | uniq | wc -l)" = 8 ] || fail "reports mingle: $(cat shared)"

expect_status 0 env 'RANK=7%p' "$EVC" -x, -o '%h.%p.%q{RANK}.%%h.5%' faults -- sh -c 'echo $PPID >pid'
expect_reports "$(uname -n).$(cat pid).7%p.%h.5%" 1

count -x, --log-fd 3 faults -- true 3>logged
expect_silence
expect_reports logged 1

count -q faults -- true
expect_silence

count -x, -o /dev/stdout faults -- echo first >both
expect_reports both 1
[ "$(head -n 1 both)" = first ] || fail "the report went over the command's output"

for format in table prometheus; do
	count --format $format -o file faults -- ls /proc/self/fd >inside
	sh -c 'exec ls /proc/self/fd' >outside
	cmp inside outside || fail "the command inherits the file of -o"
	expect_refusal 'No such file' --format $format -o absent/file
	expect_refusal 'Is a directory' --format $format -o .
	expect_status 125 "$EVC" --format $format -o /dev/full faults -- true
	expect_text 'No space left'
done

expect_refusal 'NO_SUCH_RANK, which is not set' -o '%q{NO_SUCH_RANK}'
expect_refusal 'needs the name of a variable' -o '%q{RANK'
expect_refusal 'no placeholder %j' -o %j
expect_refusal 'needs the name of a file' -o ''
expect_refusal 'not open for writing' --log-fd 9 9>&-
expect_refusal 'not open for writing' --log-fd 9 9<csv
expect_refusal "not 'three'" --log-fd three
expect_refusal 'cannot go together' --log-fd 1 -o file
expect_refusal "no format 'xml'" --format xml
expect_refusal 'cannot go with' --format json -x,
expect_refusal 'cannot be empty' -x ''
expect_refusal 'would repeat' --format prometheus -o file --append

# The reader of the pipe is gone before the command ends. That is not the command's death by SIGPIPE.
mkfifo pipe gone
sh -c ': <pipe && : >gone' &
expect_status 125 "$EVC" -o pipe faults -- cat gone
expect_text 'Broken pipe'
wait
