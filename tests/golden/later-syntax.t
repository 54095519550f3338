# What perf has gained since 6.12.

$ pmus acr cpu/type:4 cpu/format/event:config:0-7 cpu/format/acr_mask:config2:0-63 msr/type:9

# Generic events by number.
$ attr cpu/legacy-hardware-config=1/,cpu/legacy-cache-config=0x10002/
#0 instructions  type=0 config=1
#1 LLC-load-misses  type=3 config=0x10002
$ attr cpu/legacy-hardware-config=10/
error: no generic event has this number
  cpu/legacy-hardware-config=10/
                             ^~
hint: they go from 0 to 9
[1]
$ attr cpu/legacy-cache-config=0x20000/
error: no generic event has this number
  cpu/legacy-cache-config=0x20000/
                          ^~~~~~~
hint: it is CACHE | OPERATION << 8 | RESULT << 16, up to 6, 2 and 1
[1]
$ attr msr/legacy-hardware-config=1/
error: only a core PMU takes 'legacy-hardware-config'
  msr/legacy-hardware-config=1/
      ^~~~~~~~~~~~~~~~~~~~~~
hint: name one, as in cpu/legacy-hardware-config=1/
[1]
$ attr cpu/cycles,legacy-hardware-config=1/
error: this is a second event, and terms describe one
  cpu/cycles,legacy-hardware-config=1/
             ^~~~~~~~~~~~~~~~~~~~~~~~
hint: give each its own slashes: pmu/a/,pmu/b/
[1]

# Either period gives the other, and the masks go by the place in the group.
$ attr '{cpu/event=1,period=200000/,cpu/event=2,ratio-to-prev=0.5/}'
#0 cpu/event=1,acr_mask=2/  [group as its leader] type=4 config=1 sample_period=200000 config2=2
#1 cpu/event=2,acr_mask=3/  [group led by #0] type=4 config=2 sample_period=100000 config2=3
$ attr '{cycles,branch-misses,instructions/period=1000,ratio-to-prev=20/}'
#0 cycles  [group as its leader] type=0 config=0
#1 branch-misses/config2=4/  [group led by #0] type=0 config=5 sample_period=50 config2=4
#2 instructions/config2=6/  [group led by #0] type=0 config=1 sample_period=1000 config2=6
$ attr '{cycles,instructions/ratio-to-prev=2/}'
error: ratio-to-prev needs a period to start from
  {cycles,instructions/ratio-to-prev=2/}
          ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: give period= to this event or to the one before it
[1]
$ attr '{cycles/period=10/,instructions/period=30,ratio-to-prev=2/}'
error: the ratio gives this event a period of 20, and it has a rate of its own
  {cycles/period=10/,instructions/period=30,ratio-to-prev=2/}
                     ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: give period= to one of the two events
[1]
$ attr '{cycles/period=10/,instructions/ratio-to-prev=0.01/}'
error: the ratio gives this event a period of 0.1
  {cycles/period=10/,instructions/ratio-to-prev=0.01/}
                     ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: change the ratio or the period
[1]
$ attr '{cycles/period=10/,instructions/ratio-to-prev=0/}'
error: '0' is not a ratio
  ...s/period=10/,instructions/ratio-to-prev=0/}
                                             ^
hint: write a number above 0, such as 2 or 0.05
[1]
$ attr '{faults/period=10/,instructions/ratio-to-prev=2/}'
error: ratio-to-prev needs an event of the same core PMU before it in a group
  {faults/period=10/,instructions/ratio-to-prev=2/}
                     ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: write {A/period=100000/,B/ratio-to-prev=2/}
[1]
$ attr '{cycles/period=10/,instructions/ratio-to-prev=2/,branches/ratio-to-prev=2/}'
error: ratio-to-prev sets the acr_mask of two events, and one has it already
  ...eriod=10/,instructions/ratio-to-prev=2/,branches/ratio-to-prev=2/}
                                             ^~~~~~~~~~~~~~~~~~~~~~~~~
hint: give each event its own period= and acr_mask= instead
[1]

$ on intel-alderlake
$ attr cpu_atom/legacy-hardware-config=1/
#0 instructions/cpu=cpu_atom/  [cpus 4-7] type=0 config=0xe00000001
$ attr '{cycles/period=10/,instructions/ratio-to-prev=2/}'
warning: cpu_atom has no acr_mask, so ratio-to-prev sets only the periods
  {cycles/period=10/,instructions/ratio-to-prev=2/}
                     ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: auto counter reload needs an Intel core that has it, and Linux 6.16
warning: cpu_core has no acr_mask, so ratio-to-prev sets only the periods
  {cycles/period=10/,instructions/ratio-to-prev=2/}
                     ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: auto counter reload needs an Intel core that has it, and Linux 6.16
#0 cpu_atom/cycles/  [cpus 4-7] [group as its leader] type=0 config=0xe00000000 sample_period=10
#1 instructions/cpu=cpu_atom/  [cpus 4-7] [group led by #0] type=0 config=0xe00000001 sample_period=20
#2 cpu_core/cycles/  [cpus 0-3] [group as its leader] type=0 config=0x400000000 sample_period=10
#3 instructions/cpu=cpu_core/  [cpus 0-3] [group led by #2] type=0 config=0x400000001 sample_period=20
$ attr 'msr/tsc,cpu=cpu_atom/,tool/num_cpus,cpu=cpu_core/'
#0 msr/tsc/  [cpus 4-7] type=17 config=0
#1 tool/num_cpus,cpu=cpu_core/  [cpus 0-3] [it is a level, not a running total] [it is kept by the tool, and has no attr]
$ on intel-skylakex
$ attr 'faults/cpu=cpu_atom/'
#0 faults/cpu=cpu_atom/  <not supported> this target has no PMU cpu_atom, and so none of its CPUs

# Facts: resolved, unavailable and unknown.
$ attr num_cpus_online,tool/SMT_ON/,tool/slots/
#0 num_cpus_online  [it is a level, not a running total] [it is kept by the tool, and has no attr]
#1 tool/SMT_ON/  [it is a level, not a running total] [it is kept by the tool, and has no attr]
#2 tool/slots/  <not supported> tool/slots/ exists on arm64; this target is x86
$ attr tool/num_cpu/
error: tool has no event 'num_cpu'
  tool/num_cpu/
       ^~~~~~~
hint: did you mean 'num_cpus'?
[1]
$ attr num_core
error: unknown event 'num_core'
  num_core
  ^~~~~~~~
hint: did you mean 'num_cores'?
[1]
$ attr tool/config=5/
error: this PMU takes an event by its name
  tool/config=5/
  ^~~~~~~~~~~~~~
hint: write tool/EVENT/
[1]

# Sensors and GPUs.
$ h=/sys/class/hwmon
$ printf '%s\n' $h/hwmon1/name:nvme $h/hwmon1/temp1_input: $h/hwmon1/temp1_label:Composite \
>   $h/hwmon2/name:nvme $h/hwmon2/temp1_input: $h/hwmon3/name:it87 $h/hwmon3/in0_input: \
>   $h/hwmon3/in0_label:+12V $h/hwmon3/pwm1: '/proc/0/fdinfo/xe:drm-driver: xe' \
>   /proc/0/fdinfo/xe:drm-cycles-rcs: >>acr
$ on acr
$ evc list --target acr 'hwmon*' 'drm*'
Tool events:
  hwmon_nvme_1/temp_composite/                  temperature: Composite of nvme
  hwmon_nvme_2/temp1/                           temperature: temp1 of nvme
  hwmon_it87/in0/                               voltage: +12V of it87
  drm_xe/drm-cycles-rcs/                        cycles that the engine was busy
$ attr hwmon_nvme/temp1/,hwmon1/temp1/,temp_composite,in0,drm-cycles-rcs
#0 hwmon_nvme_1/temp_composite/  [scale 0.001] [unit 'C] [it is a level, not a running total] [it is kept by the tool, and has no attr]
#1 hwmon_nvme_2/temp1/  [scale 0.001] [unit 'C] [it is a level, not a running total] [it is kept by the tool, and has no attr]
#2 hwmon1/temp1/  [scale 0.001] [unit 'C] [it is a level, not a running total] [it is kept by the tool, and has no attr]
#3 temp_composite  [scale 0.001] [unit 'C] [it is a level, not a running total] [it is kept by the tool, and has no attr]
#4 in0  [scale 0.001] [unit V] [it is a level, not a running total] [it is kept by the tool, and has no attr]
#5 drm-cycles-rcs  [unit cycles] [it is kept by the tool, and has no attr]
$ attr temp9,temp_tctl,hwmon_k10temp/temp1/,drm_i915/drm-engine-render/
#0 temp9  <not supported> this target has no temp9: sensors come from the drivers under class/hwmon in sysfs
#1 temp_tctl  <not supported> this target has no temp_tctl: sensors come from the drivers under class/hwmon in sysfs
#2 hwmon_k10temp/temp1/  <not supported> this target has no temp1 on hwmon_k10temp: sensors come from the drivers under class/hwmon in sysfs
#3 drm_i915/drm-engine-render/  <not supported> this target has no drm-engine-render on drm_i915: a GPU's events are known only while a process that may be read has it open
$ attr temp_composit
error: this target has no event 'temp_composit'
  temp_composit
  ^~~~~~~~~~~~~
hint: did you mean 'temp_composite'?
[1]
$ attr hwmon_nvme/cycles/
error: hwmon_nvme has no event 'cycles'
  hwmon_nvme/cycles/
             ^~~~~~
hint: `evc list` shows what there is
[1]

# Linux 7.3's attr has 176 bytes.
$ evc decode --target acr type=1,size=176,config=2,sample_simd_regs_enabled=1,sample_simd_vec_reg_user=0xffff
page-faults
  also    faults
  pmu     software
  besides sample_simd_regs_enabled = 1
          sample_simd_vec_reg_user = 0xffff
