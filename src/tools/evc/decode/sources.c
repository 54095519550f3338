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
	bool well = true;

	if (status != EVC_OK)
		return answer_failure(spec, status);
	for (size_t i = 0; (entry = evc_attrs_get(attrs, i)); i++) {
		char *own = must(strndup(text + entry->begin, entry->end - entry->begin));

		well &= answer_attr(target, evc_attrs_get(attrs, 1) ? own : spec, entry);
		free(own);
	}
	evc_attrs_free(attrs);
	return well;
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
	bool well;

	if (status != EVC_OK)
		return answer_failure(spec, status);
	entry = *evc_attrs_get(attrs, 0);
	entry.name = evc_recording_source(recording, index)->name;
	well = answer_attr(target, spec, &entry);
	evc_attrs_free(attrs);
	return well;
}

static bool answer_recording(const char *path, const char *spec)
{
	struct evc_target *given = request.target.name ? request_target() : NULL, *own = NULL;
	struct evc_recording *recording = NULL;
	int status = open_recording(path, &recording);
	bool well = true;

	if (status == EVC_OK && !given)
		status = evc_target_open_origin(evc_recording_origin(recording),
						request_target_options(), diags, &own);
	if (status != EVC_OK)
		well = answer_failure(spec, status);
	for (size_t i = 0; status == EVC_OK && evc_recording_source(recording, i); i++)
		well &= answer_source(given ?: own, recording, i, spec);
	evc_target_close(own);
	evc_recording_close(recording);
	return well;
}

static bool is_header_size(uint64_t size)
{
	return size && (size <= MOST_HEADER_BYTES || bswap_64(size) <= MOST_HEADER_BYTES);
}

/* A pipe cannot give back the bytes that told what it holds, so a copy of it is read. */
static void spool_to_stdin(FILE *in, const char *magic)
{
	FILE *copy = open_temporary();
	uint64_t header_size = 0;
	size_t size = fread(&header_size, 1, sizeof(header_size), in);
	char block[BUFSIZ];

	fwrite(magic, 1, MAGIC_BYTES, copy);
	fwrite(&header_size, 1, size, copy);
	/* What is no recording may have no end, and its start is enough for the error. */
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
		spool_to_stdin(in, text);
		return answer_recording("-", path);
	}
	/* One byte more than the library takes, so that it is the one to refuse. */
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

/* No attr is written without a blank or a '=', but in hex. */
static bool looks_like_path(const char *operand)
{
	return strpbrk(operand, "/.") && !strpbrk(operand, "= \t\n");
}

bool answer_operand(const char *operand)
{
	bool is_stdin = strcmp(operand, "-") == 0, well;
	char *text;
	FILE *in;

	if (!is_stdin && access(operand, F_OK) != 0 && !looks_like_path(operand))
		return answer_text(operand);
	in = is_stdin ? stdin : fopen(operand, "re");
	if (!in)
		die("cannot read %s: %s", operand, strerror(errno));
	text = must(malloc(EVC_MAX_ATTR_TEXT + 2));
	well = answer_stream(in, operand, text);
	free(text);
	if (!is_stdin)
		fclose(in);
	return well;
}
