# What each key of a metric becomes, and what evc then makes of it.
$ put x86/mapfile.csv 'GenuineIntel-6-97,v1,lake,core'
$ metrics() { put x86/lake/metrics.json "$1" && shift && import "$@" x86 >out && tail -n +5 out; }

# A constraint that evc works out by itself leaves no trace.
$ metrics '[{"MetricName": "Waste", "MetricExpr": "1 -\n instructions / (4 * cycles)", "ScaleUnit": "100%",
>   "MetricGroup": "Level 1;Pipeline", "BriefDescription": "Short", "PublicDescription": "Long",
>   "MetricThreshold": "Waste > 0.5", "MetricConstraint": "NO_GROUP_EVENTS_NMI"},
>  {"MetricName": "apart", "MetricExpr": "branches / branch\\-misses", "ScaleUnit": "1e-3k per miss",
>   "PublicDescription": "Long", "MetricGroup": "", "MetricConstraint": "NO_GROUP_EVENTS"}]'
pmu core
metric apart scale=1e-3 unit=k%20per%20miss ungrouped = branches / branch\-misses
about Long
metric Waste groups=Level%201;Pipeline scale=100 unit=%25 = 1 - instructions / (4 * cycles)
threshold Waste > 0.5
about Short
$ evc --dump-attr --json --target intel-haswell --cpuid lake --catalog out -M 'pipeline,apart' |
>   grep -o '"typed":"[^"]*"\|"leader":[0-9]*' | xargs -n 2
typed:instructions leader:0
typed:cycles leader:0
typed:branches leader:2
typed:branch-misses leader:3
$ import --no-descriptions x86 | tail -n +5
pmu core
metric apart scale=1e-3 unit=k%20per%20miss ungrouped = branches / branch\-misses
metric Waste groups=Level%201;Pipeline scale=100 unit=%25 = 1 - instructions / (4 * cycles)
threshold Waste > 0.5
$ import --no-metrics x86
x86: error: no model that matches '*' has events
[1]

# Each kind of core has its own, and a reference stays within it.
$ metrics '[{"MetricName": "width", "MetricExpr": "6 * cpu_core@cycles@", "Unit": "cpu_core"},
>  {"MetricName": "width", "MetricExpr": "5 * cpu_atom@branches@", "Unit": "cpu_atom"},
>  {"MetricName": "use", "MetricExpr": "instructions / width", "Unit": "cpu_atom"}]'
pmu cpu_atom
metric use = instructions / width
metric width = 5 * cpu_atom@branches@
pmu cpu_core
metric width = 6 * cpu_core@cycles@
$ evc list --target intel-alderlake --catalog out metric width
Metrics:
  width [cpu_atom]
  width [cpu_core]
  memory_bandwidth_read                         Bytes read from memory in each second
  memory_bandwidth_write                        Bytes written to memory in each second
  memory_bandwidth_total                        Bytes read from memory or written to it in each second
  tma_fetch_bandwidth [cpu_core]                Share of slots left empty while the front end delivered too little; a part of tma_frontend_bound
$ evc --dump-attr --target intel-alderlake --catalog out -M use | sed -n '/^metric/,$p'
metric use
  pmu     cpu_atom
  formula instructions / width
  input   instructions = #0
  input   cpu_atom/branches/ = #1

# One of a built-in metric's name takes its place, in its groups too.
$ metrics '[{"MetricName": "IPC", "MetricExpr": "instructions / ref\\-cycles", "MetricGroup": "Mine"}]'
pmu core
metric IPC groups=Mine = instructions / ref\-cycles
$ evc list --target intel-alderlake --catalog out -v metric ipc
Metrics:
  IPC
      = instructions / ref\-cycles
      in Mine Summary

# ArchStdEvent gives what the entry does not say.
$ put x86/standard.json '[{"MetricName": "busy", "MetricExpr": "a / b", "ScaleUnit": "100%", "MetricGroup": "G"},
>  {"MetricName": "idle", "MetricExpr": "c / b", "BriefDescription": "Common"}, {"MetricName": "unused", "MetricExpr": "1"}]'
$ metrics '[{"ArchStdEvent": "BUSY", "MetricExpr": "(a - 1) / b"}, {"ArchStdEvent": "idle"}]'
pmu core
metric busy groups=G scale=100 unit=%25 = (a - 1) / b
metric idle = c / b
about Common

# Whatever is changed or left out is said.
$ metrics '[{"MetricName": "a b;c", "MetricExpr": "1"},
>  {"MetricName": "twice", "MetricExpr": "1"},
>  {"MetricName": "TWICE", "MetricExpr": "2"},
>  {"MetricName": "empty", "MetricExpr": " "},
>  {"MetricExpr": "3"}]'
x86/lake/metrics.json:1: warning: 'a b;c' cannot be typed, so it is called a_b_c
x86/lake/metrics.json:3: warning: twice is defined again; the first one is kept
x86/lake/metrics.json:4: warning: a metric needs MetricName and MetricExpr, so this is left out
x86/lake/metrics.json:5: warning: a metric needs MetricName and MetricExpr, so this is left out
pmu core
metric a_b_c = 1
metric twice = 1
$ metrics '[{"MetricName": "a", "MetricExpr": 3}]'
x86/lake/metrics.json:1: error: MetricExpr must be a string
[1]
$ metrics '[{"MetricName": "a", "MetricExpr": "3", "ScaleUnit": "%"}]'
x86/lake/metrics.json:1: error: ScaleUnit must be a positive number and a unit, such as "64Bytes"
[1]

# Only hv_24x7 has a value for each chip. A missing PMU is said first.
$ metrics '[{"MetricName": "chip", "MetricExpr": "cpu@event\\=?@"}, {"MetricName": "far", "MetricExpr": "hv_24x7@a\\,chip\\=?@"}]' >/dev/null
$ evc --dump-attr --target intel-haswell --cpuid lake --catalog out -M chip,far 2>/dev/null | grep unavailable
  <unavailable> cpu/event=?/: a '?' is filled in only for hv_24x7, in the metric that is asked for
  <unavailable> hv_24x7/a,chip=?/: hv_24x7 is a PMU of POWER's hypervisor; this target is x86
