# The events that each target counts for the built-in metrics, by group, or why it cannot.
$ events() {
>   evc --dump-attr --target "$target" "$@" 2>/dev/null | awk '
>   /^#/ { printf "%s ", $2 }
>   /^metric/ && !ended++ && NR > 1 { print "" }
>   /<unavailable>/ && !seen[$0]++'
> }

$ for target in $(evc list --names target | head -n 11); do echo "$target:"; events -M TopdownL1; done
amd-zen4:
de_src_op_disp.all ex_ret_ops cpu/cpu-cycles/ de_no_dispatch_per_slot.backend_stalls de_no_dispatch_per_slot.no_ops_from_frontend de_no_dispatch_per_slot.smt_contention cpu/cpu-cycles/ 
arm64-biglittle:
  <unavailable> TopdownL1 is for neoverse-n2-v2, neoverse-v1, neoverse-n3 and 36 more, and not for this target
arm64-neoverse-n1:
  <unavailable> Neoverse N1 does not count slots; the group Stalls has the cycles that stalled
generic-tx:
  <unavailable> topdown-retiring: this target has no core PMU, as is usual in a virtual machine; topdown-retiring exists on intel-alderlake and intel-sapphirerapids
intel-alderlake:
slots cpu_core/topdown-retiring/ cpu_core/topdown-bad-spec/ cpu_core/topdown-fe-bound/ cpu_core/topdown-be-bound/ int_misc.uop_dropping cpu_atom/topdown-retiring/ cpu_atom/cycles/ cpu_atom/topdown-fe-bound/ cpu_atom/topdown-be-bound/ 
intel-haswell:
topdown-fetch-bubbles cycles cpu_clk_thread_unhalted.one_thread_active cpu/bus-cycles/ topdown-slots-retired cycles cpu_clk_thread_unhalted.one_thread_active cpu/bus-cycles/ topdown-slots-issued topdown-recovery-bubbles 
intel-sapphirerapids:
slots topdown-retiring topdown-bad-spec topdown-fe-bound topdown-be-bound int_misc.uop_dropping 
intel-skylakex:
topdown-fetch-bubbles cycles cpu_clk_thread_unhalted.one_thread_active cpu/bus-cycles/ topdown-slots-retired cycles cpu_clk_thread_unhalted.one_thread_active cpu/bus-cycles/ topdown-slots-issued int_misc.recovery_cycles_any 
power9:
  <unavailable> TopdownL1 is for neoverse-n2-v2, neoverse-v1, neoverse-n3 and 36 more, and not for this target
riscv-sifive-u74:
  <unavailable> TopdownL1 is for neoverse-n2-v2, neoverse-v1, neoverse-n3 and 36 more, and not for this target
s390-z15:
  <unavailable> TopdownL1 is for neoverse-n2-v2, neoverse-v1, neoverse-n3 and 36 more, and not for this target
$ for target in $(evc list --names target | head -n 11); do echo "$target:"; events -M Bandwidth; done
amd-zen4:
amd_umc_0/umc_cas_cmd.rd/ amd_umc_0/umc_cas_cmd.wr/ amd_umc_1/umc_cas_cmd.rd/ amd_umc_1/umc_cas_cmd.wr/ amd_umc_2/umc_cas_cmd.rd/ amd_umc_2/umc_cas_cmd.wr/ amd_umc_3/umc_cas_cmd.rd/ amd_umc_3/umc_cas_cmd.wr/ 
arm64-biglittle:
  <unavailable> Bandwidth is for neoverse-n1, neoverse-v1, neoverse-n2-v2 and 34 more, and not for this target
arm64-neoverse-n1:
arm_cmn_0/hnf_mc_reqs/ arm_cmn_0/hnf_mc_retries/ arm_cmn_1/hnf_mc_reqs/ arm_cmn_1/hnf_mc_retries/ 
generic-tx:
  <unavailable> uncore_imc_free_running/data_read/: this target has no PMU uncore_imc_free_running; it exists on intel-alderlake and intel-sapphirerapids
  <unavailable> uncore_imc_free_running/data_write/: this target has no PMU uncore_imc_free_running; it exists on intel-alderlake and intel-sapphirerapids
intel-alderlake:
uncore_imc_free_running_0/data_read/ uncore_imc_free_running_0/data_write/ uncore_imc_free_running_1/data_read/ uncore_imc_free_running_1/data_write/ 
intel-haswell:
uncore_imc/data_reads/ uncore_imc/data_writes/ 
intel-sapphirerapids:
uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ uncore_imc_1/cas_count_read/ uncore_imc_1/cas_count_write/ uncore_imc_2/cas_count_read/ uncore_imc_2/cas_count_write/ 
intel-skylakex:
uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ uncore_imc_1/cas_count_read/ uncore_imc_1/cas_count_write/ uncore_imc_2/cas_count_read/ uncore_imc_2/cas_count_write/ 
power9:
  <unavailable> Bandwidth is for neoverse-n1, neoverse-v1, neoverse-n2-v2 and 34 more, and not for this target
riscv-sifive-u74:
  <unavailable> Bandwidth is for neoverse-n1, neoverse-v1, neoverse-n2-v2 and 34 more, and not for this target
s390-z15:
  <unavailable> Bandwidth is for neoverse-n1, neoverse-v1, neoverse-n2-v2 and 34 more, and not for this target
$ for target in $(evc list --names target | head -n 11); do echo "$target:"; events -M transaction; done
amd-zen4:
  <unavailable> tx-abort: this CPU has no transaction counters; Intel CPUs with TSX enabled have them
  <unavailable> cycles-t: this target has no cycles-t; it exists on intel-haswell, intel-sapphirerapids and intel-skylakex
arm64-biglittle:
  <unavailable> tx-abort: this CPU has no transaction counters
arm64-neoverse-n1:
  <unavailable> tx-abort: this CPU has no transaction counters
generic-tx:
transaction-abort-all transaction-start 
  <unavailable> cycles-t: this target has no core PMU, as is usual in a virtual machine; cycles-t exists on intel-haswell, intel-sapphirerapids and intel-skylakex
intel-alderlake:
  <unavailable> tx-abort: this CPU has no transaction counters; Intel CPUs with TSX enabled have them
  <unavailable> cycles-t: this target has no cycles-t; it exists on intel-haswell, intel-sapphirerapids and intel-skylakex
intel-haswell:
cycles-t cycles-ct cycles cycles-t transaction-start elision-start transaction-abort-all 
intel-sapphirerapids:
cycles-t cycles-ct cycles transaction-start transaction-abort-all transaction-start 
intel-skylakex:
cycles-t cycles-ct cycles cycles-t transaction-start elision-start transaction-abort-all 
power9:
pm_tm_trans_run_cyc pm_tm_tx_pass_run_cyc pm_run_cyc transaction-start transaction-abort-all transaction-start 
riscv-sifive-u74:
  <unavailable> tx-abort: this CPU has no transaction counters
s390-z15:
TX_NC_TABORT TX_C_TABORT_SPECIAL TX_C_TABORT_NO_SPECIAL TX_C_TEND TX_NC_TEND TX_NC_TABORT TX_C_TABORT_SPECIAL TX_C_TABORT_NO_SPECIAL 
$ on s390-z15; events -M cycles_per_transaction
  <unavailable> IBM Z counts transactions, but not their cycles
$ on amd-zen4; events --cpuid amdzen3 -M TopdownL1
  <unavailable> AMD counts dispatch slots only since Zen 4; the group Stalls has the cycles that stalled

# Without SMT, a thread has all four slots.
$ evc snapshot --target intel-skylakex | sed 's|smt/active:1|smt/active:0|' >alone
$ on alone; events -M TopdownL1
topdown-fetch-bubbles cycles topdown-slots-issued int_misc.recovery_cycles topdown-slots-retired 

# A snapshot keeps the CPU's frequency.
$ events -M 'x=cycles if #system_tsc_freq > 2.3e9 else branches'
cycles 

# A hybrid's P-cores are called cpu where it has no others.
$ on intel-sapphirerapids; events --cpuid alderlake -M tma_retiring
slots topdown-retiring topdown-bad-spec topdown-fe-bound topdown-be-bound 

# Each model has every event of the metrics that it claims: this counts those that resolve.
$ resolved() {
>   groups=$1; shift
>   for cpu; do
>     evc --dump-attr --target "$target" --cpuid "$cpu" -M "$groups" 2>&1 |
>       awk -v cpu="$cpu" '/^metric/ { n++ } /unavailable|error/ { print } END { print cpu, n }'
>   done
> }
$ on intel-skylakex; resolved TopdownL1,TopdownL2 skylake skylakex cascadelakex
skylake 12
skylakex 12
cascadelakex 12
$ on intel-sapphirerapids; resolved TopdownL1,TopdownL2 icelake tigerlake rocketlake icelakex emeraldrapids graniterapids
icelake 12
tigerlake 12
rocketlake 12
icelakex 12
emeraldrapids 12
graniterapids 12
$ resolved TopdownL1,Bandwidth sierraforest grandridge clearwaterforest
sierraforest 7
grandridge 7
clearwaterforest 7
$ on intel-alderlake; resolved TopdownL1,TopdownL2,Bandwidth meteorlake lunarlake arrowlake pantherlake novalake
meteorlake 19
lunarlake 19
arrowlake 19
pantherlake 19
novalake 19
$ on amd-zen4; resolved TopdownL1,TopdownL2,Bandwidth amdzen4 amdzen5 amdzen6
amdzen4 16
amdzen5 16
amdzen6 16
$ on arm64-neoverse-n1; resolved TopdownL1,TopdownL2 neoverse-n3 neoverse-v3
neoverse-n3 8
neoverse-v3 8

# A part of level 2 is in a group named after its parent.
$ evc list --names --target intel-skylakex metric tma_backend_bound_group
tma_core_bound
tma_memory_bound
$ evc list --names --target amd-zen4 metric frontend_bound_group
frontend_bound_bandwidth
frontend_bound_latency

# Where the vendor has no second level, no import would bring one.
$ on arm64-neoverse-n1; events --cpuid neoverse-v1 -M TopdownL2
  <unavailable> Arm defines a second level only since Neoverse N3 and V3; the group MissRates has the caches, TLBs and branches
$ on amd-zen4; events --cpuid amdzen3 -M TopdownL2
  <unavailable> AMD counts dispatch slots only since Zen 4; the group Stalls has the cycles that stalled

# Arrow Lake H has a third kind of core, which is narrower than its E-cores.
$ evc snapshot --target intel-alderlake | sed -n '/cpu_atom\/cpus:/s/7$/6/; p; /cpu_atom/!d
>   s/cpu_atom/cpu_lowpower/; s/type:.*/type:77/; s/cpus:.*/cpus:7/; p' >three
$ evc --dump-attr --target three --cpuid arrowlake -M topdown_slots | grep formula
  formula topdown\-retiring + topdown\-bad\-spec + topdown\-fe\-bound + topdown\-be\-bound
  formula 6 * cycles
  formula 8 * cycles
$ on three; resolved TopdownL1 arrowlake
arrowlake 12
