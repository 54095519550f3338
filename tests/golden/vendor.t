# A vendor's event, in any case, with terms over its own.
$ on intel-skylakex
$ attr mem_load_retired.l3_miss,MEM_LOAD_RETIRED.L3_MISS:upp,cpu/uops_issued.any,cmask=1,inv/
#0 mem_load_retired.l3_miss  type=4 config=0x20d1 sample_period=100007
#1 mem_load_retired.l3_miss:upp  type=4 config=0x20d1 sample_period=100007 exclude_kernel=1 exclude_hv=1 precise_ip=2
#2 uops_issued.stall_cycles  type=4 config=0x180010e sample_period=2000003
# One event for each box, with the table's scale and unit.
$ attr unc_m_cas_count.rd,llc_misses.mem_read
#0 uncore_imc_0/cas_count_read/  [cpus 0,2] [uncore] [it is read once for each package] type=13 config=0x304
#1 uncore_imc_1/cas_count_read/  [cpus 0,2] [uncore] [it is read once for each package] type=14 config=0x304
#2 uncore_imc_2/cas_count_read/  [cpus 0,2] [uncore] [it is read once for each package] type=15 config=0x304
#3 uncore_imc_0/cas_count_read/  [cpus 0,2] [scale 64] [unit Bytes] [uncore] [it is read once for each package] type=13 config=0x304
#4 uncore_imc_1/cas_count_read/  [cpus 0,2] [scale 64] [unit Bytes] [uncore] [it is read once for each package] type=14 config=0x304
#5 uncore_imc_2/cas_count_read/  [cpus 0,2] [scale 64] [unit Bytes] [uncore] [it is read once for each package] type=15 config=0x304
# Each type of core has its own table.
$ on intel-alderlake
$ attr inst_retired.any,topdown_fe_bound.all,cpu_atom/topdown.slots/
#0 cpu_atom/instructions/  [cpus 4-7] type=14 config=0xc0 sample_period=2000003
#1 cpu_core/instructions/  [cpus 0-3] type=4 config=0xc0 sample_period=2000003
#2 cpu_atom/topdown-fe-bound/  [cpus 4-7] type=14 config=0x71 sample_period=1000003
#3 cpu_atom/topdown.slots/  <not supported> cpu_atom has no topdown.slots; cpu_core has
$ on arm64-biglittle
$ attr br_cond_pred,l2d_cache_rd
#0 br_cond_pred  [cpus 0-3] type=20 config=0xc9
#1 armv8_cortex_a55/l2d_cache_rd/  [cpus 0-3] type=20 config=0x50
#2 armv8_cortex_a76/l2d_cache_rd/  [cpus 4-7] type=21 config=0x50
$ on power9
$ attr PM_RUN_CYC
#0 pm_run_cyc  type=4 config=0x200f4
$ on s390-z15
$ attr dflt_access
#0 DFLT_ACCESS  type=23 config=0xf7
$ on riscv-sifive-u74
$ attr integer_load_retired
#0 integer_load_retired  type=4 config=0x200
# Typos get the nearest real names.
$ on intel-skylakex
$ attr mem_load_retired.l3_mis
error: unknown event 'mem_load_retired.l3_mis'
  mem_load_retired.l3_mis
  ^~~~~~~~~~~~~~~~~~~~~~~
hint: did you mean 'mem_load_retired.l3_miss'?
[1]
$ attr cpu/uops_isued.any/
error: cpu has no event or term 'uops_isued.any'
  cpu/uops_isued.any/
      ^~~~~~~~~~~~~~
hint: did you mean 'uops_issued.any'?
[1]
$ attr mem_load_retired
error: mem_load_retired needs a unit mask
  mem_load_retired
  ^~~~~~~~~~~~~~~~
hint: it has fb_hit, l1_hit, l1_miss, l2_hit, l2_miss, l3_hit, l3_miss and HIT_LFB
[1]
$ attr pm_run_cyk
error: unknown event 'pm_run_cyk'
  pm_run_cyk
  ^~~~~~~~~~
hint: did you mean 'pm_run_cyc'?
[1]
$ attr uncore_chaa/event=1/
error: unknown PMU 'uncore_chaa'
  uncore_chaa/event=1/
  ^~~~~~~~~~~
hint: did you mean 'uncore_cha'?
[1]
$ attr cpu/event=1,umsk=2/
error: cpu has no term 'umsk'
  cpu/event=1,umsk=2/
              ^~~~
hint: did you mean 'umask'?
[1]
# Another CPU's event is unavailable, and so is one whose PMU is missing.
$ attr PM_RUN_CYC,ls_dispatch.ld_dispatch,cpu/topdown.slots/
#0 PM_RUN_CYC  <not supported> this target has no PM_RUN_CYC; it exists on compat, power10, power8 and 1 more
#1 ls_dispatch.ld_dispatch  <not supported> this target has no ls_dispatch.ld_dispatch; it exists on amdzen1, amdzen2, amdzen3 and 2 more
#2 cpu/topdown.slots/  <not supported> this target has no topdown.slots; it exists on alderlake, arrowlake, emeraldrapids and 10 more
$ on intel-sapphirerapids
$ attr unc_u_event_msg.doorbell_rcvd
#0 unc_u_event_msg.doorbell_rcvd  <not supported> this CPU has unc_u_event_msg.doorbell_rcvd on the PMU uncore_ubox, which this target lacks
# A virtual machine is called that, and a typo there is still a typo.
$ pmus vm software/type:1
$ printf '/proc/cpuinfo:%s\n' 'vendor_id : GenuineIntel' 'cpu family : 6' 'model : 85' 'stepping : 4' >>vm
$ attr mem_load_retired.l3_miss,cpu/mem_load_retired.l3_miss/,PM_RUN_CYC
#0 mem_load_retired.l3_miss  <not supported> this target has no core PMU, as is usual in a virtual machine
#1 cpu/mem_load_retired.l3_miss/  <not supported> this target has no core PMU, as is usual in a virtual machine
#2 PM_RUN_CYC  <not supported> this target has no core PMU, as is usual in a virtual machine; PM_RUN_CYC exists on compat, power10, power8 and 1 more
$ attr mem_load_retired.l3_mis
error: unknown event 'mem_load_retired.l3_mis'
  mem_load_retired.l3_mis
  ^~~~~~~~~~~~~~~~~~~~~~~
hint: did you mean 'mem_load_retired.l3_miss'?
[1]
$ attr cpu/mem_load_retired.l3_mis/
error: unknown event 'mem_load_retired.l3_mis'
  cpu/mem_load_retired.l3_mis/
      ^~~~~~~~~~~~~~~~~~~~~~~
hint: did you mean 'mem_load_retired.l3_miss'?
[1]
# On a CPU that no table has, sysfs events work, and the message says how to add the rest.
$ evc snapshot --target intel-skylakex | sed 's/\(:model.*\)85$/\1250/' >future
$ on future
$ attr mem-loads,mem_load_retired.l3_miss
warning: no catalog has the CPU GenuineIntel-6-FA-4, so only the events in sysfs are known
hint: an earlier CPU's codes may count something else on it, so they are not used
#0 mem-loads  type=4 config=0x1cd config1=3
#1 mem_load_retired.l3_miss  <not supported> mem_load_retired.l3_miss exists on alderlake, arrowlake, cascadelakex and 12 more, but evc has no table for the CPU GenuineIntel-6-FA-4: run evc-import on a newer kernel's tools/perf/pmu-events, and pass the result as --catalog
$ attr brand_new.event
error: unknown event 'brand_new.event'
  brand_new.event
  ^~~~~~~~~~~~~~~
hint: evc has no table for the CPU GenuineIntel-6-FA-4: run evc-import on a newer kernel's tools/perf/pmu-events, and pass the result as --catalog
[1]
$ printf '%s\n' 'evc-catalog 1' 'model x86 future' 'cpu 1 GenuineIntel-6-FA-*' 'pmu core' \
> 	'event brand_new.event event=0x12,umask=0x34' >future.catalog
$ attr --catalog future.catalog brand_new.event
#0 brand_new.event  type=4 config=0x3412
$ (export EVC_CATALOG=future.catalog && attr brand_new.event)
#0 brand_new.event  type=4 config=0x3412
$ attr --catalog missing.catalog brand_new.event
error: cannot read the catalog missing.catalog: No such file or directory
[1]
# --cpuid takes an identifier or a model's name.
$ attr --cpuid GenuineIntel-6-7E-5 topdown.slots
#0 topdown.slots  type=4 config=0x400 sample_period=10000003
$ attr --cpuid haswell mem_load_uops_retired.l3_miss
#0 mem_load_uops_retired.l3_miss  type=4 config=0x20d1 sample_period=100003
$ attr --cpuid haswel cycles
error: 'haswel' is neither a model of CPU nor an identifier
hint: did you mean 'haswell'?
[1]
$ attr --cpuid GenuineIntel-6-FB-1 cycles
warning: no catalog has the CPU GenuineIntel-6-FB-1, so only the events in sysfs are known
#0 cycles  type=0 config=0
# An SoC's tables go by the PMU's name and identifier.
$ pmus soc imx8_ddr0/type:9 imx8_ddr0/identifier:i.MX8MM imx8_ddr0/format/event:config:0-7 imx8_ddr0/cpumask:0 \
> 	hisi_sccl1_l3c0/type:10 hisi_sccl1_l3c0/format/event:config:0-7 hisi_sccl1_l3c0/cpumask:0
$ echo /sys/devices/system/cpu/cpu0/regs/identification/midr_el1:0x00000000481fd010 >>soc
$ attr imx8mm_ddr.read,imx8mq_ddr.read,rd_cpipe
#0 imx8mm_ddr.read  [cpus 0] [uncore] type=9 config=0x35
#1 imx8mq_ddr.read  <not supported> this target has no imx8mq_ddr.read; it exists on imx8mq-sys
#2 rd_cpipe  [cpus 0] [uncore] type=10 config=0
