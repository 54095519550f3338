// SPDX-License-Identifier: MIT
#include "plans.h"
#include "attr.h"
#include "text.h"

#include <inttypes.h>

int open_target(const char *name, struct evc_target **target)
{
	struct evc_target_options options = { .size = sizeof(options), .name = name };

	return evc_target_open(&options, diags, target);
}

static void close_target(void *target)
{
	evc_target_close(target);
}

struct evc_target *target_named(const char *name)
{
	struct evc_target *target = NULL;

	assert_ok(open_target(name, &target));
	at_test_end(close_target, target);
	return target;
}

static void free_plan(void *plan)
{
	evc_plan_free(plan);
}

const struct evc_plan *kept_plan(struct evc_plan *plan)
{
	at_test_end(free_plan, plan);
	return plan;
}

const struct evc_plan *plan_of(struct evc_target *target, const char *text)
{
	struct evc_plan *plan = NULL;

	assert_ok(evc_compile(target, text, diags, &plan));
	return kept_plan(plan);
}

uint64_t field_of(const struct evc_event *event, const char *field)
{
	uint64_t value = 0;

	ck_assert_msg(event->attr, "the event has no attr: %s", event->unavailable);
	ck_assert_int_eq(evc_attr_get(event->attr, field, &value), EVC_OK);
	return value;
}

const char *plan_text(const struct evc_plan *plan)
{
	struct text text = { .arena = arena };
	const struct evc_event *event;

	for (size_t i = 0; (event = evc_plan_event(plan, i)); i++) {
		text_printf(&text, "%s pmu=%s cpus=%s scale=%g%s leader=%zu flags=%#x",
			    event->unavailable ? "unavailable" : "event", event->pmu ?: "",
			    event->cpus ?: "", event->scale, event->unit, event->leader,
			    event->flags);
		for (enum field field = 0; event->attr && field < ATTR_FIELDS; field++)
			if (attr_get(event->attr, field))
				text_printf(&text, " %s=%#" PRIx64, field_name(field, event->attr),
					    attr_get(event->attr, field));
		text_add(&text, "\n");
	}
	return text_string(&text);
}
