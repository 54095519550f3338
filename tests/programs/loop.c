// SPDX-License-Identifier: MIT
/*
 * usage: loop N
 * Runs a loop of exactly N instructions, N being even, or on x86 a multiple of 64. All else that
 * it runs is the same for any N of as many digits.
 */
#include <err.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
	unsigned long turns = argc == 2 ? strtoul(argv[1], NULL, 10) / 2 : 0;

	if (!turns)
		errx(2, "give a number of instructions");
#if defined(__aarch64__)
	__asm__ volatile("1: subs %0, %0, #1; b.ne 1b" : "+r"(turns) : : "cc");
#elif defined(__x86_64__)
	/* An emulator runs a long block faster than a short one. */
	turns = (turns + 31) / 32;
	__asm__ volatile("1: .rept 62; nop; .endr; dec %0; jnz 1b" : "+r"(turns) : : "cc");
#else
	errx(2, "the loop is written for arm64 and x86-64 only");
#endif
	return 0;
}
