/* SPDX-License-Identifier: MIT */
#ifndef DECODE_H
#define DECODE_H

#include "cli.h"

extern bool decode_as_json;
extern enum evc_byte_order decode_order;

/* Each prints whole answers, and returns true on success. `spec` is the input, for JSON. */
bool answer_operand(const char *operand); /* a text, a file, or - */
bool answer_text(const char *text);
bool answer_attr(struct evc_target *target, const char *spec, const struct evc_attr_entry *entry);
bool answer_failure(const char *spec, int status);

/* Returns a status. It adds members to the open object of `json`, or prints text if that is NULL.
 */
int decode_data_source(struct json *json, const char *text);

#endif
