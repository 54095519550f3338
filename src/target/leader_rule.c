// SPDX-License-Identifier: MIT
#include "leader_rule.h"

struct leader_match match_leader_rule(struct pmu *pmu, const struct evc_attr *attr,
				      bool most_precise)
{
	bool is_precise = most_precise || attr_get(attr, ATTR_PRECISE_IP);
	uint64_t config = attr_get(attr, ATTR_CONFIG);
	struct leader_match match = { 0 };

	if (!pmu || !pmu->core || attr_get(attr, ATTR_TYPE) != pmu->type)
		return match;
	FOR_EACH_LEADER_RULE(rule, target_arch(pmu->target)) {
		match.is_leader = config == rule->leader_config;
		match.is_member = (config & rule->mask) == rule->config &&
				  (is_precise || !rule->only_if_precise);
		if (match.is_leader || match.is_member) {
			struct alias leader;

			match.rule = rule;
			match.pmu_has_leader = pmu_find_alias(pmu, rule->leader, &leader);
			break;
		}
	}
	return match;
}
