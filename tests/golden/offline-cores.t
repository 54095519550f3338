# The kernel keeps the PMU of a core type that has no online CPU, as on a Core i5-12400. That is no
# core type. x86 empties its `cpus`, and hides its terms and events.
$ evc snapshot --target intel-alderlake >whole
$ grep -v -e cpu_atom/format -e cpu_atom/events whole |
> sed -e 's,cpu_atom/cpus:.*,cpu_atom/cpus:,' -e 's,cpu/online:.*,cpu/online:0-3,' >p-cores
$ on p-cores
$ attr 'cycles,LLC-loads,cpu_core/cycles/,r3c,inst_retired.any,{instructions,faults},cpu_*/event=1/'
#0 cpu_core/cycles/  type=0 config=0x400000000
#1 cpu_core/LLC-loads/  type=3 config=0x400000002
#2 cpu_core/cycles/  type=0 config=0x400000000
#3 cpu_core/cpu-cycles/  type=4 config=0x3c
#4 cpu_core/instructions/  type=4 config=0xc0 sample_period=2000003
#5 instructions/cpu=cpu_core/  [group as its leader] type=0 config=0x400000001
#6 page-faults  [group led by #5] type=1 config=2
#7 cpu_core/event=1/  type=4 config=1
$ attr cpu_atom/cycles/,cycles/cpu=cpu_atom/,topdown_be_bound.all,cycles/cpu=cpu_atom,cpu=1/
#0 cpu_atom/cycles/  <not supported> cpu_atom has no online CPU: this target lacks such cores, or they are off
#1 cycles/cpu=cpu_atom/  <not supported> cpu_atom has no online CPU: this target lacks such cores, or they are off
#2 topdown_be_bound.all  <not supported> topdown_be_bound.all is an event of cpu_atom, and cpu_atom has no online CPU: this target lacks such cores, or they are off
#3 cpu_core/cycles/  [cpus 1] type=0 config=0x400000000
$ attr --strict cpu_atom/event=0x3c/
error: cpu_atom has no online CPU: this target lacks such cores, or they are off
  cpu_atom/event=0x3c/
  ^~~~~~~~~~~~~~~~~~~~
[1]
$ evc list --target p-cores | grep -c cpu_atom
0
[1]
$ evc list --target p-cores --pmu cpu_atom
error: cpu_atom has no online CPU: this target lacks such cores, or they are off
[1]
$ evc mem --target p-cores -e list
ldlat-loads   load        {cpu_core/mem-loads-aux/,cpu_core/mem-loads,ldlat=30/}:P
ldlat-stores  store       cpu_core/mem-stores/P
mem-ldst      load,store  <not supported> it needs AMD's IBS
$ evc explain --target p-cores cycles,instructions
cpu_core: 8 general and 4 fixed counters (Intel's Software Developer's Manual, volume 3B)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0     100%  general 0-7, fixed 1   cycles
  fixed 0       100%  general 0-7, fixed 0   instructions

Counting with no counter shared takes 1 run.
$ evc decode --target p-cores type=0,config=1
0:0x1
  label   instructions
  pmu     cpu_core
$ evc emit --target p-cores cycles | grep -c cpu_atom
0
[1]
$ evc --dump-attr --target p-cores --topdown | grep -c cpu_atom
0
[1]

# `grep -r .` leaves the empty file out.
$ grep -v -e ':$' -e '^#' p-cores >grepped
$ on grepped
$ attr cycles,cpu_atom/cycles/
#0 cpu_core/cycles/  type=0 config=0x400000000
#1 cpu_atom/cycles/  <not supported> cpu_atom has no online CPU: this target lacks such cores, or they are off

# Arm keeps offline CPUs in `cpus`. The kernel might give a generic event or a raw code to the PMU
# that is offline, so they carry the type of the other.
$ evc snapshot --target arm64-biglittle | sed 's,cpu/online:.*,cpu/online:4-7,' >big
$ on big
$ attr cycles,armv8_cortex_a76/instructions/,r11,inst_retired,armv8_cortex_a55/inst_retired/
#0 armv8_cortex_a76/cycles/  type=0 config=0x1500000000
#1 armv8_cortex_a76/instructions/  type=0 config=0x1500000001
#2 cpu_cycles  type=21 config=0x11
#3 inst_retired  type=21 config=8
#4 armv8_cortex_a55/inst_retired/  <not supported> armv8_cortex_a55 has no online CPU: it counts only on 0-3
$ evc decode --target big type=0,config=0x1500000001
armv8_cortex_a76/instructions/
  pmu     armv8_cortex_a76
$ evc decode --target big type=4,config=0x7777
4:0x7777
  pmu     armv8_cortex_a76
  terms   event = 0x7777

# So too for E-cores alone, which do not take the P-cores' tables.
$ sed -e 's,cpu_core/cpus:.*,cpu_core/cpus:,' -e 's,cpu/online:.*,cpu/online:4-7,' whole >e-cores
$ on e-cores
$ attr --cpuid alderlake cycles,r3c,slots,uops_retired.slots
#0 cpu_atom/cycles/  type=0 config=0xe00000000
#1 cpu_atom/cpu-cycles/  type=14 config=0x3c
#2 slots  <not supported> slots is an event of cpu_core, and cpu_core has no online CPU: this target lacks such cores, or they are off
#3 uops_retired.slots  <not supported> uops_retired.slots is an event of cpu_core, and cpu_core has no online CPU: this target lacks such cores, or they are off

# No core type is left.
$ pmus none armv8_pmuv3_0/type:8 armv8_pmuv3_0/cpus:
$ attr --strict cycles
error: armv8_pmuv3_0 has no online CPU: this target lacks such cores, or they are off
  cycles
  ^~~~~~
[1]
