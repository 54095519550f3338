# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# With --exact, twelve events on six counters each read what one alone does.
. "$(dirname "$0")/../../support/guest.sh"

set_kernel randomize_va_space 0
n=50000000

count instructions:u -- "$loop" $n
alone=$(value instructions:u)
expect_near instructions:u $n

twelve=$(instructions i 12 u)
for events in "$twelve" "{$twelve}"; do
	count --exact "$events" -- "$loop" $n
	for i in $(seq 12); do
		expect "i$i" "$alone"
	done
	expect_text 'from 2 runs'
	expect_no_text scaled
done

# A metric of shared counters says that it is an estimate, and with --exact it is none.
count "$twelve" -M 'same=instructions:u' -- "$loop" $n
expect_text 'an estimate'
count --exact "$twelve" -M 'same=instructions:u' -- "$loop" $n
expect same "$alone.000"
expect_no_text 'an estimate'

# The guest's CPU takes one cycle for each instruction.
count cycles:u,instructions:u -- "$loop" $n
expect_text '1.000 insn per cycle'

hold_counters 2
count --exact "$twelve" -- "$loop" $n
expect_text 'some counts are not exact'
expect_text 'scaled from'
