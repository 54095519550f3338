# The table, of the made-up reports of sample.c.
$ PATH=$PROGRAMS:$PATH
$ sample values

 Counts for 'make all':

            1234.57 msec   task-clock           1.23 s/s
            4000000        cycles               4.00 M/s        (scaled from 25.00% of the time)
            1000000        branches             1.00 M/s        (not scaled: counted 25.00% of the time)
                999        cpu_atom/cycles/   999.00 /s         (on its CPUs 30.00% of the time)
 18446744073709551615        largest          18446744.07 T/s
            0.00018 Joules energy            0.00018 Joules/s   (system-wide)
               4096        occupancy

           1.000000 seconds elapsed
           0.750000 seconds user
           0.125000 seconds system

[0]
$ sample -B values 2>&1 | grep largest
 18,446,744,073,709,551,615        largest          18446744.07 T/s

# Rows that share a cause share its note.
$ sample failures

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
     hint: split the group
 [2] this CPU has no transactions
 [3] this user may not count it
     hint: ask root

[0]
$ sample names

 Counts for 'make all':

                  1  cpu/event=1,umask=2/     1.00 /s
                  2  say "a\b"                2.00 /s
                  3  #1                       3.00 /s
                  4  two?lines?[2J            4.00 /s
                  5  größe?                   5.00 /s
                  6  twice                    6.00 /s
                  7  twice                    7.00 /s

           1.000000 seconds elapsed
           0.750000 seconds user
           0.125000 seconds system

[0]
$ sample means

 Counts for the whole system during 'make all', as the mean of 5 runs:

               5000  cs web     5.00 K/s  +-  1.25%
                 70  cs        70.00 /s   +-  0.00%

           1.000000 seconds elapsed +-  0.20%

[0]

# A note is said in the first interval alone.
$ sample intervals
#           time core      cpus              count unit event        rate
     1.000000000 S1-D0-C12    2                 40      cs          40.00 /s
     1.000000000 S1-D0-C12    0    <not supported>      tx-abort                   [1]
 [1] this CPU has no transactions

     2.000000000 S1-D0-C12    2                 40      cs          40.00 /s
     2.000000000 S1-D0-C12    0    <not supported>      tx-abort                   [1]

# A script finds one line for an event, even if a note or a metric's note is about it.
$ sample long-names 2>&1 | grep -e any_snoop -e '\[1\]'
      <not counted>  offcore_response.all_reads.l3_miss.any_snoop               [1]
 [1] this event needs a register that another event of its group has taken
$ sample metrics 2>&1 | grep -e branches -e migrations
      <not counted>  branches                 [1]
                  7  migrations     7.00 /s   (partial: a part is missing)

# Off a terminal, each interval has all rows, in one order.
$ sample threads
#           time thread              count unit event        rate
     1.000000000 -11                  1000      cs           1.00 K/s
     1.000000000 -12                  2000      cs           2.00 K/s
     1.000000000 -13                  3000      cs           3.00 K/s
     1.000000000 -14                  4000      cs           4.00 K/s
     1.000000000 -11       <not supported>      tx-abort                   [1]
     1.000000000 -12       <not supported>      tx-abort                   [1]
     1.000000000 -13       <not supported>      tx-abort                   [1]
     1.000000000 -14       <not supported>      tx-abort                   [1]
 [1] this CPU has no transactions

     2.000000000 -11                  1000      cs           1.00 K/s
     2.000000000 -12                  2000      cs           2.00 K/s
     2.000000000 -13                  3000      cs           3.00 K/s
     2.000000000 -14                  4000      cs           4.00 K/s
     2.000000000 -11       <not supported>      tx-abort                   [1]
     2.000000000 -12       <not supported>      tx-abort                   [1]
     2.000000000 -13       <not supported>      tx-abort                   [1]
     2.000000000 -14       <not supported>      tx-abort                   [1]

# Every format can leave out the counts that are 0. Those that are missing stay.
$ for format in table csv perf-json json prometheus; do
>   for option in '' --hide-zero-events; do
>     sample --format $format $option ratios 2>&1 | grep -q cache && echo "$format has zeros" $option
>   done
>   sample --format $format --hide-zero-events metrics 2>&1 | grep -q branches || echo "$format lacks a row"
> done
table has zeros
csv has zeros
perf-json has zeros
json has zeros
prometheus has zeros
