# A PMU's short name, and another vendor's name for it.
$ on amd-zen4
$ attr l3/event=4/
error: unknown PMU 'l3'
  l3/event=4/
  ^~
hint: did you mean 'amd_l3'?
[1]
$ attr DF/event=4/
error: unknown PMU 'DF'
  DF/event=4/
  ^~
hint: did you mean 'amd_df'?
[1]
$ attr umc_0/event=1/
error: unknown PMU 'umc_0'
  umc_0/event=1/
  ^~~~~
hint: did you mean 'amd_umc'?
[1]
$ attr ibs//
error: unknown PMU 'ibs'
  ibs//
  ^~~
hint: did you mean 'ibs_fetch' or 'ibs_op'?
[1]
$ attr imc/event=4/,uncore_cha/event=1/
#0 imc/event=4/  <not supported> this target has no PMU imc; it exists on intel-alderlake, intel-sapphirerapids and intel-skylakex; for the memory controllers it has amd_umc
#1 uncore_cha/event=1/  <not supported> this target has no PMU uncore_cha; it exists on intel-sapphirerapids and intel-skylakex; for the last-level cache it has amd_l3
$ on intel-skylakex
$ attr l3/event=4/
error: unknown PMU 'l3'
  l3/event=4/
  ^~
hint: did you mean 'uncore_cha'?
[1]
$ attr df/event=4/
error: unknown PMU 'df'
  df/event=4/
  ^~
hint: did you mean 'amd_df'?
[1]
$ attr amd_umc/event=1/
#0 amd_umc/event=1/  <not supported> amd_umc is an uncore PMU of AMD, which this target lacks; for the memory controllers it has uncore_imc
$ attr MSR
error: 'MSR' is a PMU, not an event
  MSR
  ^~~
hint: write msr/EVENT/, or msr// for its default
[1]
$ on arm64-neoverse-n1
$ attr spe//
error: unknown PMU 'spe'
  spe//
  ^~~
hint: did you mean 'arm_spe'?
[1]

# A term of another vendor, model or PMU.
$ attr armv8_pmuv3_0/offcore_rsp=1/
error: armv8_pmuv3_0 has no term 'offcore_rsp': it is an Intel term
  armv8_pmuv3_0/offcore_rsp=1/
                ^~~~~~~~~~~
hint: its fields are event, long, rdpmc, threshold, threshold_compare and threshold_count
[1]
$ on amd-zen4
$ attr cpu/event=0xb7,offcore_rsp=1/
error: cpu has no term 'offcore_rsp': it is an Intel term
  cpu/event=0xb7,offcore_rsp=1/
                 ^~~~~~~~~~~
hint: its fields are cmask, edge, event, inv and umask
[1]
$ attr cpu/event=0x76,any/
error: cpu has no term 'any': it is an Intel term, which went out with Ice Lake
  cpu/event=0x76,any/
                 ^~~
hint: its fields are cmask, edge, event, inv and umask
[1]
$ attr cpu/long=1/
error: cpu has no term 'long': it is an Arm term
  cpu/long=1/
      ^~~~
hint: its fields are cmask, edge, event, inv and umask
[1]
$ attr cpu/rand_en/
error: cpu has no term 'rand_en': it is a term of ibs_fetch
  cpu/rand_en/
      ^~~~~~~
hint: its fields are cmask, edge, event, inv and umask
[1]
$ on intel-alderlake
$ attr cpu_core/event=0x3c,any=1/
error: cpu_core has no term 'any': it is an Intel term, which went out with Ice Lake
  cpu_core/event=0x3c,any=1/
                      ^~~
hint: its fields are cmask, edge, event, frontend, inv, ldlat, offcore_rsp, pc and umask
[1]
$ attr cpu_core/event=0x3c,in_tx/
error: cpu_core has no term 'in_tx': it is an Intel term, for CPUs with TSX turned on
  cpu_core/event=0x3c,in_tx/
                      ^~~~~
hint: its fields are cmask, edge, event, frontend, inv, ldlat, offcore_rsp, pc and umask
[1]
$ attr cpu_atom/frontend=1/
error: cpu_atom has no term 'frontend': it is a term of cpu_core
  cpu_atom/frontend=1/
           ^~~~~~~~
hint: its fields are cmask, edge, event, inv, ldlat, offcore_rsp, pc and umask
[1]
$ attr cpu_core/sliceid=1/
error: cpu_core has no term 'sliceid': it is an AMD term
  cpu_core/sliceid=1/
           ^~~~~~~
hint: its fields are cmask, edge, event, frontend, inv, ldlat, offcore_rsp, pc and umask
[1]

# Registers that only some CPUs have.
$ attr cstate_core/c3-residency/,cstate_pkg/c9-residency/,msr/irperf/,ptsc
#0 cstate_core/c3-residency/  <not supported> cstate_core has no c3-residency: each Intel model counts only some idle states
#1 cstate_pkg/c9-residency/  <not supported> cstate_pkg has no c9-residency: each Intel model counts only some idle states
#2 msr/irperf/  <not supported> msr has no irperf: only AMD has that register, since Zen, and most hypervisors hide it
#3 ptsc  <not supported> msr has no ptsc: only AMD's families 15h and 16h have that register
$ on amd-zen4
$ attr power/energy-ram/
#0 power/energy-ram/  <not supported> power has no energy-ram: the CPU does not meter that domain; most of Intel's do
$ on intel-alderlake
$ attr power_core/energy-core/,cstate_module/c6-residency/
#0 power_core/energy-core/  <not supported> power_core is the RAPL energy meter of an x86 CPU, which this target lacks
#1 cstate_module/c6-residency/  <not supported> cstate_module is Intel's idle-state counters, which this target lacks

# A machine with no core PMU lacks these for other reasons.
$ pmus vm msr/type:9 msr/format/event:config:0-63 msr/events/tsc:event=0
$ echo /proc/sys/kernel/arch:x86_64 >>vm
$ attr msr/aperf/,mperf,energy-pkg,cas_count_read,unc_m_cas_count.rd,mem-loads
#0 msr/aperf/  <not supported> msr has no aperf: the CPU does not offer that register, as is usual in a virtual machine
#1 mperf  <not supported> msr has no mperf: the CPU does not offer that register, as is usual in a virtual machine
#2 energy-pkg  <not supported> energy-pkg is an event of the PMU power, which this target lacks
#3 cas_count_read  <not supported> this target has no cas_count_read; it exists on intel-sapphirerapids and intel-skylakex
#4 unc_m_cas_count.rd  <not supported> this target has no unc_m_cas_count.rd; it exists on broadwellde, broadwellx, cascadelakex and 9 more
#5 mem-loads  <not supported> this target has no core PMU, as is usual in a virtual machine; mem-loads exists on intel-alderlake, intel-haswell, intel-sapphirerapids and 2 more

# An Arm board needs a PMU node in its device tree.
$ board() {
>   pmus board software/type:1
>   echo /proc/sys/kernel/arch:$1 >>board
>   shift
>   for line; do echo /sys/firmware/devicetree/base/$line >>board; done
>   attr --strict cycles 2>&1 | head -1
> }
$ board aarch64 compatible:raspberrypi,4-model-b soc/pmu@ff310000/name:pmu
error: this target has no core PMU: its device tree has no PMU node, which a newer one or an overlay can add
$ board armv7l compatible:raspberrypi,3-model-b
error: this target has no core PMU: its device tree has no PMU node, which a newer one or an overlay can add
$ board aarch64 compatible:raspberrypi,4-model-b arm-pmu/name:arm-pmu
error: this target has no core PMU: its device tree has a PMU node, but no driver took it (see dmesg, and CONFIG_ARM_PMU)
$ board aarch64 compatible:linux,dummy-virt
error: this target has no core PMU, as is usual in a virtual machine
$ board aarch64
error: this target has no core PMU, as is usual in a virtual machine, or on a board whose device tree has no PMU node
