# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# evc mem -g shows who called a function that has no frame, and adds no caller to one that has.
. "$(dirname "$0")/../support/live.sh"
data=$scratch/perf.data

uname -m | grep -qx 'x86_64\|aarch64' || skip "such callers are found on x86-64 and arm64"
PATH=$PATH:/sbin ldconfig -p | grep -q 'libdw\.so\.1' || skip "there is no libdw"

count mem -e minor-faults --all-user -g -o "$data" -n 1 "$PROGRAMS/frameless"
grep -A1 '%  *<- copy' "$report" | grep -q '<- main' ||
	fail "copy() is not the caller of memmove()"

# shellcheck disable=SC2016
expect_status 0 sh -c '"$EVC" mem -i "$1" --format folded >&2' sh "$data"
grep -q ';main;copy[^;]*;[^;]* 100[0-9]$' "$report" || fail "copy() lacks the faults of memmove()"
grep -q ';main;framed[^;]* 50[0-9]$' "$report" || fail "main() is not the caller of framed()"
! grep -q ';main;main' "$report" || fail "a caller is there twice"
