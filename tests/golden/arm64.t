$ on arm64-neoverse-n1
$ attr 'cycles,armv8_pmuv3_0/inst_retired/,l1d_cache_refill:u,armv8_pmuv3/event=0x11,long/'
#0 cycles  type=0 config=0
#1 inst_retired  type=18 config=8
#2 l1d_cache_refill:u  type=18 config=3 exclude_kernel=1 exclude_hv=1
#3 armv8_pmuv3_0/cpu_cycles,long=1/  type=18 config=0x11 config1=1
$ attr 'arm_spe/load_filter,min_latency=30/,mem:0x1000:x'
#0 arm_spe_0/load_filter=1,min_latency=30/  [cpus 0-7] type=19 config=0x200000000 config2=0x1e
#1 mem:0x1000/4:x  type=5 config=0 sample_period=1 bp_type=4 bp_addr=0x1000 bp_len=4
$ attr 'tx-start'
#0 tx-start  <not supported> this CPU has no transaction counters

# big.LITTLE is a hybrid.
$ on arm64-biglittle
$ attr '{cycles,instructions},inst_retired'
#0 armv8_cortex_a55/cycles/  [cpus 0-3] [group as its leader] type=0 config=0x1400000000
#1 armv8_cortex_a55/instructions/  [cpus 0-3] [group led by #0] type=0 config=0x1400000001
#2 armv8_cortex_a76/cycles/  [cpus 4-7] [group as its leader] type=0 config=0x1500000000
#3 armv8_cortex_a76/instructions/  [cpus 4-7] [group led by #2] type=0 config=0x1500000001
#4 armv8_cortex_a55/inst_retired/  [cpus 0-3] type=20 config=8
#5 armv8_cortex_a76/inst_retired/  [cpus 4-7] type=21 config=8
