// SPDX-License-Identifier: MIT
/* Where attrs come from: a text, a file of text, or a recording. */
#include "decode.h"

#include <byteswap.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAGIC_BYTES 8
#define MOST_HEADER_BYTES 4096

static bool answer_attrs(const char *text, const char *spec)
{
	const struct evc_attr_entry *entry;
	struct evc_target *target = request_target();
	struct evc_attrs *attrs;
	int status = evc_attrs_parse(text, decode_order, diags, &attrs);
	bool ok = true;

	if (status != EVC_OK)
		return answer_failure(spec, status);
	for (size_t i = 0; (entry = evc_attrs_get(attrs, i)); i++) {
		char *own = must(strndup(text + entry->begin, entry->end - entry->begin));

		ok &= answer_attr(target, evc_attrs_get(attrs, 1) ? own : spec, entry);
		free(own);
	}
	evc_attrs_free(attrs);
	return ok;
}

bool answer_text(const char *text)
{
	return answer_attrs(text, text);
}

static bool answer_source(struct evc_target *target, const struct evc_recording *recording,
			  size_t index, const char *spec)
{
	const struct evc_bytes *bytes = evc_recording_attr_bytes(recording, index);
	struct evc_attr_entry entry;
	struct evc_attrs *attrs;
	int status = evc_attrs_import(bytes->at, bytes->size,
				      evc_recording_origin(recording)->order, diags, &attrs);
	bool ok;

	if (status != EVC_OK)
		return answer_failure(spec, status);
	entry = *evc_attrs_get(attrs, 0);
	entry.name = evc_recording_source(recording, index)->name;
	ok = answer_attr(target, spec, &entry);
	evc_attrs_free(attrs);
	return ok;
}

static bool answer_recording(const char *path, const char *spec)
{
	struct evc_target *given = request.target.name ? request_target() : NULL, *own = NULL;
	struct evc_recording *recording = NULL;
	int status = open_recording(path, &recording);
	bool ok = true;

	if (status == EVC_OK && !given)
		status = evc_target_open_origin(evc_recording_origin(recording),
						request_target_options(), diags, &own);
	if (status != EVC_OK)
		ok = answer_failure(spec, status);
	for (size_t i = 0; status == EVC_OK && evc_recording_source(recording, i); i++)
		ok &= answer_source(given ?: own, recording, i, spec);
	evc_target_close(own);
	evc_recording_close(recording);
	return ok;
}

static bool is_header_size(uint64_t size)
{
	return size && (size <= MOST_HEADER_BYTES || bswap_64(size) <= MOST_HEADER_BYTES);
}

/* The magic has been read and a pipe cannot seek back, so the stream is copied to a file. */
static void copy_to_stdin(FILE *in, const char *magic)
{
	FILE *copy = open_temporary();
	uint64_t header_size = 0;
	size_t size = fread(&header_size, 1, sizeof(header_size), in);
	char block[BUFSIZ];

	fwrite(magic, 1, MAGIC_BYTES, copy);
	fwrite(&header_size, 1, size, copy);
	/* A stream with a bad header may be endless, and its start is enough for the error. */
	do
		size = fwrite(block, 1, fread(block, 1, sizeof(block), in), copy);
	while (size == sizeof(block) && is_header_size(header_size));
	if (ferror(in) || fflush(copy) || ferror(copy) ||
	    lseek(dup2(fileno(copy), STDIN_FILENO), 0, SEEK_SET) < 0)
		die("cannot copy the recording to a temporary file: %s", strerror(errno));
	fclose(copy);
}

static bool answer_stream(FILE *in, const char *path, char *text)
{
	const char *name = in == stdin ? "the standard input" : path;
	size_t size = fread(text, 1, MAGIC_BYTES, in);

	text[size] = '\0';
	if (strcmp(text, "PERFILE2") == 0 || strcmp(text, "2ELIFREP") == 0) {
		if (in != stdin && ftell(in) >= 0)
			return answer_recording(path, path);
		copy_to_stdin(in, text);
		return answer_recording("-", path);
	}
	/* Read one byte past the library's limit, so that the library reports the error. */
	size += fread(text + size, 1, EVC_MAX_ATTR_TEXT + 1 - size, in);
	text[size] = '\0';
	if (ferror(in))
		die("cannot read %s: %s", name, strerror(errno));
	if (strlen(text) < size)
		die("%s is neither a perf.data nor UTF-8 text: it has a NUL byte\n"
		    "save UTF-16 again as UTF-8, and pass an attr's bytes through `xxd -p`",
		    name);
	return answer_attrs(text, path);
}

/* An attr has a blank or a '=', unless it is in hex, which has no '/' or '.'. */
static bool looks_like_path(const char *operand)
{
	return strpbrk(operand, "/.") && !strpbrk(operand, "= \t\n");
}

bool answer_operand(const char *operand)
{
	bool is_stdin = strcmp(operand, "-") == 0, ok;
	char *text;
	FILE *in;

	if (!is_stdin && access(operand, F_OK) != 0 && !looks_like_path(operand))
		return answer_text(operand);
	in = is_stdin ? stdin : fopen(operand, "re");
	if (!in)
		die("cannot read %s: %s", operand, strerror(errno));
	text = must(malloc(EVC_MAX_ATTR_TEXT + 2));
	ok = answer_stream(in, operand, text);
	free(text);
	if (!is_stdin)
		fclose(in);
	return ok;
}
