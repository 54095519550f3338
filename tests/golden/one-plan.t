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
