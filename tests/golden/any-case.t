# A generic name in any case is the cores' event, though the DSU has a `cycles` of its own.
$ on arm64-neoverse-n1
$ attr CYCLES,Cycles:u,CYCLES:u:k,CYCLES/period=9/,CYCLES:period=9,perf::CYCLES,arm_dsu_0/CYCLES/
#0 cycles  type=0 config=0
#1 cycles:u  type=0 config=0 exclude_kernel=1 exclude_hv=1
#2 cycles:uk  type=0 config=0 exclude_hv=1
#3 cycles  type=0 config=0 sample_period=9
#4 cycles  type=0 config=0 sample_period=9
#5 cycles  type=0 config=0
#6 arm_dsu_0/cycles/  [cpus 0] [uncore] type=22 config=0x11
$ attr -M 'x=CYCLES'
#0 cycles  type=0 config=0
metric x

# So with every kind of generic name. The cores' own event comes first, as in perf, if each type has it.
$ pmus shadows a/type:8 a/cpus:0 a/format/event:config:0-7 a/events/instructions:event=8 \
> a/events/branches:event=9 b/type:9 b/cpus:1 b/format/event:config:0-7 b/events/instructions:event=8 \
> box/type:10 box/cpumask:0 box/format/event:config:0-7 box/events/instructions:event=1 \
> box/events/CS:event=2 box/events/llc-loads:event=3 box/events/user_time:event=4
$ attr INSTRUCTIONS,BRANCHES,CS,llc-loads,USER_TIME,box/cs/
#0 a/instructions/  [cpus 0] type=8 config=8
#1 b/instructions/  [cpus 1] type=9 config=8
#2 a/branch-instructions/  [cpus 0] type=0 config=0x800000004
#3 b/branches/  [cpus 1] type=0 config=0x900000004
#4 context-switches  type=1 config=3
#5 a/LLC-loads/  [cpus 0] type=3 config=0x800000002
#6 b/LLC-loads/  [cpus 1] type=3 config=0x900000002
#7 USER_TIME  [unit ns] [it is kept by the tool, and has no attr]
#8 box/CS/  [cpus 0] [uncore] type=10 config=2
$ evc list --target shadows --pmu BOX sysfs
Kernel PMU events:
  box/CS/                                       box/event=2/
  box/instructions/                             box/event=1/
  box/llc-loads/                                box/event=3/
  box/user_time/                                box/event=4/

# A name that PMUs of different kinds have is counted on each, as in perf, and that is said.
$ pmus grace armv8_pmuv3_0/type:8 armv8_pmuv3_0/cpus:0-3 armv8_pmuv3_0/events/bus_cycles:config=0x1d \
> nvidia_scf_pmu_0/type:9 nvidia_scf_pmu_0/cpumask:0 nvidia_scf_pmu_0/events/bus_cycles:config=0x1d \
> hisi_sccl1_l3c0/type:10 hisi_sccl1_l3c0/cpumask:0 hisi_sccl1_l3c0/events/rd_hit:config=1 \
> hisi_sccl3_l3c1/type:11 hisi_sccl3_l3c1/cpumask:2 hisi_sccl3_l3c1/events/rd_hit:config=1
$ attr bus_cycles
warning: 'bus_cycles' is counted on PMUs of different kinds: armv8_pmuv3_0 and nvidia_scf_pmu
  bus_cycles
  ^~~~~~~~~~
hint: name one, as in armv8_pmuv3_0/bus_cycles/
#0 armv8_pmuv3_0/bus_cycles/  type=8 config=0x1d
#1 nvidia_scf_pmu_0/bus_cycles/  [cpus 0] [uncore] type=9 config=0x1d
$ attr rd_hit,armv8_pmuv3_0/bus_cycles/
#0 hisi_sccl1_l3c0/rd_hit/  [cpus 0] [uncore] type=10 config=1
#1 hisi_sccl3_l3c1/rd_hit/  [cpus 2] [uncore] type=11 config=1
#2 armv8_pmuv3_0/bus_cycles/  type=8 config=0x1d

# PMUs, built-in targets and memory recipes are taken in any case.
$ on Intel-AlderLake
$ attr 'MSR/tsc/,Cpu_Atom/event=1/,cycles/cpu=CPU_CORE/,CBOX_1/event=1/,UNCORE_A*/event=1/'
#0 msr/tsc/  type=17 config=0
#1 cpu_atom/event=1/  [cpus 4-7] type=14 config=1
#2 cpu_core/cycles/  [cpus 0-3] type=0 config=0x400000000
#3 uncore_cbox_1/event=1/  [cpus 0] [uncore] type=19 config=1
#4 uncore_arb_0/event=1/  [cpus 0] [uncore] type=22 config=1
#5 uncore_arb_1/event=1/  [cpus 0] [uncore] type=23 config=1
$ attr SOFTWARE/CPU-CLOCK/,TOOL/duration_time/,cycles/cpu=0,branch_type=NO/
#0 cpu-clock  [scale 1e-06] [unit msec] type=1 config=0
#1 TOOL/duration_time/  [unit ns] [it is kept by the tool, and has no attr]
#2 cpu_core/cycles/  [cpus 0] type=0 config=0x400000000
$ on intel-skylakex
$ attr CPU/event=1/,TX-Conflict,LE-START
#0 cpu/event=1/  type=4 config=1
#1 transaction-abort-conflict  type=4 config=0x154
#2 elision-start  type=4 config=0x1c8
$ evc mem --target intel-skylakex --dump-attr -e LDLAT-Stores | head -n 2
#0 mem-stores:ppp
  typed   cpu/mem-stores/P

# Terms, keywords and the r of a raw code are not, and the error has the spelling.
$ attr cpu/EVENT=1/
error: cpu has no term 'EVENT'
  cpu/EVENT=1/
      ^~~~~
hint: did you mean 'event'?
[1]
$ attr cycles/PERIOD=1/
error: cycles has no term 'PERIOD'
  cycles/PERIOD=1/
         ^~~~~~
hint: did you mean 'period'?
[1]
$ attr R3C
error: unknown event 'R3C'
  R3C
  ^~~
hint: a raw code is r3c
[1]
$ attr MEM:0x1000
error: unknown keyword 'MEM'
  MEM:0x1000
  ^~~
hint: did you mean 'mem'?
[1]
$ attr KPROBE:schedule
error: unknown keyword 'KPROBE'
  KPROBE:schedule
  ^~~~~~
hint: did you mean 'kprobe'?
[1]
$ attr UPROBE:/bin/bash:main
error: unknown keyword 'UPROBE'
  UPROBE:/bin/bash:main
  ^~~~~~
hint: did you mean 'uprobe'?
[1]
