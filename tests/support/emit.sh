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

# The events are not for a hybrid, which this machine may be. Call private_mounts first.
check_bytes() {
	use_fake_pmus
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

# The PMU has another number when the client runs than it had for evc. Call check_bytes first.
check_pmu_is_looked_up() {
	fake_pmu box "touched=$faults"
	pmu_file box/type 77
	build box/touched/u
	pmu_file box/type 1
	expect_status 0 "$client" 2000
	expect box/touched/u 2000 2010
}

# cpuinfo MODEL STEPPING
cpuinfo() {
	printf '%s\t: %s\n' vendor_id GenuineIntel 'cpu family' 6 'model name' x model "$1" \
		stepping "$2" >"$scratch/cpuinfo"
}

# Only the CPU that an encoding is for gets it. Call check_bytes first.
check_cpu_is_checked() {
	build --target intel-skylakex mem_load_retired.l1_miss
	pmu_file cpu/type 4
	cpuinfo 85 3
	bind_over "$scratch/cpuinfo" /proc/cpuinfo
	expect_status 0 "$client" attrs >/dev/null
	for other in '85 7' '85 13' '143 3'; do
		# shellcheck disable=SC2086 # two words
		cpuinfo $other
		for operand in 1 attrs; do
			expect_status 1 "$client" $operand
			expect_text 'these events are for the CPU GenuineIntel-6-55-4'
		done
	done

	# A glob with stars, and a key that the file lacks.
	build --target power9 r1
	expect_status 1 "$client" attrs
	printf 'revision\t: 2.3 (pvr 004e 1203)\n' >"$scratch/cpuinfo"
	expect_status 0 "$client" attrs >/dev/null
	printf 'revision\t: 2.0 (pvr 0080 0200)\n' >"$scratch/cpuinfo"
	expect_status 1 "$client" attrs
	expect_text 'these events are for the CPU 0x004e1202'
	cpuinfo 85 3
}

# A generic event would count one core type alone, of those that have CPUs.
check_hybrid_is_refused() {
	build --target intel-skylakex cycles
	pmu_file cpu_core/cpus 0-3
	pmu_file cpu_atom/cpus ''
	expect_status 0 "$client" attrs >/dev/null
	pmu_file cpu_atom/cpus 4-7
	expect_status 1 "$client" attrs
	expect_text 'cycles: it was not emitted for a hybrid CPU'
	rm -r "$scratch/devices/cpu_core" "$scratch/devices/cpu_atom"
}

build_rust() {
	"$EVC" emit --lang rust -o "$scratch/counters.rs" "$@"
	cp "$sources/client.rs" "$scratch"
	rustc --edition 2021 -D warnings -o "$client" "$scratch/client.rs"
}

build_go() {
	"$EVC" emit --lang go --prefix main -o "$scratch/counters.go" "$@"
	cp "$sources/client.go" "$scratch"
	GOCACHE=$scratch/cache go build -o "$client" "$scratch/client.go" "$scratch/counters.go"
}
