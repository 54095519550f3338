/* SPDX-License-Identifier: MIT */
/* What pasting does to a command line. */
#ifndef PASTED_H
#define PASTED_H

/* Exits if `word` is no operand, but an option or a line's end that the shell did not see as one.
 */
void refuse_damaged_word(const char *word);

/* Exits if `word`, which stands where events do, begins another command line. */
void refuse_pasted_command(const char *word);

#endif
