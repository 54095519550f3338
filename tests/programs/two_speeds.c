// SPDX-License-Identifier: MIT
/* slow() takes 2,000 page faults in much time, and fast() ten times as many in little. */
#include <stddef.h>
#include <sys/mman.h>
#include <unistd.h>

#define SLOW_PAGES 2000
#define FAST_PAGES 20000
#define LARGEST_PAGE 65536

volatile char table[4 * LARGEST_PAGE];

/* Asking for its frame makes a function keep the frame pointer, by which callers are found. */
void *volatile frame;

static inline __attribute__((always_inline)) void touch(size_t pages, int pause)
{
	size_t page = getpagesize(), size = pages * page;
	volatile char *memory =
		mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (memory == MAP_FAILED)
		_exit(1);
	frame = __builtin_frame_address(0);
	madvise((void *)memory, size, MADV_NOHUGEPAGE);
	for (size_t at = 0; at < size; at += page) {
		memory[at] = 1;
		for (volatile int i = 0; i < pause; i++)
			;
	}
	munmap((void *)memory, size);
	frame = NULL;
}

static __attribute__((noinline)) void slow(void)
{
	touch(SLOW_PAGES, 100000);
}

static __attribute__((noinline)) void fast(void)
{
	touch(FAST_PAGES, 0);
}

int main(void)
{
	slow();
	fast();
	table[2 * LARGEST_PAGE + 0x40] = 1;
	return 0;
}
