// SPDX-License-Identifier: MIT
#include "plan.h"

void evc_plan_free(struct evc_plan *plan)
{
	if (plan)
		arena_free(&plan->arena);
}

size_t evc_plan_event_count(const struct evc_plan *plan)
{
	return plan->event_count;
}

size_t evc_plan_output_count(const struct evc_plan *plan)
{
	return plan->output_count;
}

const struct evc_event *evc_plan_event(const struct evc_plan *plan, size_t index)
{
	return index < plan->event_count ? plan->events[index] : NULL;
}

const struct evc_output *evc_plan_output(const struct evc_plan *plan, size_t index)
{
	return index < plan->output_count ? plan->outputs[index] : NULL;
}

size_t plan_group_size(const struct evc_plan *plan, size_t leader)
{
	size_t end = leader + 1;

	while (end < plan->event_count && plan->events[end]->leader == leader)
		end++;
	return end - leader;
}

struct evc_attr counting_attr(const struct evc_event *event)
{
	struct evc_attr attr = *event->attr;

	attr_clear_role(&attr, SAMPLES);
	if (event->flags & EVC_EVENT_AUTO_RELOAD)
		attr_set(&attr, ATTR_CONFIG2, 0);
	return attr;
}
