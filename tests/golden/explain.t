# Five events that may use only counters 0-3.
$ explain() { evc explain --target "$target" "$@"; }
$ verdict() { explain "$@" >out; set -- $?; grep -E 'cannot fit|never runs|would do|metric|takes' out; return "$1"; }
$ on intel-skylakex
$ m=mem_load_retired
$ five="{$m.l1_hit,$m.l1_miss,$m.l2_hit,$m.l2_miss,$m.l3_hit}"
$ explain "$five:u"
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0     100%  general 0-3            {mem_load_retired.l1_hit
  general 1     100%  general 0-3             mem_load_retired.l1_miss
  general 2     100%  general 0-3             mem_load_retired.l2_hit
  general 3     100%  general 0-3             mem_load_retired.l2_miss
  none            0%  general 0-3             mem_load_retired.l3_hit}
  the group of mem_load_retired.l1_hit cannot fit: 5 events can use only 4 counters (general 0-3)
    these collide: mem_load_retired.l1_hit, mem_load_retired.l1_miss, mem_load_retired.l2_hit, mem_load_retired.l2_miss, mem_load_retired.l3_hit
    2 groups would do:
      {mem_load_retired.l1_hit,mem_load_retired.l1_miss,mem_load_retired.l2_hit,mem_load_retired.l2_miss}:u
      {mem_load_retired.l3_hit}:u

Counting with no counter shared takes 2 runs.
[1]

# A weak group is counted even so.
$ explain "$five:W"
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0      50%  general 0-3            {mem_load_retired.l1_hit
  general 1      50%  general 0-3             mem_load_retired.l1_miss
  general 2      50%  general 0-3             mem_load_retired.l2_hit
  general 3      50%  general 0-3             mem_load_retired.l2_miss
  general 0      50%  general 0-3             mem_load_retired.l3_hit}
  the group of mem_load_retired.l1_hit cannot fit, and is broken up: 5 events can use only 4 counters (general 0-3)
    these collide: mem_load_retired.l1_hit, mem_load_retired.l1_miss, mem_load_retired.l2_hit, mem_load_retired.l2_miss, mem_load_retired.l3_hit
    2 groups would do:
      {mem_load_retired.l1_hit,mem_load_retired.l1_miss,mem_load_retired.l2_hit,mem_load_retired.l2_miss}:W
      {mem_load_retired.l3_hit}:W

Counting with no counter shared takes 2 runs.

# With SMT off in the firmware there are eight, but these events keep to the first four.
$ evc snapshot --target intel-skylakex | sed 's|smt/active:1|smt/active:0|' >no-smt
$ on no-smt
$ explain "$five" | head -2
cpu: 8 general and 3 fixed counters (the catalog)
  SMT is off, so a thread has all of its core's general counters
$ verdict "$five"
  the group of mem_load_retired.l1_hit cannot fit: 5 events can use only 4 counters (general 0-3)
    2 groups would do:
Counting with no counter shared takes 2 runs.
[1]
$ verdict '{r1,r2,r3,r4,r5,r6,r7,r8}'
Counting with no counter shared takes 1 run.

# Lone events take turns. The watchdog has the fixed counter of cycles.
$ on intel-skylakex
$ explain cycles,instructions,ref-cycles,branches,branch-misses,cache-misses,cache-references,faults,duration_time,cpum_cf/TX_C_TEND/
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0      57%  general 0-3, fixed 1   cycles
  fixed 0        71%  general 0-3, fixed 0   instructions
  fixed 2        86%  fixed 2                ref-cycles
  general 1      86%  general 0-3            branches
  general 2      86%  general 0-3            branch-misses
  general 3      86%  general 0-3            cache-misses
  general 3      86%  general 0-3            cache-references

on no counter:
  COUNTER      SHARE  MAY USE                EVENT
  -             100%  -                      faults
  -             100%  -                      duration_time
  -               0%  -                      cpum_cf/TX_C_TEND/: cpum_cf is the counter facility of IBM Z; this target is x86

Counting with no counter shared takes 2 runs.
$ verdict '{cycles,r1,r2,r3,r4}'
  the group of cycles cannot fit: 5 events can use only 5 counters (general 0-3, fixed 1), and the NMI watchdog holds one
    2 groups would do:
Counting with no counter shared takes 2 runs.
[1]
$ evc snapshot --target intel-skylakex | sed 's|nmi_watchdog:1|nmi_watchdog:0|' >no-watchdog
$ on no-watchdog
$ explain '{cycles,r1,r2,r3,r4}'
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%  general 0-3, fixed 1   {cycles
  general 0     100%  general 0-3             r1
  general 1     100%  general 0-3             r2
  general 2     100%  general 0-3             r3
  general 3     100%  general 0-3             r4}

Counting with no counter shared takes 1 run.
$ grep -v nmi_watchdog no-watchdog >untold
$ on untold
$ explain cycles
cpu: 4 general and 3 fixed counters (the catalog)
  the target does not tell whether the NMI watchdog holds a counter; this supposes not
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%  general 0-3, fixed 1   cycles

Counting with no counter shared takes 1 run.

# Pinned groups go on for good, an exclusive one goes on alone, and a software event follows its group.
$ on intel-skylakex
$ explain '{r1,r2,r3}:D,{r4,r5},r6'
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0     100%  general 0-3            {r1
  general 1     100%  general 0-3             r2
  general 2     100%  general 0-3             r3}
  none            0%  general 0-3            {r4
  none            0%  general 0-3             r5}
  general 3      50%  general 0-3            r6
  the group of r4 never runs: pinned groups leave it no room

Counting with no counter shared takes 2 runs.
$ explain '{r1,faults}:e,r2,r3'
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0      33%  general 0-3            {r1
  -              33%  -                       faults}
  general 0      33%  general 0-3            r2
  general 1      67%  general 0-3            r3

Counting with no counter shared takes 2 runs.

# An event that has a choice makes way for one that has none.
$ on intel-haswell
$ explain '{r1,r2,r3,l1d_pend_miss.pending}'
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0     100%  general 0-3            {r1
  general 1     100%  general 0-3             r2
  general 3     100%  general 0-3             r3
  general 2     100%  general 2               l1d_pend_miss.pending}

Counting with no counter shared takes 1 run.
$ verdict '{l1d_pend_miss.pending,cycles-ct}'
  the group of l1d_pend_miss.pending cannot fit: 2 events can use only 1 counter (general 2)
    2 groups would do:
Counting with no counter shared takes 2 runs.
[1]

# Haswell's erratum halves the counters while SMT is on.
$ verdict '{mem_load_uops_retired.l1_hit,instructions,branches}'
Counting with no counter shared takes 1 run.
$ verdict '{mem_load_uops_retired.l1_hit,branches,branch-misses}'
  the group of mem_load_uops_retired.l1_hit cannot fit: with SMT on, an erratum of one of these 3 events leaves only 2 general counters
    2 groups would do:
Counting with no counter shared takes 2 runs.
[1]
$ evc snapshot --target intel-haswell | sed 's|smt/active:1|smt/active:0|' >no-smt
$ on no-smt
$ verdict '{mem_load_uops_retired.l1_hit,branches,branch-misses}'
Counting with no counter shared takes 1 run.

# Shared registers: two for offcore responses, and one each for the front end and load latency.
$ on intel-skylakex
$ o=offcore_response.demand_data_rd
$ explain "{$o.any_response,$o.l3_hit.any_snoop,$o.l3_miss.any_snoop}"
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0     100%  general 0-3            {offcore_response.demand_data_rd.any_response
  general 1     100%  general 0-3             offcore_response.demand_data_rd.l3_hit.any_snoop
  none            0%  general 0-3             offcore_response.demand_data_rd.l3_miss.any_snoop}
  the group of offcore_response.demand_data_rd.any_response cannot fit: 3 events need different values in 2 offcore response registers
    these collide: offcore_response.demand_data_rd.any_response, offcore_response.demand_data_rd.l3_hit.any_snoop, offcore_response.demand_data_rd.l3_miss.any_snoop
    2 groups would do:
      {offcore_response.demand_data_rd.any_response,offcore_response.demand_data_rd.l3_hit.any_snoop}
      {offcore_response.demand_data_rd.l3_miss.any_snoop}

Counting with no counter shared takes 2 runs.
[1]
$ verdict "{$o.any_response,$o.l3_hit.any_snoop,$o.any_response:u}"
Counting with no counter shared takes 1 run.
$ verdict '{LLC-loads,LLC-load-misses,LLC-stores}'
  the group of LLC-loads cannot fit: 3 events need different values in 2 offcore response registers
    2 groups would do:
Counting with no counter shared takes 2 runs.
[1]
$ verdict '{frontend_retired.dsb_miss,frontend_retired.l1i_miss}'
  the group of frontend_retired.dsb_miss cannot fit: 2 events need different values in 1 frontend register
    2 groups would do:
Counting with no counter shared takes 2 runs.
[1]
$ verdict '{cpu/mem-loads,ldlat=30/,cpu/mem-loads,ldlat=60/}'
  the group of cpu/mem-loads,ldlat=30/ cannot fit: 2 events need different values in 1 load latency register
    2 groups would do:
Counting with no counter shared takes 2 runs.
[1]

# TopDown's metrics, and a leader that evc adds.
$ on intel-sapphirerapids
$ explain '{topdown-retiring,topdown-be-bound},topdown.bad_spec_slots'
cpu: 8 general and 4 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  fixed 3       100%  fixed 3                {slots (implied)
  metric 0      100%  metric 0                topdown-retiring
  metric 3      100%  metric 3                topdown-be-bound}
  general 0     100%  general 0              topdown.bad_spec_slots

Counting with no counter shared takes 1 run.

# Each part gets a leader of its own, but the one group that was typed has only one.
$ explain '{topdown-retiring:k,topdown-retiring:u}'
cpu: 8 general and 4 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  fixed 3       100%  fixed 3                {slots:k (implied)
  metric 0      100%  metric 0                topdown-retiring:k
  none            0%  metric 0                topdown-retiring:u}
  the group of topdown-retiring:k cannot fit: 2 events can use only 1 counter (metric 0)
    these collide: topdown-retiring:k, topdown-retiring:u
    2 groups would do:
      {topdown-retiring:k}
      {topdown-retiring:u}

Counting with no counter shared takes 1 run.
Even so, some events as typed get no counter.
[1]
$ explain --topdown
cpu: 8 general and 4 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  fixed 3       100%  fixed 3                {slots
  metric 0      100%  metric 0                topdown-retiring
  metric 1      100%  metric 1                topdown-bad-spec
  metric 2      100%  metric 2                topdown-fe-bound
  metric 3      100%  metric 3                topdown-be-bound
  general 0     100%  general 0-7             int_misc.uop_dropping}

Counting with no counter shared takes 1 run.
$ on intel-skylakex
$ explain r400
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  none            0%  none                   r400
  r400 cannot fit: no counter of cpu can count the event

Counting with no counter shared takes 1 run.
Even so, some events as typed get no counter.
[1]

# Uncore boxes, and a box's one filter.
$ on intel-skylakex
$ explain '{uncore_imc/event=1/,uncore_imc/event=2/,uncore_imc/event=3/,uncore_imc/event=4/,uncore_imc/event=5/}'
uncore_imc_0 and 2 more, each: 4 general and 1 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  general 0     100%  general 0-3            {uncore_imc/event=1/
  general 1     100%  general 0-3             uncore_imc/event=2/
  general 2     100%  general 0-3             uncore_imc/event=3/
  general 3     100%  general 0-3             uncore_imc/event=4/
  none            0%  general 0-3             uncore_imc/event=5/}
  the group of uncore_imc/event=1/ cannot fit: 5 events can use only 4 counters (general 0-3)
    these collide: uncore_imc/event=1/, uncore_imc/event=2/, uncore_imc/event=3/, uncore_imc/event=4/, uncore_imc/event=5/
    2 groups would do:
      {uncore_imc/event=1/,uncore_imc/event=2/,uncore_imc/event=3/,uncore_imc/event=4/}
      {uncore_imc/event=5/}

Counting with no counter shared takes 2 runs.
[1]
$ verdict '{unc_cha_tor_inserts.ia_miss_drd,unc_cha_tor_occupancy.ia_miss_drd}'
Counting with no counter shared takes 1 run.
$ verdict '{unc_cha_tor_inserts.ia_miss_drd,unc_cha_tor_inserts.ia_miss_rfo}'
  the group of unc_cha_tor_inserts.ia_miss_drd cannot fit: 2 events need different values in 1 opcode filter register
    2 groups would do:
Counting with no counter shared takes 2 runs.
[1]

# A group may fit one kind of core and not the other.
$ on intel-alderlake
$ explain '{cycles,instructions,branches,branches:u,branches:k,branch-misses,cache-misses,cache-references}'
cpu_atom: 6 general and 3 fixed counters (Intel's Software Developer's Manual, volume 3B)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0     100%  general 0-5, fixed 1   {cycles
  fixed 0       100%  general 0-5, fixed 0    instructions
  general 1     100%  general 0-5             branches
  general 2     100%  general 0-5             branches:u
  general 3     100%  general 0-5             branches:k
  general 4     100%  general 0-5             branch-misses
  general 5     100%  general 0-5             cache-misses
  none            0%  general 0-5             cache-references}
  the group of cycles cannot fit: 7 events can use only 7 counters (general 0-5, fixed 1), and the NMI watchdog holds one
    these collide: cycles, branches, branches:u, branches:k, branch-misses, cache-misses, cache-references
    2 groups would do:
      {cycles}
      {instructions,branches,branches:u,branches:k,branch-misses,cache-misses,cache-references}

cpu_core: 8 general and 4 fixed counters (Intel's Software Developer's Manual, volume 3B)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0     100%  general 0-7, fixed 1   {cycles
  fixed 0       100%  general 0-7, fixed 0    instructions
  general 1     100%  general 0-7             branches
  general 2     100%  general 0-7             branches:u
  general 3     100%  general 0-7             branches:k
  general 4     100%  general 0-7             branch-misses
  general 5     100%  general 0-7             cache-misses
  general 6     100%  general 0-7             cache-references}

Counting with no counter shared takes 2 runs.
[1]
$ explain --cpuid lunarlake cpu_atom/topdown_retiring.all/,cpu_core/cycles/
cpu_atom: 8 general and 6 fixed counters (Intel's Software Developer's Manual, volume 3B)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  fixed 6       100%  fixed 6                cpu_atom/topdown_retiring.all/

cpu_core: 10 general and 4 fixed counters (Intel's Software Developer's Manual, volume 3B)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0     100%  general 0-9, fixed 1   cpu_core/cycles/

Counting with no counter shared takes 1 run.

# On AMD the watchdog has a general counter, and one event takes two.
$ on amd-zen4
$ verdict '{cycles,instructions,branches,branch-misses,cache-misses,cache-references}'
  the group of cycles cannot fit: 6 events can use only 6 counters (general 0-5), and the NMI watchdog holds one
    2 groups would do:
Counting with no counter shared takes 2 runs.
[1]
$ explain '{cycles,instructions,branches,fp_ret_sse_avx_ops.all}'
cpu: 6 general and 0 fixed counters (AMD's Processor Programming Reference)
  COUNTER      SHARE  MAY USE                EVENT
  general 2     100%                         (NMI watchdog)
  general 3     100%  general 0-5            {cycles
  general 4     100%  general 0-5             instructions
  general 5     100%  general 0-5             branches
  general 0-1   100%  general 0-5             fp_ret_sse_avx_ops.all}

Counting with no counter shared takes 1 run.
$ verdict '{cycles,instructions,branches,branch-misses,fp_ret_sse_avx_ops.all}'
  the group of cycles cannot fit: 5 events can use only 6 counters (general 0-5), 1 of them takes two, and the NMI watchdog holds one
    2 groups would do:
Counting with no counter shared takes 2 runs.
[1]

# A POWER event names its PMC, unless it has a second code.
$ on power9
$ explain '{r100f0,r100f2,cycles,instructions}'
cpu: 4 general and 2 fixed counters (the Power ISA, Book III)
  COUNTER      SHARE  MAY USE                EVENT
  PMC1          100%  PMC1                   {r100f0
  none            0%  PMC1                    r100f2
  PMC6          100%  PMC1-4,6                cycles
  PMC5          100%  PMC1-5                  instructions}
  the group of r100f0 cannot fit: 2 events can use only 1 counter (PMC1)
    these collide: r100f0, r100f2
    2 groups would do:
      {r100f0,cycles,instructions}
      {r100f2}

Counting with no counter shared takes 2 runs.
[1]
$ explain '{r200f2,r200f0}'
cpu: 4 general and 2 fixed counters (the Power ISA, Book III)
  COUNTER      SHARE  MAY USE                EVENT
  PMC3          100%  PMC2-3                 {r200f2
  PMC2          100%  PMC2                    r200f0}

Counting with no counter shared takes 1 run.
$ verdict '{r10132,r1020132}'
  the group of r10132 cannot fit: 2 events need different values in 1 sampling mode register
    2 groups would do:
Counting with no counter shared takes 2 runs.
[1]

# Arm. Its watchdog holds a counter only with pseudo-NMIs, and a snapshot keeps just that option.
$ on arm64-biglittle
$ explain '{cycles,instructions}'
armv8_cortex_a55 and armv8_cortex_a76, each: 6 general and 1 fixed counters (Arm's Technical Reference Manual for the core)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 0       100%  general 0-5, fixed 0   {cycles
  general 0     100%  general 0-5             instructions}

Counting with no counter shared takes 1 run.
$ evc snapshot --target arm64-neoverse-n1 | sed 's|nmi_watchdog:0|nmi_watchdog:1|' >n1
$ recapture() { (cat n1 && echo "/proc/cmdline:$1") >raw; evc snapshot --target raw >again; grep cmdline again; }
$ on again
$ recapture 'root=/dev/secret irqchip.gicv3_pseudo_nmi=1'
/proc/cmdline:irqchip.gicv3_pseudo_nmi=1
$ explain cycles
armv8_pmuv3_0: 6 general and 1 fixed counters (Arm's Technical Reference Manual for the core)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 0       100%                         (NMI watchdog)
  general 0     100%  general 0-5, fixed 0   cycles

Counting with no counter shared takes 1 run.
$ recapture root=/dev/secret
/proc/cmdline:
$ explain cycles
armv8_pmuv3_0: 6 general and 1 fixed counters (Arm's Technical Reference Manual for the core)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 0       100%  general 0-5, fixed 0   cycles

Counting with no counter shared takes 1 run.

# IBM Z has a counter for each event.
$ on s390-z15
$ explain cycles,tx-commit
cpum_cf: each event has a counter of its own (the counter sets of IBM's CPU-Measurement Facilities, SA23-2260)
  COUNTER      SHARE  MAY USE                EVENT
  -             100%  -                      cycles
  -             100%  -                      TX_C_TEND
  -             100%  -                      TX_NC_TEND

Counting with no counter shared takes 1 run.

# What is not known is not guessed.
$ on riscv-sifive-u74
$ explain '{cycles,instructions},branches'
cpu: the number of counters is not known
  COUNTER      SHARE  MAY USE                EVENT
  ?                ?  ?                      {cycles
  ?                ?  ?                       instructions}
  ?                ?  ?                      branches

Counting with no counter shared takes 2 runs, or perhaps fewer.
That is if each group fits, which is not known.
$ on arm64-neoverse-n1
$ explain --cpuid cortex-x2 cycles
armv8_pmuv3_0: the number of counters is not known
  COUNTER      SHARE  MAY USE                EVENT
  ?                ?  ?                      cycles

Counting with no counter shared takes 1 run.
$ pmus vm software/type:1
$ explain cycles,faults,mem:0x1000:w
on no counter:
  COUNTER      SHARE  MAY USE                EVENT
  -               0%  -                      cycles
  -             100%  -                      faults
  ?                ?  ?                      mem:0x1000:w
  cycles: this target has no core PMU, as is usual in a virtual machine

Counting with no counter shared takes 1 run.

# A formula's inputs stay in one group if they fit, and formulas share a group while it has room.
$ on intel-skylakex
$ explain -M a=instructions/cycles -M b=branches/instructions
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  fixed 0       100%  general 0-3, fixed 0   {instructions
  general 0     100%  general 0-3, fixed 1    cycles
  general 1     100%  general 0-3             branches}

Counting with no counter shared takes 1 run.
$ explain -M 'a=r1+r2+r3' -M 'b=r1+r4+r5'
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0      50%  general 0-3            {r1
  general 1      50%  general 0-3             r2
  general 2      50%  general 0-3             r3}
  general 0      50%  general 0-3            {r1
  general 1      50%  general 0-3             r4
  general 2      50%  general 0-3             r5}

Counting with no counter shared takes 2 runs.
$ explain -M 'a=r1+r2+r3+r4+r5' -M b=cpum_cf@TX_C_TEND@
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0      80%  general 0-3            r1
  general 1      80%  general 0-3            r2
  general 2      80%  general 0-3            r3
  general 3      80%  general 0-3            r4
  general 3      80%  general 0-3            r5

The inputs of the metric a are not in one group.
The metric b is unavailable: cpum_cf/TX_C_TEND/: cpum_cf is the counter facility of IBM Z; this target is x86
Counting with no counter shared takes 2 runs.

$ explain --json "{$m.l1_hit,l1d_pend_miss.pending,cycles-ct,cycles-ct:u},faults" -M a=r1/r2
{"spec":"{mem_load_retired.l1_hit,l1d_pend_miss.pending,cycles-ct,cycles-ct:u},faults,a=r1/r2","pmus":[{"pmu":"cpu","general":4,"fixed":3,"source":"the catalog","watchdog":true,"watchdog_counter":"fixed 1"}],"events":[{"name":"mem_load_retired.l1_hit","pmu":"cpu","leader":0,"counter":"general 0","allowed":"general 0-3","share":0.5,"collides":false,"part":0,"pass":0},{"name":"l1d_pend_miss.pending","pmu":"cpu","leader":0,"counter":"general 1","allowed":"general 0-3","share":0.5,"collides":false,"part":0,"pass":1},{"name":"cycles-ct","pmu":"cpu","leader":0,"counter":"general 2","allowed":"general 2","share":0.5,"collides":true,"part":0,"pass":0},{"name":"cycles-ct:u","pmu":"cpu","leader":0,"allowed":"general 2","share":0,"collides":true,"part":1,"pass":1},{"name":"faults","pmu":"software","leader":4,"share":1},{"name":"r1","pmu":"cpu","leader":5,"counter":"general 0","allowed":"general 0-3","share":0.5,"pass":0},{"name":"r2","pmu":"cpu","leader":5,"counter":"general 1","allowed":"general 0-3","share":0.5,"pass":0}],"groups":[{"leader":0,"size":4,"weak":false,"fits":false,"parts":2,"reason":"2 events can use only 1 counter (general 2)","trial":null},{"leader":4,"size":1,"weak":false,"fits":true,"parts":1,"trial":null},{"leader":5,"size":2,"weak":true,"fits":true,"parts":1,"trial":null}],"metrics":[{"name":"a","split":false}],"passes":2,"fewest":true,"lacking":false}
[1]
$ printf '%s\n' cycles cycels | evc explain --target riscv-sifive-u74 --json -f -
{"spec":"cycles","pmus":[{"pmu":"cpu","general":null,"fixed":null,"watchdog":false}],"events":[{"name":"cycles","pmu":"cpu","leader":0,"share":null,"pass":0}],"groups":[{"leader":0,"size":1,"weak":false,"fits":null,"parts":1,"reason":"the counters of cpu are not known","trial":null}],"metrics":[],"passes":1,"fewest":true,"lacking":false}
{"spec":"cycels","error":{"message":"unknown event 'cycels'","begin":0,"end":6,"hint":"did you mean 'cycles'?","code":"unknown-event"}}
[1]
$ explain cycels
error: unknown event 'cycels'
  cycels
  ^~~~~~
hint: did you mean 'cycles'?
[1]
$ evc explain
error: there are no events to explain
hint: try `evc explain '{cycles,instructions}'`
[2]
$ evc explain cycles -- true
error: explain runs no command
hint: remove what follows --
[2]
