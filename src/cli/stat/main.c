// SPDX-License-Identifier: MIT
#include "cli.h"

int count_main(int argc, char **argv)
{
	return stat_main(argc, argv);
}

int stat_main(int argc, char **argv)
{
	(void)argc;
	(void)argv;
	die("counting is not written yet");
}
