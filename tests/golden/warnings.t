# Suspicious, but legal: each keeps perf's encoding.
$ on intel-skylakex
$ attr 'branches-misses'
warning: 'branches-misses' is the cache event branch-load-misses
  branches-misses
  ^~~~~~~~~~~~~~~
hint: the hardware event is 'branch-misses'
#0 branch-load-misses  type=3 config=0x10005
$ attr 'L2-loads'
warning: 'L2-loads' means the last-level cache, which is often L3
  L2-loads
  ^~~~~~~~
hint: write 'LLC-loads', or use the vendor's L2 events
#0 LLC-loads  type=3 config=2
$ attr 'read'
warning: 'read' is the raw code 0xead
  read
  ^~~~
hint: write r0ead if you mean that, or pmu/read/ for an event of that name
warning: this raw code matches no event that evc knows on cpu
  read
  ^~~~
hint: it is cpu/event=0xad,umask=0xe/
#0 cpu/event=0xad,umask=0xe/  type=4 config=0xead
$ attr '/cpu/event=0x3c/'
warning: the '/' before this PMU means nothing
  /cpu/event=0x3c/
  ^~~~~~~~~~~~~~~~
hint: remove it
#0 cpu/cpu-cycles/  type=4 config=0x3c
$ attr 'cpu/cycles,umask=1/'
warning: 'cycles' is a generic event here, so the PMU's fields change which one it is
  cpu/cycles,umask=1/
      ^~~~~~
hint: use the PMU's own name or code for it
#0 0:0x100  type=0 config=0x100
$ attr '{cycles,instructions:D}'
warning: the kernel takes 'D' and 'e' only from a group's leader
  {cycles,instructions:D}
          ^~~~~~~~~~~~~~
hint: put them after the braces
#0 cycles  [group as its leader] type=0 config=0
#1 instructions:D  [group led by #0] type=0 config=1 pinned=1
$ attr 'cycles/call-graph=fp,stack-size=1024/'
warning: stack-size has no effect, as only call-graph=dwarf copies the stack
  cycles/call-graph=fp,stack-size=1024/
                    ^~
#0 cycles  type=0 config=0 sample_type=0x20
$ attr 'cycles/period=1,freq=2/'
warning: an event has a period or a frequency, so only the later term counts
  cycles/period=1,freq=2/
         ^~~~~~~~
#0 cycles  type=0 config=0 sample_freq=2 sample_type=0x100 freq=1
$ attr '999:1'
warning: this target has no PMU of type 999
  999:1
  ^~~
#0 999:0x1  type=999 config=1
$ on intel-alderlake
$ attr 'r1a8'
warning: a raw code counts on one type of core, and this CPU has several
  r1a8
  ^~~~
hint: name the PMU, as in cpu_core/r1a8/
#0 lsd.uops  [cpus 0-3] type=4 config=0x1a8

# A glob leaves out the PMUs that an event does not fit.
$ pmus boxes.txt box_0/type:40 box_0/format/event:config:0-7 box_1/type:41 \
> 	box_1/format/event:config:0-3
$ attr 'box/event=0x10/'
warning: box_1 is left out: 'event' is 4 bits wide on box_1, and 0x10 needs 5
  box/event=0x10/
            ^~~~
#0 box_0/event=0x10/  type=40 config=0x10
$ pmus boxes.txt box_0/type:40 box_0/format/event:config:0-7 box_1/type:41
$ attr box/event=1/
warning: box_1 is left out: it has no term 'event'
  box/event=1/
  ^~~~~~~~~~~~
#0 box_0/event=1/  type=40 config=1

# A format that makes no sense.
$ pmus bad.txt box/type:42 box/format/event:bits; attr box/config=1/
warning: /sys/bus/event_source/devices/box/format/event is not like config:0-7, so that term is left out
#0 42:0x1  type=42 config=1
