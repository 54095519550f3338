# perf 6.12's table, of the made-up counts of sample.c. A $ marks where each line ends.
$ PATH=$PROGRAMS:$PATH
$ perf_table() { sample --format perf "$@" 2>&1 | sed 's/$/$/'; }
$ perf_table -B ratios
$
 Performance counter stats for 'make all':$
$
            500.00 msec task-clock                       #    0.500 CPUs utilized             $
              2500      faults                           #    5.000 K/sec                     $
        1500000000      cycles                           #    3.000 GHz                       $
        1875000000      instructions                     #    1.25  insn per cycle            $
              4000      branches                         #    8.000 K/sec                       (50.00%)$
               100      branch-misses                    #    2.50% of all branches             (50.00%)$
                 0      cache-references                 #    0.000 /sec                      $
                 0      cache-misses                                                          $
$
       1.000000000 seconds time elapsed$
$
       0.750000000 seconds user$
       0.125000000 seconds sys$
$
$

# A sum that lacks a part has no number, and nor has a metric of it.
$ perf_table metrics
$
 Performance counter stats for 'make all':$
$
              3000      faults                           # -1500.00 cpu                       $
                                                  # 0.00000033 tiny                    $
                                                  #      nan by_zero                   $
                 0      cs                                                                    $
              4000      cycles                           #     1.33 guess                       (25.00%)$
     <not counted>      branches                         #      nan never                       (0.00%)$
     <not counted>      migrations                       #      nan holed                     $
                                                  #      nan absent                    $
$
       1.000000000 seconds time elapsed$
$
       0.750000000 seconds user$
       0.125000000 seconds sys$
$
$
$ perf_table metric-intervals
#           time cpu                counts unit events$
     1.000000000 CPU0                 1000      cycles:u                         #  1000.00 rate                      $
     1.000000000 CPU1                 2000      cycles:u                         #  2000.00 rate                      $
     1.000000000 CPU0                 2000      instructions:u                   #    2.00  insn per cycle            $
     1.000000000 CPU1                 4000      instructions:u                   #    2.00  insn per cycle            $
     1.000000000 CPU0                  100      cycles:k                                                              $
     1.000000000 CPU1                  200      cycles:k                                                              $
     1.000000000 CPU0                   50      instructions:k                   #    0.50  insn per cycle            $
     1.000000000 CPU1                  100      instructions:k                   #    0.50  insn per cycle            $
     2.000000000 CPU0                 1000      cycles:u                         #  1000.00 rate                      $
     2.000000000 CPU1                 2000      cycles:u                         #  2000.00 rate                      $
     2.000000000 CPU0                 2000      instructions:u                   #    2.00  insn per cycle            $
     2.000000000 CPU1                 4000      instructions:u                   #    2.00  insn per cycle            $
     2.000000000 CPU0                    0      cycles:k                                                              $
     2.000000000 CPU1                    0      cycles:k                                                              $
     2.000000000 CPU0                   50      instructions:k                                                        $
     2.000000000 CPU1                  100      instructions:k                                                        $
$ perf_table --metric-only ratios
$
 Performance counter stats for 'make all':$
$
                  GHz       insn per cycle branch-misses of all branches cache-misses of all cache refs $
               3.000                1.25                          2.50%                           nan% $
$
       1.000000000 seconds time elapsed$
$
       0.750000000 seconds user$
       0.125000000 seconds sys$
$
$
$ perf_table threads
#           time             comm-pid                 counts unit events$
     1.000000000                 -11                    1000      cs                                                                    $
     1.000000000                 -12                    2000      cs                                                                    $
     1.000000000                 -13                    3000      cs                                                                    $
     1.000000000                 -14                    4000      cs                                                                    $
     1.000000000                 -11         <not supported>      tx-abort                                                              $
     1.000000000                 -12         <not supported>      tx-abort                                                              $
     1.000000000                 -13         <not supported>      tx-abort                                                              $
     1.000000000                 -14         <not supported>      tx-abort                                                              $
     2.000000000                 -11                    1000      cs                                                                    $
     2.000000000                 -12                    2000      cs                                                                    $
     2.000000000                 -13                    3000      cs                                                                    $
     2.000000000                 -14                    4000      cs                                                                    $
     2.000000000                 -11         <not supported>      tx-abort                                                              $
     2.000000000                 -12         <not supported>      tx-abort                                                              $
     2.000000000                 -13         <not supported>      tx-abort                                                              $
     2.000000000                 -14         <not supported>      tx-abort                                                              $

# In perf's place, -x and -j have no notes.
$ EVC_PERF=1 sample -x, ratios
500.00,msec,task-clock,1000000000,100.00,0.500,CPUs utilized
2500,,faults,1000000000,100.00,5.000,K/sec
1500000000,,cycles,1000000000,100.00,3.000,GHz
1875000000,,instructions,1000000000,100.00,1.25,insn per cycle
4000,,branches,500000000,50.00,8.000,K/sec
100,,branch-misses,500000000,50.00,2.50,of all branches
0,,cache-references,1000000000,100.00,0.000,/sec
0,,cache-misses,1000000000,100.00,,
$ EVC_PERF=1 sample -x, --metric-only ratios
GHz,insn per cycle,branch-misses of all branches,cache-misses of all cache refs,
3.000,1.25,2.50,,
$ EVC_PERF=1 sample -j metrics
{"counter-value" : "3000.000000", "unit" : "", "event" : "faults", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "-1500.000000", "metric-unit" : "cpu"}
{"metric-value" : "0.00000033", "metric-unit" : "tiny"}
{"metric-value" : "nan", "metric-unit" : "by_zero"}
{"counter-value" : "0.000000", "unit" : "", "event" : "cs", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "4000.000000", "unit" : "", "event" : "cycles", "event-runtime" : 250000000, "pcnt-running" : 25.00, "metric-value" : "1.333333", "metric-unit" : "guess"}
{"counter-value" : "<not counted>", "unit" : "", "event" : "branches", "event-runtime" : 0, "pcnt-running" : 0.00, "metric-value" : "nan", "metric-unit" : "never"}
{"counter-value" : "<not counted>", "unit" : "", "event" : "migrations", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "nan", "metric-unit" : "holed"}
{"metric-value" : "nan", "metric-unit" : "absent"}
