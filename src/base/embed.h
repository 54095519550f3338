/* SPDX-License-Identifier: MIT */
#ifndef EMBED_H
#define EMBED_H

/*
 * Defines `symbol` as the bytes of a file and a NUL: read-only, and with nothing to relocate. In
 * .rodata these megabytes would scatter what every start reads, at the cost of page faults.
 */
#define EMBED(symbol, path)                           \
	__asm__(".pushsection .evc_embedded, \"a\"\n" \
		".balign 8\n"                         \
		".globl " #symbol "\n"                \
		".hidden " #symbol "\n" #symbol ":\n" \
		".incbin \"" path "\"\n"              \
		".byte 0\n"                           \
		".popsection");                       \
	extern const char symbol[] __attribute__((visibility("hidden")))

#endif
