# perf's columns and keys, of the made-up reports of sample.c.
$ PATH=$PROGRAMS:$PATH
$ sample -x, values
1234.57,msec,task-clock,1000000000,100.00,,
4000000,,cycles,250000000,25.00,,
1000000,,branches,250000000,25.00,,
999,,cpu_atom/cycles/,300000000,30.00,,
18446744073709551615,,largest,1000000000,100.00,,
0.00018,Joules,energy,1000000000,100.00,,
4096,,occupancy,1000000000,100.00,,
$ sample -x, failures
<not counted>,,branches,0,0.00,,
<not supported>,,tx-abort,0,100.00,,
<not supported>,,tx-commit,0,100.00,,
<not supported>,,msr/tsc/,0,100.00,,
0,,zero,1000000000,100.00,,
# note on branches: its group does not fit
# hint: split the group
# note on tx-abort, tx-commit: this CPU has no transactions
# note on msr/tsc/: this user may not count it
# hint: ask root
[0]
$ sample -x, names
1,,"cpu/event=1,umask=2/",1000000000,100.00,,
2,,"say ""a\b""",1000000000,100.00,,
3,,"#1",1000000000,100.00,,
4,,two?lines?[2J,1000000000,100.00,,
5,,größe?,1000000000,100.00,,
6,,twice,1000000000,100.00,,
7,,twice,1000000000,100.00,,
$ sample -x '\t' means
5000		cs	web	1.25%	1000000000	100.00		
70		cs		0.00%	1000000000	100.00		
$ sample -x ';' intervals
1.000000000;S1-D0-C12;2;40;;cs;1000000000;100.00;;
1.000000000;S1-D0-C12;0;<not supported>;;tx-abort;0;100.00;;
# note on tx-abort: this CPU has no transactions
2.000000000;S1-D0-C12;2;40;;cs;1000000000;100.00;;
2.000000000;S1-D0-C12;0;<not supported>;;tx-abort;0;100.00;;

# Even a number is quoted if it holds the separator.
$ sample -x . means
5000..cs.web."1.25%".1000000000."100.00"..
70..cs.."0.00%".1000000000."100.00"..
$ sample -j values
{"counter-value" : "1234.567890", "unit" : "msec", "event" : "task-clock", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "4000000.000000", "unit" : "", "event" : "cycles", "event-runtime" : 250000000, "pcnt-running" : 25.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "1000000.000000", "unit" : "", "event" : "branches", "event-runtime" : 250000000, "pcnt-running" : 25.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "999.000000", "unit" : "", "event" : "cpu_atom/cycles/", "event-runtime" : 300000000, "pcnt-running" : 30.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "18446744073709551615.000000", "unit" : "", "event" : "largest", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "0.000183", "unit" : "Joules", "event" : "energy", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "4096.000000", "unit" : "", "event" : "occupancy", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
$ sample -j failures
{"counter-value" : "<not counted>", "unit" : "", "event" : "branches", "event-runtime" : 0, "pcnt-running" : 0.00, "metric-value" : "0.000000", "metric-unit" : "", "reason" : "its group does not fit; hint: split the group"}
{"counter-value" : "<not supported>", "unit" : "", "event" : "tx-abort", "event-runtime" : 0, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : "", "reason" : "this CPU has no transactions"}
{"counter-value" : "<not supported>", "unit" : "", "event" : "tx-commit", "event-runtime" : 0, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : "", "reason" : "this CPU has no transactions"}
{"counter-value" : "<not supported>", "unit" : "", "event" : "msr/tsc/", "event-runtime" : 0, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : "", "reason" : "this user may not count it; hint: ask root"}
{"counter-value" : "0.000000", "unit" : "", "event" : "zero", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
$ sample -j names
{"counter-value" : "1.000000", "unit" : "", "event" : "cpu/event=1,umask=2/", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "2.000000", "unit" : "", "event" : "say \"a\\b\"", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "3.000000", "unit" : "", "event" : "#1", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "4.000000", "unit" : "", "event" : "two\u000alines\u001b[2J", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "5.000000", "unit" : "", "event" : "größe?", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "6.000000", "unit" : "", "event" : "twice", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "7.000000", "unit" : "", "event" : "twice", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
$ sample -j means
{"counter-value" : "5000.000000", "unit" : "", "event" : "cs", "cgroup" : "web", "variance" : 1.25, "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"counter-value" : "70.000000", "unit" : "", "event" : "cs", "cgroup" : "", "variance" : 0.00, "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
$ sample -j intervals
{"interval" : 1.000000000, "core" : "S1-D0-C12", "aggregate-number" : 2, "counter-value" : "40.000000", "unit" : "", "event" : "cs", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"interval" : 1.000000000, "core" : "S1-D0-C12", "aggregate-number" : 0, "counter-value" : "<not supported>", "unit" : "", "event" : "tx-abort", "event-runtime" : 0, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : "", "reason" : "this CPU has no transactions"}
{"interval" : 2.000000000, "core" : "S1-D0-C12", "aggregate-number" : 2, "counter-value" : "40.000000", "unit" : "", "event" : "cs", "event-runtime" : 1000000000, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : ""}
{"interval" : 2.000000000, "core" : "S1-D0-C12", "aggregate-number" : 0, "counter-value" : "<not supported>", "unit" : "", "event" : "tx-abort", "event-runtime" : 0, "pcnt-running" : 100.00, "metric-value" : "0.000000", "metric-unit" : "", "reason" : "this CPU has no transactions"}
