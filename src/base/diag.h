/* SPDX-License-Identifier: MIT */
/* Adds to the caller's diagnostics. */
#ifndef DIAG_H
#define DIAG_H

#include "job.h"

/*
 * `kind` has all but the texts, and `span` is drawn. `text` is the message, then optionally a
 * newline and the hint. It is changed in place.
 */
void diag_add(struct job *job, struct evc_diag kind, struct evc_span span, char *text);

struct advice_texts diags_advice(const struct evc_diags *diags);

#endif
