/* SPDX-License-Identifier: MIT */
#ifndef DECODE_H
#define DECODE_H

#include "cli.h"

/* Each answers for one input, and returns a status. The JSON goes into an object that is open. */
int decode_data_source(const char *text, bool as_json);

#endif
