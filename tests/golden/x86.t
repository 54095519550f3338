# Intel: transactions are the kernel's tx-* and el-* aliases.
$ on intel-skylakex
$ attr 'tx-start,tx-commit,tx-abort,tx-conflict,tx-capacity'
#0 transaction-start  type=4 config=0x1c9
#1 transaction-commit  type=4 config=0x2c9
#2 transaction-abort-all  type=4 config=0x4c9
#3 transaction-abort-conflict  type=4 config=0x154
#4 transaction-abort-capacity  type=4 config=0x254
# Conflict and capacity aborts have one counter for both kinds, and so one name.
$ attr 'le-start,le-commit,le-aborts,le-conflict,le-capacity'
#0 elision-start  type=4 config=0x1c8
#1 elision-commit  type=4 config=0x2c8
#2 elision-abort-all  type=4 config=0x4c8
#3 transaction-abort-conflict  type=4 config=0x154
#4 transaction-abort-capacity  type=4 config=0x254
$ attr -T
#0 task-clock  [scale 1e-06] [unit msec] type=1 config=1
#1 instructions  type=0 config=1
#2 cycles  [group as its leader] [it may leave its group, if that does not fit] type=0 config=0
#3 cycles-t  [group led by #2] [it may leave its group, if that does not fit] type=4 config=0x10000003c
#4 cycles-ct  [group led by #2] [it may leave its group, if that does not fit] type=4 config=0x30000003c
#5 transaction-start  [group as its leader] [it may leave its group, if that does not fit] type=4 config=0x1c9
#6 elision-start  [group led by #5] [it may leave its group, if that does not fit] type=4 config=0x1c8
#7 cycles-t  [group led by #5] [it may leave its group, if that does not fit] type=4 config=0x10000003c
#8 transaction-abort-all  [group led by #5] [it may leave its group, if that does not fit] type=4 config=0x4c9
metric tx_abort_rate
metric tx_cycles_share
metric tx_aborted_cycles_share
metric cycles_per_transaction
$ attr 'tx-conflict,cpum_cf/TX_C_TEND/'
#0 transaction-abort-conflict  type=4 config=0x154
#1 cpum_cf/TX_C_TEND/  <not supported> cpum_cf is the counter facility of IBM Z; this target is x86
$ attr 'intel_pt//u'
#0 intel_pt//u  type=11 config=0x300e601 exclude_kernel=1 exclude_hv=1
$ on intel-haswell
$ attr 'transaction-abort-capacity'
#0 transaction-abort-capacity  type=4 config=0x254

# TopDown events need `slots` as their leader, and precise loads need mem-loads-aux.
$ on intel-sapphirerapids
$ attr 'topdown-retiring,cs,topdown-bad-spec'
#0 slots  [implied] [group as its leader] type=4 config=0x400
#1 topdown-retiring  [group led by #0] type=4 config=0x8000
#2 topdown-bad-spec  [group led by #0] type=4 config=0x8100
#3 context-switches  type=1 config=3
$ attr '{instructions,topdown-retiring,slots}'
#0 slots  [group as its leader] type=4 config=0x400
#1 instructions  [group led by #0] type=0 config=1
#2 topdown-retiring  [group led by #0] type=4 config=0x8000
$ attr 'cpu/mem-loads/p'
#0 mem-loads-aux  [implied] [group as its leader] type=4 config=0x8203
#1 mem-loads:p  [group led by #0] type=4 config=0x1cd precise_ip=1 config1=3

# Here the kernel splits capacity aborts into reads and writes.
$ attr 'tx-capacity'
#0 tx-capacity-read  type=4 config=0x8054
#1 tx-capacity-write  type=4 config=0x254

# Hybrid: one event for each type of core, with the PMU's type in bits 32-63.
$ on intel-alderlake
$ attr '{cycles,LLC-load-misses}:u'
#0 cpu_atom/cycles/u  [cpus 4-7] [group as its leader] type=0 config=0xe00000000 exclude_kernel=1 exclude_hv=1
#1 cpu_atom/LLC-load-misses/u  [cpus 4-7] [group led by #0] type=3 config=0xe00010002 exclude_kernel=1 exclude_hv=1
#2 cpu_core/cycles/u  [cpus 0-3] [group as its leader] type=0 config=0x400000000 exclude_kernel=1 exclude_hv=1
#3 cpu_core/LLC-load-misses/u  [cpus 0-3] [group led by #2] type=3 config=0x400010002 exclude_kernel=1 exclude_hv=1
$ attr 'cpu_core/cycles/,cpu_atom/event=0xc0/'
#0 cpu_core/cycles/  [cpus 0-3] type=0 config=0x400000000
#1 cpu_atom/instructions/  [cpus 4-7] type=14 config=0xc0

# cpu_core/instructions/ is a sysfs alias with another encoding, so the name uses cpu=.
# A software event of a split group stands alone, so as to miss no time.
$ attr '{cycles,instructions,faults}'
#0 cpu_atom/cycles/  [cpus 4-7] [group as its leader] type=0 config=0xe00000000
#1 instructions/cpu=cpu_atom/  [cpus 4-7] [group led by #0] type=0 config=0xe00000001
#2 cpu_core/cycles/  [cpus 0-3] [group as its leader] type=0 config=0x400000000
#3 instructions/cpu=cpu_core/  [cpus 0-3] [group led by #2] type=0 config=0x400000001
#4 page-faults  type=1 config=2
$ attr 'tx-start'
#0 tx-start  <not supported> this CPU has no transaction counters; Intel CPUs with TSX enabled have them

# AMD: the event field is split, and there are no transactions.
$ on amd-zen4
$ attr 'cpu/event=0x28f,umask=3/,ibs_op//,amd_l3/event=4,umask=0xff/'
#0 op_cache_hit_miss.op_cache_hit  type=4 config=0x20000038f
#1 ibs_op//  type=18 config=0
#2 l3_lookup_state.all_coherent_accesses_to_l3  [cpus 0,2] [uncore] type=20 config=0xff04
$ attr -T
warning: this target has no transaction counters, so only the rest is counted
#0 task-clock  [scale 1e-06] [unit msec] type=1 config=1
#1 instructions  type=0 config=1
#2 cycles  type=0 config=0
metric tx_abort_rate
metric tx_cycles_share
metric tx_aborted_cycles_share
metric cycles_per_transaction
