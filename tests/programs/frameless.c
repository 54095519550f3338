// SPDX-License-Identifier: MIT
/* copy() takes 1,000 page faults in libc's memmove(), and framed() 500 of its own. */
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define COPIED_PAGES 1000
#define TOUCHED_PAGES 500

/* Asking for its frame makes a function keep the frame pointer. */
void *volatile frame;
static void *(*volatile move)(void *, const void *, size_t) = memmove;

static __attribute__((noinline)) void copy(char *memory, size_t page)
{
	frame = __builtin_frame_address(0);
	for (size_t i = 0; i < COPIED_PAGES; i++)
		move(memory + i * page, &page, sizeof(page));
	frame = NULL;
}

static __attribute__((noinline)) void framed(volatile char *memory, size_t page)
{
	frame = __builtin_frame_address(0);
	for (size_t i = 0; i < TOUCHED_PAGES; i++)
		memory[i * page] = 1;
	frame = NULL;
}

int main(void)
{
	size_t page = getpagesize(), size = (COPIED_PAGES + TOUCHED_PAGES) * page;
	char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (memory == MAP_FAILED)
		return 1;
	frame = __builtin_frame_address(0);
	madvise(memory, size, MADV_NOHUGEPAGE);
	copy(memory, page);
	framed(memory + COPIED_PAGES * page, page);
	return 0;
}
