# libpfm4's spelling. The configs are those that libpfm4 4.13 gives.
$ on intel-skylakex
$ attr UOPS_ISSUED:ANY,uops_issued:any:u,UOPS_ISSUED:ANY:c=1:i=1:u,UOPS_ISSUED:ANY:e:c=1:t,skx::BR_MISP_RETIRED:ALL_BRANCHES:k
#0 topdown-slots-issued  type=4 config=0x10e sample_period=2000003
#1 topdown-slots-issued:u  type=4 config=0x10e sample_period=2000003 exclude_kernel=1 exclude_hv=1
#2 uops_issued.stall_cycles:u  type=4 config=0x180010e sample_period=2000003 exclude_kernel=1 exclude_hv=1
#3 cpu/topdown-slots-issued,edge=1,any=1,cmask=1/  type=4 config=0x124010e sample_period=2000003
#4 cpu/branch-misses/k  type=4 config=0xc5 sample_period=400009 exclude_user=1 exclude_hv=1
$ attr UOPS_ISSUED:ANY:intx:period=5:pinned:mg,INST_RETIRED:PREC_DIST:precise=2:u=y:k=0,mem-loads:ldlat=30:pp
#0 cpu/topdown-slots-issued,in_tx=1/GD  type=4 config=0x10000010e sample_period=5 pinned=1 exclude_host=1
#1 inst_retired.prec_dist:upp  type=4 config=0x1c0 sample_period=2000003 exclude_kernel=1 exclude_hv=1 precise_ip=2
#2 cpu/mem-loads,ldlat=30/pp  type=4 config=0x1cd precise_ip=2 config1=0x1e
$ attr skx::UOPS_ISSUED:ANY:k=1:u=1:e=0:i=0:c=0:t=0:intx=0:intxcp=0:period=0:freq=0:excl=0
#0 topdown-slots-issued:uk  type=4 config=0x10e sample_period=2000003 exclude_hv=1
$ attr '{UOPS_ISSUED:ANY:c=2,UOPS_ISSUED:ANY/name=all/k}:u'
#0 cpu/topdown-slots-issued,cmask=2/u  [group as its leader] type=4 config=0x200010e sample_period=2000003 exclude_kernel=1 exclude_hv=1
#1 topdown-slots-issued:uk  [group led by #0] type=4 config=0x10e sample_period=2000003 exclude_hv=1

# Intel's.
$ attr CPU_CLK_UNHALTED.THREAD_P:c3:e1,UOPS_ISSUED.ANY:c1:i1:USER,L1D.REPLACEMENT:u0x4:SUP,UOPS_ISSUED.STALL_CYCLES:i0
#0 cpu/cpu-cycles,edge=1,cmask=3/  type=4 config=0x304003c sample_period=2000003
#1 uops_issued.stall_cycles:u  type=4 config=0x180010e sample_period=2000003 exclude_kernel=1 exclude_hv=1
#2 cpu/event=0x51,umask=4/k  type=4 config=0x451 sample_period=2000003 exclude_user=1 exclude_hv=1
#3 cpu/topdown-slots-issued,cmask=1/  type=4 config=0x100010e sample_period=2000003

# perf's reading comes first: here e is exclusive, not edge.
$ attr UOPS_ISSUED.ANY:e,UOPS_ISSUED.ANY:e:c=1
#0 topdown-slots-issued:e  type=4 config=0x10e sample_period=2000003 exclusive=1
#1 cpu/topdown-slots-issued,edge=1,cmask=1/  type=4 config=0x104010e sample_period=2000003

# Unit masks are ORed only if that counts them and nothing else, or if libpfm4 ORs them.
$ attr L2_RQSTS:RFO_HIT:RFO_MISS,MEM_LOAD_RETIRED:L1_HIT:L2_HIT,OFFCORE_RESPONSE:DEMAND_DATA_RD:ANY_RESPONSE
#0 l2_rqsts.all_rfo  type=4 config=0xe224 sample_period=200003
#1 cpu/event=0xd1,umask=3/  type=4 config=0x3d1 sample_period=2000003
#2 offcore_response.demand_data_rd.any_response  type=4 config=0x1b7 sample_period=100003 config1=0x10001
$ attr L2_RQSTS:RFO_HIT:CODE_RD_MISS
error: these unit masks do not combine: together they also select l2_rqsts.all_code_rd
  L2_RQSTS:RFO_HIT:CODE_RD_MISS
           ^~~~~~~~~~~~~~~~~~~~
hint: count each as an event of its own
[1]
$ attr UOPS_ISSUED:ANY:STALL_CYCLES
warning: libpfm4 ORs these unit masks, but that may not count their sum: uops_issued.any and uops_issued.stall_cycles differ in more than the mask
  UOPS_ISSUED:ANY:STALL_CYCLES
              ^~~~~~~~~~~~~~~~
hint: count each as an event of its own
#0 uops_issued.stall_cycles  type=4 config=0x180010e
$ attr CPU_CLK_UNHALTED:THREAD_P:REF_XCLK
error: these unit masks do not combine: the mask of cpu_clk_unhalted.thread_p is a number, not a set of bits
  CPU_CLK_UNHALTED:THREAD_P:REF_XCLK
                   ^~~~~~~~~~~~~~~~~
hint: count each as an event of its own
[1]
$ attr MEM_INST_RETIRED:LOCK_LOADS:SPLIT_LOADS
error: these unit masks do not combine: they share bits, and no event has the mask 0x61
  MEM_INST_RETIRED:LOCK_LOADS:SPLIT_LOADS
                   ^~~~~~~~~~~~~~~~~~~~~~
hint: count each as an event of its own
[1]

# Prefixes.
$ attr skx_unc_imc1::UNC_M_CAS_COUNT:RD:WR:t=1,skx_unc_imc9::UNC_M_CAS_COUNT:RD,skx::UNC_M_CAS_COUNT:RD,rapl::RAPL_ENERGY_PKG
#0 uncore_imc_1/unc_m_cas_count.all,thresh=1/  [cpus 0,2] [uncore] [it is read once for each package] type=14 config=0x1000f04
#1 skx_unc_imc9::UNC_M_CAS_COUNT:RD  <not supported> skx_unc_imc9:: is the PMU uncore_imc_9, which this target lacks
#2 skx::UNC_M_CAS_COUNT:RD  <not supported> skx has no UNC_M_CAS_COUNT.RD; uncore_imc_0 has
#3 power/energy-pkg/  [cpus 0,2] [scale 2.328306437e-10] [unit Joules] [uncore] type=38 config=2
$ attr hsw::UOPS_ISSUED:ANY,power9::PM_RUN_CYC,netburst::instr_retired:NBOGUSNTAG
#0 hsw::UOPS_ISSUED:ANY  <not supported> hsw:: is for haswell, and this target is skylakex
#1 power9::PM_RUN_CYC  <not supported> power9:: is for power9, and this target is skylakex
#2 netburst::instr_retired:NBOGUSNTAG  <not supported> netburst:: is for a CPU whose events evc does not know
$ attr skz::UOPS_ISSUED:ANY
error: unknown PMU prefix 'skz'
  skz::UOPS_ISSUED:ANY
  ^~~
hint: did you mean 'skl' or 'skx'?
[1]

# libpfm4's own names.
$ attr UNHALTED_CORE_CYCLES:u,skx::INSTRUCTION_RETIRED:c=1,UNHALTED_REFERENCE_CYCLES,ix86arch::UNHALTED_REFERENCE_CYCLES,LLC_MISSES
#0 cpu/cpu-cycles/u  type=4 config=0x3c exclude_kernel=1 exclude_hv=1
#1 cpu/instructions,cmask=1/  type=4 config=0x10000c0
#2 cpu/ref-cycles/  type=4 config=0x300
#3 cpu/bus-cycles/  type=4 config=0x13c
#4 cpu/cache-misses/  type=4 config=0x412e
$ attr PERF_COUNT_HW_CPU_CYCLES:u,perf::PERF_COUNT_SW_PAGE_FAULTS_MIN,perf::INSTRUCTIONS:u=1:k=0,perf_raw::r01c2
warning: this raw code matches no event that evc knows on cpu
  ...E_FAULTS_MIN,perf::INSTRUCTIONS:u=1:k=0,perf_raw::r01c2
                                             ^~~~~~~~~~~~~~~
hint: it is cpu/event=0xc2,umask=1/
#0 cycles:u  type=0 config=0 exclude_kernel=1 exclude_hv=1
#1 minor-faults  type=1 config=5
#2 instructions:u  type=0 config=1 exclude_kernel=1 exclude_hv=1
#3 cpu/event=0xc2,umask=1/  type=4 config=0x1c2
$ attr PERF_COUNT_HW_CACHE_L1D:WRITE:ACCESS:u,PERF_COUNT_HW_CACHE_LL
#0 L1-dcache-stores:u  type=3 config=0x100 exclude_kernel=1 exclude_hv=1
#1 LLC-load-misses  type=3 config=0x10002

# Mistakes.
$ attr UOPS_ISSUED:ANYY
error: UOPS_ISSUED has no unit mask 'ANYY'
  UOPS_ISSUED:ANYY
  ^~~~~~~~~~~~~~~~
hint: did you mean 'any'?
[1]
$ attr uops_issued:anyy:u
error: uops_issued has no unit mask 'anyy'
  uops_issued:anyy:u
  ^~~~~~~~~~~~~~~~
hint: did you mean 'any'?
[1]
$ attr UOPS_ISUED:ANY
error: unknown event 'UOPS_ISUED'
  UOPS_ISUED:ANY
  ^~~~~~~~~~
hint: did you mean 'UOPS_ISSUED'?
[1]
$ attr MEM_LOAD_RETIRED:L1_HIT:L2_HTI
error: MEM_LOAD_RETIRED has no unit mask 'L2_HTI'
  MEM_LOAD_RETIRED:L1_HIT:L2_HTI
                          ^~~~~~
hint: did you mean 'l2_hit'?
[1]
$ attr skx::MEM_LOAD_RETIRED
error: MEM_LOAD_RETIRED needs a unit mask
  skx::MEM_LOAD_RETIRED
       ^~~~~~~~~~~~~~~~
hint: it has fb_hit, l1_hit, l1_miss, l2_hit, l2_miss, l3_hit, l3_miss and HIT_LFB
[1]
$ attr L1D:REPLACMENT
error: L1D has no unit mask 'REPLACMENT'
  L1D:REPLACMENT
  ^~~~~~~~~~~~~~
hint: did you mean 'replacement'?
[1]
$ attr MEM_LOAD_RETIRED:u
error: MEM_LOAD_RETIRED needs a unit mask
  MEM_LOAD_RETIRED:u
  ^~~~~~~~~~~~~~~~
hint: it has fb_hit, l1_hit, l1_miss, l2_hit, l2_miss, l3_hit, l3_miss and HIT_LFB
[1]
$ attr PERF_COUNT_HW_CPU_CYCLE
error: unknown event 'PERF_COUNT_HW_CPU_CYCLE'
  PERF_COUNT_HW_CPU_CYCLE
  ^~~~~~~~~~~~~~~~~~~~~~~
hint: did you mean 'PERF_COUNT_HW_CPU_CYCLES'?
[1]
$ attr PERF_COUNT_HW_CACHE_L1D:READ:WRITE
error: a cache event takes one operation and one result
  PERF_COUNT_HW_CACHE_L1D:READ:WRITE
                               ^~~~~
hint: READ, WRITE or PREFETCH, and ACCESS or MISS
[1]
$ attr UOPS_ISSUED:ANY:cmsk=1
error: cpu has no term 'cmsk'
  UOPS_ISSUED:ANY:cmsk=1
                  ^~~~
hint: did you mean 'cmask'?
[1]
$ attr UOPS_ISSUED:ANY:c=256
error: 'cmask' is 8 bits wide on cpu, and 256 needs 9
  UOPS_ISSUED:ANY:c=256
                    ^~~
[1]
$ attr UOPS_ISSUED:ANY:c=010
error: libpfm4 reads 010 as octal, and perf as decimal
  UOPS_ISSUED:ANY:c=010
                    ^~~
hint: leave out the first 0
[1]
$ attr UOPS_ISSUED:ANY:c=1:cmask=2
error: the term 'cmask' is given twice
  UOPS_ISSUED:ANY:c=1:cmask=2
                  ^~~
hint: keep one
[1]
$ attr UOPS_ISSUED:ANY:k=0
error: this turns a level off and none on, so libpfm4 would count nothing
  UOPS_ISSUED:ANY:k=0
                  ^~~
hint: say where to count, with :u or :k
[1]
$ attr UOPS_ISSUED.ANY:c1:usr
error: unknown modifier 'usr'
  UOPS_ISSUED.ANY:c1:usr
                     ^~~
hint: did you mean ':u'?
[1]

# What may be a tracepoint stays one.
$ attr sched:sched_switch,tlb:tlb_flush:u,exceptions:page_fault_user,MyProvider:started,perf::sched:sched_switch:k=1
#0 sched:sched_switch  <not supported> this snapshot did not capture that tracepoint; `evc snapshot --tracepoints` does
#1 tlb:tlb_flush:u  <not supported> this snapshot did not capture that tracepoint; `evc snapshot --tracepoints` does
#2 exceptions:page_fault_user  <not supported> this snapshot did not capture that tracepoint; `evc snapshot --tracepoints` does
#3 MyProvider:started  <not supported> this snapshot did not capture that tracepoint; `evc snapshot --tracepoints` does
#4 perf::sched:sched_switch:k=1  <not supported> this snapshot did not capture that tracepoint; `evc snapshot --tracepoints` does

# A unit mask may look like a modifier.
$ on intel-haswell
$ attr L2_LINES_IN:I,L2_LINES_IN:S:E:u,L2_LINES_IN:ALL:e=1:c=1
#0 l2_lines_in.i  type=4 config=0x1f1 sample_period=100003
#1 cpu/event=0xf1,umask=6/u  type=4 config=0x6f1 sample_period=100003 exclude_kernel=1 exclude_hv=1
#2 cpu/l2_lines_in.all,edge=1,cmask=1/  type=4 config=0x10407f1 sample_period=100003

$ on intel-alderlake
$ attr INST_RETIRED:ANY_P,adl_grt::INST_RETIRED:ANY_P:c=1,adl_glc::OCR:DEMAND_RFO_L3_MISS,adl_grt::UOPS_EXECUTED:THREAD
#0 cpu_atom/instructions/  [cpus 4-7] type=14 config=0xc0 sample_period=2000003
#1 cpu_core/instructions/  [cpus 0-3] type=4 config=0xc0 sample_period=2000003
#2 cpu_atom/instructions,cmask=1/  [cpus 4-7] type=14 config=0x10000c0 sample_period=2000003
#3 cpu_core/ocr.demand_rfo.l3_miss/  [cpus 0-3] type=4 config=0x12a sample_period=100003 config1=0x3fbfc00002
#4 adl_grt::UOPS_EXECUTED:THREAD  <not supported> adl_grt has no UOPS_EXECUTED.THREAD; cpu_core has

# Another CPU's event is unavailable, as it is in perf's spelling.
$ on amd-zen4
$ attr UOPS_ISSUED:ANY:c=1,L2_LINES_IN:I,UNHALTED_CORE_CYCLES,amd64_fam19h_zen4::EX_RET_INSTR:u
#0 UOPS_ISSUED:ANY:c=1  <not supported> this target has no UOPS_ISSUED.ANY; it exists on alderlake, alderlaken, arrowlake and 35 more
#1 L2_LINES_IN:I  <not supported> this target has no L2_LINES_IN.I; it exists on arrowlake, broadwell, broadwellde and 8 more
#2 UNHALTED_CORE_CYCLES  <not supported> this target has no UNHALTED_CORE_CYCLES; it exists on Intel's cores
#3 cpu/instructions/u  type=4 config=0xc0 exclude_kernel=1 exclude_hv=1
$ attr FP_OPS_RETIRED_BY_TYPE:SCALAR_ADD:SCALAR_SUB
error: these unit masks do not combine: the mask of fp_ops_retired_by_type.scalar_add is a number, not a set of bits
  FP_OPS_RETIRED_BY_TYPE:SCALAR_ADD:SCALAR_SUB
                         ^~~~~~~~~~~~~~~~~~~~~
hint: count each as an event of its own
[1]
$ on power9
$ attr power9::PM_RUN_CYC:u=1
#0 pm_run_cyc:u  type=4 config=0x200f4 exclude_kernel=1 exclude_hv=1
$ on arm64-neoverse-n1
$ attr arm_n1::INST_RETIRED:k
#0 inst_retired:k  type=18 config=8 exclude_user=1 exclude_hv=1
