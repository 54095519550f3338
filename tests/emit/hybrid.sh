# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Emitted C, Rust and Go on the rig's Alder Lake, with its E-cores and with none.
. "$(dirname "$0")/../support/emit.sh"

for language in c rust go; do
	client=$scratch/$language-hybrid
	"build_$language" --target intel-alderlake cycles,inst_retired.any_p
	client=$scratch/$language-skylake
	"build_$language" --target intel-skylakex mem_load_retired.l1_miss
	client=$scratch/$language-generic
	"build_$language" --target intel-skylakex cycles
done
client=$scratch/c-groups
build_c --target intel-alderlake '{cycles,instructions}:u,cpu_atom/ref-cycles/,cycles/name=precise/p'
client=$scratch/c-turns
build_c --target intel-alderlake "$(seq 12 | sed 's|.*|ref-cycles/name=r&/|' | paste -s -d ,)"

# in_guest MACHINE_OPTION RUN... runs each CLIENT@CPUS, and keeps what it prints.
in_guest() {
	option=$1
	shift
	rm -rf "$scratch/out"
	# shellcheck disable=SC2016 # for the guest's shell
	OUT=$scratch/out "$sources/../guest/rig/run" alderlake "$option" -t 900 -- \
		"cd $scratch; for run in $*;"' do taskset -c ${run#*@} ./${run%@*} hop 2>$OUT/$run; done; :'
}

# after CLIENT@CPUS makes that run's the report.
# shellcheck disable=SC2034 # for fail
after() {
	ran=$1 report=$scratch/out/$1
}

# expect_gain NAME MILLIONS allows for interrupts and context switches.
expect_gain() {
	expect "$1" $(($2 * 930000)) $(($2 * 1150000))
}

expect_no_marks() {
	! grep -E "$1.* #" "$report" || fail "an exact count is marked"
}

# A client runs for 20 ms on each CPU. 4 to 7 are E-cores, which gain one cycle where others gain two.
in_guest --watchdog '{c,rust,go}-hybrid@{1,5,3-4}' '{c,rust,go}-{skylake,generic}@1' \
	'c-groups@{1,3-4}' c-turns@0-7
for language in c rust go; do
	for run in 1:40 5:20 3-4:60; do
		after "$language-hybrid@${run%:*}"
		expect_gain cycles "${run#*:}"
		expect_no_marks ''
	done
	after "$language-skylake@1"
	expect_text 'these events are for the CPU GenuineIntel-6-55-4'
	after "$language-generic@1"
	expect_text 'it was not emitted for a hybrid CPU'
done
after c-hybrid@3-4
expect_gain inst_retired.any_p 80
after c-groups@1
expect cpu_atom/ref-cycles/ '<not counted>'
after c-groups@3-4
expect_gain cycles 45
expect_gain instructions 60
expect_gain precise 60
expect_gain cpu_atom/ref-cycles/ 20
expect_text 'cpu_atom/ref-cycles/ # some cores'
expect_no_marks '(instructions|precise)'
after c-turns@0-7
expect_gain r1 160
expect_gain r12 160
[ "$(grep -c '# estimated$' "$report")" = 12 ] || fail "not every count says that it is scaled"

# The kernel still has cpu_atom, with no CPUs.
in_guest --no-e-cores '{c,rust,go}-{hybrid,generic}@1-2'
for run in c-hybrid c-generic rust-hybrid rust-generic go-hybrid go-generic; do
	after "$run@1-2"
	expect_gain cycles 80
	expect_no_marks ''
done
