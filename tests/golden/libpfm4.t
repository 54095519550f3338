# The names that only libpfm4 has. The configs are those that libpfm4 4.13 gives.
$ on amd-zen4
$ attr RETIRED_SSE_AVX_FLOPS:ANY,retired_ops:c=2:u,amd64_fam19h_zen4::RETIRED_UCODE_INSTRUCTIONS,RETIRED_SSE_AVX_FLOPS.ANY
#0 fp_ret_sse_avx_ops.all  type=4 config=0x1f03
#1 cpu/ex_ret_ops,cmask=2/u  type=4 config=0x20000c1 exclude_kernel=1 exclude_hv=1
#2 ex_ret_ucode_instr  type=4 config=0x1000000c1
#3 fp_ret_sse_avx_ops.all  type=4 config=0x1f03
$ attr L1_DTLB_MISS:TLB_RELOAD_4K_L2_HIT:tlb_reload_2m_l2_hit:k
#0 cpu/event=0x45,umask=5/k  type=4 config=0x545 exclude_user=1 exclude_hv=1
$ attr L1_DTLB_MISS
error: L1_DTLB_MISS needs a unit mask
  L1_DTLB_MISS
  ^~~~~~~~~~~~
hint: it has TLB_RELOAD_1G_L2_HIT, TLB_RELOAD_1G_L2_MISS, TLB_RELOAD_2M_L2_HIT, TLB_RELOAD_2M_L2_MISS, TLB_RELOAD_4K_L2_HIT, TLB_RELOAD_4K_L2_MISS, TLB_RELOAD_COALESCED_PAGE_HIT and TLB_RELOAD_COALESCED_PAGE_MISS
[1]
$ attr RETIRED_SSE_AVX_FLOPS:EVERYTHING
error: RETIRED_SSE_AVX_FLOPS has no unit mask 'EVERYTHING'
  RETIRED_SSE_AVX_FLOPS:EVERYTHING
  ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: it has ADD_SUB_FLOPS, ANY, BFLOAT_MAC_FLOPS, DIV_FLOPS, MAC_FLOPS and MULT_FLOPS
[1]
$ attr RETIRED_SSE_AVX_FLOP:ANY
error: unknown event 'RETIRED_SSE_AVX_FLOP'
  RETIRED_SSE_AVX_FLOP:ANY
  ^~~~~~~~~~~~~~~~~~~~
hint: did you mean 'RETIRED_SSE_AVX_FLOPS'?
[1]
$ attr RETIRED_INT_OPS:MMX_PACK:MMX_LOGICAL
error: these unit masks do not combine: MMX_PACK excludes MMX_LOGICAL
  RETIRED_INT_OPS:MMX_PACK:MMX_LOGICAL
                  ^~~~~~~~~~~~~~~~~~~~
hint: count each as an event of its own
[1]
$ attr RETIRED_OPS:ALL
error: unknown modifier 'A'
  RETIRED_OPS:ALL
              ^
hint: the modifiers are ukhIGHpPSDWebRX
[1]

# Each group of masks has its default.
$ on intel-skylakex
$ attr OFFCORE_RESPONSE_0:DMND_DATA_RD:L3_MISS,offcore_response_1:dmnd_rfo:dmnd_data_rd,OFFCORE_RESPONSE_0:L3_MISS:u,OFFCORE_RESPONSE_1
#0 cpu/offcore_response,offcore_rsp=0x3f84000001/  type=4 config=0x1b7 config1=0x3f84000001
#1 cpu/event=0xbb,umask=1,frontend=0x10003/  type=4 config=0x1bb config1=0x10003
#2 cpu/offcore_response,offcore_rsp=0x3f840085b7/u  type=4 config=0x1b7 exclude_kernel=1 exclude_hv=1 config1=0x3f840085b7
#3 cpu/event=0xbb,umask=1,frontend=0x185b7/  type=4 config=0x1bb config1=0x185b7
$ attr OFFCORE_RESPONSE_0:ANY_RESPONSE:L3_MISS
error: these unit masks do not combine: ANY_RESPONSE excludes L3_MISS
  OFFCORE_RESPONSE_0:ANY_RESPONSE:L3_MISS
                     ^~~~~~~~~~~~~~~~~~~~
hint: count each as an event of its own
[1]
$ attr skx::L1D,UOPS_ISSUED:u,BACLEARS,MEM_TRANS_RETIRED:LOAD_LATENCY:ldlat=40:precise=2,FRONTEND_RETIRED:IDQ_2_BUBBLES:fe_thres=9
#0 l1d.replacement  type=4 config=0x151
#1 topdown-slots-issued:u  type=4 config=0x10e exclude_kernel=1 exclude_hv=1
#2 baclears.any  type=4 config=0x1e6
#3 cpu/mem-loads,ldlat=40/pp  type=4 config=0x1cd precise_ip=2 config1=0x28
#4 cpu/event=0xc6,umask=1,frontend=0x200906/  type=4 config=0x1c6 config1=0x200906
$ attr FRONTEND_RETIRED:IDQ_2_BUBBLES:fe_thres=4096
error: 'fe_thres' goes up to 4095
  FRONTEND_RETIRED:IDQ_2_BUBBLES:fe_thres=4096
                                          ^~~~
[1]

# A typed qualifier replaces what a default mask sets.
$ attr ARITH,ARITH:c=2
#0 arith.divider_active  type=4 config=0x1000114
#1 cpu/event=0x14,umask=1,cmask=2/  type=4 config=0x2000114

# Another CPU's name is unavailable, and is not a tracepoint.
$ attr RETIRED_SSE_AVX_FLOPS:ANY,retired_sse_avx_flops:any,RETIRED_UCODE_INSTRUCTIONS,skx::RETIRED_UCODE_INSTRUCTIONS
#0 RETIRED_SSE_AVX_FLOPS:ANY  <not supported> this target has no RETIRED_SSE_AVX_FLOPS.ANY; libpfm4 has it on amdzen2, amdzen3 and amdzen4
#1 retired_sse_avx_flops:any  <not supported> this target has no retired_sse_avx_flops.any; libpfm4 has it on amdzen2, amdzen3 and amdzen4
#2 RETIRED_UCODE_INSTRUCTIONS  <not supported> this target has no RETIRED_UCODE_INSTRUCTIONS; libpfm4 has it on amdzen4
#3 skx::RETIRED_UCODE_INSTRUCTIONS  <not supported> skx has no RETIRED_UCODE_INSTRUCTIONS; libpfm4 has it on amdzen4

$ on arm64-neoverse-n1
$ attr L1I_CACHE_ACCESS:u,arm_n1::L1I_CACHE_ACCESS
#0 l1i_cache:u  type=18 config=0x14 exclude_kernel=1 exclude_hv=1
#1 l1i_cache  type=18 config=0x14
