$ on power9
$ attr 'cycles,cpu/event=0x1e/,r600f4:u,mem:0x1000:x'
warning: this raw code matches no event that evc knows on cpu
  cycles,cpu/event=0x1e/,r600f4:u,mem:0x1000:x
                         ^~~~~~~~
hint: it is cpu/event=0x600f4/u
#0 cycles  type=0 config=0
#1 cpu/cpu-cycles/  type=4 config=0x1e
#2 cpu/event=0x600f4/u  type=4 config=0x600f4 exclude_kernel=1 exclude_hv=1
#3 mem:0x1000/8:x  type=5 config=0 sample_period=1 bp_type=4 bp_addr=0x1000 bp_len=8
$ attr 'tx-start,hv_24x7/domain=2/'
#0 transaction-start  type=4 config=0x2094
#1 hv_24x7/domain=2/  <not supported> hv_24x7 is a PMU of POWER's hypervisor, which this target lacks
