$ on power9
$ attr tx-start,tx-commit,tx-abort,tx-conflict,tx-capacity,le-start
#0 transaction-start  type=4 config=0x2094
#1 transaction-commit  type=4 config=0x2e052
#2 transaction-abort-all  type=4 config=0x30056
#3 pm_tm_fail_conf_tm  type=4 config=0x20ac
#4 pm_tm_fail_conf_non_tm  type=4 config=0x28a8
#5 transaction-abort-capacity  type=4 config=0x20a8
#6 le-start  <not supported> POWER has no lock elision in hardware
$ attr -T
#0 task-clock  [scale 1e-06] [unit msec] type=1 config=1
#1 instructions  type=0 config=1
#2 cycles  type=0 config=0
#3 transaction-commit  type=4 config=0x2e052
#4 pm_tm_trans_run_cyc  [group as its leader] [it may leave its group, if that does not fit] type=4 config=0x10060
#5 pm_tm_tx_pass_run_cyc  [group led by #4] [it may leave its group, if that does not fit] type=4 config=0x2e012
#6 pm_run_cyc  [group led by #4] [it may leave its group, if that does not fit] type=4 config=0x200f4
#7 transaction-start  [group led by #4] [it may leave its group, if that does not fit] type=4 config=0x2094
#8 transaction-start  [group as its leader] [it may leave its group, if that does not fit] type=4 config=0x2094
#9 transaction-abort-all  [group led by #8] [it may leave its group, if that does not fit] type=4 config=0x30056
metric tx_abort_rate
metric tx_cycles_share
metric tx_aborted_cycles_share
metric cycles_per_transaction

# POWER8 has other names, and no count of all aborts.
$ attr --cpuid power8 tx-start,tx-commit,tx-abort,tx-conflict,tx-capacity
#0 transaction-start  type=4 config=0x20ac
#1 transaction-commit  type=4 config=0x20ae
#2 tx-abort  <not supported> this CPU counts transactions, but not transaction-abort-all
#3 pm_tm_fail_con_tm  type=4 config=0x3088
#4 pm_tm_fail_conf_non_tm  type=4 config=0x3086
#5 transaction-abort-capacity  type=4 config=0x3084
$ attr --cpuid power8 -T
#0 task-clock  [scale 1e-06] [unit msec] type=1 config=1
#1 instructions  type=0 config=1
#2 cycles  type=0 config=0
#3 pm_tm_trans_run_cyc  [group as its leader] [it may leave its group, if that does not fit] type=4 config=0x10060
#4 pm_tm_tx_pass_run_cyc  [group led by #3] [it may leave its group, if that does not fit] type=4 config=0x2e012
#5 pm_run_cyc  [group led by #3] [it may leave its group, if that does not fit] type=4 config=0x600f4
#6 transaction-start  [group led by #3] [it may leave its group, if that does not fit] type=4 config=0x20ac
#7 transaction-start  [group as its leader] [it may leave its group, if that does not fit] type=4 config=0x20ac
#8 transaction-commit  [group led by #7] [it may leave its group, if that does not fit] type=4 config=0x20ae
metric tx_abort_rate
metric tx_cycles_share
metric tx_aborted_cycles_share
metric cycles_per_transaction

# POWER10 has no transactional memory.
$ attr --cpuid power10 -T tx-start
warning: this target has no transaction counters, so only the rest is counted
#0 task-clock  [scale 1e-06] [unit msec] type=1 config=1
#1 instructions  type=0 config=1
#2 cycles  type=0 config=0
#3 tx-start  <not supported> this CPU has no transaction counters; POWER8 and POWER9 have them
metric tx_abort_rate
