# By kind, with perf's words for them.
$ evc list --target power9 hw tool raw breakpoint
Hardware events:
  cycles OR cpu-cycles                          0:0x0
  instructions                                  0:0x1
  cache-references                              0:0x2
  cache-misses                                  0:0x3
  branches OR branch-instructions               0:0x4
  branch-misses                                 0:0x5
  stalled-cycles-frontend OR idle-cycles-frontend  0:0x7
  stalled-cycles-backend OR idle-cycles-backend  0:0x8

Tool events:
  duration_time
  user_time
  system_time
  num_cores                                     cores with an online CPU
  num_cpus                                      CPUs, online or not
  num_cpus_online                               online CPUs
  num_dies                                      dies with an online CPU
  num_packages                                  packages with an online CPU
  smt_on                                        1 if cores run several threads
  core_wide                                     1 if whole cores are measured
  target_cpu                                    1 if CPUs are measured, and not tasks

Breakpoints:
  mem:ADDRESS[/LENGTH][:rwx]                    reads, writes or executions of an address

Raw events:
  rNNN                                          the core PMU's config, in hex
  PMU/TERM=VALUE,.../                           `evc list pmu` shows each PMU's terms
  TYPE:CONFIG                                   those two fields of the attr
$ evc list --target power9 sw --raw-dump
cpu-clock task-clock page-faults context-switches cpu-migrations minor-faults major-faults alignment-faults emulation-faults dummy bpf-output cgroup-switches
$ evc list --target s390-z15 tx
Transaction events:
  transaction-start OR tx-start                 cpum_cf/event=0x8c/ + cpum_cf/event=0x8d/ + cpum_cf/event=0xf3/ + cpum_cf/event=0xf5/ + cpum_cf/event=0xf4/
  transaction-commit OR tx-commit               cpum_cf/event=0x8c/ + cpum_cf/event=0x8d/
  transaction-abort-all OR tx-abort OR tx-aborts  cpum_cf/event=0xf3/ + cpum_cf/event=0xf5/ + cpum_cf/event=0xf4/
$ evc list targets --names | head -n 11
amd-zen4
arm64-biglittle
arm64-neoverse-n1
generic-tx
intel-alderlake
intel-haswell
intel-sapphirerapids
intel-skylakex
power9
riscv-sifive-u74
s390-z15
$ evc list model --names 'skylake*'
skylake
skylakex

# A glob matches a whole name or alias and a word any part, in any case.
$ evc list --target intel-skylakex 'MEM_LOAD_RETIRED.L3*' '[C]S' 'llc-*-misses' --names
context-switches
LLC-load-misses
LLC-store-misses
mem_load_retired.l3_hit
mem_load_retired.l3_miss
$ evc list --target intel-skylakex mem_load_retired.l3 mem-loads l2_lines_out.useless_pref
Kernel PMU events:
  cpu/mem-loads/ OR mem-loads                   cpu/event=0xcd,umask=0x1,ldlat=3/

Vendor events:
  l2_lines_out.useless_pref                     cpu/event=0xf2,umask=0x4,period=200003/  [deprecated]
  mem_load_retired.l3_hit                       cpu/event=0xd1,umask=0x4,period=50021/  [precise]
  mem_load_retired.l3_miss                      cpu/event=0xd1,umask=0x20,period=100007/  [precise]
$ evc list --target intel-skylakex --names -- tool
error: nothing matches 'tool'
hint: `evc list --search 'tool'` finds events by meaning, and `evc list --help` has the kinds
[1]
$ evc list --target power9 --json zzz
[
]
error: nothing matches 'zzz'
hint: `evc list --search 'zzz'` finds events by meaning, and `evc list --help` has the kinds
[1]

# Numbered boxes are one, unless only some are asked for.
$ evc list --target intel-skylakex -v cas_count_read unc_m_cas_count.all
Kernel PMU events:
  uncore_imc/cas_count_read/ OR cas_count_read  uncore_imc/event=0x04,umask=0x03/
      each count is 6.10352e-05 MiB
      on uncore_imc_0 uncore_imc_1 uncore_imc_2

Vendor events:
  unc_m_cas_count.all                           uncore_imc/event=0x4,umask=0xf/
      on uncore_imc_0 uncore_imc_1 uncore_imc_2
$ evc list --target intel-skylakex --pmu imc_1 sysfs
Kernel PMU events:
  uncore_imc_1/cas_count_read/ OR cas_count_read  uncore_imc_1/event=0x04,umask=0x03/
  uncore_imc_1/cas_count_write/ OR cas_count_write  uncore_imc_1/event=0x04,umask=0x0c/
  uncore_imc_1/clockticks/ OR clockticks        uncore_imc_1/event=0x00,umask=0x00/
$ evc list --target intel-skylakex --pmu imc pmu
PMUs and their terms:
  uncore_imc
      edge event inv thresh umask
$ evc list --target amd-zen4 --pmu cpu pmu -v
PMUs and their terms:
  cpu                                           the PMU of the CPU's cores
      cmask                                     config:24-31
      edge                                      config:18
      event                                     config:0-7,32-35
      inv                                       config:23
      umask                                     config:8-15
$ evc list --target intel-skylakex --pmu uncore_icm
error: this target has no PMU 'uncore_icm'
hint: did you mean 'uncore_imc'?
[1]

# Each core type has its own row, and a name is printed once.
$ evc list --target intel-alderlake 'inst_retired.any_[p]'
Vendor events:
  inst_retired.any_p                            cpu_atom/event=0xc0,period=2000003/  [precise]
  inst_retired.any_p                            cpu_core/event=0xc0,period=2000003/  [precise]
$ evc list --target intel-alderlake 'inst_retired.any_[p]' --names
inst_retired.any_p

# Parameters, names that mean something else, and definitions that do not fit.
$ pmus odd box/type:9 box/format/event:config:0-7 box/format/chip:config1:0-3,8 \
>   'box/events/heat:event=1,chip=?' box/events/heat.unit:C box/events/heat.scale:0.5 \
>   box/events/read:event=2 box/events/time:event=3 box/events/wide:event=0x100 box/events/alien:umask=1 \
>   x_l2/type:10 x_l2/cpumask:0 x_l3/type:11 x_l3/cpumask:0 \
>   x_ddr0/type:12 x_ddr0/cpumask:0 x_ddr1/type:13 x_ddr1/cpumask:0 x_ddr1/events/act:config=1 \
>   x_ddr0/events/act:config=1 x_ddr1/events/clock:config=2,config=4
$ evc list --target odd sysfs -v
Kernel PMU events:
  box/heat,chip=?/                              box/event=1,chip=?/
      each count is 0.5 C
      chip                                      config1:0-3,8
  box/read/                                     box/event=2/
  box/event=time/ OR time                       box/event=3/
  x_ddr/act/ OR act                             x_ddr/config=1/
      on x_ddr0 x_ddr1
  x_ddr1/clock/ OR clock                        x_ddr1/config=0x6/
$ evc list --target odd sysfs pmu --json
[
{"name":"box/heat,chip=?/","kind":"sysfs","pmu":"box","encoding":"box/event=1,chip=?/","unit":"C","scale":0.5,"fields":[{"name":"chip","layout":"config1:0-3,8","bits":5}]},
{"name":"box/read/","kind":"sysfs","pmu":"box","encoding":"box/event=2/"},
{"name":"box/event=time/","kind":"sysfs","aliases":["time"],"pmu":"box","encoding":"box/event=3/"},
{"name":"x_ddr/act/","kind":"sysfs","aliases":["act"],"pmu":"x_ddr","boxes":["x_ddr0","x_ddr1"],"encoding":"x_ddr/config=1/"},
{"name":"x_ddr1/clock/","kind":"sysfs","aliases":["clock"],"pmu":"x_ddr1","encoding":"x_ddr1/config=0x6/"},
{"name":"box","kind":"pmu","pmu":"box","fields":[{"name":"chip","layout":"config1:0-3,8","bits":5},{"name":"event","layout":"config:0-7","bits":8}]},
{"name":"x_ddr","kind":"pmu","pmu":"x_ddr","boxes":["x_ddr0","x_ddr1"]},
{"name":"x_l2","kind":"pmu","pmu":"x_l2"},
{"name":"x_l3","kind":"pmu","pmu":"x_l3"}
]

# A kind that the machine lacks is explained.
$ evc list --target odd hw cache vendor tracepoint
warning: no hardware events: this target has no core PMU, as is usual in a virtual machine
warning: no cache events: this target has no core PMU, as is usual in a virtual machine
warning: no vendor events: this target has no core PMU, as is usual in a virtual machine
warning: no tracepoint events: this snapshot has no tracefs
$ printf '/sys/kernel/tracing/events/%s\n' sched/sched_switch/id:316 ftrace/bprint/format:x >>odd
$ printf '# captured /sys/kernel/tracing/events\n' >>odd
$ evc list --target odd tracepoint
Tracepoints:
  sched:sched_switch                            2:0x13c

# Completion.
$ evc list --target odd --complete '{cs,sched:'
{cs,sched:sched_switch
$ evc list --target odd --complete 'mem:0x10/8,x_'
mem:0x10/8,x_ddr/
mem:0x10/8,x_l2/
mem:0x10/8,x_l3/
$ evc list --target odd --complete 'box/event=1,c'
box/event=1,chip=
box/event=1,config
box/event=1,config1
box/event=1,config2
box/event=1,config3
box/event=1,config4
box/event=1,call-graph
box/event=1,cpu
$ evc list --target odd --complete 'box/read/,x_ddr/a'
box/read/,x_ddr/act
box/read/,x_ddr/aux-output
box/read/,x_ddr/aux-sample-size
box/read/,x_ddr/aux-action
$ evc list --json --names
error: give only one of --json, --names, --raw-dump and --complete
[2]

# A catalog's descriptions, and its models.
$ printf '%s\n' 'evc-catalog 1' 'model x86 future' 'cpu 1 GenuineIntel-6-FA-*' 'pmu core' \
>   'event brand_new.event event=0x12,umask=0x34 precise' 'about Counts "new" things' >future.catalog
$ evc list --target intel-haswell --catalog future.catalog --cpuid future vendor
Vendor events:
  brand_new.event                               cpu/event=0x12,umask=0x34/  [precise]
      Counts "new" things
$ evc list --target intel-haswell --catalog future.catalog --cpuid future vendor --json
[
{"name":"brand_new.event","kind":"vendor","pmu":"cpu","encoding":"cpu/event=0x12,umask=0x34/","description":"Counts \"new\" things","precise":true}
]
$ evc list --catalog future.catalog model futu
CPU models:
  future
