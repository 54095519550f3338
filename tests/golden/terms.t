# Each built-in term, and each modifier.
$ on intel-skylakex

$ attr 'cpu/config=1,config1=2,config2=3,config3=4,config4=5/'
#0 cpu/event=1,ldlat=2,config2=3,config3=4,config4=5/  type=4 config=1 config1=2 config2=3 config3=4 config4=5
$ attr "cpu/event=0x3c,name=mine/,cs/name='a,b=c'/,cs/metric-id=m/"
#0 cpu/cpu-cycles/  type=4 config=0x3c
#1 context-switches  type=1 config=3
#2 context-switches  [metric_id m] type=1 config=3
$ attr 'cycles/period=1000/,cycles/freq=99/,cycles/time=1/,cycles/time=0/'
#0 cycles  type=0 config=0 sample_period=1000
#1 cycles  type=0 config=0 sample_freq=99 sample_type=0x100 freq=1
#2 cycles  type=0 config=0 sample_type=4
#3 cycles  [it has no time stamps in its samples] type=0 config=0
$ attr 'cycles/call-graph=fp,max-stack=8/,cycles/call-graph=dwarf,stack-size=1024/,cycles/call-graph=lbr/,cycles/call-graph=no/'
#0 cycles  type=0 config=0 sample_type=0x20 sample_max_stack=8
#1 cycles  type=0 config=0 sample_type=0xb028 exclude_callchain_user=1 sample_regs_user=0xff0fff sample_stack_user=0x400
#2 cycles  type=0 config=0 sample_type=0x820 branch_sample_type=0x2c801
#3 cycles  type=0 config=0
$ attr 'cycles/branch_type=any_call/'
#0 cycles  type=0 config=0 sample_type=0x800 branch_sample_type=0x10
$ attr 'cycles/inherit/,cycles/no-inherit/,cycles/overwrite/,cycles/no-overwrite/,cycles/nr=3/'
#0 cycles  [it keeps its own inherit, set or not] type=0 config=0 inherit=1
#1 cycles  [it keeps its own inherit, set or not] type=0 config=0
#2 cycles  type=0 config=0 write_backward=1
#3 cycles  type=0 config=0
#4 cycles  [nr 3] type=0 config=0
$ attr 'cycles/percore/,cycles/cpu=1/,cycles/cpu=0-1,cpu=3/'
#0 cycles  [it is summed over each core's threads] type=0 config=0
#1 cycles  [cpus 1] type=0 config=0
#2 cycles  [cpus 0-1,3] type=0 config=0
$ attr 'cycles/aux-output/,cycles/aux-sample-size=4096/,cycles/aux-action=pause/'
#0 cycles  type=0 config=0 aux_output=1
#1 cycles  type=0 config=0 sample_type=0x100000 aux_sample_size=0x1000
#2 cycles  type=0 config=0 aux_pause=1

$ attr 'cycles:u,cycles:k,cycles:h,cycles:uk,cycles:I,cycles:G,cycles:H,cycles:GH'
#0 cycles:u  type=0 config=0 exclude_kernel=1 exclude_hv=1
#1 cycles:k  type=0 config=0 exclude_user=1 exclude_hv=1
#2 cycles:h  type=0 config=0 exclude_user=1 exclude_kernel=1
#3 cycles:uk  type=0 config=0 exclude_hv=1
#4 cycles:I  type=0 config=0 exclude_idle=1
#5 cycles:G  type=0 config=0 exclude_host=1
#6 cycles:H  type=0 config=0 exclude_guest=1
#7 cycles  type=0 config=0
$ attr 'cycles:p,cycles:ppp,cycles:P,cycles:S,cycles:D,cycles:e'
#0 cycles:p  type=0 config=0 precise_ip=1
#1 cycles:ppp  type=0 config=0 precise_ip=3
#2 cycles  [it gets the highest precise_ip that opens] type=0 config=0
#3 cycles  type=0 config=0 sample_type=0x10 read_format=4
#4 cycles:D  type=0 config=0 pinned=1
#5 cycles:e  type=0 config=0 exclusive=1
$ attr 'cycles:b,cycles:R,cycles:X,{cycles,cs}:W'
#0 cycles  [it asks to be counted through BPF] type=0 config=0
#1 cycles  [it asks for its retirement latency] type=0 config=0
#2 cycles  [it stays in its group as typed] type=0 config=0
#3 cycles  [group as its leader] [it may leave its group, if that does not fit] type=0 config=0
#4 context-switches  [group led by #3] [it may leave its group, if that does not fit] type=1 config=3

# After terms the colon is optional, and perf's own way of printing is taken back.
$ attr 'cpu/event=0x3c/u,cpu/event=0x3c/:u,cpu/cycles:u/'
#0 cpu/cpu-cycles/u  type=4 config=0x3c exclude_kernel=1 exclude_hv=1
#1 cpu/cpu-cycles/u  type=4 config=0x3c exclude_kernel=1 exclude_hv=1
#2 cycles:u  type=0 config=0 exclude_kernel=1 exclude_hv=1

# An uncore takes any CPU of a package, and counts on the one that its cpumask has there.
$ on intel-skylakex
$ attr power/energy-pkg,cpu=1/,power/energy-pkg,cpu=3/,power/energy-pkg,cpu=0-3/
#0 power/energy-pkg/  [cpus 0] [scale 2.328306437e-10] [unit Joules] [uncore] type=38 config=2
#1 power/energy-pkg/  [cpus 2] [scale 2.328306437e-10] [unit Joules] [uncore] type=38 config=2
#2 power/energy-pkg/  [cpus 0,2] [scale 2.328306437e-10] [unit Joules] [uncore] type=38 config=2
