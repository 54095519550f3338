# Metrics in each format, computed from the made-up counts of sample.c.
$ PATH=$PROGRAMS:$PATH

# 500 ms of 1 s; 1.5e9 cycles in those 500 ms; 1.875e9 instructions; 100 of 4,000 branches; 0 of 0.
$ sample ratios

 Counts for 'make all':

             500.00 msec task-clock           0.50 s/s      #   0.500 CPUs utilized
               2500      faults               2.50 K/s
         1500000000      cycles               1.50 G/s      #   3.000 GHz
         1875000000      instructions         1.88 G/s      #   1.250 insn per cycle
               4000      branches             4.00 K/s      (scaled from 50.00% of the time)
                100      branch-misses      100.00 /s       (scaled from 50.00% of the time) #    2.50 % of all branches [1]
                  0      cache-references     0.00 /s
                  0      cache-misses         0.00 /s       # <unavailable> % of all cache refs [2]

           1.000000 seconds elapsed
           0.750000 seconds user
           0.125000 seconds system

 [1] an estimate: an input had a counter for only part of the time, and was scaled
 [2] unavailable: it divides by zero

[0]
$ sample -x, ratios
500.00,msec,task-clock,1000000000,100.00,0.500,CPUs utilized
2500,,faults,1000000000,100.00,5.000,K/sec
1500000000,,cycles,1000000000,100.00,3.000,GHz
1875000000,,instructions,1000000000,100.00,1.250,insn per cycle
4000,,branches,500000000,50.00,8.000,K/sec
100,,branch-misses,500000000,50.00,2.50,of all branches
0,,cache-references,1000000000,100.00,0.000,/sec
0,,cache-misses,1000000000,100.00,,of all cache refs
# note on branch_miss_rate: an estimate: an input had a counter for only part of the time, and was scaled
# note on cache_miss_rate: unavailable: it divides by zero
[0]
$ sample -j ratios
{"counter-value" : "500.000000", "unit" : "msec", "event" : "task-clock", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.500000", "metric-unit" : "CPUs utilized"}
{"counter-value" : "2500.000000", "unit" : "", "event" : "faults", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "5.000000", "metric-unit" : "K/sec"}
{"counter-value" : "1500000000.000000", "unit" : "", "event" : "cycles", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "3.000000", "metric-unit" : "GHz"}
{"counter-value" : "1875000000.000000", "unit" : "", "event" : "instructions", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "1.250000", "metric-unit" : "insn per cycle"}
{"counter-value" : "4000.000000", "unit" : "", "event" : "branches", "event-runtime" : 500000000, "pcnt-running" : 50.00, "metric-value" : "8.000000", "metric-unit" : "K/sec"}
{"counter-value" : "100.000000", "unit" : "", "event" : "branch-misses", "event-runtime" : 500000000, "pcnt-running" : 50.00, "metric-value" : "2.500000", "metric-unit" : "of all branches", "metric-reason" : "an estimate: an input had a counter for only part of the time, and was scaled"}
{"counter-value" : "0.000000", "unit" : "", "event" : "cache-references", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : "/sec"}
{"counter-value" : "0.000000", "unit" : "", "event" : "cache-misses", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "nan", "metric-unit" : "of all cache refs", "metric-reason" : "unavailable: it divides by zero"}
$ sample --metric-only ratios

 Metrics for 'make all':

              0.500     cpus_utilized    CPUs utilized
              3.000 GHz ghz
              1.250     ipc              insn per cycle
               2.50     branch_miss_rate % of all branches [1]
      <unavailable>     cache_miss_rate  % of all cache refs [2]

           1.000000 seconds elapsed
           0.750000 seconds user
           0.125000 seconds system

 [1] an estimate: an input had a counter for only part of the time, and was scaled
 [2] unavailable: it divides by zero

[0]
$ sample --metric-only -x, ratios
CPUs utilized,GHz,insn per cycle,of all branches,of all cache refs,
0.500,3.000,1.250,2.50,,
# note on branch_miss_rate: an estimate: an input had a counter for only part of the time, and was scaled
# note on cache_miss_rate: unavailable: it divides by zero
[0]

# No value is not 0, and an estimate says that it is one.
$ sample metrics

 Counts for 'make all':

               3000  faults         3.00 K/s
                  0  cs             0.00 /s
               4000  cycles         4.00 K/s  (scaled from 25.00% of the time)
      <not counted>  branches                 [1]
                  7  migrations     7.00 /s   (partial: a part is missing)

          -1500.000  cpu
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
     hint: split the group
 [2] an estimate: an input had a counter for only part of the time, and was scaled
 [3] unavailable: it divides by zero
 [4] unavailable: an input was not counted
 [5] unavailable: an input lacks a part of its sum
 [6] unavailable: this target does not tell #slots

[0]
$ sample -x, metrics
3000,,faults,1000000000,100.00,-1500.000,cpu
,,,,,0.00000033,tiny
,,,,,,by_zero
0,,cs,1000000000,100.00,,
4000,,cycles,250000000,25.00,1.333,guess
<not counted>,,branches,0,0.00,,never
7,,migrations,1000000000,100.00,,holed
,,,,,,absent
# note on by_zero: unavailable: it divides by zero
# note on guess: an estimate: an input had a counter for only part of the time, and was scaled
# note on branches, never: its group does not fit
# hint: split the group
# note on never: unavailable: branches was not counted
# note on holed: unavailable: migrations lacks a part of its sum
# note on absent: unavailable: this target does not tell #slots
[0]
$ sample -j metrics
{"counter-value" : "3000.000000", "unit" : "", "event" : "faults", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "-1500.000000", "metric-unit" : "cpu"}
{"metric-value" : "0.00000033", "metric-unit" : "tiny"}
{"metric-value" : "nan", "metric-unit" : "by_zero", "metric-reason" : "unavailable: it divides by zero"}
{"counter-value" : "0.000000", "unit" : "", "event" : "cs", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "4000.000000", "unit" : "", "event" : "cycles", "event-runtime" : 250000000, "pcnt-running" : 25.00, "metric-value" : "1.333333", "metric-unit" : "guess", "metric-reason" : "an estimate: an input had a counter for only part of the time, and was scaled"}
{"counter-value" : "<not counted>", "unit" : "", "event" : "branches", "event-runtime" : 0, "pcnt-running" : 0.00, "metric-value" : "nan", "metric-unit" : "never", "metric-reason" : "unavailable: branches was not counted; its group does not fit; hint: split the group", "reason" : "its group does not fit; hint: split the group"}
{"counter-value" : "7.000000", "unit" : "", "event" : "migrations", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "nan", "metric-unit" : "holed", "metric-reason" : "unavailable: migrations lacks a part of its sum"}
{"metric-value" : "nan", "metric-unit" : "absent", "metric-reason" : "unavailable: this target does not tell #slots"}
$ sample --metric-only -x, metrics
cpu,tiny,guess,by_zero,never,holed,absent,
-1500.000,0.00000033,1.333,,,,,
# note on guess: an estimate: an input had a counter for only part of the time, and was scaled
# note on by_zero: unavailable: it divides by zero
# note on never: unavailable: branches was not counted
# note on never: its group does not fit
# hint: split the group
# note on holed: unavailable: migrations lacks a part of its sum
# note on absent: unavailable: this target does not tell #slots
[0]

# The metric that is called cpu does not take the key of a place.
$ sample --metric-only -j metrics
{"  cpu" : "-1500.000", "tiny" : "0.00000033", "guess" : "1.333", "guess reason" : "an estimate: an input had a counter for only part of the time, and was scaled", "by_zero" : "nan", "by_zero reason" : "unavailable: it divides by zero", "never" : "nan", "never reason" : "unavailable: branches was not counted; its group does not fit; hint: split the group", "holed" : "nan", "holed reason" : "unavailable: migrations lacks a part of its sum", "absent" : "nan", "absent reason" : "unavailable: this target does not tell #slots"}
$ sample --metric-only --format json metrics 2>&1 | sed 's/.*"counts"/"counts"/; s/{"metric"/\n&/g'
"counts":[],"metrics":[
{"metric":"cpu","unit":"","state":"computed","value":-1500,"flags":[],"notes":[],"requested":true,"formula":"-faults/2","inputs":["faults"]},
{"metric":"tiny","unit":"","state":"computed","value":3.333333333333333e-07,"flags":[],"notes":[],"requested":true,"formula":"1/faults/1e3","inputs":["faults"]},
{"metric":"guess","unit":"","state":"computed","value":1.3333333333333333,"flags":["scaled"],"notes":[{"message":"an estimate: an input had a counter for only part of the time, and was scaled","code":"estimate"}],"requested":true,"formula":"cycles/faults","inputs":["cycles","faults"]},
{"metric":"by_zero","unit":"","state":"unavailable","value":null,"reason":"it divides by zero","flags":[],"notes":[{"message":"unavailable: it divides by zero","code":"unavailable"}],"requested":true,"formula":"faults/cs","inputs":["faults","cs"]},
{"metric":"never","unit":"","state":"unavailable","value":null,"reason":"branches was not counted","flags":[],"notes":[{"message":"unavailable: branches was not counted","code":"unavailable"},{"message":"its group does not fit","hint":"split the group","code":"does-not-fit"}],"requested":true,"formula":"branches","inputs":["branches"]},
{"metric":"holed","unit":"","state":"unavailable","value":null,"reason":"migrations lacks a part of its sum","flags":[],"notes":[{"message":"unavailable: migrations lacks a part of its sum","code":"unavailable"}],"requested":true,"formula":"migrations","inputs":["migrations"]},
{"metric":"absent","unit":"","state":"unavailable","value":null,"reason":"this target does not tell #slots","flags":[],"notes":[{"message":"unavailable: this target does not tell #slots","code":"unavailable"}],"requested":true,"formula":"#slots","inputs":[]}]}
$ sample --metric-only --format prometheus metrics
# HELP evc_metric_value The metric, in its unit, since the last report.
# TYPE evc_metric_value gauge
evc_metric_value{metric="cpu"} -1500
evc_metric_value{metric="tiny"} 3.333333333333333e-07
evc_metric_value{metric="guess"} 1.3333333333333333
# HELP evc_metric_state Whether the metric has a value.
# TYPE evc_metric_state gauge
evc_metric_state{metric="cpu",state="computed"} 1
evc_metric_state{metric="tiny",state="computed"} 1
evc_metric_state{metric="guess",state="estimated"} 1
evc_metric_state{metric="by_zero",state="unavailable"} 1
evc_metric_state{metric="never",state="unavailable"} 1
evc_metric_state{metric="holed",state="unavailable"} 1
evc_metric_state{metric="absent",state="unavailable"} 1
# HELP evc_elapsed_seconds The time since the start.
# TYPE evc_elapsed_seconds gauge
evc_elapsed_seconds 1
# HELP evc_exit_status The command's, as in a shell.
# TYPE evc_exit_status gauge
evc_exit_status 0
# note on guess: an estimate: an input had a counter for only part of the time, and was scaled
# note on by_zero: unavailable: it divides by zero
# note on never: unavailable: branches was not counted
# note on never: its group does not fit
# hint: split the group
# note on holed: unavailable: migrations lacks a part of its sum
# note on absent: unavailable: this target does not tell #slots
[0]

# Two ratios of one name, on two CPUs. The kernel has no cycles in the second interval.
$ sample metric-intervals
#           time cpu               count unit event              rate
     1.000000000 CPU0               1000      cycles:u           1.00 K/s
     1.000000000 CPU1               2000      cycles:u           2.00 K/s
     1.000000000 CPU0               2000      instructions:u     2.00 K/s      #   2.000 insn per cycle
     1.000000000 CPU1               4000      instructions:u     4.00 K/s      #   2.000 insn per cycle
     1.000000000 CPU0                100      cycles:k         100.00 /s
     1.000000000 CPU1                200      cycles:k         200.00 /s
     1.000000000 CPU0                 50      instructions:k    50.00 /s       #   0.500 insn per cycle
     1.000000000 CPU1                100      instructions:k   100.00 /s       #   0.500 insn per cycle
     1.000000000 CPU0           1000.000      rate
     1.000000000 CPU1           2000.000      rate
     2.000000000 CPU0               1000      cycles:u           1.00 K/s
     2.000000000 CPU1               2000      cycles:u           2.00 K/s
     2.000000000 CPU0               2000      instructions:u     2.00 K/s      #   2.000 insn per cycle
     2.000000000 CPU1               4000      instructions:u     4.00 K/s      #   2.000 insn per cycle
     2.000000000 CPU0                  0      cycles:k           0.00 /s
     2.000000000 CPU1                  0      cycles:k           0.00 /s
     2.000000000 CPU0                 50      instructions:k    50.00 /s       # <unavailable> insn per cycle [1]
     2.000000000 CPU1                100      instructions:k   100.00 /s       # <unavailable> insn per cycle [1]
     2.000000000 CPU0           1000.000      rate
     2.000000000 CPU1           2000.000      rate
 [1] unavailable: it divides by zero

[0]
$ sample --metric-only metric-intervals
#           time cpu           rate     ipc [instructions:u cycles:u]     ipc [instructions:k cycles:k]
     1.000000000 CPU0      1000.000                             2.000                             0.500
     1.000000000 CPU1      2000.000                             2.000                             0.500
     2.000000000 CPU0      1000.000                             2.000                     <unavailable> [1]
     2.000000000 CPU1      2000.000                             2.000                     <unavailable> [1]
 [1] unavailable: it divides by zero

[0]
$ sample --metric-only -x, metric-intervals
time,cpu,rate,insn per cycle [instructions:u cycles:u],insn per cycle [instructions:k cycles:k],
1.000000000,CPU0,1000.000,2.000,0.500,
1.000000000,CPU1,2000.000,2.000,0.500,
2.000000000,CPU0,1000.000,2.000,,
2.000000000,CPU1,2000.000,2.000,,
# note on ipc: unavailable: it divides by zero
[0]
$ sample --metric-only -j metric-intervals
{"interval" : 1.000000000, "cpu" : "0", "rate" : "1000.000", "insn per cycle [instructions:u cycles:u]" : "2.000", "insn per cycle [instructions:k cycles:k]" : "0.500"}
{"interval" : 1.000000000, "cpu" : "1", "rate" : "2000.000", "insn per cycle [instructions:u cycles:u]" : "2.000", "insn per cycle [instructions:k cycles:k]" : "0.500"}
{"interval" : 2.000000000, "cpu" : "0", "rate" : "1000.000", "insn per cycle [instructions:u cycles:u]" : "2.000", "insn per cycle [instructions:k cycles:k]" : "nan", "insn per cycle [instructions:k cycles:k] reason" : "unavailable: it divides by zero"}
{"interval" : 2.000000000, "cpu" : "1", "rate" : "2000.000", "insn per cycle [instructions:u cycles:u]" : "2.000", "insn per cycle [instructions:k cycles:k]" : "nan", "insn per cycle [instructions:k cycles:k] reason" : "unavailable: it divides by zero"}
$ sample --metric-only --format prometheus metric-intervals 2>&1 | grep ^evc_metric_value
evc_metric_value{metric="rate",cpu="0"} 1000
evc_metric_value{metric="rate",cpu="1"} 2000
evc_metric_value{metric="ipc",event="instructions:u",unit="insn per cycle",cpu="0"} 2
evc_metric_value{metric="ipc",event="instructions:u",unit="insn per cycle",cpu="1"} 2
evc_metric_value{metric="ipc",event="instructions:k",unit="insn per cycle",cpu="0"} 0.5
evc_metric_value{metric="ipc",event="instructions:k",unit="insn per cycle",cpu="1"} 0.5
evc_metric_value{metric="rate",cpu="0"} 1000
evc_metric_value{metric="rate",cpu="1"} 2000
evc_metric_value{metric="ipc",event="instructions:u",unit="insn per cycle",cpu="0"} 2
evc_metric_value{metric="ipc",event="instructions:u",unit="insn per cycle",cpu="1"} 2

# Each format says how many runs --exact took.
$ sample exact

 Counts for 'make all', from 2 runs:

               4000  branches       4.00 K/s
               1000  bus-cycles     1.00 K/s

              4.000  per        [1]

           1.000000 seconds elapsed
           0.750000 seconds user
           0.125000 seconds system

 [1] its inputs were counted in different runs

[0]
$ sample -x, exact
4000,,branches,1000000000,100.00,4.000,per
1000,,bus-cycles,1000000000,100.00,,
# runs for --exact: 2
# note on per: its inputs were counted in different runs
[0]
$ sample -j exact
{"counter-value" : "4000.000000", "unit" : "", "event" : "branches", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "4.000000", "metric-unit" : "per", "metric-reason" : "its inputs were counted in different runs", "exact-runs" : 2}
{"counter-value" : "1000.000000", "unit" : "", "event" : "bus-cycles", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : "", "exact-runs" : 2}
$ sample --format json exact 2>&1 | grep -oE '"(exact_runs|pass)":[0-9]+'
"exact_runs":2
"pass":1
"pass":2
$ sample --format prometheus exact 2>&1 | grep -E '^evc_exact|^# note'
evc_exact_runs 2
# note on per: its inputs were counted in different runs
[0]
