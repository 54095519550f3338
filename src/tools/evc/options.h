/* SPDX-License-Identifier: MIT */
/* A command's options are tables, which drive both getopt_long() and --help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdbool.h>

/*
 * A row sets `flag`, stores its argument in `text`, or calls `take`. Its `argument` is the name of
 * the value in the help, NULL if it has none, or in [brackets] if it is optional. A row with only
 * `help` is a heading, one without `help` is not shown, and an empty row ends a table.
 */
struct cli_option {
	const char *name;
	char letter;
	const char *argument;
	const char *help;
	bool *flag;
	const char **text;
	void (*take)(const struct cli_option *option, const char *value);
	int code;		       /* for `take` */
	const struct cli_option *more; /* a table to follow this one, if this is its last row */
};

struct cli_syntax {
	const char *usage; /* the lines above the options in --help */
	const struct cli_option *tables[8];
	bool stop_at_operand; /* as for `stat`; otherwise options and operands mix until -- */
	void (*take_operand)(const char *word); /* if its position among the options matters */
};

struct cli_arguments {
	char **operands; /* before any --; both lists end with NULL */
	char **command;	 /* after --, or from the first operand if the syntax stops there */
};

/* Handles --help and --version itself, and exits on bad usage. */
struct cli_arguments parse_options(const struct cli_syntax *syntax, int argc, char **argv);

/* The value of `option` as a number from `least` to INT_MAX. Exits if it is not one. */
int option_number(const struct cli_option *option, const char *value, int least);

#endif
