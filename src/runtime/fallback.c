// SPDX-License-Identifier: MIT
#include "fallback.h"
#include "generic.h"
#include "generic_maps.h"
#include "pmu.h"
#include "text.h"

#include <errno.h>

/* The canonical name of a hardware or cache event, or NULL. */
static const char *generic_name(struct job *job, uint64_t type, uint32_t config)
{
	const struct generic_event *hardware = generic_of_config(NODE_HARDWARE, config);

	if (type == PERF_TYPE_HW_CACHE)
		return cache_name(&job->scratch, config);
	return type == PERF_TYPE_HARDWARE && hardware ? hardware->name : NULL;
}

static bool code_of(struct pmu *pmu, const char *alias, uint64_t *code)
{
	const char *terms = pmu_file(pmu, job_printf(target_job(pmu->target), "events/%s", alias));
	const char *number = terms ? after(terms, "event=") : NULL;

	return number && is_number(number, code);
}

/*
 * Before Linux 6.6, Arm's driver refuses a generic event that names a core type. Each PMU has the
 * same event in sysfs, under the name that the architecture gives it.
 */
static bool use_arm_alias(struct evc_attr *attr, const struct fallbacks *fallbacks)
{
	uint64_t config = attr_get(attr, ATTR_CONFIG), code;
	const char *name;
	struct pmu *pmu;

	if (!fallbacks->pmu || !(config >> PERF_PMU_TYPE_SHIFT))
		return false;
	name = generic_name(target_job(fallbacks->target), attr_get(attr, ATTR_TYPE), config);
	pmu = name ? target_pmu(fallbacks->target, fallbacks->pmu) : NULL;
	for (const struct generic_alias *row = pmuv3_aliases; pmu && *row->event; row++) {
		if (equal(row->event, name) && code_of(pmu, row->alias, &code)) {
			attr_set(attr, ATTR_TYPE, pmu->type);
			attr_set(attr, ATTR_CONFIG, code);
			return true;
		}
	}
	return false;
}

/* Some PMUs cannot count in guests, and need exclude_guest. `attr` changes only if that helps. */
static int open_host_only(struct evc_attr *attr, const struct pid_cpu *pid_cpu, int leader)
{
	struct evc_attr host = *attr;
	int fd;

	if (attr_get(attr, ATTR_EXCLUDE_GUEST) || attr_get(attr, ATTR_EXCLUDE_HOST))
		return -EINVAL;
	attr_set(&host, ATTR_EXCLUDE_GUEST, 1);
	fd = kernel_open(&host, pid_cpu, leader);
	if (fd >= 0)
		*attr = host;
	return fd;
}

/* AMD passes a precise event to IBS, and gives ENOENT for one that IBS lacks. */
static bool may_open_with_less(const struct evc_attr *attr, int error)
{
	return error == EINVAL || error == EOPNOTSUPP ||
	       (error == ENOENT && attr_get(attr, ATTR_PRECISE_IP));
}

int open_with_fallbacks(struct evc_attr *attr, const struct pid_cpu *pid_cpu, int leader,
			struct fallbacks *fallbacks)
{
	int fd = kernel_open(attr, pid_cpu, leader);

	if (!fallbacks)
		return fd;
	if (fd == -EACCES && pid_cpu->task != ANY && !fallbacks->keeps_kernel) {
		fallbacks->dropped_kernel = true;
		attr_set(attr, ATTR_EXCLUDE_KERNEL, 1);
		attr_set(attr, ATTR_EXCLUDE_HV, 1);
		fd = kernel_open(attr, pid_cpu, leader);
	}
	if ((fd == -ENOENT || fd == -EINVAL) && use_arm_alias(attr, fallbacks))
		fd = kernel_open(attr, pid_cpu, leader);
	while (may_open_with_less(attr, -fd)) {
		uint64_t precision = attr_get(attr, ATTR_PRECISE_IP);
		int host_only = open_host_only(attr, pid_cpu, leader);

		if (host_only >= 0)
			return host_only;
		if (!precision)
			break;
		attr_set(attr, ATTR_PRECISE_IP, precision - 1);
		fd = kernel_open(attr, pid_cpu, leader);
	}
	return fd;
}
