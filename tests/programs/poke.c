// SPDX-License-Identifier: MIT
/* Writes N times to an address of the caller's choice, which no other process need be using. */
#include <err.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

int main(int argc, char **argv)
{
	volatile uint64_t *word;

	if (argc != 3)
		errx(2, "usage: poke ADDRESS N");
	word = mmap((void *)strtoul(argv[1], NULL, 0), sizeof(*word), PROT_READ | PROT_WRITE,
		    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
	if (word == MAP_FAILED)
		err(1, "mmap");
	for (unsigned long left = strtoul(argv[2], NULL, 0); left; left--)
		*word = left;
	return 0;
}
