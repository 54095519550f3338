# Each form of event.
$ on intel-skylakex

# Hardware and software events. An alias gives the canonical name.
$ attr 'cpu-cycles,instructions,cache-references,cache-misses,branches,branch-misses,bus-cycles,ref-cycles'
#0 cycles  type=0 config=0
#1 instructions  type=0 config=1
#2 cache-references  type=0 config=2
#3 cache-misses  type=0 config=3
#4 branches  type=0 config=4
#5 branch-misses  type=0 config=5
#6 bus-cycles  type=0 config=6
#7 ref-cycles  type=0 config=9
$ attr 'idle-cycles-frontend,stalled-cycles-backend'
#0 stalled-cycles-frontend  type=0 config=7
#1 stalled-cycles-backend  type=0 config=8
$ attr 'cpu-clock,task-clock,faults,cs,migrations,minor-faults,major-faults'
#0 cpu-clock  [scale 1e-06] [unit msec] type=1 config=0
#1 task-clock  [scale 1e-06] [unit msec] type=1 config=1
#2 page-faults  type=1 config=2
#3 context-switches  type=1 config=3
#4 cpu-migrations  type=1 config=4
#5 minor-faults  type=1 config=5
#6 major-faults  type=1 config=6
$ attr 'alignment-faults,emulation-faults,dummy,bpf-output,cgroup-switches'
#0 alignment-faults  type=1 config=7
#1 emulation-faults  type=1 config=8
#2 dummy  type=1 config=9
#3 bpf-output  type=1 config=0xa
#4 cgroup-switches  type=1 config=0xb
$ attr 'duration_time,user_time,system_time'
#0 duration_time  [unit ns] [it is kept by the tool, and has no attr]
#1 user_time  [unit ns] [it is kept by the tool, and has no attr]
#2 system_time  [unit ns] [it is kept by the tool, and has no attr]

# Caches: CACHE[-OPERATION][-RESULT], in any spelling.
$ attr 'L1-dcache-loads,l1d-write-miss,L1-icache-prefetches,LLC-misses,Data-TLB-miss-store,iTLB,bpu-refs,node-load'
#0 L1-dcache-loads  type=3 config=0
#1 L1-dcache-store-misses  type=3 config=0x10100
#2 L1-icache-prefetches  type=3 config=0x201
#3 LLC-load-misses  type=3 config=0x10002
#4 dTLB-store-misses  type=3 config=0x10103
#5 iTLB-loads  type=3 config=4
#6 branch-loads  type=3 config=5
#7 node-loads  type=3 config=6

# Numbers.
$ attr 'r1a8,r0x1a8:u,4:0x1a8,1:2,cpu/r1a8/'
#0 lsd.uops  type=4 config=0x1a8
#1 lsd.uops:u  type=4 config=0x1a8 exclude_kernel=1 exclude_hv=1
#2 lsd.uops  type=4 config=0x1a8
#3 page-faults  type=1 config=2
#4 lsd.uops  type=4 config=0x1a8

# Breakpoints.
$ attr 'mem:0x1000,mem:4096/8:w,mem:0x1000:x,mem:0x1000/2:rw:u,mem:0x1000/1/name=byte/'
#0 mem:0x1000/4:rw  type=5 config=0 sample_period=1 bp_type=3 bp_addr=0x1000 bp_len=4
#1 mem:0x1000/8:w  type=5 config=0 sample_period=1 bp_type=2 bp_addr=0x1000 bp_len=8
#2 mem:0x1000/8:x  type=5 config=0 sample_period=1 bp_type=4 bp_addr=0x1000 bp_len=8
#3 mem:0x1000/2:rw:u  type=5 config=0 sample_period=1 exclude_kernel=1 exclude_hv=1 bp_type=3 bp_addr=0x1000 bp_len=2
#4 mem:0x1000/1:rw  type=5 config=0 sample_period=1 bp_type=3 bp_addr=0x1000 bp_len=1

# A PMU's fields and aliases. With no PMU, an alias is looked for in all of them.
$ attr 'cpu/event=0x2e,umask=65,edge,cmask=2/,cpu//,cpu/cycles/,cpu/L1-dcache-loads/'
#0 cpu/cache-misses,edge=1,cmask=2/  type=4 config=0x204412e
#1 cpu//  type=4 config=0
#2 cycles  type=0 config=0
#3 L1-dcache-loads  type=3 config=0
$ attr 'cpu/mem-loads/,mem-stores,msr/tsc/,tsc,power/energy-pkg/'
#0 mem-loads  type=4 config=0x1cd config1=3
#1 mem-stores  type=4 config=0x82d0
#2 msr/tsc/  type=12 config=0
#3 msr/tsc/  type=12 config=0
#4 power/energy-pkg/  [cpus 0,2] [scale 2.328306437e-10] [unit Joules] [uncore] type=38 config=2

# A typed term replaces the alias's, where perf would OR them into 31.
$ attr 'cpu/mem-loads,ldlat=30/'
#0 cpu/mem-loads,ldlat=30/  type=4 config=0x1cd config1=0x1e

# The uncore_ prefix and the number are optional, and globs work.
$ attr 'imc/cas_count_read/'
#0 uncore_imc_0/cas_count_read/  [cpus 0,2] [scale 6.103515625e-05] [unit MiB] [uncore] type=13 config=0x304
#1 uncore_imc_1/cas_count_read/  [cpus 0,2] [scale 6.103515625e-05] [unit MiB] [uncore] type=14 config=0x304
#2 uncore_imc_2/cas_count_read/  [cpus 0,2] [scale 6.103515625e-05] [unit MiB] [uncore] type=15 config=0x304
$ attr 'uncore_imc_1/event=4/,uncore_im?_[0]/event=4/'
#0 uncore_imc_1/event=4/  [cpus 0,2] [uncore] type=14 config=4
#1 uncore_imc_0/event=4/  [cpus 0,2] [uncore] type=13 config=4

# Split and full-width fields, parameters, attributes of an alias, and a PMU's other name.
$ pmus box.txt box/type:42 box/alias:crate box/cpumask:0 \
> 	box/format/event:config:0-7,32-35 box/format/wide:config1:0-63 box/format/core:config2:0-3 \
> 	'box/events/ask:event=1,core=?' box/events/level:event=2 box/events/level.scale:0.5 \
> 	box/events/level.unit:MiB box/events/level.per-pkg:1 box/events/level.snapshot:1
$ attr 'box/event=0xabc,wide=0xffffffffffffffff/,box/ask,core=3/,crate/level/'
#0 box/event=0xabc,wide=0xffffffffffffffff/  [cpus 0] [uncore] type=42 config=0xa000000bc config1=0xffffffffffffffff
#1 box/ask,core=3/  [cpus 0] [uncore] type=42 config=1 config2=3
#2 box/level/  [cpus 0] [scale 0.5] [unit MiB] [uncore] [it is read once for each package] [it is a level, not a running total] type=42 config=2

# Tracepoints. A snapshot knows only those that it captured.
$ printf '/sys/kernel/tracing/events/%s\n' sched/sched_switch/id:300 sched/sched_wakeup/id:301 \
> 	irq/softirq_entry/id:100 >>box.txt
$ attr 'sched:sched_switch,irq:softirq_entry:k,sched:sched_wakeup/nr=5/'
#0 sched:sched_switch  type=2 config=0x12c sample_period=1 sample_type=0x584
#1 irq:softirq_entry:k  type=2 config=0x64 sample_period=1 sample_type=0x584 exclude_user=1 exclude_hv=1
#2 sched:sched_wakeup  [nr 5] type=2 config=0x12d sample_period=1 sample_type=0x584
$ attr 'sched:*,*:soft*'
#0 sched:sched_switch  type=2 config=0x12c sample_period=1 sample_type=0x584
#1 sched:sched_wakeup  type=2 config=0x12d sample_period=1 sample_type=0x584
#2 irq:softirq_entry  type=2 config=0x64 sample_period=1 sample_type=0x584
$ attr 'block:block_rq_issue'
#0 block:block_rq_issue  <not supported> this snapshot did not capture that tracepoint; `evc snapshot --tracepoints` does
