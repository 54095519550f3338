/* SPDX-License-Identifier: MIT */
/* Detects a command line that was damaged by copying and pasting. */
#ifndef PASTED_H
#define PASTED_H

/* Exits if `word` is a mangled option or line continuation, and not a real operand. */
void refuse_damaged_word(const char *word);

/* Exits if `word`, which stands where events do, begins another command line. */
void refuse_pasted_command(const char *word);

#endif
