# The forms of output.
$ evc --dump-attr --target intel-skylakex 'pair{tx-conflict,faults}:u,power/energy-pkg/,cpum_cf/TX_C_TEND/'
#0 transaction-abort-conflict:u
  typed   tx-conflict
  pmu     cpu
  group   pair, as its leader
  attr    type = 4 (PERF_TYPE_RAW)
          config = 0x154
          exclude_kernel = 1
          exclude_hv = 1
  terms   event = 0x54
          umask = 1
#1 page-faults:u
  typed   faults
  pmu     software
  group   pair, led by #0
  attr    type = 1 (PERF_TYPE_SOFTWARE)
          config = 2 (PERF_COUNT_SW_PAGE_FAULTS)
          exclude_kernel = 1
          exclude_hv = 1
#2 power/energy-pkg/
  pmu     power
  cpus    0,2
  scale   2.328306437e-10
  unit    Joules
  it      counts a part of the machine, never a task
  attr    type = 38 (power)
          config = 2
  terms   event = 2
#3 cpum_cf/TX_C_TEND/
  <not supported> cpum_cf is the counter facility of IBM Z; this target is x86
$ evc --dump-attr --json --target intel-skylakex 'tx-conflict:u,cpum_cf/TX_C_TEND/'
{"spec":"tx-conflict:u,cpum_cf/TX_C_TEND/","events":[{"name":"transaction-abort-conflict:u","typed":"tx-conflict:u","pmu":"cpu","output":0,"leader":0,"implied":false,"scale":1,"unit":"","attr":{"type":4,"config":"0x154","exclude_kernel":1,"exclude_hv":1},"terms":{"event":84,"umask":1}},{"name":"cpum_cf/TX_C_TEND/","unavailable":"cpum_cf is the counter facility of IBM Z; this target is x86","typed":"cpum_cf/TX_C_TEND/","output":1,"leader":1,"implied":false,"scale":1,"unit":""}]}
$ evc --dump-attr --json --target s390-z15 'cs/name='\''a"\b'\''/'
{"spec":"cs/name='a\"\\b'/","events":[{"name":"context-switches","typed":"a\"\\b","pmu":"software","output":0,"leader":0,"implied":false,"scale":1,"unit":"","attr":{"type":1,"config":"0x3"}}]}
$ evc --dump-attr --json --target s390-z15 cycles:z
{"spec":"cycles:z","error":{"message":"unknown modifier 'z'","begin":7,"end":8,"hint":"the modifiers are ukhIGHpPSDWebRX","code":"unknown-modifier"}}
[1]
$ evc --dump-ast 'g{cycles:u,cpu/event=0x3c,edge/}:k,LLC-loads,r1a8,4:1,mem:0x10/8:w,a:b*,tx-conflict,user_time'
group g [0,34)
  hardware cycles [2,10)
    modifiers u [9,10)
  pmu cpu [11,31)
    term event [15,25)
      value 0x3c [21,25)
    term edge [26,30)
  modifiers k [33,34)
cache LLC-loads [35,44)
raw r01a8 [45,49)
numeric 4:0x1 [50,53)
breakpoint mem:0x10/8:w [54,66)
tracepoint a:b* [67,71)
transaction transaction-abort-conflict [72,83)
  kind transaction-abort [72,83)
  reason conflict [72,83)
tool user_time [84,93)
$ evc --dump-ast --json cs:u
{"spec":"cs:u","canonical":"context-switches:u","ast":[{"kind":"software","value":"context-switches","begin":0,"end":4,"children":[{"kind":"modifiers","value":"u","begin":3,"end":4}]}]}

# A file as people save it, and one answer for each line, even a bad one.
$ on s390-z15
$ printf '\357\273\277# mine\r\n\r\ncs,\r\n  faults  # why\r\n' >saved.txt; attr -f saved.txt
#0 context-switches  type=1 config=3
#0 page-faults  type=1 config=2
$ printf 'cs:z\ncs\n' | evc --dump-attr --json --target s390-z15 -f -
{"spec":"cs:z","error":{"message":"unknown modifier 'z'","begin":3,"end":4,"hint":"the modifiers are ukhIGHpPSDWebRX","code":"unknown-modifier"}}
{"spec":"cs","events":[{"name":"context-switches","typed":"cs","pmu":"software","output":0,"leader":0,"implied":false,"scale":1,"unit":"","attr":{"type":1,"config":"0x3"}}]}
[1]
$ printf 'c\000s\000' >utf16.txt; attr -f utf16.txt
error: utf16.txt is not UTF-8 text: it has a NUL byte
hint: if it is UTF-16, save it again as UTF-8
[1]
$ attr -f absent.txt
error: cannot read absent.txt: No such file or directory
[1]

# A snapshot.
$ pmus box.txt box/type:42 box/format/event:config:0-7; evc snapshot --target box.txt
# evc-snapshot 1
# captured /sys/bus/event_source/devices
/sys/bus/event_source/devices/box/type:42
/sys/bus/event_source/devices/box/format/event:config:0-7
$ evc snapshot --target box.txt | sed '1s/[0-9][0-9]*/99/' >newer.txt; on newer.txt; attr cs
error: newer.txt:1: this snapshot's format is newer than version 1
hint: upgrade evc
[1]

# Bad usage.
$ evc
error: there is nothing to do
hint: try `evc task-clock,page-faults -- ls`, or `evc --help`
[2]
$ evc --dump-attr
error: there are no events to show
hint: try `evc --dump-attr cycles:u`
[2]
$ evc --dump-attr cs -- true
error: a dump runs no command
hint: remove what follows --
[2]
$ evc --dump-attr cs -f saved.txt
error: events are given both in a file and on the command line
hint: give one
[2]
$ evc --dump-attr cs --target
error: --target needs a value: NAME|FILE
[2]
$ evc --dump-attr cs --json=yes
error: --json takes no value
[2]
$ evc --dump-attr cs --jason
error: unknown option --jason
hint: --help lists the options
[2]
$ evc --dump-attr cs -Z
error: unknown option -Z
hint: --help lists the options
[2]
$ evc snapshot out.txt
error: a snapshot goes to stdout
hint: write `evc snapshot > FILE`
[2]
$ evc --dump-ast cs >/dev/full
error: cannot write the output: No space left on device
[1]
