# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# shellcheck disable=SC2016 # inner shells expand what is in single quotes
# A recording that comes through a pipe is copied to where TMPDIR says.
. "$(dirname "$0")/../support/processes.sh"

count mem -e minor-faults -o data -- "$workload" pages 100
mkdir folder
for form in 'mem -i -' 'decode -'; do
	expect_status 1 sh -c 'cat data | TMPDIR=absent "$EVC" $0' "$form"
	expect_text "in 'absent': No such file"
	for folder in folder ''; do
		expect_status 0 sh -c 'cat data | TMPDIR=$1 "$EVC" $0 >&2' "$form" "$folder"
		grep -q 'minor-faults\|touch_pages\|samples' "$report" || fail "there is no answer"
	done
	[ -z "$(ls folder)" ] || fail "a temporary file is left"

	# What has no header is not copied to its end.
	expect_status 1 limited '-f 4000' sh -c '(printf PERFILE2; cat /dev/zero) | "$EVC" $0' "$form"
	expect_text 'damaged'
done

# A file needs no copy.
expect_status 0 env TMPDIR=absent "$EVC" mem -i data >/dev/null
