# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# What the tests of emitted code share. Each defines `build EMIT_ARGUMENT...`, which makes $client.
# shellcheck source=live.sh
. "$(dirname "$0")/../support/live.sh"
sources=$(dirname "$0")/../emit
client=$scratch/client

need() {
	command -v "$1" >/dev/null || skip "$1 is not installed"
}

# build_c EMIT_ARGUMENT... compiles with $compiler, which may have options.
build_c() {
	"$EVC" emit -o "$scratch/counters.h" "$@"
	${compiler:-gcc} -Wall -Wextra -Werror -O2 -I"$scratch" -o "$client" "$sources/client.c"
}

# These are the events of tests/emit/reference.c.
build_reference_events() {
	build --target "$1" 'faults:u,{instructions:kppH,LLC-load-misses:pG}:D,mem:0x1122334455667788/8:w'
}

check_bytes() {
	build_reference_events intel-skylakex
	gcc -o "$scratch/reference" "$sources/reference.c"
	"$scratch/reference" >"$scratch/expected"
	"$client" attrs | diff "$scratch/expected" - || fail "the attrs' bytes are not the kernel's"
}

check_count() {
	build faults:u
	expect_status 0 "$client" 2000
	expect faults:u 2000 2010
}

# Each would end a string or a comment, or be a slot of the template, if it were not escaped.
check_names_stay_text() {
	# shellcheck disable=SC2016 # text
	name='*/ "); \" ??/ %s{} pfx @events@ `é` // '"\\"
	build "faults/name='$name'/u"
	expect_status 0 "$client" 10
	[ "$(cut -d ' ' -f 3- "$report")" = "$name" ] || fail "the name has changed"
}

# The PMU has another number when the client runs than it had for evc. Call private_mounts first.
check_pmu_is_looked_up() {
	fake_pmu box "touched=$faults"
	pmu_file box/type 77
	use_fake_pmus
	build box/touched/u
	pmu_file box/type 1
	expect_status 0 "$client" 2000
	expect box/touched/u 2000 2010
}
