// SPDX-License-Identifier: MIT
/* What a formula may ask of the machine: #smt_on and its like. */
#include "metric.h"
#include "suggest.h"
#include "text.h"
#include "vendor.h"

#include <stdlib.h>

#define UNTOLD (-1)
#define MIDR_VERSION 0x00f0000f

struct question {
	struct compiler *c;
	struct evc_target *target;
	struct pmu *pmu; /* or NULL */
};

static struct pmu *core_of(const struct question *q)
{
	const pmu_list *cores = target_core_pmus(q->target);

	return q->pmu ?: cores->count ? cores->at[0] : NULL;
}

/* How many different things the online CPUs are part of, going by the first `levels` files. */
static double count_distinct(const struct question *q, size_t levels)
{
	static const char *const files[] = { "physical_package_id", "die_id", "core_id" };
	struct arena *scratch = &q->c->job->scratch;
	struct map seen = { 0 };

	FOR_EACH(cpu, *target_online_cpus(q->target)) {
		struct text key = { .arena = scratch };

		for (size_t i = 0; i < levels; i++) {
			const char *id = target_text(q->target, CPU_DIR "/cpu%d/topology/%s", *cpu,
						     files[i]);

			if (!id && !equal(files[i], "die_id"))
				return UNTOLD;
			text_printf(&key, "%s ", id ?: "");
		}
		map_add(scratch, &seen, text_string(&key));
	}
	return seen.count ? (double)seen.count : UNTOLD;
}

static double packages(const struct question *q)
{
	return count_distinct(q, 1);
}

static double dies(const struct question *q)
{
	return count_distinct(q, 2);
}

static double cores(const struct question *q)
{
	return count_distinct(q, 3);
}

static double cpus_online(const struct question *q)
{
	return target_online_cpus(q->target)->count ? (double)target_online_cpus(q->target)->count
						    : UNTOLD;
}

static double cpus_present(const struct question *q)
{
	const char *list = target_text(q->target, CPU_DIR "/present");
	cpu_list cpus;

	if (!list || !cpus_parse(&q->c->job->scratch, list, &cpus) || !cpus.count)
		return cpus_online(q);
	return cpus.at[cpus.count - 1] + 1;
}

static double smt_on(const struct question *q)
{
	int64_t active;

	if (target_integer(q->target, CPU_DIR "/smt/active", &active))
		return active != 0;
	return cores(q) == UNTOLD ? UNTOLD : cores(q) < cpus_online(q);
}

static double core_wide(const struct question *q)
{
	if (q->c->flags & EVC_WHOLE_CORES)
		return 1;
	return smt_on(q) == UNTOLD ? UNTOLD : smt_on(q) == 0;
}

static double slots(const struct question *q)
{
	uint64_t count;

	if (!core_of(q) || !is_number(pmu_file(core_of(q), "caps/slots"), &count) || !count)
		return UNTOLD;
	return (double)count;
}

static double has_pmem(const struct question *q)
{
	const char *text;
	enum presence table = target_read(q->target, "/sys/firmware/acpi/tables/NFIT", &text);

	return table == PRESENT || table == DENIED;
}

/* Intel's names say it, up to Ice Lake. Later CPUs' nominal frequency is that of their TSC. */
static double tsc_frequency(const struct question *q)
{
	const char *info = target_text(q->target, "/proc/cpuinfo"),
		   *mark = strstr(info ?: "", " @ ");
	int64_t khz;
	char *unit;
	double ghz = strtod(mark ? mark + strlen(" @ ") : "", &unit);

	if (ghz > 0 && ghz < 100 && after(unit, "GHz"))
		return ghz * 1e9;
	if (target_core_pmus(q->target)->count == 1 &&
	    target_integer(q->target, CPU_DIR "/cpu0/cpufreq/base_frequency", &khz) && khz > 0)
		return (double)khz * 1e3;
	return UNTOLD;
}

static const struct {
	const char *name;
	double (*answer)(const struct question *q);
} literals[] = {
	{ "#smt_on", smt_on },	       { "#core_wide", core_wide },
	{ "#num_cpus", cpus_present }, { "#num_cpus_online", cpus_online },
	{ "#num_cores", cores },       { "#num_dies", dies },
	{ "#num_packages", packages }, { "#slots", slots },
	{ "#has_pmem", has_pmem },     { "#system_tsc_freq", tsc_frequency },
};

static struct value answer(const struct question *q, const struct word *literal, bool is_typed)
{
	struct job *job = q->c->job;
	struct suggestions nearest = { .arena = &job->scratch, .typed = literal->text };

	FOR_ARRAY(row, literals) {
		const char *fault = NULL;
		double number;

		if (strcasecmp(row->name, literal->text) != 0)
			continue;
		number = row->answer(q);
		if (number == UNTOLD)
			fault = job_printf(job, "%s does not tell %s", target_noun(q->target),
					   row->name);
		return (struct value){ .number = number, .fault = fault };
	}
	if (!is_typed)
		return (struct value){ .fault = job_printf(job, "evc does not know %s",
							   literal->text) };
	FOR_ARRAY(row, literals)
		suggest(&nearest, row->name);
	job_fail(job, literal->span, "there is no literal '%s'\n%s", literal->text,
		 suggestions_hint(&nearest, "docs/metrics.md lists them"));
}

struct value literal_value(struct binder *b, struct pmu *pmu, const struct word *literal,
			   bool is_typed)
{
	struct job *job = b->c->job;
	const char *key =
		job_printf(job, "%s %s %d", literal->text, pmu ? pmu->name : "", is_typed);
	const struct value *known = map_get(&b->literals, key);
	struct value value;

	if (known)
		return *known;
	value = answer(&(struct question){ b->c, b->c->target, pmu }, literal, is_typed);
	*map_put(&job->scratch, &b->literals, key) =
		arena_copy(&job->scratch, &value, sizeof(value));
	return value;
}

/* An Arm CPU answers to its own revision and to earlier ones. */
struct value cpu_is(struct compiler *c, struct pmu *pmu, const char *id)
{
	const char *own = pmu && pmu->cpu_id ? pmu->cpu_id : target_cpu_id(c->target);
	uint64_t asked, midr;

	if (!own)
		return (struct value){ .fault = job_printf(c->job,
							   "%s does not tell which CPU it has",
							   target_noun(c->target)) };
	if (target_arch(c->target) == &arch_arm64 && is_number(id, &asked) && is_number(own, &midr))
		return (struct value){ .number = !((asked ^ midr) & ~(uint64_t)MIDR_VERSION) &&
						 midr >= asked };
	return (struct value){ .number = strncasecmp(own, id, strlen(id)) == 0 };
}
