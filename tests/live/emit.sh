# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Emitted C compiles without a warning, and counts what evc would.
. "$(dirname "$0")/../support/emit.sh"
need gcc
need g++
need clang
private_mounts

build() {
	build_c "$@"
}

for compiler in 'gcc -std=gnu99 -pedantic' clang 'g++ -x c++ -std=c++11' 'clang -x c++'; do
	check_count
done
compiler=gcc
check_bytes
check_names_stay_text

# Two headers in one file of strict C. With one prefix they clash, and neither stands for the other.
"$EVC" emit --prefix first -o "$scratch/a.h" faults:u
"$EVC" emit --prefix second -o "$scratch/b.h" cs:u
both() {
	echo 'int main(void) { return FIRST_EVENTS - 1; }' |
		gcc -std=c99 -Wall -Wextra -Werror -include "$scratch/a.h" -include "$scratch/b.h" \
			-fsyntax-only -x c -
}
expect_status 0 both
"$EVC" emit --prefix first -o "$scratch/b.h" cs:u
expect_status 1 both

check_pmu_is_looked_up
check_cpu_is_checked
check_hybrid_is_refused

# Groups, sums, scales and units.
fake_pmu part_0 "used=$faults"
fake_pmu part_1 "used=$faults"
fake_pmu meter "energy=$faults"
pmu_file meter/events/energy.scale 0.25
pmu_file meter/events/energy.unit Joules
build '{faults,minor-faults}:u,part/used/u,meter/energy/u'
expect_status 0 "$client" 2000
expect faults 2000 2010
expect minor-faults 2000 2010
expect part/used/u 4000 4020
expect meter/energy/u 500 503
expect_text Joules

rm "$scratch/devices/meter/type"
expect_status 1 "$client" 1
expect_text 'meter/energy/u: cannot look up the PMU meter'
