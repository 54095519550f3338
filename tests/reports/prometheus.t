# --format prometheus, of the made-up reports of sample.c.
$ PATH=$PROGRAMS:$PATH
$ sample --format prometheus means
# HELP evc_event_total The count since the start, in its unit.
# TYPE evc_event_total counter
evc_event_total{event="cs",cgroup="web"} 5000
evc_event_total{event="cs"} 70
# HELP evc_event_enabled_seconds_total The time it was to count.
# TYPE evc_event_enabled_seconds_total counter
evc_event_enabled_seconds_total{event="cs",cgroup="web"} 1
evc_event_enabled_seconds_total{event="cs"} 1
# HELP evc_event_running_seconds_total The time it had a counter.
# TYPE evc_event_running_seconds_total counter
evc_event_running_seconds_total{event="cs",cgroup="web"} 1
evc_event_running_seconds_total{event="cs"} 1
# HELP evc_event_spread_ratio The standard error over the mean.
# TYPE evc_event_spread_ratio gauge
evc_event_spread_ratio{event="cs",cgroup="web"} 0.0125
evc_event_spread_ratio{event="cs"} 0
# HELP evc_event_state Whether the event was counted.
# TYPE evc_event_state gauge
evc_event_state{event="cs",cgroup="web",state="counted"} 1
evc_event_state{event="cs",state="counted"} 1
# HELP evc_elapsed_seconds The time since the start.
# TYPE evc_elapsed_seconds gauge
evc_elapsed_seconds 1
# HELP evc_exit_status The command's, as in a shell.
# TYPE evc_exit_status gauge
evc_exit_status 0
$ sample --format prometheus values 2>&1 | grep -E '^evc_event_(total|level)'
evc_event_total{event="task-clock",unit="msec"} 1234.56789
evc_event_total{event="cycles"} 4000000
evc_event_total{event="branches"} 1000000
evc_event_total{event="cpu_atom/cycles/"} 999
evc_event_total{event="largest"} 1.8446744073709552e+19
evc_event_total{event="energy",unit="Joules"} 0.00018310546875
evc_event_level{event="occupancy"} 4096
$ sample --format prometheus names 2>&1 | grep ^evc_event_total
evc_event_total{event="cpu/event=1,umask=2/"} 1
evc_event_total{event="say \"a\\b\""} 2
evc_event_total{event="#1"} 3
evc_event_total{event="two\nlines?[2J"} 4
evc_event_total{event="größe?"} 5
evc_event_total{event="twice"} 6
evc_event_total{event="twice",copy="2"} 7

# An event that was not counted has a state, and no count.
$ sample --format prometheus failures 2>&1 | grep -E '^evc_event_(total|state)'
evc_event_total{event="zero"} 0
evc_event_state{event="branches",state="not_counted"} 1
evc_event_state{event="tx-abort",state="not_supported"} 1
evc_event_state{event="tx-commit",state="not_supported"} 1
evc_event_state{event="msr/tsc/",state="not_permitted"} 1
evc_event_state{event="zero",state="counted"} 1

# The file is left with the sum of both intervals.
$ sample --format prometheus -o evc.prom intervals && grep ^evc evc.prom
evc_event_total{report="evc.prom",event="cs",socket="1",die="0",core="12"} 80
evc_event_enabled_seconds_total{report="evc.prom",event="cs",socket="1",die="0",core="12"} 2
evc_event_running_seconds_total{report="evc.prom",event="cs",socket="1",die="0",core="12"} 2
evc_event_state{report="evc.prom",event="cs",socket="1",die="0",core="12",state="counted"} 1
evc_event_state{report="evc.prom",event="tx-abort",socket="1",die="0",core="12",state="not_supported"} 1
evc_elapsed_seconds{report="evc.prom"} 2
