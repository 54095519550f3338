// SPDX-License-Identifier: MIT
/* evc decode: from numbers back to what they mean. */
#include "decode.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool decode_as_json;
enum evc_byte_order decode_order = EVC_FIND_ORDER;

static bool is_data_source;
static const char *file;

static void take_order(const struct cli_option *option, const char *value)
{
	if (strcmp(value, "little") != 0 && strcmp(value, "big") != 0)
		die_usage("--%s takes little or big, and '%s' is neither", option->name, value);
	decode_order = *value == 'b' ? EVC_BIG_ENDIAN : EVC_LITTLE_ENDIAN;
}

static const struct cli_option decode_options[] = {
	{ .help = "Decoding" },
	{ "json", 'j', NULL, "print one JSON object for each input", .flag = &decode_as_json },
	{ "file", 'f', "FILE", "take one input from each line; - is stdin", .text = &file },
	{ "byte-order", 0, "little|big", "of an attr in hex, if its size field does not tell",
	  .take = take_order },
	{ "data-src", 0, NULL, "the inputs are the data sources of memory samples",
	  .flag = &is_data_source },
	{ .more = layout_options },
};

static const struct cli_syntax syntax = {
	.usage = "usage: evc decode [OPTIONS] [ATTR|FILE|-]...\n"
		 "       evc decode --data-src [OPTIONS] NUMBER...\n\n"
		 "Names an attr, from fields such as type=4,config=0x1cd, bytes in hex, a "
		 "perf.data,\n"
		 "or the output of strace, `perf stat -vv` or `perf evlist -v`.\n",
	.tables = { decode_options, target_options },
};

static bool answer_data_source(const char *input)
{
	struct json *json = begin_answer(input, decode_as_json);

	return end_answer(json, decode_data_source(json, input));
}

/* The library accepts longer attr texts than -f reads, and would decode a truncated line. */
static bool answer_line(const char *line)
{
	if (strlen(line) > EVC_MAX_TEXT)
		die("this line is over %d MiB\nname the file without -f", EVC_MAX_TEXT >> 20);
	return is_data_source ? answer_data_source(line) : answer_text(line);
}

int decode_main(int argc, char **argv)
{
	struct cli_arguments arguments = parse_options(&syntax, argc, argv);
	bool ok = true;

	if (*arguments.command)
		die_usage("decode runs no command\nremove what follows --");
	if (!file && !*arguments.operands && !is_data_source) {
		if (isatty(STDIN_FILENO))
			die_usage("there is nothing to decode\n"
				  "try `evc decode type=1,config=3`, or `evc decode -` and paste");
		ok = answer_operand("-");
	} else if (!file == !*arguments.operands) {
		die_usage("give the inputs either on the command line or with -f");
	}
	if (file)
		ok = for_each_line(file, answer_line);
	for (char **input = arguments.operands; *input; input++)
		ok &= (is_data_source ? answer_data_source : answer_operand)(*input);
	return ok ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
