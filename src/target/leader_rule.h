/* SPDX-License-Identifier: MIT */
/* Which events the kernel opens only behind a certain leader, such as TopDown's behind `slots`. */
#ifndef LEADER_RULE_H
#define LEADER_RULE_H

#include "alias.h"
#include "attr.h"

/* A rule holds only on a PMU that has its leader. */
struct leader_match {
	const struct leader_rule *rule; /* whose leader or member the encoding is; or NULL */
	bool is_leader, is_member;
	bool pmu_has_leader;
};

/* `pmu` may be NULL. `most_precise` is for :P, which sets precise_ip only when the event opens. */
struct leader_match match_leader_rule(struct pmu *pmu, const struct evc_attr *attr,
				      bool most_precise);

static inline bool needs_leader(const struct leader_match *match)
{
	return match->is_member && match->pmu_has_leader;
}

#endif
