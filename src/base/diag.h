/* SPDX-License-Identifier: MIT */
/* Adds to the caller's diagnostics. */
#ifndef DIAG_H
#define DIAG_H

#include "job.h"

/* `text` is the message, then optionally a newline and the hint. It is changed in place. */
void diag_add(struct job *job, enum evc_severity severity, struct evc_span span, char *text);

struct advice_texts diags_advice(const struct evc_diags *diags);

#endif
