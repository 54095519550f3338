# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# A loop of N more instructions reads exactly N more.
. "$(dirname "$0")/../../support/guest.sh"

# The loader's work depends on the addresses.
set_kernel randomize_va_space 0

count instructions:u -- "$loop" 10000000
start=$(($(value instructions:u) - 10000000))
expect instructions:u 10000001 10200000

for n in 10000002 12345678 50000000; do
	count instructions:u -- "$loop" $n
	expect instructions:u $((start + n))
done

# So does each spelling of the event, alone or in a group.
count '{r8,inst_retired,armv8_pmuv3/event=8/}:u,armv8_pmuv3/inst_retired/u' -- "$loop" 20000000
for name in r8 inst_retired armv8_pmuv3/event=8/ armv8_pmuv3/inst_retired/u; do
	expect $name $((start + 20000000))
done

# User space and the kernel add up to the whole.
count '{instructions:u,instructions:k,instructions/name=all/}' -- "$loop" 10000000
expect_near all $(($(value instructions:u) + $(value instructions:k)))
expect instructions:k 1000 5000000
