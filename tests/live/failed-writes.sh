# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# shellcheck disable=SC2016 # inner shells expand what is in single quotes
# A write that fails is an error with its cause. It ends the work, and loses no older file.
. "$(dirname "$0")/../support/processes.sh"

expect_runs() {
	[ "$(wc -l <runs)" = "$1" ] || fail "there were $(wc -l <runs) runs, not $1"
	rm runs
}

for form in '-r 50' '-r 0' '-r 50 -I 1000' '-r 50 --exact' '-r 50 --format prometheus'; do
	# shellcheck disable=SC2086 # it is a list of words
	expect_status 125 "$EVC" stat -e faults $form -o /dev/full sh -c 'echo >>runs'
	expect_text 'No space left'
	expect_runs 1
done
expect_status 125 "$EVC" stat -e faults -p $$ -I 1 -o /dev/full
expect_text 'No space left'

# The reader has gone by the end of the first run.
mkfifo pipe
for runs in 50 0; do
	rm -f gone
	sh -c ': <pipe && : >gone' &
	expect_status 125 "$EVC" stat -e faults -r $runs -o pipe \
		sh -c 'echo >>runs; until [ -e gone ]; do sleep 0.05; done'
	expect_text 'Broken pipe'
	expect_runs 1
done

count mem -e minor-faults -o data -- "$workload" pages 100
for form in --version --help 'stat --help' 'mem --help' 'list --help' list snapshot 'emit faults' \
	'explain faults' '--dump-attr faults' '--dump-ast faults' 'decode type=1,config=2' \
	'decode -' 'mem -e list' 'mem -i data' 'mem -i -'; do
	expect_status 1 sh -c 'cat data | "$EVC" $0 >/dev/full' "$form"
	expect_text 'cannot write the output: No space left'
	expect_status 1 sh -c 'cat data | "$EVC" $0 >&-' "$form"
	expect_text 'cannot write the output: Bad file descriptor'
done
expect_status 1 sh -c 'yes faults | "$EVC" --dump-attr --json -f - >/dev/full'
expect_text 'No space left'
expect_status 125 sh -c '"$EVC" mem -e minor-faults true 2>/dev/full'
expect_status 125 sh -c '"$EVC" mem -e minor-faults true 2>&-'

# Under a limit of 512 bytes, the older file is shorter than the new one, or longer.
many=$(seq 40 | sed 's|.*|faults/name=f&/|' | paste -s -d ,)
mkdir out
for lines in 3 5000; do
	seq $lines >before
	for form in "stat -e $many -o out/file true" "stat -e $many --append -o out/file true" \
		"stat -e $many --format prometheus -o out/file true" "emit -o out/file $many" \
		'mem -e minor-faults -o out/file true'; do
		cp before out/file
		ran="evc $form"
		# shellcheck disable=SC2086 # it is a list of words
		limited '-f 1' "$EVC" $form 2>&1 | cat >"$report"
		expect_text 'File too large'
		cmp before out/file || fail "the older file is lost"
		[ "$(ls out)" = file ] || fail "the files are '$(ls out)'"
	done
done

# A recording fails after its first 256 KiB.
limited '-f 800' "$EVC" mem -e minor-faults -o out/file "$workload" pages 30000 2>&1 | cat >"$report"
expect_text 'File too large'
cmp before out/file || fail "the older file is lost"

# A shorter report leaves nothing of the older file, which keeps its other names.
ln out/file link
count stat -x, -e faults -I 1 -o out/file sleep 0.02
grep -v '^# started\|^$\|faults' link >rest || true
[ ! -s rest ] || fail "the older file shows through"
grep -q faults link || fail "the link is broken"
