// SPDX-License-Identifier: MIT
/* POWER's hv_24x7 counts each chip or core apart. A formula has '?' for the number of one. */
#include "metric.h"
#include "text.h"

#define MOST_INSTANCES 4096

static const char *with_number(struct job *job, const char *formula_text, uint64_t number)
{
	struct text text = { .arena = &job->scratch };

	for (const char *at = formula_text; *at; at++) {
		if (*at == '?')
			text_printf(&text, "%llu", (unsigned long long)number);
		else
			text_append(&text, at, 1);
	}
	return text.data;
}

static uint64_t instance_count(struct compiler *c, struct pmu *pmu,
			       const struct named_metric *metric)
{
	bool per_core = strstr(metric->definition.formula, "core\\=?") ||
			strstr(metric->definition.formula, "core=?");
	const char *file = per_core ? "interface/coresperchip" : "interface/sockets";
	uint64_t count;

	if (is_number(pmu_file(pmu, file), &count) && count && count <= MOST_INSTANCES)
		return count;
	job_warn(c->job, EVC_CODE_PARTIAL, metric->span,
		 "%s does not tell %s/%s, so only %s 0 is counted\n"
		 "for another, write the formula with its number instead of the '?'",
		 target_noun(c->target), pmu->name, file, per_core ? "core" : "chip");
	return 1;
}

void add_instances(struct compiler *c, struct named_metric *metric, named_metric_list *list)
{
	struct arena *scratch = &c->job->scratch;
	const char *text = metric->definition.formula;
	struct pmu *pmu = text && strchr(text, '?') && strstr(text, "hv_24x7@")
				  ? target_pmu(c->target, "hv_24x7")
				  : NULL;

	if (!pmu) {
		PUSH(scratch, *list, metric);
		return;
	}
	for (uint64_t i = 0, count = instance_count(c, pmu, metric); i < count; i++) {
		struct named_metric *copy = arena_copy(scratch, metric, sizeof(*metric));

		copy->definition.name = job_printf(c->job, "%s_%llu", metric->definition.name,
						   (unsigned long long)i);
		copy->definition.formula = with_number(c->job, text, i);
		copy->definition.threshold = NULL;
		copy->formula = NOWHERE;
		PUSH(scratch, *list, copy);
	}
}
