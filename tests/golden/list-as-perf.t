# As perf, `list` has perf's tags, aliases and sections.
$ list() { target=$1 && shift && EVC_PERF=1 evc list --target "$target" "$@"; }
$ list intel-skylakex hw sw sdt
  branch-instructions OR branches                    [Hardware event]
  branch-misses                                      [Hardware event]
  bus-cycles                                         [Hardware event]
  cache-misses                                       [Hardware event]
  cache-references                                   [Hardware event]
  cpu-cycles OR cycles                               [Hardware event]
  instructions                                       [Hardware event]
  ref-cycles                                         [Hardware event]
  alignment-faults                                   [Software event]
  bpf-output                                         [Software event]
  cgroup-switches                                    [Software event]
  context-switches OR cs                             [Software event]
  cpu-clock                                          [Software event]
  cpu-migrations OR migrations                       [Software event]
  dummy                                              [Software event]
  emulation-faults                                   [Software event]
  major-faults                                       [Software event]
  minor-faults                                       [Software event]
  page-faults OR faults                              [Software event]
  task-clock                                         [Software event]

tool:
  duration_time
  user_time
  system_time

# Each type of core has its own rows.
$ list intel-alderlake --details pmu | grep -A1 -e cpu-cycles -e 'br_inst_retired.near_call$'
  cpu-cycles OR cpu_atom/cpu-cycles/                 [Kernel PMU event]
        cpu_atom/event=0x3c/
--
  cpu-cycles OR cpu_core/cpu-cycles/                 [Kernel PMU event]
        cpu_core/event=0x3c/
--
  br_inst_retired.near_call
        cpu_atom/event=0xc4,umask=0xf9,period=0x30d43/
--
  br_inst_retired.near_call
        cpu_core/event=0xc4,umask=0x2,period=0x186a7/
$ list intel-alderlake --cputype atom --raw-dump cache | tr ' ' '\n' | grep LLC-load
cpu_atom/LLC-loads/
cpu_atom/LLC-load-misses/
$ list intel-alderlake --cputype big
error: there is no type of core 'big'
hint: `evc list pmu` shows the PMUs
[1]

# The boxes of an uncore PMU are one row, but for -v and -j.
$ list intel-skylakex --unit 'uncore_imc*' pmu | grep cas_count_read
  uncore_imc/cas_count_read/                         [Kernel PMU event]
$ list intel-skylakex --unit 'uncore_imc_[01]' -v pmu | grep cas_count_read
  uncore_imc_0/cas_count_read/                       [Kernel PMU event]
  uncore_imc_1/cas_count_read/                       [Kernel PMU event]
$ list intel-skylakex --unit uncore_imc_0 -j -o list.json pmu && grep -B2 -A4 cas_count_read list.json
{
	"Unit": "uncore_imc_0",
	"EventName": "uncore_imc_0/cas_count_read/",
	"ScaleUnit": "6.10352E-05MiB",
	"EventType": "Kernel PMU event",
	"Encoding": "uncore_imc_0/event=0x4,umask=0x3/"
},
$ list intel-skylakex -j sdt
[
]
$ list intel-skylakex -o missing/list.json sw
error: cannot write missing/list.json: No such file or directory
[1]

# A word matches any part of a name, or of a group's.
$ list intel-skylakex --details cache_miss_rate 2>/dev/null

Metric Groups:

MissRates:
  cache_miss_rate
       [Share of cache references that missed; on most CPUs,of the last level]
       [cache\-misses / cache\-references]
$ list intel-skylakex --no-desc Stalls 2>/dev/null

Metric Groups:

Stalls:
  backend_cycles_idle
  frontend_cycles_idle
$ list intel-skylakex -j cache_miss_rate 2>/dev/null
[
{
	"MetricGroup": "MissRates",
	"MetricName": "cache_miss_rate",
	"MetricExpr": "cache\\-misses / cache\\-references",
	"ScaleUnit": "100% of all cache refs",
	"BriefDescription": "Share of cache references that missed; on most CPUs, of the last level"
}
]
$ list intel-skylakex --raw-dump metric | tr ' ' '\n' | grep -x tma_retiring
tma_retiring
$ list intel-skylakex --raw-dump metricgroup | tr ' ' '\n' | grep -x 'TopdownL[12]'
TopdownL1
TopdownL2
$ list intel-skylakex --raw-dump pfm | tr ' ' '\n' | grep -e '^unc_' -e near_call$
br_inst_retired.near_call
br_misp_retired.near_call

# The forms of raw events.
$ list power9 2>/dev/null | grep -e 'Raw event' -e 'Hardware breakpoint'
  rNNN                                               [Raw event descriptor]
  cpu/cache_sel=0..15,combine=0..3,event=0..0xfffffffffffff,.../modifier[Raw event descriptor]
  breakpoint//modifier                               [Raw event descriptor]
  core_imc/event=0..0x3fffffffffffffff,mode=0..255,offset=0..0xffffffff,.../modifier[Raw event descriptor]
  kprobe/retprobe/modifier                           [Raw event descriptor]
  nest_mcs01_imc/event=0..0x3fffffffffffffff,mode=0..255,offset=0..0xffffffff,.../modifier[Raw event descriptor]
  nest_mcs23_imc/event=0..0x3fffffffffffffff,mode=0..255,offset=0..0xffffffff,.../modifier[Raw event descriptor]
  nest_powerbus0_imc/event=0..0x3fffffffffffffff,mode=0..255,offset=0..0xffffffff,.../modifier[Raw event descriptor]
  software//modifier                                 [Raw event descriptor]
  thread_imc/event=0..0x3fffffffffffffff,mode=0..255,offset=0..0xffffffff,.../modifier[Raw event descriptor]
  tracepoint//modifier                               [Raw event descriptor]
  uprobe/ref_ctr_offset=0..0xffffffff,retprobe/modifier[Raw event descriptor]
  mem:<addr>[/len][:access]                          [Hardware breakpoint]
