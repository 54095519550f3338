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

static void json_recipe(struct json *json, const struct evc_recipe *recipe)
{
	json_begin_object(json, NULL);
	json_flag(json, "supported", recipe->supported);
	json_optional(json, "name", recipe->name);
	json_optional(json, "type", access_names[recipe->accesses]);
	json_optional(json, "hardware", recipe->hardware);
	json_optional(json, "events", recipe->events);
	json_end_object(json);
}

static void json_recipes(const struct evc_recipe *const *recipe)
{
	struct json json = { .out = stdout };

	json_begin_object(&json, NULL);
	json_begin_array(&json, "recipes");
	for (; *recipe; recipe++)
		json_recipe(&json, *recipe);
	json_end_array(&json);
	json_end_document(&json);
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
	struct json *json = begin_answer(mem.memory.events ?: "", mem.as_json);

	if (status == EVC_OK)
		status = dump_plan(json, plan);
	evc_plan_free(plan);
	return end_answer(json, status) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
