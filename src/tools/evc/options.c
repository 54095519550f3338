// SPDX-License-Identifier: MIT
/* Parses a command line by tables of options, and prints --help from them. */
#include "cli.h"
#include "pasted.h"
#include "repeated.h"

#include <ctype.h>
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MOST_OPTIONS 160
#define FIRST_ROW 256 /* getopt's value for a row; below it are letters */
#define OPERAND 1
#define HELP_COLUMN 28

static const struct cli_option standard_options[] = {
	{ .help = "General" },
	{ .name = "help", .letter = 'h', .help = "show this" },
	{ .name = "version", .help = "show evc's version" },
	{ 0 },
};

struct option_rows {
	const struct cli_option *at[MOST_OPTIONS];
	size_t count;
};

static void add_table(struct option_rows *rows, const struct cli_option *row)
{
	for (; row && (row->name || row->letter || row->help); row++) {
		if (rows->count == MOST_OPTIONS)
			abort();
		rows->at[rows->count++] = row;
	}
	if (row)
		add_table(rows, row->more);
}

static bool is_optional(const struct cli_option *row)
{
	return row->argument && *row->argument == '[';
}

static void print_option(const struct cli_option *row)
{
	int width = row->letter ? printf("  -%c%s", row->letter, row->name ? ", " : "")
				: printf("      ");

	if (row->name)
		width += printf("--%s", row->name);
	if (row->argument)
		width += is_optional(row) ? printf("[=%s", row->argument + 1)
					  : printf(" %s", row->argument);
	if (width >= HELP_COLUMN - 1) {
		putchar('\n');
		width = 0;
	}
	printf("%*s%s\n", HELP_COLUMN - width, "", row->help);
}

static void print_help(const struct cli_syntax *syntax, const struct option_rows *rows,
		       bool is_command)
{
	printf("%s%s", syntax->usage, strrchr(syntax->usage, '\0')[-1] == '\n' ? "" : "\n");
	if (!is_command) {
		printf("\nCommands, each with its own --help:\n");
		for (const struct cli_command *command = commands; command->name; command++)
			printf("  %-*s%s\n", HELP_COLUMN - 2, command->name, command->help);
	}
	for (size_t i = 0; i < rows->count; i++) {
		const struct cli_option *row = rows->at[i];

		if (!row->name && !row->letter)
			printf("\n%s:\n", row->help);
		else if (row->help)
			print_option(row);
	}
}

static bool names_a_command(const char *word)
{
	for (const struct cli_command *command = commands; command->name; command++)
		if (strcmp(command->name, word) == 0)
			return true;
	return false;
}

static void describe_to_getopt(const struct option_rows *rows, char *letters, struct option *names)
{
	for (size_t i = 0; i < rows->count; i++) {
		const struct cli_option *row = rows->at[i];
		int colons = is_optional(row) ? optional_argument : !!row->argument;

		if (row->letter) {
			*letters++ = row->letter;
			letters = mempcpy(letters, "::", colons);
		}
		if (row->name)
			*names++ = (struct option){ row->name, colons, NULL, FIRST_ROW + (int)i };
	}
}

static const struct cli_option *row_of(const struct option_rows *rows, int code)
{
	for (size_t i = 0; i < rows->count; i++)
		if (code == FIRST_ROW + (int)i || (code && code == rows->at[i]->letter))
			return rows->at[i];
	return NULL;
}

/* getopt takes any prefix of a name, if only one option has it. */
static void reject_if_ambiguous(const struct option_rows *rows, const char *word)
{
	int length = (int)strcspn(word, "=");
	const char *first = NULL;

	for (size_t i = 0; i < rows->count; i++) {
		const char *name = rows->at[i] ? rows->at[i]->name : NULL;

		if (!name || strncmp(name, word + 2, length - 2) != 0)
			continue;
		if (first)
			die_usage("%.*s is the start of several options, such as --%s and --%s",
				  length, word, first, name);
		first = name;
	}
}

static _Noreturn void reject(const struct option_rows *rows, int code, const char *word)
{
	const struct cli_option *row = row_of(rows, optopt);

	if (row && code == ':')
		die_usage("%s needs a value: %s", word, row->argument);
	if (row)
		die_usage("--%s takes no value", row->name);
	if (optopt && isascii(optopt))
		die_usage("unknown option -%c\n--help lists the options", optopt);
	for (const char *at = word; *at; at++)
		if (!isascii(*at))
			die_usage("unknown option '%s'\n--help lists the options", word);
	reject_if_ambiguous(rows, word);
	die_usage("unknown option %s\n--help lists the options", word);
}

static void take(const struct cli_option *row)
{
	if (row->flag)
		*row->flag = true;
	if (row->text)
		*row->text = repeated_value(row, optarg ?: "");
	if (row->take)
		row->take(row, optarg);
}

int option_number(const struct cli_option *option, const char *value, int least)
{
	char *end;
	long long number = strtoll(value, &end, 10);

	if (end == value || end[strspn(end, " \t\r\n")] || number < least || number > INT_MAX)
		die_usage("--%s takes a whole number from %d to %d, and '%s' is not one",
			  option->name, least, INT_MAX, value);
	return (int)number;
}

struct cli_arguments parse_options(const struct cli_syntax *syntax, int argc, char **argv)
{
	char letters[3 * MOST_OPTIONS + 3] = { syntax->stop_at_operand ? '+' : '-', ':' };
	struct option names[MOST_OPTIONS + 1] = { 0 };
	bool is_command = names_a_command(argv[0]);
	struct option_rows rows = { .count = 0 };
	char **operand = argv;
	int code;

	optind = 0; /* A subcommand parses what its command has left. */
	for (size_t i = 0; i < ARRAY_SIZE(syntax->tables); i++)
		add_table(&rows, syntax->tables[i]);
	add_table(&rows, standard_options);
	describe_to_getopt(&rows, letters + 2, names);
	for (int at = 1; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;
	     at = optind) {
		const struct cli_option *row = row_of(&rows, code);

		/* A Unicode blank may have joined the next option to the events. */
		if (code == OPERAND || (row && row->letter == 'e' && strstr(optarg, "--")))
			refuse_damaged_word(optarg);
		if (code == OPERAND && syntax->take_operand) {
			refuse_pasted_command(optarg);
			syntax->take_operand(optarg);
		} else if (code == OPERAND) {
			*operand++ = optarg; /* getopt is done with this slot */
		} else if (!row) {
			reject(&rows, code, argv[at]);
		} else if (row == &standard_options[1]) {
			bool is_perf_usage = code == 'h' && is_command && acts_as_perf();

			if (is_perf_usage)
				dup2(STDERR_FILENO, STDOUT_FILENO);
			print_help(syntax, &rows, is_command);
			exit(is_perf_usage ? EXIT_PERF_USAGE : EXIT_SUCCESS);
		} else if (row == &standard_options[2]) {
			printf("evc %s\n", evc_version());
			exit(EXIT_SUCCESS);
		} else {
			take(row);
		}
	}
	if (optind < argc && strcmp(argv[optind - 1], "--") != 0)
		refuse_damaged_word(argv[optind]);
	*operand = NULL;
	return (struct cli_arguments){ argv, argv + optind };
}
