# A CPU is a target by any of its names.
$ for name in zen5 Turin 'AMD EPYC Turin' amd-zen5 ZNVER5 AuthenticAMD-26-2-1; do
>   evc snapshot --target "$name" | grep -E 'family|model' | tr -d '\t' | xargs
> done
/proc/cpuinfo:cpu family: 26 /proc/cpuinfo:model: 2
/proc/cpuinfo:cpu family: 26 /proc/cpuinfo:model: 2
/proc/cpuinfo:cpu family: 26 /proc/cpuinfo:model: 2
/proc/cpuinfo:cpu family: 26 /proc/cpuinfo:model: 2
/proc/cpuinfo:cpu family: 26 /proc/cpuinfo:model: 2
/proc/cpuinfo:cpu family: 26 /proc/cpuinfo:model: 2
$ on emerald-rapids
$ attr topdown-retiring,unc_m_cas_count.rd
#0 slots  [implied] [group as its leader] type=4 config=0x400
#1 topdown-retiring  [group led by #0] type=4 config=0x8000
#2 uncore_imc_0/cas_count_read/  [cpus 0,2] [uncore] [it is read once for each package] type=37 config=0xcf05
#3 uncore_imc_1/cas_count_read/  [cpus 0,2] [uncore] [it is read once for each package] type=38 config=0xcf05
#4 uncore_imc_2/cas_count_read/  [cpus 0,2] [uncore] [it is read once for each package] type=39 config=0xcf05
$ on Graviton3
$ attr stall_slot,LLC-load-misses
#0 stall_slot  type=18 config=0x3f
#1 LLC-load-misses  type=3 config=0x10002
$ on z16
$ attr tx-commit
#0 tx_c_tend  type=23 config=0x8c
#1 tx_nc_tend  type=23 config=0x8d
$ on power10
$ attr mem-loads
#0 mem-loads  type=4 config=0x35340401e0

# Each type of core has its own formats and events.
$ on arrowlake-h
$ attr topdown-retiring,cpu_core/event=0xc4,umask=0x101/
#0 cpu_atom/topdown-retiring/  [cpus 4-5] type=10 config=0x2c2
#1 slots  [implied] [cpus 0-3] [group as its leader] type=4 config=0x400
#2 cpu_core/topdown-retiring/  [cpus 0-3] [group led by #1] type=4 config=0x8000
#3 cpu_lowpower/topdown-retiring/  [cpus 6-7] type=9 config=0xc2
#4 cpu_core/br_inst_retired.cond_taken/  [cpus 0-3] type=4 config=0x100000001c4
$ attr cpu_lowpower/event=0xc4,umask=0x101/
error: 'umask' is 8 bits wide on cpu_lowpower, and 0x101 needs 9
  cpu_lowpower/event=0xc4,umask=0x101/
                                ^~~~~
[1]

# Nova Lake's driver calls the term offmodule_rsp, and its tables offcore_rsp.
$ on nvl
$ attr cpu_core/event=0xd6,umask=1,offmodule_rsp=5/,cpu_core/event=0xd6,umask=1,offcore_rsp=5/
#0 cpu_core/mem_load_l2_miss_retired.l3_hit_same_cbb,offmodule_rsp=5/  [cpus 0-3] type=4 config=0x1d6 config1=5
#1 cpu_core/mem_load_l2_miss_retired.l3_hit_same_cbb,offmodule_rsp=5/  [cpus 0-3] type=4 config=0x1d6 config1=5

# What a sketch leaves out is not said to be missing from the CPU.
$ on gnr
$ attr unc_cha_clockticks
#0 unc_cha_clockticks  <not supported> this CPU has unc_cha_clockticks on the PMU uncore_cha, which this sketch of a machine lacks

# --cpuid takes the same names.
$ evc --dump-attr --target amd-zen4 --cpuid turin ls_dispatch.all | grep config
          config = 0x729

# A file comes before a CPU's name.
$ evc snapshot --target power9 > zen5
$ evc snapshot --target zen5 | grep kernel/arch
/proc/sys/kernel/arch:ppc64le
$ rm zen5

$ evc --dump-attr --target graniterapid cycles
error: 'graniterapid' is neither a built-in target nor a file
hint: did you mean 'graniterapids'?
[1]
$ evc --dump-attr --target intel-zen5 cycles
error: 'intel-zen5' is neither a built-in target nor a file
hint: name a CPU, such as zen5 or graviton3, or one of amd-zen4, arm64-biglittle, arm64-neoverse-n1, generic-tx, intel-alderlake, intel-haswell, intel-sapphirerapids, intel-skylakex, power9, riscv-sifive-u74 or s390-z15
[1]

# A CPU that is newer than the tables gets no other CPU's events, and one warning if it asks for some.
$ evc snapshot --target zen6 | sed 's/^\(.*cpu family.*\) 26$/\1 27/' > newer.txt
$ on newer.txt
$ attr cycles
#0 cycles  type=0 config=0
$ attr ex_ret_instr,ex_ret_brn
warning: no catalog has the CPU AuthenticAMD-27-50-0, so only the events in sysfs are known
hint: an earlier CPU's codes may count something else on it, so they are not used
#0 ex_ret_instr  <not supported> ex_ret_instr exists on amdzen1, amdzen2, amdzen3 and 3 more, but evc has no table for the CPU AuthenticAMD-27-50-0: run evc-import on a newer kernel's tools/perf/pmu-events, and pass the result as --catalog
#1 ex_ret_brn  <not supported> ex_ret_brn exists on amdzen1, amdzen2, amdzen3 and 3 more, but evc has no table for the CPU AuthenticAMD-27-50-0: run evc-import on a newer kernel's tools/perf/pmu-events, and pass the result as --catalog

# A listing says what is a sketch, and so does a snapshot, which stays one.
$ evc list target '*rapids'
Built-in targets:
  intel-sapphirerapids
  sapphirerapids                                the same as intel-sapphirerapids
  emeraldrapids                                 a sketch, with the PMUs of intel-sapphirerapids
  graniterapids                                 a sketch, with only cpu and msr
$ evc snapshot --target gnr > gnr.txt; grep sketch gnr.txt
# sketch of graniterapids
[0]
$ on gnr.txt; attr unc_cha_clockticks
#0 unc_cha_clockticks  <not supported> this CPU has unc_cha_clockticks on the PMU uncore_cha, which this sketch of a machine lacks
