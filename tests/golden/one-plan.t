# stat, explain and --dump-attr make one plan of the same options.
$ names() { evc --dump-attr "$@" | awk '/^#/ || /^metric/ { print $2 }' | xargs; }

# -T has its metrics, and their events.
$ names --target intel-skylakex -T
task-clock instructions cycles cycles-t cycles-ct transaction-start elision-start cycles-t transaction-abort-all tx_abort_rate tx_cycles_share tx_aborted_cycles_share cycles_per_transaction
$ names --target intel-skylakex -T >a; names --target intel-skylakex -T -M transaction | cmp - a
$ evc explain --target s390-z15 -T >a; evc explain --target s390-z15 -T -M transaction | cmp - a
$ evc explain --target intel-skylakex -T
cpu: 4 general and 3 fixed counters (the catalog)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  fixed 0        67%  general 0-3, fixed 0   instructions
  general 0      67%  general 0-3, fixed 1   {cycles
  general 1      67%  general 0-3             cycles-t
  general 2      67%  general 2               cycles-ct}
  general 0      33%  general 0-3            {tx-start
  general 1      33%  general 0-3             el-start
  general 2      33%  general 0-3             cycles-t
  general 3      33%  general 0-3             tx-abort}

on no counter:
  COUNTER      SHARE  MAY USE                EVENT
  -             100%  -                      task-clock

Counting with no counter shared takes 2 runs.

# -d adds to the events that are given, or else to the default set.
$ names --target intel-skylakex -d -e cs
context-switches L1-dcache-loads L1-dcache-load-misses LLC-loads LLC-load-misses
$ names --target intel-skylakex -d
task-clock context-switches cpu-migrations page-faults cycles instructions branches branch-misses L1-dcache-loads L1-dcache-load-misses LLC-loads LLC-load-misses
$ echo cs | names --target intel-skylakex -dd -f -
L1-dcache-loads L1-dcache-load-misses LLC-loads LLC-load-misses L1-icache-loads L1-icache-load-misses dTLB-loads dTLB-load-misses iTLB-loads iTLB-load-misses context-switches
$ evc emit --target intel-skylakex -d cs | grep -q '"LLC-load-misses"'

# The default set has TopDown where PERF_METRICS gives it, and level 2 where it gives that.
$ names --target intel-skylakex --default
task-clock context-switches cpu-migrations page-faults cycles instructions branches branch-misses
$ names --target amd-zen4 --default
task-clock context-switches cpu-migrations page-faults cycles stalled-cycles-frontend instructions branches branch-misses
$ names --target intel-sapphirerapids --default
task-clock context-switches cpu-migrations page-faults cycles instructions branches branch-misses slots topdown-retiring topdown-bad-spec topdown-fe-bound topdown-be-bound int_misc.uop_dropping topdown-br-mispredict topdown-fetch-lat topdown-mem-bound topdown-heavy-ops tma_backend_bound tma_bad_speculation tma_frontend_bound tma_retiring tma_core_bound tma_memory_bound tma_branch_mispredicts tma_machine_clears tma_fetch_bandwidth tma_fetch_latency tma_heavy_operations tma_light_operations

# It shares no counter, even beside the watchdog: an E-core's metrics take the cycles of the sum.
$ evc explain --target intel-alderlake --default
cpu_core: 8 general and 4 fixed counters (Intel's Software Developer's Manual, volume 3B)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  general 0     100%  general 0-7, fixed 1   cycles
  fixed 0       100%  general 0-7, fixed 0   instructions
  general 1     100%  general 0-7            branches
  general 2     100%  general 0-7            branch-misses
  fixed 3       100%  fixed 3                {slots
  metric 0      100%  metric 0                topdown-retiring
  metric 1      100%  metric 1                topdown-bad-spec
  metric 2      100%  metric 2                topdown-fe-bound
  metric 3      100%  metric 3                topdown-be-bound
  general 3     100%  general 0-7             int_misc.uop_dropping
  metric 5      100%  metric 5                topdown-br-mispredict
  metric 6      100%  metric 6                topdown-fetch-lat
  metric 7      100%  metric 7                topdown-mem-bound
  metric 4      100%  metric 4                topdown-heavy-ops}

cpu_atom: 6 general and 3 fixed counters (Intel's Software Developer's Manual, volume 3B)
  COUNTER      SHARE  MAY USE                EVENT
  fixed 1       100%                         (NMI watchdog)
  fixed 0       100%  general 0-5, fixed 0   instructions
  general 0     100%  general 0-5            branches
  general 1     100%  general 0-5            branch-misses
  general 2     100%  general 0-5, fixed 1   {cycles
  general 3     100%  general 0-5             topdown-retiring
  general 4     100%  general 0-5             topdown-fe-bound
  general 5     100%  general 0-5             topdown-be-bound}

on no counter:
  COUNTER      SHARE  MAY USE                EVENT
  -             100%  -                      task-clock
  -             100%  -                      context-switches
  -             100%  -                      cpu-migrations
  -             100%  -                      page-faults

Counting with no counter shared takes 1 run.
$ evc explain --target intel-sapphirerapids --default | tail -n 1
Counting with no counter shared takes 1 run.

# Emitted code has no formulas, and so no events for them.
$ evc emit --target intel-sapphirerapids --default | grep -c topdown
0
[1]

# -a chooses the formulas that stat -a does.
$ names --target intel-skylakex -M topdown_slots
cycles cpu_clk_thread_unhalted.one_thread_active cpu/bus-cycles/ topdown_slots
$ names --target intel-skylakex -M topdown_slots -a
topdown-total-slots topdown_slots

# -C chooses the core type of a raw code.
$ evc --dump-attr --target intel-alderlake -C 4 r3c | grep pmu
  pmu     cpu_atom

$ evc explain --target intel-skylakex --td-level 2 cycles
error: --td-level is the level of --topdown, which is not given
hint: add --topdown
[2]
