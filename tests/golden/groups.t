$ on intel-skylakex
$ attr '{cycles,instructions},ipc{cs,faults}'
#0 cycles  [group as its leader] type=0 config=0
#1 instructions  [group led by #0] type=0 config=1
#2 context-switches  [group ipc, as its leader] type=1 config=3
#3 page-faults  [group ipc, led by #2] type=1 config=2

# A group's modifiers add to each member's. Only its leader is pinned.
$ attr '{cycles:k,instructions:p}:upD'
#0 cycles:ukpD  [group as its leader] type=0 config=0 pinned=1 exclude_hv=1 precise_ip=1
#1 instructions:upp  [group led by #0] type=0 config=1 exclude_kernel=1 exclude_hv=1 precise_ip=2

# Software events and msr join any group. Other PMUs split it.
$ attr '{cycles,cs,msr/tsc/,power/energy-pkg/}'
#0 cycles  [group as its leader] type=0 config=0
#1 context-switches  [group led by #0] type=1 config=3
#2 msr/tsc/  [group led by #0] type=12 config=0
#3 power/energy-pkg/  [cpus 0,2] [scale 2.328306437e-10] [unit Joules] [uncore] type=38 config=2
$ attr '{imc/cas_count_read/,imc/cas_count_write/}'
#0 uncore_imc_0/cas_count_read/  [cpus 0,2] [group as its leader] [scale 6.103515625e-05] [unit MiB] [uncore] type=13 config=0x304
#1 uncore_imc_0/cas_count_write/  [cpus 0,2] [group led by #0] [scale 6.103515625e-05] [unit MiB] [uncore] type=13 config=0xc04
#2 uncore_imc_1/cas_count_read/  [cpus 0,2] [group as its leader] [scale 6.103515625e-05] [unit MiB] [uncore] type=14 config=0x304
#3 uncore_imc_1/cas_count_write/  [cpus 0,2] [group led by #2] [scale 6.103515625e-05] [unit MiB] [uncore] type=14 config=0xc04
#4 uncore_imc_2/cas_count_read/  [cpus 0,2] [group as its leader] [scale 6.103515625e-05] [unit MiB] [uncore] type=15 config=0x304
#5 uncore_imc_2/cas_count_write/  [cpus 0,2] [group led by #4] [scale 6.103515625e-05] [unit MiB] [uncore] type=15 config=0xc04

# An event that the target lacks leaves the rest of its group together.
$ attr '{cpum_cf/TX_C_TEND/,cycles,instructions}'
#0 cpum_cf/TX_C_TEND/  <not supported> cpum_cf is the counter facility of IBM Z; this target is x86
#1 cycles  [group as its leader] type=0 config=0
#2 instructions  [group led by #1] type=0 config=1
