# Metrics and their groups come after the events, but not among bare names.
$ evc list --target intel-haswell abort_rate tx-abort
Transaction events:
  transaction-abort-all OR tx-abort OR tx-aborts  cpu/event=0xc9,umask=0x4/

Kernel PMU events:
  cpu/tx-abort/                                 cpu/event=0xc9,umask=0x4/

Metrics:
  tx_abort_rate                                 Share of transactions that aborted; where aborts are not counted, that did not commit
  el_abort_rate                                 Share of elided locks that aborted
$ evc list --target intel-haswell --names abort_rate tx-abort
transaction-abort-all
cpu/tx-abort/
$ evc list --target amd-zen4 metricgroups
Groups of metrics:
  backend_bound_group
      has backend_bound_cpu backend_bound_memory
  bad_speculation_group
      has bad_speculation_mispredicts bad_speculation_pipeline_restarts
  Bandwidth
      has memory_bandwidth_read memory_bandwidth_write memory_bandwidth_total
  frontend_bound_group
      has frontend_bound_bandwidth frontend_bound_latency
  MissRates
      has branch_miss_rate cache_miss_rate l1d_miss_rate l1i_miss_rate llc_miss_rate dtlb_miss_rate itlb_miss_rate
  retiring_group
      has retiring_fastpath retiring_microcode
  Stalls
      has frontend_cycles_idle backend_cycles_idle
  Summary
      has cpus_utilized ghz ipc branch_miss_rate
  TopdownL1
      has backend_bound bad_speculation frontend_bound retiring smt_contention
  TopdownL2
      has backend_bound_cpu backend_bound_memory bad_speculation_mispredicts bad_speculation_pipeline_restarts frontend_bound_bandwidth frontend_bound_latency retiring_fastpath retiring_microcode
  transaction
      has tx_abort_rate tx_cycles_share tx_aborted_cycles_share cycles_per_transaction
$ evc list --target arm64-neoverse-n1 --raw-dump metricgroup
Bandwidth MissRates Stalls Summary transaction

# A group's name finds its metrics. Each kind of core has its own.
$ evc list --target intel-alderlake metric topdownl1
Metrics:
  tma_backend_bound [cpu_core]                  Share of slots that the back end had no room to take
  tma_bad_speculation [cpu_core]                Share of slots lost to work that was thrown away, and to recovering from it
  tma_frontend_bound [cpu_core]                 Share of slots that the front end left empty
  tma_retiring [cpu_core]                       Share of slots whose work retired
  tma_backend_bound [cpu_atom]                  Share of slots that the back end had no room to take
  tma_bad_speculation [cpu_atom]                Share of slots lost to work that was thrown away, and to recovering from it
  tma_frontend_bound [cpu_atom]                 Share of slots that the front end left empty
  tma_retiring [cpu_atom]                       Share of slots whose work retired
$ evc list --target intel-alderlake --names metric topdownl1
tma_backend_bound
tma_bad_speculation
tma_frontend_bound
tma_retiring
$ evc list --target intel-alderlake --pmu cpu_atom -v metric retiring
Metrics:
  tma_retiring [cpu_atom]                       Share of slots whose work retired
      = topdown\-retiring / topdown_slots
      times 100
      shown as '%'
      in TopdownL1
$ evc list --target intel-alderlake --pmu cpu_atom --json metric metricgroup retiring TopdownL1 | tail -n 3
{"name":"tma_retiring","kind":"metric","pmu":"cpu_atom","formula":"topdown\\-retiring / topdown_slots","groups":["TopdownL1"],"description":"Share of slots whose work retired","unit":"%","scale":100},
{"name":"TopdownL1","kind":"metricgroup","metrics":["tma_backend_bound","tma_bad_speculation","tma_frontend_bound","tma_retiring"]}
]

# What the CPU has no formula for is left out.
$ evc list --target s390-z15 --names metric tx_ cycles_per
tx_abort_rate
