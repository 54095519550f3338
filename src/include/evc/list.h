/* SPDX-License-Identifier: MIT */
/* What a target has to offer: its events and PMUs, and the other names that evc takes. */
#ifndef EVC_LIST_H
#define EVC_LIST_H

#include <evc/target.h>

EVC_BEGIN_DECLS

/* Later releases add kinds at the end. */
enum evc_entry_kind {
	EVC_ENTRY_HARDWARE,
	EVC_ENTRY_SOFTWARE,
	EVC_ENTRY_CACHE,
	EVC_ENTRY_TOOL,
	EVC_ENTRY_TRANSACTION,
	EVC_ENTRY_SYSFS,  /* an event that the kernel names */
	EVC_ENTRY_VENDOR, /* one that only a catalog does */
	EVC_ENTRY_TRACEPOINT,
	EVC_ENTRY_PROBE,
	EVC_ENTRY_BREAKPOINT,
	EVC_ENTRY_RAW,
	EVC_ENTRY_PMU,
	EVC_ENTRY_TERM,	  /* one that every event takes */
	EVC_ENTRY_TARGET, /* a built-in machine */
	EVC_ENTRY_MODEL,  /* a CPU that a catalog knows */
	EVC_ENTRY_METRIC,
	EVC_ENTRY_METRIC_GROUP,
};

#define EVC_KIND_BIT(kind) (UINT64_C(1) << (kind))

struct evc_kind {
	const char *name;
	const char *short_name; /* or NULL */
	const char *title;
	bool is_event;
};

/* A static view of an enum evc_entry_kind; NULL past the last. */
EVC_API const struct evc_kind *evc_list_kind(size_t kind);

enum evc_entry_flag {
	EVC_ENTRY_IS_FORM = 1 << 0, /* `name` shows a syntax, with capitals for what to fill in */
	EVC_ENTRY_IS_DEPRECATED = 1 << 1,
	EVC_ENTRY_IS_PRECISE = 1 << 2,	    /* the vendor says that it can be sampled with :p */
	EVC_ENTRY_IS_PRECISE_ONLY = 1 << 3, /* and in no other way */
	EVC_ENTRY_IS_CORE = 1 << 4,	    /* a core PMU, or a sysfs or vendor event of one */
};

struct evc_entry_field {
	const char *name;
	const char *layout; /* as in "config:0-7,32-35"; for a tracepoint, the C type */
	unsigned int bits;
};

/*
 * A string that does not apply is NULL, but for `unit`, and none holds a control character.
 * Each list ends with NULL.
 */
struct evc_entry {
	enum evc_entry_kind kind;
	uint32_t flags;	  /* enum evc_entry_flag */
	const char *name; /* as it is typed; an event's compiles, once each '?' has a value */
	const char *const *aliases;
	const char *term;	  /* the event's name between its PMU's slashes */
	const char *pmu;	  /* numbered uncore boxes share one name, without the number */
	const char *const *boxes; /* the PMUs that `pmu` stands for */
	const char *encoding;	  /* the event in terms or numbers; " + " joins a sum's parts */
	const char *description;
	const char *unit;
	double scale;
	/* A PMU's terms, those that an event needs a value for, or a tracepoint's own fields. */
	const struct evc_entry_field *const *fields;
	const char *formula;	    /* a metric's; its value times `scale` is in `unit` */
	const char *const *groups;  /* those that a metric is in */
	const char *const *metrics; /* those that a group has */
	const char *threshold;	    /* a formula that holds when a metric's value matters */
};

enum evc_list_flag {
	EVC_LIST_TRACEPOINT_FIELDS = 1 << 0, /* which cost a file read for each tracepoint listed */
	EVC_LIST_METRICS = 1 << 1,	     /* if `kinds` is 0, the metrics and their groups too */
};

struct evc_list_options {
	size_t size;
	uint64_t kinds;	 /* EVC_KIND_BIT()s; 0 for every kind of event */
	const char *pmu; /* only what belongs to the PMUs that this names in an event string */
	/*
	 * Only entries with a name that one of these matches, in any case. One without a wildcard
	 * matches any part of a name. The list ends with NULL.
	 */
	const char *const *globs;
	uint64_t flags; /* enum evc_list_flag */
	/*
	 * Only entries that have these words, or others of the same meaning, in their names or
	 * descriptions; the best come first. If none has them all, those that have the most and at
	 * least half, with a warning. Later releases may rank better.
	 */
	const char *search;
};

/* It never changes, and may be shared by threads. */
struct evc_listing;

/*
 * Entries come in the order of their kinds, unless `search` ranks them. A warning tells why the
 * target has none of a kind that `kinds` names. `options` may be NULL. The listing is the caller's
 * to free, and outlives the target.
 */
EVC_API int evc_list(struct evc_target *target, const struct evc_list_options *options,
		     struct evc_diags *diags, struct evc_listing **listing);
EVC_API void evc_listing_free(struct evc_listing *listing);

/* The getter returns NULL past the last. */
EVC_API size_t evc_listing_count(const struct evc_listing *listing);
EVC_API const struct evc_entry *evc_listing_entry(const struct evc_listing *listing, size_t index);

EVC_END_DECLS

#endif
