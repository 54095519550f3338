# What each built-in machine can sample.
$ for machine in $(evc list --names target | head -n 11); do echo "$machine:"; evc mem -e list --target $machine; done
amd-zen4:
ldlat-loads   load        <not supported> it needs Intel's PEBS
ldlat-stores  store       <not supported> it needs Intel's PEBS
mem-ldst      load,store  ibs_op//
arm64-biglittle:
spe-load      load        <not supported> it needs Arm's SPE
spe-store     store       <not supported> it needs Arm's SPE
spe-ldst      load,store  <not supported> it needs Arm's SPE
No recipe works here. -e minor-faults gives addresses, with no levels.
arm64-neoverse-n1:
spe-load      load        arm_spe_0/ts_enable=1,pa_enable=1,load_filter=1,min_latency=30/
spe-store     store       arm_spe_0/ts_enable=1,pa_enable=1,store_filter=1/
spe-ldst      load,store  arm_spe_0/ts_enable=1,pa_enable=1,load_filter=1,store_filter=1,min_latency=30/
generic-tx:
ldlat-loads   load        <not supported> it needs Intel's PEBS
ldlat-stores  store       <not supported> it needs Intel's PEBS
mem-ldst      load,store  <not supported> it needs AMD's IBS
No recipe works here. -e minor-faults gives addresses, with no levels.
intel-alderlake:
ldlat-loads   load        cpu_atom/mem-loads,ldlat=30/P,{cpu_core/mem-loads-aux/,cpu_core/mem-loads,ldlat=30/}:P
ldlat-stores  store       cpu_atom/mem-stores/P,cpu_core/mem-stores/P
mem-ldst      load,store  <not supported> it needs AMD's IBS
intel-haswell:
ldlat-loads   load        cpu/mem-loads,ldlat=30/P
ldlat-stores  store       cpu/mem-stores/P
mem-ldst      load,store  <not supported> it needs AMD's IBS
intel-sapphirerapids:
ldlat-loads   load        {cpu/mem-loads-aux/,cpu/mem-loads,ldlat=30/}:P
ldlat-stores  store       cpu/mem-stores/P
mem-ldst      load,store  <not supported> it needs AMD's IBS
intel-skylakex:
ldlat-loads   load        cpu/mem-loads,ldlat=30/P
ldlat-stores  store       cpu/mem-stores/P
mem-ldst      load,store  <not supported> it needs AMD's IBS
power9:
ldlat-loads   load        cpu/mem-loads/
ldlat-stores  store       cpu/mem-stores/
riscv-sifive-u74:
No recipe works here. -e minor-faults gives addresses, with no levels.
s390-z15:
No recipe works here. -e minor-faults gives addresses, with no levels.
$ evc mem -e list --json --ldlat 50 --target intel-haswell
{"recipes":[{"supported":true,"name":"ldlat-loads","type":"load","hardware":"Intel's PEBS","events":"cpu/mem-loads,ldlat=50/P"},{"supported":true,"name":"ldlat-stores","type":"store","hardware":"Intel's PEBS","events":"cpu/mem-stores/P"},{"supported":false,"name":"mem-ldst","type":"load,store","hardware":"AMD's IBS","events":"PMU//"}]}

# The encodings, with one line for each event.
$ recipe() {
>   evc mem --dump-attr --target "$@" >.dump || return
>   awk '/^#/ { printf "%s%s", (NR > 1 ? "\n" : ""), $0 } /^  [a-z]/ { key = $1; sub(/^ *[a-z_]+/, "") }
>     /^ / && key == "attr" { printf " %s=%s", $1, $3 } END { print "" }' .dump
> }
$ recipe intel-haswell
#0 cpu/mem-loads,ldlat=30/ppp type=4 config=0x1cd sample_freq=4000 sample_type=0xc18f freq=1 precise_ip=3 config1=0x1e
#1 mem-stores:ppp type=4 config=0x82d0 sample_freq=4000 sample_type=0xc18f freq=1 precise_ip=3
$ recipe intel-skylakex
#0 cpu/mem-loads,ldlat=30/ppp type=4 config=0x1cd sample_freq=4000 sample_type=0xc18f freq=1 precise_ip=3 config1=0x1e
#1 mem-stores:ppp type=4 config=0x82d0 sample_freq=4000 sample_type=0xc18f freq=1 precise_ip=3
$ recipe intel-sapphirerapids
#0 mem-loads-aux:ppp type=4 config=0x8203 sample_freq=4000 sample_type=0xc18f freq=1 precise_ip=3
#1 cpu/mem-loads,ldlat=30/ppp type=4 config=0x1cd sample_freq=4000 sample_type=0xc18f freq=1 precise_ip=3 config1=0x1e
#2 mem-stores:ppp type=4 config=0x2cd sample_freq=4000 sample_type=0xc18f freq=1 precise_ip=3
$ recipe intel-alderlake
#0 cpu_atom/mem-loads,ldlat=30/ppp type=14 config=0x5d0 sample_freq=4000 sample_type=0xc18f freq=1 precise_ip=3 config1=0x1e
#1 mem-loads-aux:ppp type=4 config=0x8203 sample_freq=4000 sample_type=0xc18f freq=1 precise_ip=3
#2 cpu_core/mem-loads,ldlat=30/ppp type=4 config=0x1cd sample_freq=4000 sample_type=0xc18f freq=1 precise_ip=3 config1=0x1e
#3 cpu_atom/mem-stores/ppp type=14 config=0x6d0 sample_freq=4000 sample_type=0xc18f freq=1 precise_ip=3
#4 cpu_core/mem-stores/ppp type=4 config=0x2cd sample_freq=4000 sample_type=0xc18f freq=1 precise_ip=3
$ recipe amd-zen4
#0 ibs_op// type=18 config=0 sample_freq=4000 sample_type=0xc18f freq=1
$ recipe power9
#0 mem-loads type=4 config=0x34340401e0 sample_freq=4000 sample_type=0xc18f freq=1
#1 mem-stores type=4 config=0x343c0401e0 sample_freq=4000 sample_type=0xc18f freq=1
$ recipe arm64-neoverse-n1
#0 arm_spe_0/ts_enable=1,pa_enable=1,load_filter=1,store_filter=1,min_latency=30/ type=19 config=0x600000003 sample_period=1024 sample_type=0xc18f config2=0x1e
$ recipe arm64-neoverse-n1 -t load --ldlat 100
#0 arm_spe_0/ts_enable=1,pa_enable=1,load_filter=1,min_latency=100/ type=19 config=0x200000003 sample_period=1024 sample_type=0xc18f config2=0x64
$ recipe arm64-neoverse-n1 -t store
#0 arm_spe_0/ts_enable=1,pa_enable=1,store_filter=1/ type=19 config=0x400000003 sample_period=1024 sample_type=0x818f
$ recipe intel-skylakex -t load --ldlat 64 --phys-data -c 1000 --all-user
#0 mem_trans_retired.load_latency_gt_64:uppp type=4 config=0x1cd sample_period=1000 sample_type=0x8c18f exclude_kernel=1 exclude_hv=1 precise_ip=3 config1=0x40
$ recipe intel-skylakex -e ldlat-stores -F 99 --all-kernel
#0 mem-stores:kppp type=4 config=0x82d0 sample_freq=99 sample_type=0x818f exclude_user=1 exclude_hv=1 freq=1 precise_ip=3
$ recipe s390-z15 -e minor-faults
#0 minor-faults type=1 config=5 sample_period=1 sample_type=0x818f
$ recipe power9 -t load --ldlat 64
warning: the least latency is ignored: 'cpu/mem-loads/' has no filter for it
#0 mem-loads type=4 config=0x34340401e0 sample_freq=4000 sample_type=0xc18f freq=1

# A refusal says what would work.
$ recipe s390-z15
error: this target cannot sample loads and stores: its architecture has no event for that
hint: -e minor-faults gives the addresses of first touches, with no levels
[1]
$ recipe arm64-biglittle
error: this target cannot sample loads and stores: spe-load needs Arm's SPE (the PMU arm_spe_*); spe-store needs Arm's SPE (the PMU arm_spe_*); spe-ldst needs Arm's SPE (the PMU arm_spe_*); a virtual machine seldom has such hardware
hint: -e minor-faults gives the addresses of first touches, with no levels
[1]
$ recipe riscv-sifive-u74
error: this target cannot sample loads and stores: its architecture has no event for that
hint: -e minor-faults gives the addresses of first touches, with no levels
[1]
$ recipe generic-tx
error: this target cannot sample loads and stores: ldlat-loads needs Intel's PEBS (the event mem-loads); ldlat-stores needs Intel's PEBS (the event mem-stores); mem-ldst needs AMD's IBS (the PMU ibs_op); a virtual machine seldom has such hardware
hint: -e minor-faults gives the addresses of first touches, with no levels
[1]
$ recipe amd-zen4 -t load
error: this target cannot sample just loads: ldlat-loads needs Intel's PEBS (the event mem-loads)
hint: it has -e mem-ldst for loads and stores
[1]
$ recipe amd-zen4 -e ldlat-loads
error: ldlat-loads needs Intel's PEBS (the event mem-loads), which this target lacks
hint: it has -e mem-ldst for loads and stores
[1]
$ recipe intel-skylakex -e spe-load
error: spe-load needs Arm's SPE (the PMU arm_spe_*), which this target lacks
hint: it has -e ldlat-loads for loads and -e ldlat-stores for stores
[1]
$ recipe intel-skylakex -e ldlat-loads -e cycles
error: 'cycles' is no recipe, and recipes do not mix with events
hint: -e list shows the events of each recipe
[1]
$ recipe intel-skylakex -e duration_time
error: this event can be counted, but not sampled
  duration_time
  ^~~~~~~~~~~~~
[1]
$ evc mem --dump-attr --json --target s390-z15
{"spec":"","error":{"message":"this target cannot sample loads and stores: its architecture has no event for that","begin":0,"end":0,"hint":"-e minor-faults gives the addresses of first touches, with no levels","code":"unavailable"}}
[1]

# Bad usage is 2, or 125 where the status belongs to a command.
$ evc mem --dump-attr -t fetch
error: --type is load, store or load,store, and not 'fetch'
[2]
$ evc mem --dump-attr -c 1 -F 1
error: -c and -F exclude each other
hint: choose a period or a frequency
[2]
$ evc mem --dump-attr -- true
error: --dump-attr samples nothing
hint: leave out the command, and -a, -C, -p, -m and -o
[2]
$ evc mem -i perf.data -t load
error: -i reports on samples that are taken already
hint: of the options that choose events, only -e applies
[2]
$ evc mem -m 3 -- true
error: --mmap-pages takes a power of two, and 3 is not one
[125]
$ evc mem --target power9 -- true
error: only this machine can be sampled
hint: use --target with --dump-attr or -e list
[125]
$ evc mem record true
error: evc mem has no 'record'
hint: record with -o FILE, and report with -i FILE
[125]
$ evc mem
error: there is nothing to sample
hint: give a command, -a, -C or -p, or a file with -i
[125]
