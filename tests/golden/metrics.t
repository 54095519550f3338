# -M takes names, groups and formulas. Metrics share their events, with each other and with -e.
$ evc --dump-attr --target intel-skylakex -e cycles -M 'ipc,per_fault = instructions / faults'
#0 cycles
  pmu     cpu
  group   as its leader
  it      may leave its group, if that does not fit
  attr    type = 0 (PERF_TYPE_HARDWARE)
          config = 0 (PERF_COUNT_HW_CPU_CYCLES)
#1 instructions
  pmu     cpu
  group   led by #0
  it      may leave its group, if that does not fit
  attr    type = 0 (PERF_TYPE_HARDWARE)
          config = 1 (PERF_COUNT_HW_INSTRUCTIONS)
#2 page-faults
  typed   faults
  pmu     software
  attr    type = 1 (PERF_TYPE_SOFTWARE)
          config = 2 (PERF_COUNT_SW_PAGE_FAULTS)
metric ipc
  is      Instructions retired in each cycle
  unit    insn per cycle
  formula instructions / cycles
  input   instructions = #1
  input   cycles = #0
metric per_fault
  formula instructions / faults
  input   instructions = #1
  input   faults = #2
$ evc --dump-attr --json --target s390-z15 -M 'done=tx\-commit' -M 'wide=#slots'
{"spec":"done=tx\\-commit,wide=#slots","events":[{"name":"TX_C_TEND","typed":"tx-commit","pmu":"cpum_cf","output":0,"leader":0,"implied":false,"scale":1,"unit":"","attr":{"type":23,"config":"0x8c"},"terms":{"event":"0x8c"}},{"name":"TX_NC_TEND","typed":"tx-commit","pmu":"cpum_cf","output":0,"leader":1,"implied":false,"scale":1,"unit":"","attr":{"type":23,"config":"0x8d"},"terms":{"event":"0x8d"}}],"metrics":[{"name":"done","unit":"","formula":"tx\\-commit","inputs":[{"output":0,"name":"tx-commit","events":[0,1]}]},{"name":"wide","unit":"","formula":"#slots","unavailable":"this target does not tell #slots","inputs":[]}]}

# A dead branch costs no counter, and may name what no machine has.
$ on intel-skylakex
$ attr -M 'x=faults if has_event(faults) else no_such_event'
#0 page-faults  type=1 config=2
metric x

# References that go round, however far.
$ attr -M 'a=a+1'
error: 'a' is defined in terms of itself
  a=a+1
    ^
[1]
$ attr -M 'a=2*b,b=c+faults,c=a'
error: 'a' is defined in terms of itself, through 'c'
  a=2*b,b=c+faults,c=a
                     ^
[1]
$ attr -M 'a=b' -M 'b=1 if 1 else a'
error: 'a' is defined in terms of itself, through 'b'
  b=1 if 1 else a
                ^
[1]

# Brackets and references may each nest 256 deep.
$ brackets() { echo "x=$(seq "$1" | sed 's/.*/(/' | tr -d '\n')faults$(seq "$1" | sed 's/.*/)/' | tr -d '\n')"; }
$ evc --dump-attr --target intel-skylakex -M "$(brackets 256)" | tail -1
  input   faults = #0
$ attr -M "$(brackets 257)"
error: this formula nests more than 256 deep
  x=(((((((((((((((((((((((((((((((((((((((((...
    ^
[1]
$ chain() { seq "$1" | awk '{ printf "m%d=m%d,", $1 - 1, $1 } END { print "m" NR "=faults" }'; }
$ evc --dump-attr --target intel-skylakex -M "$(chain 256)" | tail -1
  input   faults = #0
$ attr -M "$(chain 257)"
error: metrics refer to each other more than 256 deep
  ...m253,m253=m254,m254=m255,m255=m256,m256=m257,m257=faults
                                             ^~~~
[1]

# Mistakes.
$ attr -M icp
error: there is no metric or group called 'icp'
  icp
  ^~~
hint: did you mean 'ipc'?
[1]
$ attr --topdown --td-level 3
error: there is no metric or group called 'TopdownL3'
hint: that level of TopDown is not built in for this CPU; evc-import brings it into a catalog
[1]
$ attr -e ipc
error: unknown event 'ipc'
  ipc
  ^~~
hint: it is a metric or a group of them: use -M ipc
[1]
$ attr -M 'ticks=msr/tsc/2'
error: 'msr' is a PMU, not an event
  ticks=msr/tsc/2
        ^~~
hint: an event has @ for its slashes here, as in: msr@tsc@
[1]
$ attr -M instructions/cycles
error: this is not the name of a metric or a group
  instructions/cycles
  ^~~~~~~~~~~~~~~~~~~
hint: give a formula a name, as in: ipc=instructions/cycles
[1]
$ attr -M 'a=1,a=2'
error: 'a' has a formula already
  a=1,a=2
      ^
[1]
$ attr -M 'a=faults/'
error: a number, an event or a metric is missing here
  a=faults/
           ^
[1]
$ attr -M 'a=(faults'
error: a ')' is missing
  a=(faults
           ^
[1]
$ attr -M 'a=sqrt(faults)'
error: there is no such function
  a=sqrt(faults)
        ^
hint: there are min, max, d_ratio, has_event, source_count, aggr_nr and strcmp_cpuid_str
[1]
$ attr -M 'a=#smt'
error: there is no literal '#smt'
  a=#smt
    ^~~~
hint: docs/metrics.md lists them
[1]
$ attr -M '"a;b"=1'
error: this is not the name of a metric or a group
  "a;b"=1
  ^~~~~~~
hint: give a formula a name, as in: ipc=instructions/cycles
[1]
$ attr --strict -M 'a=#slots'
error: this target does not tell #slots
  a=#slots
  ^
[1]
$ evc --dump-ast -M ipc
error: --dump-ast shows events, and not metrics
hint: use --dump-attr
[2]
$ evc emit --target intel-skylakex -M ipc
error: emitted code has no formulas
hint: emit the events that `evc --dump-attr -M` shows
[1]
