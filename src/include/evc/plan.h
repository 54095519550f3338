/* SPDX-License-Identifier: MIT */
/* Compiling event strings, and the plan that comes of it. */
#ifndef EVC_PLAN_H
#define EVC_PLAN_H

#include <evc/attr.h>
#include <evc/target.h>

EVC_BEGIN_DECLS

/* The most events that one plan may expand to. */
#define EVC_MAX_EVENTS 65536

/* A plan never changes, needs neither its target nor its text, and may be shared by threads. */
struct evc_plan;

/* Compiles `text` for `target`. The plan is the caller's to free. */
EVC_API int evc_compile(struct evc_target *target, const char *text, struct evc_diags *diags,
			struct evc_plan **plan);

/*
 * Compiles a string that names one event into the caller's struct perf_event_attr of `size` bytes.
 * It fails if the event is unavailable, is more than an attr can say, or sets a field beyond `size`
 * (EVC_TOO_BIG). It warns of each thing that only a plan keeps, such as cpu=, :b or an event's
 * scale. Only a plan tells a PMU's own CPUs. On a hybrid CPU "cycles" is two events, and fails.
 */
EVC_API int evc_encode(struct evc_target *target, const char *text, void *attr, size_t size,
		       struct evc_diags *diags);

enum evc_input_kind {
	EVC_INPUT_EVENTS,
	/* A set of events: "default", "transaction", or "detailed-1" to "detailed-3". */
	EVC_INPUT_SET,
	/* Terms such as "period=1000" for the inputs that follow. They beat an alias's own. */
	EVC_INPUT_TERMS,
	/* A filter such as "pid > 1" for the tracepoints of the last EVC_INPUT_EVENTS before it. */
	EVC_INPUT_FILTER,
	/*
	 * Cgroups, separated by commas: the first for the first typed event, and so on, with an
	 * empty one for none. One cgroup alone is for all events.
	 */
	EVC_INPUT_CGROUPS,
	/*
	 * Metrics, groups of them and "name=formula", separated by commas: see <evc/metric.h>.
	 * Their events come after all others, once for each cgroup.
	 */
	EVC_INPUT_METRICS,
	/*
	 * The same, but chosen by the program, so no span points into it. "default" is the metrics
	 * that go with the set of that name: TopDown's, on a CPU with PERF_METRICS, and else none.
	 */
	EVC_INPUT_METRIC_SET,
	/*
	 * The CPUs that will be measured, such as "0-3,8". A raw code is then for their type of
	 * core. It holds for all inputs, wherever it stands, and the last one counts.
	 */
	EVC_INPUT_CPUS,
	/*
	 * Cgroups, separated by commas: all events and metrics are repeated for each of them, in
	 * that order. It holds wherever it stands, and the last one counts. It cannot go with
	 * EVC_INPUT_CGROUPS, and it turns EVC_WHOLE_CORES off.
	 */
	EVC_INPUT_EACH_CGROUP,
	/*
	 * A PMU, or a type of core such as "atom". An event that it has is counted there alone.
	 * With a type of core, the events of the others are unavailable, unless they name their
	 * PMU. It holds wherever it stands, and the last one counts.
	 */
	EVC_INPUT_PMU_FILTER,
};

/* These go in arrays, so this struct will never grow: a new need gets a new kind. */
struct evc_input {
	enum evc_input_kind kind;
	const char *text;
};

enum evc_compile_flag {
	EVC_STRICT = 1 << 0,		/* an unavailable event is an error, EVC_UNAVAILABLE */
	EVC_ALL_USER = 1 << 1,		/* events that name no privilege level get :u */
	EVC_ALL_KERNEL = 1 << 2,	/* or :k */
	EVC_RATIOS = 1 << 3,		/* add the usual metrics of the events, such as IPC */
	EVC_WHOLE_CORES = 1 << 4,	/* all threads of each core will be counted: #core_wide */
	EVC_TARGET_CPU = 1 << 5,	/* CPUs will be counted, and not tasks: #target_cpu */
	EVC_UNGROUPED_METRICS = 1 << 6, /* group a metric's events only if the kernel demands it */
	EVC_UNMERGED_METRICS = 1 << 7,	/* metrics do not share groups */
	EVC_NO_THRESHOLDS = 1 << 8,	/* leave out the metrics' thresholds */
};

/* Compiles a command line's worth into one plan, in order. `flags` is of enum evc_compile_flag. */
EVC_API int evc_compile_inputs(struct evc_target *target, const struct evc_input *inputs,
			       size_t count, uint32_t flags, struct evc_diags *diags,
			       struct evc_plan **plan);

struct evc_compile_options {
	size_t size;
	uint64_t flags; /* enum evc_compile_flag */
};

/* The same, with `options`, which may be NULL. */
EVC_API int evc_compile_inputs_with(struct evc_target *target, const struct evc_input *inputs,
				    size_t count, const struct evc_compile_options *options,
				    struct evc_diags *diags, struct evc_plan **plan);

/* An event that the caller has encoded. In an array, each has its `size`. */
struct evc_attr_input {
	size_t size;
	const void *attr;  /* a struct perf_event_attr of any release, with its own `size` set */
	size_t attr_size;  /* its sizeof */
	const char *name;  /* of its output; NULL for the one that evc_decode() gives */
	const char *cpus;  /* the only CPUs to open it on, as in "0-3,8"; or NULL */
	const char *probe; /* the path or function that a uprobe's or kprobe's config1 points to */
	bool is_member;	   /* of the group of the input before it; otherwise it leads */
};

/*
 * Makes a plan whose events and outputs are those inputs, index for index: no leader is added, and
 * no group is split. An event that the target has a name for gets that one's scale and unit.
 *
 * An attr loses `disabled`, `enable_on_exec` and `read_format`, which are for whoever opens it, and
 * a probe's config1, which is never followed. An `inherit` of 0 leaves the choice to the session.
 * A set field that this release does not know is EVC_TOO_BIG.
 */
EVC_API int evc_compile_attrs(struct evc_target *target, const struct evc_attr_input *inputs,
			      size_t count, struct evc_diags *diags, struct evc_plan **plan);

EVC_API void evc_plan_free(struct evc_plan *plan);

/* Events that the library reads by itself, with no perf_event_open(). Times are in nanoseconds. */
enum evc_tool {
	EVC_NO_TOOL,
	EVC_DURATION_TIME,
	EVC_USER_TIME,
	EVC_SYSTEM_TIME,
	EVC_OTHER_TOOL, /* an event's `pmu` and `tool_config` tell which */
};

enum evc_event_flag {
	EVC_EVENT_IMPLIED = 1 << 0,	    /* added by evc, because the kernel demands it */
	EVC_EVENT_CORE = 1 << 1,	    /* on a PMU of the CPU's cores */
	EVC_EVENT_CORE_TYPE = 1 << 2,	    /* and that PMU is one of several kinds of core */
	EVC_EVENT_UNCORE = 1 << 3,	    /* counts a piece of the machine, never a task */
	EVC_EVENT_AUX = 1 << 4,		    /* its PMU writes a trace to an AUX buffer */
	EVC_EVENT_PER_PACKAGE = 1 << 5,	    /* every CPU of a package reads the same counter */
	EVC_EVENT_GAUGE = 1 << 6,	    /* a level, not a running total: sysfs's .snapshot */
	EVC_EVENT_PER_CORE = 1 << 7,	    /* the percore term: sum over a core's threads */
	EVC_EVENT_WEAK = 1 << 8,	    /* :W, its group may be broken up */
	EVC_EVENT_MOST_PRECISE = 1 << 9,    /* :P, precise_ip is to be as high as opens */
	EVC_EVENT_BPF = 1 << 10,	    /* :b */
	EVC_EVENT_RETIRE_LATENCY = 1 << 11, /* :R */
	EVC_EVENT_NO_REGROUP = 1 << 12,	    /* :X */
	EVC_EVENT_LEVELS_TYPED = 1 << 13,   /* u, k or h was asked for */
	EVC_EVENT_INHERIT_TYPED = 1 << 14,  /* attr.inherit was asked for, be it 0 or 1 */
	EVC_EVENT_RAW = 1 << 15,	    /* typed as a raw code */
	EVC_EVENT_NO_TIME = 1 << 16,	    /* time=0: samples are to have no time stamp */
	EVC_EVENT_RATE_TYPED = 1 << 17,	    /* period= or freq= was asked for, not an alias's */
	EVC_EVENT_AUTO_RELOAD = 1 << 18, /* config2 is from ratio-to-prev=, and only for sampling */
};

/* One perf_event_open() in waiting. A string that does not apply is NULL, but for `unit`. */
struct evc_event {
	const struct evc_attr *attr; /* NULL for a tool event, and for an unavailable one */
	const char *unavailable;     /* why the target lacks it */
	const char *pmu;
	const char *cpus; /* the only CPUs that it may open on, as in "0-3,8" */
	const char *unit; /* of the count times `scale`; "" for plain occurrences */
	double scale;
	size_t leader; /* a group's events are neighbours, leader first; a lone one leads itself */
	size_t output; /* EVC_NONE if it is implied */
	struct evc_span span;
	uint32_t flags; /* enum evc_event_flag */
	enum evc_tool tool;
	const char *group;	   /* the name typed before its group's braces */
	const char *tracepoint;	   /* "system:name", whose id is attr.config */
	const char *metric_id;	   /* metric-id= */
	const char *driver_config; /* @term */
	uint64_t most_samples;	   /* nr=, or 0 */
	const char *filter;	   /* as typed, which may be with control characters */
	const char *cgroup;
	const char *probe; /* the file or kernel symbol that attr.config1 is to point to */
	uint64_t tool_config;
	const char *tool_name; /* a tool event's name on its PMU */
};

enum evc_output_flag {
	EVC_OUTPUT_FOR_METRIC = 1 << 0, /* nobody typed it, but a metric needs it */
};

/* What the user asked for: one row of a report. It is the sum of its parts. */
struct evc_output {
	const char *name; /* as typed */
	const char *unit;
	const size_t *parts; /* indexes of events; an unavailable output has one, which says why */
	size_t part_count;
	struct evc_span span;
	uint32_t flags; /* enum evc_output_flag */
	size_t input;	/* the index of the input that asked for it; or EVC_NONE */
};

/* Outputs are in typed order. Each getter returns NULL past the last. */
EVC_API size_t evc_plan_event_count(const struct evc_plan *plan);
EVC_API size_t evc_plan_output_count(const struct evc_plan *plan);
EVC_API const struct evc_event *evc_plan_event(const struct evc_plan *plan, size_t index);
EVC_API const struct evc_output *evc_plan_output(const struct evc_plan *plan, size_t index);

/*
 * The CPUs on which to open `event`, each with a pid of -1, so as to count all of the machine once.
 * They are those of its `cpus` that are online, or all that are if it has none; one of each package
 * for EVC_EVENT_PER_PACKAGE; and none if it has no attr. A NULL `event` gives the online CPUs.
 * `*cpus` is ascending, and the caller's to free().
 */
EVC_API int evc_event_cpus(struct evc_target *target, const struct evc_event *event,
			   struct evc_diags *diags, int **cpus, size_t *count);

EVC_END_DECLS

#endif
