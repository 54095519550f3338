// SPDX-License-Identifier: MIT
/* evc decode: from numbers back to what they mean. */
#include "decode.h"

#include <stdlib.h>

static bool as_json, is_data_source;
static const char *file;

static const struct cli_option decode_options[] = {
	{ .help = "Decoding" },
	{ "json", 'j', NULL, "print one JSON object for each input", .flag = &as_json },
	{ "file", 'f', "FILE", "take one input from each line; - is stdin", .text = &file },
	{ "data-src", 0, NULL, "the inputs are the data sources of memory samples",
	  .flag = &is_data_source },
	{ .more = layout_options },
};

static const struct cli_syntax syntax = {
	.usage = "usage: evc decode --data-src [OPTIONS] NUMBER...\n",
	.tables = { decode_options },
};

static bool answer(const char *input)
{
	int status;

	if (as_json)
		json_begin_answer(input);
	status = decode_data_source(input, as_json);
	return end_answer(status, as_json);
}

int decode_main(int argc, char **argv)
{
	struct cli_arguments arguments = parse_options(&syntax, argc, argv);
	bool well = true;

	if (!is_data_source)
		die_usage("say what to decode: --data-src");
	if (*arguments.command)
		die_usage("decode runs no command\nremove what follows --");
	if (!file == !*arguments.operands)
		die_usage("give the inputs either on the command line or with -f");
	if (file)
		well = for_each_line(file, answer);
	for (char **input = arguments.operands; *input; input++)
		well &= answer(*input);
	return well ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
