# What is wrong on the target.
$ on intel-skylakex

# Names.
$ attr 'cylces'
error: unknown event 'cylces'
  cylces
  ^~~~~~
hint: did you mean 'cycles'?
[1]
$ attr 'bananas'
error: unknown event 'bananas'
  bananas
  ^~~~~~~
hint: `evc list` shows what there is, and `evc list --search 'bananas'` finds events by meaning
[1]
$ attr 'msr'
error: 'msr' is a PMU, not an event
  msr
  ^~~
hint: write msr/EVENT/, or msr// for its default
[1]
$ attr 'cyc*'
error: only PMUs and tracepoints can be named by a glob
  cyc*
  ^~~~
hint: `evc list GLOB` finds events
[1]
$ attr '0x1a8'
error: a number is not an event
  0x1a8
  ^~~~~
hint: a raw code is r1a8
[1]
$ attr 'cpx/event=1/'
error: unknown PMU 'cpx'
  cpx/event=1/
  ^~~
hint: did you mean 'cpu'?
[1]
$ attr 'nothing*/event=1/'
error: no PMU matches this
  nothing*/event=1/
  ^~~~~~~~
[1]
$ attr 'cpu/evnt=1/'
error: cpu has no term 'evnt'
  cpu/evnt=1/
      ^~~~
hint: did you mean 'event'?
[1]
$ attr 'cpu/mem-lods/'
error: cpu has no event or term 'mem-lods'
  cpu/mem-lods/
      ^~~~~~~~
hint: did you mean 'mem-loads'?
[1]
$ attr 'cpu/tsc/'
error: cpu has no event 'tsc'
  cpu/tsc/
      ^~~
hint: write msr/tsc/
[1]
$ attr 'cpu/mem-loads,mem-stores/'
error: this is a second event, and terms describe one
  cpu/mem-loads,mem-stores/
                ^~~~~~~~~~
hint: give each its own slashes: pmu/a/,pmu/b/
[1]
$ attr 'sched::u:k'
error: this is neither an event nor a tracepoint
  sched::u:k
  ^~~~~~~~~~
hint: write EVENT:MODIFIERS or SYSTEM:NAME[:MODIFIERS]
[1]
$ attr --strict cycles,cpum_cf/TX_C_TEND/
error: cpum_cf is the counter facility of IBM Z; this target is x86
  cycles,cpum_cf/TX_C_TEND/
         ^~~~~~~~~~~~~~~~~~
[1]

# Terms and modifiers.
$ attr 'cpu/event=0x2e,umask=0x141/u'
error: 'umask' is 8 bits wide on cpu, and 0x141 needs 9
  cpu/event=0x2e,umask=0x141/u
                       ^~~~~
[1]
$ attr 'cpu/event=1,event=2/'
error: the term 'event' is given twice
  cpu/event=1,event=2/
              ^~~~~~~
hint: keep one
[1]
$ attr 'cpu/event=foo/'
error: 'event' must be a number, not 'foo'
  cpu/event=foo/
            ^~~
hint: write it in decimal, or in hex after 0x
[1]
$ attr 'cycles/name/'
error: 'name' needs a value
  cycles/name/
         ^~~~
hint: write name=...
[1]
$ attr 'cycles/max-stack=65536/'
error: 'max-stack' goes up to 65535
  cycles/max-stack=65536/
                   ^~~~~
[1]
$ attr 'cycles/call-graph=frame/'
error: this term has no value 'frame'
  cycles/call-graph=frame/
                    ^~~~~
hint: it takes no, fp, dwarf or lbr
[1]
$ attr "cycles/call-graph='dwarf,1024'/"
error: call-graph takes one word
  cycles/call-graph='dwarf,1024'/
                          ^~~~~
hint: give a size with stack-size= or max-stack=
[1]
$ attr 'cycles/cpu=many/'
error: 'many' is not a CPU, a range of CPUs, or a PMU that has some
  cycles/cpu=many/
             ^~~~
hint: write cpu=2 or cpu=0-3, and repeat the term for more
[1]
$ attr 'power/energy-pkg,cpu=9/'
error: power counts only on CPUs 0,2
  power/energy-pkg,cpu=9/
                   ^~~~~
[1]
$ attr 'cycles/cpu=99/'
error: this target counts only on CPUs 0-7
  cycles/cpu=99/
         ^~~~~~
[1]
$ attr 'cycles/ratio-to-prev=2/'
error: ratio-to-prev needs an event of the same core PMU before it in a group
  cycles/ratio-to-prev=2/
  ^~~~~~~~~~~~~~~~~~~~~~~
hint: write {A/period=100000/,B/ratio-to-prev=2/}
[1]
$ attr '{cycles:pp}:pp'
error: with a member's own, this makes a precision of 4, and the most is 3
  {cycles:pp}:pp
              ^~
[1]

$ pmus box.txt box/type:42 box/format/core:config:0-3 'box/events/ask:core=?'
$ attr 'box/ask/'
error: ask needs a value for 'core'
  box/ask/
      ^~~
hint: it is core=?; fill each '?', as in box/ask,core=0/
[1]
$ printf '# captured /sys/kernel/tracing/events\n/sys/kernel/tracing/events/irq/softirq_entry/id:1\n' >>box.txt
$ attr 'irq:softirq_enrty'
error: unknown tracepoint 'irq:softirq_enrty'
  irq:softirq_enrty
  ^~~~~~~~~~~~~~~~~
hint: did you mean 'irq:softirq_entry'?
[1]
$ attr 'irq:hard*'
error: no tracepoint matches 'irq:hard*'
  irq:hard*
  ^~~~~~~~~
hint: `evc list tracepoint` shows them
[1]

# Snapshots.
$ on intel-skylakey; attr cs
error: 'intel-skylakey' is neither a built-in target nor a file
hint: did you mean 'intel-skylakex'?
[1]
$ on notes.txt; echo hello >notes.txt; attr cs
error: notes.txt:1: this line is not PATH:LINE
hint: `evc snapshot` writes a snapshot
[1]
$ echo /proc/sys/kernel/arch:s390x >notes.txt; attr cs
error: notes.txt has nothing from /sys/bus/event_source/devices
hint: `evc snapshot` writes a snapshot
[1]
$ printf '/%05000d:1\n' 0 >notes.txt; attr cs
error: notes.txt:1: this path is over 512 bytes long
[1]
$ pmus bad.txt box/type:many; attr box//
error: /sys/bus/event_source/devices/box/type is 'many', not a number
[1]
$ pmus bad.txt box/type:42 box/events/e:config=1 box/events/e.scale:0; attr box/e/
error: /sys/bus/event_source/devices/box/events/e.scale is '0', not a number above 0
[1]
$ pmus bad.txt box/type:42; echo /sys/devices/system/cpu/online:all >>bad.txt; attr cs/cpu=1/
error: /sys/devices/system/cpu/online is not a list of CPUs
[1]

# PMUs that cannot be read are not taken for PMUs that are not there.
$ printf '# denied /sys/bus/event_source/devices\n' > closed; on closed
$ attr --strict cycles
error: /sys/bus/event_source/devices may not be read, so no PMU is known
  cycles
  ^~~~~~
[1]
