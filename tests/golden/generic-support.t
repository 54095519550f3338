# A driver maps only some of the generic events, and each type of core has its own.
$ evc list --target intel-alderlake hardware cache
Hardware events:
  cycles OR cpu-cycles                          0:0x0
  instructions                                  0:0x1
  cache-references                              0:0x2
  cache-misses                                  0:0x3
  branches OR branch-instructions               0:0x4
  branch-misses                                 0:0x5
  bus-cycles                                    0:0x6
  ref-cycles                                    0:0x9

Cache events:
  L1-dcache-loads                               3:0x0
  L1-dcache-load-misses                         3:0x10000
      only on cpu_core
  L1-dcache-stores                              3:0x100
  L1-icache-loads                               3:0x1
      only on cpu_atom
  L1-icache-load-misses                         3:0x10001
  LLC-loads                                     3:0x2
  LLC-load-misses                               3:0x10002
  LLC-stores                                    3:0x102
  LLC-store-misses                              3:0x10102
  dTLB-loads                                    3:0x3
  dTLB-load-misses                              3:0x10003
  dTLB-stores                                   3:0x103
  dTLB-store-misses                             3:0x10103
  iTLB-load-misses                              3:0x10004
  branch-loads                                  3:0x5
  branch-load-misses                            3:0x10005
  node-loads                                    3:0x6
      only on cpu_core
  node-load-misses                              3:0x10006
      only on cpu_core
$ names() { evc list --names --target "$@" | xargs; }
$ names intel-alderlake --pmu cpu_atom cache
L1-dcache-loads L1-dcache-stores L1-icache-loads L1-icache-load-misses LLC-loads LLC-load-misses LLC-stores LLC-store-misses dTLB-loads dTLB-load-misses dTLB-stores dTLB-store-misses iTLB-load-misses branch-loads branch-load-misses
$ names intel-haswell cache
L1-dcache-loads L1-dcache-load-misses L1-dcache-stores L1-icache-load-misses LLC-loads LLC-load-misses LLC-stores LLC-store-misses dTLB-loads dTLB-load-misses dTLB-stores dTLB-store-misses iTLB-loads iTLB-load-misses branch-loads branch-load-misses node-loads node-load-misses node-stores node-store-misses
$ names intel-skylakex cache
L1-dcache-loads L1-dcache-load-misses L1-dcache-stores L1-icache-load-misses LLC-loads LLC-load-misses LLC-stores LLC-store-misses dTLB-loads dTLB-load-misses dTLB-stores dTLB-store-misses iTLB-loads iTLB-load-misses branch-loads branch-load-misses node-loads node-load-misses node-stores node-store-misses
$ names intel-sapphirerapids cache
L1-dcache-loads L1-dcache-load-misses L1-dcache-stores L1-icache-load-misses LLC-loads LLC-load-misses LLC-stores LLC-store-misses dTLB-loads dTLB-load-misses dTLB-stores dTLB-store-misses iTLB-load-misses branch-loads branch-load-misses node-loads node-load-misses
$ names amd-zen4 hardware cache
cycles instructions cache-references cache-misses branches branch-misses stalled-cycles-frontend ref-cycles L1-dcache-loads L1-dcache-load-misses L1-dcache-prefetches L1-icache-loads L1-icache-load-misses dTLB-loads dTLB-load-misses iTLB-loads iTLB-load-misses branch-loads branch-load-misses

# Arm's and POWER's drivers tell in sysfs. A device tree's name for the core adds to Arm's.
$ names arm64-neoverse-n1 hardware cache
cycles instructions cache-references cache-misses branches branch-misses bus-cycles stalled-cycles-frontend stalled-cycles-backend L1-dcache-loads L1-dcache-load-misses L1-icache-loads L1-icache-load-misses LLC-loads LLC-load-misses dTLB-loads dTLB-load-misses iTLB-loads iTLB-load-misses branch-loads branch-load-misses
$ pmus pi armv8_cortex_a72/type:8 armv8_cortex_a72/cpus:0 armv8_cortex_a72/events/cpu_cycles:event=0x11
$ echo /proc/sys/kernel/arch:aarch64 >>pi
$ names pi hardware cache
cycles L1-dcache-loads L1-dcache-load-misses L1-dcache-stores L1-dcache-store-misses dTLB-load-misses dTLB-store-misses node-loads node-stores
$ names power9 hardware cache
cycles instructions cache-references cache-misses branches branch-misses stalled-cycles-frontend stalled-cycles-backend L1-dcache-loads L1-dcache-load-misses L1-dcache-store-misses L1-dcache-prefetches L1-icache-loads L1-icache-load-misses L1-icache-prefetches LLC-loads LLC-load-misses LLC-prefetches dTLB-load-misses iTLB-load-misses branch-loads branch-load-misses
$ names s390-z15 hardware cache
warning: no cache events: the driver of the core PMU maps none of them
cycles instructions

# Where nothing is known, as of RISC-V's firmware, nothing is held back.
$ evc list --names --target riscv-sifive-u74 hardware cache | wc -l
42

# Such an event still has perf's encoding.
$ on amd-zen4
$ attr LLC-loads
#0 LLC-loads  type=3 config=2

# But it gets no counter.
$ evc explain --target amd-zen4 'LLC-loads,{cycles,bus-cycles}'
cpu: 6 general and 0 fixed counters (AMD's Processor Programming Reference)
  COUNTER      SHARE  MAY USE                EVENT
  general 0     100%                         (NMI watchdog)
  general 1     100%  general 0-5            {cycles
  -               0%  -                       bus-cycles}
  the group of cycles cannot fit: the driver of cpu has no event for bus-cycles
    these collide: bus-cycles

on no counter:
  COUNTER      SHARE  MAY USE                EVENT
  -               0%  -                      LLC-loads
  LLC-loads cannot fit: the driver of cpu has no event for LLC-loads

Counting with no counter shared takes 1 run.
Even so, some events as typed get no counter.
[1]
$ evc explain --target intel-alderlake node-loads
cpu_core: 8 general and 4 fixed counters (Intel's Software Developer's Manual, volume 3B)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0     100%  general 0-3            node-loads

on no counter:
  COUNTER      SHARE  MAY USE                EVENT
  -               0%  -                      node-loads
  node-loads cannot fit: the driver of cpu_atom has no event for node-loads

Counting with no counter shared takes 1 run.
Even so, some events as typed get no counter.
[1]
