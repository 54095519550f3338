// SPDX-License-Identifier: MIT
/* The list of attrs that an input holds. */
#include "attr_input.h"

void begin_entry(struct attr_reader *in)
{
	in->entry = NEW(&in->job->result, struct attr_entry);
	in->entry->view.attr = &in->entry->attr;
	in->entry->view.begin = in->at - in->text;
	PUSH(&in->job->result, in->attrs->entries, in->entry);
}

void add_unknown(struct attr_reader *in, const char *name, const char *value)
{
	struct arena *arena = &in->job->result;
	struct evc_unknown_field field = { arena_strdup(arena, name),
					   evc_text_clean(arena_strdup(arena, value)) };

	PUSH(arena, in->entry->unknown, arena_copy(arena, &field, sizeof(field)));
}

static struct attr_reader begin(struct job *job, const char *text)
{
	return (struct attr_reader){
		.job = job, .attrs = NEW(&job->result, struct evc_attrs), .text = text, .at = text
	};
}

static struct evc_attrs *finish(struct attr_reader *in)
{
	FOR_EACH(entry, in->attrs->entries) {
		PUSH(&in->job->result, (*entry)->unknown, NULL);
		(*entry)->view.unknown = (*entry)->unknown.at;
	}
	job_hand_over(in->job, &in->attrs->arena);
	return in->attrs;
}

/* Undoes what editors and web pages do to pasted text, and keeps each byte's offset. */
static const char *plain_copy(struct job *job, const char *text)
{
	static const struct {
		const char *odd, *plain;
	} spellings[] = {
		{ "\r\n", " \n" },   { "\r", "\n" },	  { "\u00a0", "  " },
		{ "\ufeff", "   " }, { "\u200b", "   " }, { "\u2026", "..." },
	};
	char *copy;

	if (strlen(text) > EVC_MAX_ATTR_TEXT)
		job_fail_with(job, EVC_TOO_BIG, EVC_CODE_TOO_BIG, NOWHERE,
			      "this text is over %d MiB long\nkeep the lines that have attrs",
			      EVC_MAX_ATTR_TEXT >> 20);
	copy = arena_strdup(&job->scratch, text);
	FOR_ARRAY(spelling, spellings)
		for (char *at = copy; (at = strstr(at, spelling->odd));)
			at = mempcpy(at, spelling->plain, strlen(spelling->plain));
	return copy;
}

int evc_attrs_parse(const char *text, enum evc_byte_order order, struct evc_diags *diags,
		    struct evc_attrs **attrs)
{
	struct job job;

	JOB_TRY(&job, diags) {
		struct attr_reader in = begin(&job, plain_copy(&job, text));

		take_text(&in, order);
		*attrs = finish(&in);
	}
	return job_end(&job);
}

int evc_attrs_import(const void *bytes, size_t size, enum evc_byte_order order,
		     struct evc_diags *diags, struct evc_attrs **attrs)
{
	struct job job;

	JOB_TRY(&job, diags) {
		struct attr_reader in = begin(&job, "");

		begin_entry(&in);
		take_bytes_of_attr(&in, bytes, size, order);
		*attrs = finish(&in);
	}
	return job_end(&job);
}

const struct evc_attr_entry *evc_attrs_get(const struct evc_attrs *attrs, size_t index)
{
	return index < attrs->entries.count ? &attrs->entries.at[index]->view : NULL;
}

void evc_attrs_free(struct evc_attrs *attrs)
{
	if (attrs)
		arena_free(&attrs->arena);
}
