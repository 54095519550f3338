# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# machines: alderlake --no-e-cores
# The driver registers cpu_atom though no CPU has it. That is no core type.
. "$(dirname "$0")/../../support/rig.sh"
[ -d $devices/cpu_atom ] || fail "this kernel has no cpu_atom"

count stat "$loop" 100000000
expect cycles 200000000 220000000
expect_text "insn per cycle"
expect_no_text cpu_atom

count cpu_atom/cycles/,instructions -- "$loop" 100000000
expect cpu_atom/cycles/ "<not supported>"
expect_text "cpu_atom has no online CPU"
expect instructions 300000000 330000000

count mem "$loop" 100000000
expect_text "L1 hit"

# grep leaves out the empty `cpus`.
grep -rs . $devices/cpu_*/ >"$scratch/grepped" || true
"$EVC" snapshot >"$scratch/snapshot"
"$EVC" --dump-attr cycles,cpu_core/mem-loads/ >"$scratch/live"
for target in snapshot grepped; do
	"$EVC" --dump-attr --target "$scratch/$target" cycles,cpu_core/mem-loads/ |
		diff "$scratch/live" - || fail "the $target machine differs from the live one"
done
