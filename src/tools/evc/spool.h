/* SPDX-License-Identifier: MIT */
/* Output whose reader may be slow. What would block is queued, and evc goes on. */
#ifndef SPOOL_H
#define SPOOL_H

#include "cli.h"

#include <stdatomic.h>

/* Waits as long as it takes. Returns 0 or an errno. */
int write_all(int descriptor, const char *text, size_t size);

/* Call it once signals are held. From here on, stderr is spooled too. */
void spool_start(void);

/* Texts go out in order. A failure sets `*error`, now or later, and nothing is written after it. */
void spool_write(int descriptor, const char *text, size_t size, atomic_int *error);

/* Whether the queue is so long that the caller should put off what output it can. */
bool spool_is_full(void);

/* Waits until all is written. After a signal, evc exits if the reader stalls for a second. */
void spool_drain(void);

#endif
