/* SPDX-License-Identifier: MIT */
/* The parts of hints that a program may word for itself. */
#ifndef ADVICE_H
#define ADVICE_H

#include <evc/advice.h>

struct job;

struct advice_texts {
	const char *const *at; /* by enum evc_advice */
	size_t count;
};

const char *advice(const struct job *job, enum evc_advice which);

/* The same with a subject, in the job's scratch memory. */
const char *advice_on(struct job *job, enum evc_advice which, const char *subject);

#endif
