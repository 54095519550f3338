/* SPDX-License-Identifier: MIT */
/* From an attr back to its name. */
#ifndef EVC_DECODE_H
#define EVC_DECODE_H

#include <evc/plan.h>

EVC_BEGIN_DECLS

struct evc_field {
	const char *name;
	uint64_t value;
	unsigned int bits;  /* the field's width */
	const char *symbol; /* what the value means, or NULL */
};

/* Each list ends with NULL. */
struct evc_decoded {
	const char *name;  /* the best one; it compiles back to the attr, but for `unexpressed` */
	bool exact;	   /* `name` is an event's own, not spelled from terms or numbers */
	const char *label; /* a remark such as "invalid-transaction", or NULL */
	const char *pmu;   /* or NULL, if the target has none of that type */
	const char *const *other_names;
	const struct evc_field *const *fields; /* `type`, `config`, and each other that is set */
	const struct evc_field *const *terms;  /* the config words, in the PMU's fields */
	const struct evc_field *const *unexpressed; /* what is set, and `name` does not say */
};

/* The result is the caller's to free, and outlives the target and the attr. */
EVC_API int evc_decode(struct evc_target *target, const struct evc_attr *attr,
		       struct evc_diags *diags, struct evc_decoded **decoded);

/* The same for a plan's event that has an attr, using what else the plan knows of it. */
EVC_API int evc_decode_event(struct evc_target *target, const struct evc_event *event,
			     struct evc_diags *diags, struct evc_decoded **decoded);

EVC_API void evc_decoded_free(struct evc_decoded *decoded);

EVC_END_DECLS

#endif
