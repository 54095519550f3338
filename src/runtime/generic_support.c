// SPDX-License-Identifier: MIT
#include "generic_support.h"
#include "fallback.h"
#include "generic.h"
#include "generic_maps.h"
#include "text.h"
#include "vendor.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static const struct pid_cpu caller = { .task = CALLING_THREAD, .cpu = ANY };

/* Its names, or a row with no name if the ABI has no such event. */
static struct generic_event names_of(struct pmu *pmu, uint32_t type, uint32_t config)
{
	const struct generic_event *hardware = generic_of_config(NODE_HARDWARE, config);
	struct generic_event event = { 0 };

	if (type == PERF_TYPE_HARDWARE)
		return hardware ? *hardware : event;
	snprintf(event.name, sizeof(event.name), "%s",
		 cache_name(&target_job(pmu->target)->scratch, config) ?: "");
	return event;
}

static bool sysfs_shows(struct pmu *pmu, const char *alias)
{
	return *alias && target_text(pmu->target, PMU_DIR "/%s/events/%s", pmu->name, alias);
}

static bool is_for(const struct generic_map *map, struct pmu *pmu)
{
	return map->arch == target_arch(pmu->target) &&
	       (!map->pmus || text_matches(map->pmus, pmu->name)) &&
	       (!map->models || text_matches(map->models, pmu_model_name(pmu) ?: "")) &&
	       (!map->sysfs_has || sysfs_shows(pmu, map->sysfs_has));
}

static bool gives(const struct generic_map *map, struct pmu *pmu, const struct generic_event *event)
{
	if (!map->sysfs_has)
		return text_matches(map->events, event->name);
	if (!map->aliases)
		return sysfs_shows(pmu, event->name) || sysfs_shows(pmu, event->aliases[0]);
	for (const struct generic_alias *row = map->aliases; *row->event; row++)
		if (equal(row->event, event->name) && sysfs_shows(pmu, row->alias))
			return true;
	return false;
}

static bool maps_lack(struct pmu *pmu, uint32_t type, uint32_t config)
{
	struct generic_event event = names_of(pmu, type, config);
	bool covered = false;

	for (const struct generic_map *map = generic_maps; map->arch; map++) {
		if (!is_for(map, pmu))
			continue;
		if (gives(map, pmu, &event))
			return false;
		covered |= type == PERF_TYPE_HARDWARE ? map->covers_hardware : map->covers_caches;
	}
	return covered;
}

struct evc_attr generic_attr(struct pmu *pmu, uint32_t type, uint32_t config)
{
	uint64_t chosen = pmu && pmu_needs_extended_type(pmu) ? pmu->type : 0;
	struct evc_attr attr = { 0 };

	attr_set(&attr, ATTR_TYPE, type);
	attr_set(&attr, ATTR_CONFIG, config | chosen << PERF_PMU_TYPE_SHIFT);
	attr_set(&attr, ATTR_DISABLED, 1);
	return attr;
}

/* `attr` is that of `cycles`, which did open, so a refusal can only be due to the event. */
static bool kernel_lacks(struct evc_attr attr, uint32_t type, uint32_t config)
{
	int error;

	attr_set(&attr, ATTR_TYPE, type);
	attr_set(&attr, ATTR_CONFIG, attr_get(&attr, ATTR_CONFIG) | config);
	error = -kernel_probe(&attr, &caller);
	return error == ENOENT || error == EINVAL || error == EOPNOTSUPP || error == ENXIO;
}

/* `cycles` stays open meanwhile, or x86 would set up every CPU's buffers anew for each event. */
void find_lacking_generics(struct pmu *pmu, bool asks_kernel, uint32_t type,
			   const uint32_t *configs, size_t count, bool *lacks)
{
	struct evc_attr cycles = generic_attr(pmu, PERF_TYPE_HARDWARE, 0);
	struct fallbacks fallbacks = { 0 };
	int fd = asks_kernel && count ? open_with_fallbacks(&cycles, &caller, NO_LEADER, &fallbacks)
				      : -1;

	for (size_t i = 0; i < count; i++)
		lacks[i] = fd >= 0 ? kernel_lacks(cycles, type, configs[i])
				   : maps_lack(pmu, type, configs[i]);
	if (fd >= 0)
		close(fd);
}

const char *lacking_generic(struct pmu *pmu, bool asks_kernel, const struct evc_attr *attr)
{
	uint32_t type, config;
	struct generic_event event;
	bool lacks;

	if (!pmu || !pmu->core || !is_generic_type(attr_get(attr, ATTR_TYPE)))
		return NULL;
	type = attr_get(attr, ATTR_TYPE);
	config = attr_get(attr, ATTR_CONFIG);
	find_lacking_generics(pmu, asks_kernel, type, &config, 1, &lacks);
	if (!lacks)
		return NULL;
	event = names_of(pmu, type, config);
	return *event.name ? arena_strdup(&target_job(pmu->target)->scratch, event.name)
			   : job_printf(target_job(pmu->target), "%u:%#x", type, config);
}
