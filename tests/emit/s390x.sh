# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# In the other byte order, emitted C gives the kernel's bytes too, and counts.
. "$(dirname "$0")/../support/emit.sh"
compiler=s390x-linux-gnu-gcc

build() {
	build_c "$@"
}

build faults:u
mv "$client" "$scratch/counter"
build_reference_events s390-z15
$compiler -o "$scratch/reference" "$sources/reference.c"
expect_status 0 "$sources/../guest/boot" s390x \
	'./reference >expected && ./client attrs | diff expected - && ./counter 2000' \
	"$client" "$scratch/counter" "$scratch/reference" >"$scratch/output"
report=$scratch/output
expect faults:u 2000 2020
