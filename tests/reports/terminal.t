# The table on a terminal. `on COLUMNS LINES ARGUMENTS` runs sample on one of that size.
$ PATH=$PROGRAMS:$PATH
$ on() {
>   size="cols $1 rows $2"; shift 2
>   NO_COLOR=1 SHELL=/bin/sh script -qec "stty $size; sample $*" /dev/null </dev/null |
>     tr -d '\r' | sed 's/.\[H.\[2J/(cleared)\n/'
> }

# No line of any scene passes the edge, and no digit of a count is lost.
$ for scene in values failures means ratios metrics metric-intervals exact long-names threads \
>     '--metric-only metric-intervals'; do
>   for width in 40 60 80; do on $width 24 $scene | awk -v width=$width 'length > width'; done
> done
$ on 30 24 values | grep -o '18,[0-9,]*'
18,446,744,073,709,551,615

# Blanks give way first, and then rates. A name is never cut.
$ on 120 24 ratios

 Counts for 'make all':

        500.00 msec task-clock           0.50 s/s      #   0.500 CPUs utilized
         2,500      faults               2.50 K/s
 1,500,000,000      cycles               1.50 G/s      #   3.000 GHz
 1,875,000,000      instructions         1.88 G/s      #   1.250 insn per cycle
         4,000      branches             4.00 K/s      (scaled from 50.00%)
           100      branch-misses      100.00 /s       (scaled from 50.00%) #    2.50 % of all branches [1]
             0      cache-references     0.00 /s
             0      cache-misses         0.00 /s       # <unavailable> % of all cache refs [2]

      1.000000 seconds elapsed
      0.750000 seconds user
      0.125000 seconds system

 [1] an estimate: an input had a counter for only part of the time, and was scaled
 [2] unavailable: it divides by zero

[0]
$ on 80 24 ratios

 Counts for 'make all':

        500.00 msec task-clock       #   0.500 CPUs utilized
         2,500      faults               2.50 K/s
 1,500,000,000      cycles           #   3.000 GHz
 1,875,000,000      instructions     #   1.250 insn per cycle
         4,000      branches         (scaled from 50.00%)
           100      branch-misses    (scaled from 50.00%)
                      #    2.50 % of all branches [1]
             0      cache-references     0.00 /s
             0      cache-misses     # <unavailable> % of all cache refs [2]

      1.000000 seconds elapsed
      0.750000 seconds user
      0.125000 seconds system

 [1] an estimate: an input had a counter for only part of the time, and was
     scaled
 [2] unavailable: it divides by zero

[0]
$ on 80 24 long-names

 Counts for 'make all':

 123,456,789,012  cycles
       2,469,134
         offcore_response.demand_data_rd.l3_miss_local_dram.snoop_miss_or_no_fwd
                    (scaled from 50.00%)
       7,654,321
         offcore_response.demand_code_rd.l3_miss_local_dram.snoop_miss_or_no_fwd
   <not counted>  offcore_response.all_reads.l3_miss.any_snoop [1]

        1.000000 seconds elapsed
        0.750000 seconds user
        0.125000 seconds system

 [1] 'offcore_response.all_reads.l3_miss.any_snoop' needs a register that
     another event of its group has taken
       cycles,branches,tx-abort,tx-commit,msr/tsc/
                                ^~~~~~~~~
     hint: count it in a group of its own, or let the command run once for each
           group

[0]
$ on 50 24 long-names

 Counts for 'make all':

 123,456,789,012  cycles             123.46 G/s
       2,469,134
 offcore_response.demand_data_rd.l3_miss_local_dra
 m.snoop_miss_or_no_fwd (scaled from 50.00%)
       7,654,321
 offcore_response.demand_code_rd.l3_miss_local_dra
 m.snoop_miss_or_no_fwd     7.65 M/s
   <not counted>
      offcore_response.all_reads.l3_miss.any_snoop
                    [1]

        1.000000 seconds elapsed
        0.750000 seconds user
        0.125000 seconds system

 [1] 'offcore_response.all_reads.l3_miss.any_snoop
     ' needs a register that another event of its
     group has taken
       cycles,branches,tx-abort,tx-commit,msr/tsc/
                                ^~~~~~~~~
     hint: count it in a group of its own, or let
           the command run once for each group

[0]
$ on 55 24 ratios | grep task-clock
        500.00 msec task-clock           0.50 s/s
$ on 40 24 means

 Counts for the whole system during
 'make all', as the mean of 5 runs:

    5,000  cs web +-  1.25%     5.00 K/s
       70  cs     +-  0.00%    70.00 /s

 1.000000 seconds elapsed +-  0.20%

[0]
$ on 80 24 metric-intervals
#       time cpu      count unit event              rate
 1.000000000 CPU0     1,000      cycles:u           1.00 K/s
 1.000000000 CPU1     2,000      cycles:u           2.00 K/s
 1.000000000 CPU0     2,000      instructions:u #   2.000 insn per cycle
 1.000000000 CPU1     4,000      instructions:u #   2.000 insn per cycle
 1.000000000 CPU0       100      cycles:k         100.00 /s
 1.000000000 CPU1       200      cycles:k         200.00 /s
 1.000000000 CPU0        50      instructions:k #   0.500 insn per cycle
 1.000000000 CPU1       100      instructions:k #   0.500 insn per cycle
 1.000000000 CPU0 1,000.000      rate
 1.000000000 CPU1 2,000.000      rate
 2.000000000 CPU0     1,000      cycles:u           1.00 K/s
 2.000000000 CPU1     2,000      cycles:u           2.00 K/s
 2.000000000 CPU0     2,000      instructions:u #   2.000 insn per cycle
 2.000000000 CPU1     4,000      instructions:u #   2.000 insn per cycle
 2.000000000 CPU0         0      cycles:k           0.00 /s
 2.000000000 CPU1         0      cycles:k           0.00 /s
 2.000000000 CPU0        50      instructions:k # <unavailable> insn per cycle
                                   [1]
 2.000000000 CPU1       100      instructions:k # <unavailable> insn per cycle
                                   [1]
 2.000000000 CPU0 1,000.000      rate
 2.000000000 CPU1 2,000.000      rate
 [1] unavailable: it divides by zero

[0]

# A note underlines what was typed.
$ on 80 24 failures

 Counts for 'make all':

      <not counted>  branches                [1]
    <not supported>  tx-abort                [2]
    <not supported>  tx-commit               [2]
    <not permitted>  msr/tsc/                [3]
                  0  zero          0.00 /s

           1.000000 seconds elapsed
           0.750000 seconds user
           0.125000 seconds system

 [1] its group does not fit
       cycles,branches,tx-abort,tx-commit,msr/tsc/
              ^~~~~~~~
     hint: split the group
 [2] this CPU has no transactions
       cycles,branches,tx-abort,tx-commit,msr/tsc/
                       ^~~~~~~~
 [3] this user may not count it
       cycles,branches,tx-abort,tx-commit,msr/tsc/
                                          ^~~~~~~~
     hint: ask root

[0]
$ on 60 24 metrics

 Counts for 'make all':

         3,000  faults
             0  cs
         4,000  cycles     (scaled from 25.00%)
 <not counted>  branches   [1]
             7  migrations (partial: a part is missing)

    -1,500.000  cpu
    0.00000033  tiny
         1.333  guess      [2]
 <unavailable>  by_zero    [3]
 <unavailable>  never      [4] [1]
 <unavailable>  holed      [5]
 <unavailable>  absent     [6]

      1.000000 seconds elapsed
      0.750000 seconds user
      0.125000 seconds system

 [1] its group does not fit
       cycles,branches,tx-abort,tx-commit,msr/tsc/
              ^~~~~~~~
     hint: split the group
 [2] an estimate: an input had a counter for only part of
     the time, and was scaled
 [3] unavailable: it divides by zero
     ...=cycles/faults,by_zero=faults/cs,never=branches,h...
                       ^~~~~~~
 [4] unavailable: branches was not counted
     ...zero=faults/cs,never=branches,holed=migrations,ab...
                       ^~~~~
 [5] unavailable: migrations lacks a part of its sum
     ...lts/cs,never=branches,holed=migrations,absent=#slots
                              ^~~~~
 [6] unavailable: this target does not tell #slots
     ...lts/cs,never=branches,holed=migrations,absent=#slots
                                               ^~~~~~

[0]

# Metrics that do not fit side by side go in bands.
$ on 70 24 --metric-only metric-intervals
#           time cpu           rate
     1.000000000 CPU0     1,000.000
     1.000000000 CPU1     2,000.000
#           time cpu  ipc [instructions:u cycles:u]
     1.000000000 CPU0                         2.000
     1.000000000 CPU1                         2.000
#           time cpu  ipc [instructions:k cycles:k]
     1.000000000 CPU0                         0.500
     1.000000000 CPU1                         0.500
#           time cpu           rate
     2.000000000 CPU0     1,000.000
     2.000000000 CPU1     2,000.000
#           time cpu  ipc [instructions:u cycles:u]
     2.000000000 CPU0                         2.000
     2.000000000 CPU1                         2.000
#           time cpu  ipc [instructions:k cycles:k]
     2.000000000 CPU0                 <unavailable> [1]
     2.000000000 CPU1                 <unavailable> [1]
 [1] unavailable: it divides by zero

[0]

# A live view has the busiest threads first, and says once what is not supported.
$ on 80 24 threads
#           time thread              count unit event        rate
     1.000000000 -14                 4,000      cs           4.00 K/s
     1.000000000 -13                 3,000      cs           3.00 K/s
     1.000000000 -12                 2,000      cs           2.00 K/s
     1.000000000 -11                 1,000      cs           1.00 K/s
     1.000000000 all       <not supported>      tx-abort                   [1]
 [1] this CPU has no transactions
       cycles,branches,tx-abort,tx-commit,msr/tsc/
                       ^~~~~~~~

     2.000000000 -14                 4,000      cs           4.00 K/s
     2.000000000 -13                 3,000      cs           3.00 K/s
     2.000000000 -12                 2,000      cs           2.00 K/s
     2.000000000 -11                 1,000      cs           1.00 K/s
$ on 80 13 --interval-clear threads
(cleared)
#           time thread              count unit event        rate
     1.000000000 -14                 4,000      cs           4.00 K/s
     1.000000000 -13                 3,000      cs           3.00 K/s
 and 2 more threads
     1.000000000 all       <not supported>      tx-abort                   [1]
 [1] this CPU has no transactions
       cycles,branches,tx-abort,tx-commit,msr/tsc/
                       ^~~~~~~~

(cleared)
#           time thread              count unit event        rate
     2.000000000 -14                 4,000      cs           4.00 K/s
     2.000000000 -13                 3,000      cs           3.00 K/s
 and 2 more threads
     2.000000000 all       <not supported>      tx-abort                   [1]
 [1] this CPU has no transactions
       cycles,branches,tx-abort,tx-commit,msr/tsc/
                       ^~~~~~~~

[0]
$ on 80 24 --no-big-num exact | grep branches
               4000  branches       4.00 K/s
