// SPDX-License-Identifier: MIT
/* evc mem -e list and --dump-attr, which open nothing. */
#include "dump.h"
#include "mem.h"

#include <stdlib.h>

static const char *const access_names[] = {
	[EVC_MEMORY_LOADS] = "load",
	[EVC_MEMORY_STORES] = "store",
	[EVC_MEMORY_LOADS | EVC_MEMORY_STORES] = "load,store",
};

static void json_recipes(const struct evc_recipe *const *first)
{
	fputs("{\"recipes\":[", stdout);
	for (const struct evc_recipe *const *recipe = first; *recipe; recipe++) {
		printf("%s{\"supported\":%s", recipe == first ? "" : ",",
		       (*recipe)->supported ? "true" : "false");
		json_member(stdout, "name", (*recipe)->name);
		json_member(stdout, "type", access_names[(*recipe)->accesses]);
		json_member(stdout, "hardware", (*recipe)->hardware);
		json_member(stdout, "events", (*recipe)->events);
		putchar('}');
	}
	puts("]}");
}

static void print_recipes(const struct evc_recipe *const *recipe)
{
	bool any = false;

	for (; *recipe; recipe++) {
		char *text = (*recipe)->supported ? format_clean("%s", (*recipe)->events)
						  : format_text("<not supported> it needs %s",
								(*recipe)->hardware);

		printf("%-14s%-12s%s\n", (*recipe)->name, access_names[(*recipe)->accesses], text);
		any |= (*recipe)->supported;
		free(text);
	}
	if (!any)
		puts("No recipe works here. -e minor-faults gives addresses, with no levels.");
}

int list_recipes(void)
{
	struct evc_recipes *list = NULL;

	check(evc_memory_recipes(request_target(), &mem.memory, diags, &list));
	(mem.as_json ? json_recipes : print_recipes)(list->recipes);
	evc_recipes_free(list);
	return EXIT_SUCCESS;
}

int dump_recipe(void)
{
	struct evc_plan *plan = NULL;
	int status = evc_compile_memory(request_target(), &mem.memory, diags, &plan);

	if (mem.as_json)
		json_begin_answer(mem.memory.events ?: "");
	if (status == EVC_OK)
		status = (mem.as_json ? json_plan : print_plan)(plan);
	evc_plan_free(plan);
	return end_answer(status, mem.as_json) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
