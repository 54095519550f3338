# A machine as `grep -r .` leaves it, with no blank lines.
$ pmus machine kprobe/type:8 kprobe/format/retprobe:config:0 uprobe/type:9 uprobe/format/retprobe:config:0
$ event() {
>     folder=/sys/kernel/tracing/events/$1
>     echo "$folder/id:$2"
>     shift 2
>     printf "$folder/format:\tfield:%s;\toffset:0;\tsize:%s;\tsigned:%s;\n" 'int common_pid' 4 1 "$@"
> } >>machine
$ event sched/switch 1 'char prev_comm[16]' 16 0 'pid_t prev_pid' 4 1 'pid_t next_pid' 4 1 'u8 prio' 1 0
$ event sched/exec 2 '__data_loc char[] filename' 4 0 'pid_t pid' 4 1 'u8 address[16]' 16 0
$ event syscalls/sys_enter_openat 3 'int dfd' 8 0 'const char * filename' 8 0
$ echo /sys/kernel/tracing/events/other/bare/id:4 >>machine
$ evc list -v --target machine tracepoint probe
Tracepoints:
  other:bare                                    2:0x4
  sched:exec                                    2:0x2
      filename                                  __data_loc char[]
      pid                                       pid_t
      address                                   u8[16]
  sched:switch                                  2:0x1
      prev_comm                                 char[16]
      prev_pid                                  pid_t
      next_pid                                  pid_t
      prio                                      u8
  syscalls:sys_enter_openat                     2:0x3
      dfd                                       int
      filename                                  const char *

Probes:
  kprobe:FUNCTION[+OFFSET]                      calls of a function of the kernel
  kretprobe:FUNCTION                            returns from it
  uprobe:FILE:FUNCTION[+OFFSET]                 calls of a function of a program or library
  uretprobe:FILE:FUNCTION                       returns from it
$ evc list -v --json --target machine openat
[
{"name":"syscalls:sys_enter_openat","kind":"tracepoint","pmu":"tracepoint","encoding":"2:0x3","fields":[{"name":"dfd","layout":"int","bits":64},{"name":"filename","layout":"const char *","bits":64}]}
]
$ evc snapshot --tracepoints --target machine | grep 'captured\|other'
# captured /sys/bus/event_source/devices
/sys/kernel/tracing/events/other/bare/id:4
$ evc snapshot --target machine | grep -c tracing
0
[1]
$ evc snapshot --tracepoints --target power9
error: this snapshot has no tracefs
[1]

# A filter is for the tracepoints of the -e before it.
$ attr -e sched:exec -e 'sched:*,cs' --filter 'common_pid != 1' --filter 'cpu == 0 || comm ~ "a*"'
warning: this is not a tracepoint, so the filter does not apply to it
  sched:*,cs
          ^~
#0 sched:exec  type=2 config=2 sample_period=1 sample_type=0x584
#1 sched:exec  [filter (common_pid != 1) && (cpu == 0 || comm ~ "a*")] type=2 config=2 sample_period=1 sample_type=0x584
#2 sched:switch  [filter (common_pid != 1) && (cpu == 0 || comm ~ "a*")] type=2 config=1 sample_period=1 sample_type=0x584
#3 context-switches  type=1 config=3
$ attr -e 2:1 --filter 'prev_pdi == 1'
error: sched:switch has no field 'prev_pdi'
  prev_pdi == 1
  ^~~~~~~~
hint: did you mean 'prev_pid'?
[1]
$ attr -e other:bare,block:absent --filter 'x == 1'
warning: the fields of other:bare cannot be read, so the filter is not checked against them
  other:bare,block:absent
  ^~~~~~~~~~
#0 other:bare  [filter x == 1] type=2 config=4 sample_period=1 sample_type=0x584
#1 block:absent  <not supported> this snapshot did not capture that tracepoint; `evc snapshot --tracepoints` does
$ attr -e cs --filter 'cpu == 1'
error: only tracepoints and probes take a filter
  cs
  ^~
hint: put it right after the -e that names them
[1]
$ attr --filter 'cpu == 1' -e sched:exec
error: no event comes before this filter
hint: write -e TRACEPOINT --filter FILTER
[1]
$ attr -e 'sched:*' --filter 'pid == 1'
error: sched:switch has no field 'pid'
  pid == 1
  ^~~
hint: did you mean 'common_pid', 'prev_pid' or 'next_pid'?
[1]
$ evc --dump-attr --target intel-skylakex -e intel_pt// --filter 'start 0x1000' --filter 'stop 0x2000' | grep filter
  filter  start 0x1000,stop 0x2000

# What the kernel would refuse.
$ filter() { attr -e "${2-sched:switch}" --filter "$1"; }
$ filter 'state == 1'
error: sched:switch has no field 'state'
  state == 1
  ^~~~~
hint: it has prev_comm, prev_pid, next_pid, prio and common_pid
[1]
$ filter ''
error: the filter needs a field's name here
  
  ^
hint: write FIELD == VALUE
[1]
$ filter 'prio = 1'
error: the filter needs one of == != < <= > >= & ~ here
  prio = 1
       ^
hint: did you mean '=='?
[1]
$ filter 'prev_comm !~ "a*"'
error: the filter needs one of == != < <= > >= & ~ here
  prev_comm !~ "a*"
            ^~
hint: write !(FIELD ~ "GLOB")
[1]
$ filter 'prio == 1 and prio == 2'
error: the filter needs && or || here
  prio == 1 and prio == 2
            ^~~
[1]
$ filter 'prio == 1 &&'
error: the filter needs a field's name here
  prio == 1 &&
              ^
hint: write FIELD == VALUE
[1]
$ filter 'prio =='
error: the filter needs a value here
  prio ==
         ^
[1]
$ filter '((prio == 1) || prio == 2'
error: this is never closed
  ((prio == 1) || prio == 2
  ^
hint: add )
[1]
$ filter 'prio == 1)'
error: this closes nothing
  prio == 1)
           ^
[1]
$ filter 'prev_comm == "sh'
error: this is never closed
  prev_comm == "sh
               ^
hint: add "
[1]
$ filter 'prev_comm == sh'
error: 'prev_comm' is char[16], and takes a string in quotes
  prev_comm == sh
               ^~
hint: write "sh", and keep the shell from removing the quotes
[1]
$ filter 'prev_comm == “sh”'
error: the filter needs a plain quote here
  prev_comm == “sh”
               ^~~~
hint: this has a curly quote (U+201C): type a plain " in its place
[1]
$ filter 'prev_comm < "sh"'
error: < does not compare strings
  prev_comm < "sh"
            ^
hint: write one of == != ~
[1]
$ filter 'prio == "1"'
error: 'prio' is u8, and takes a number
  prio == "1"
          ^~~
hint: write it in decimal, in hex after 0x, or in octal after 0
[1]
$ filter 'prio ~ 1'
error: ~ does not compare numbers
  prio ~ 1
       ^
hint: write one of == != < <= > >= &
[1]
$ filter 'prio == 4k'
error: 'prio' is u8, and takes a number
  prio == 4k
          ^~
hint: write it in decimal, in hex after 0x, or in octal after 0
[1]
$ filter 'prev_pid == 0xffffffffffffffff'
error: this number does not fit in a signed 64 bits
  prev_pid == 0xffffffffffffffff
              ^~~~~~~~~~~~~~~~~~
[1]
$ filter 'prio > CPUS{1}'
error: > does not compare sets of CPUs
  prio > CPUS{1}
       ^
hint: write one of == != &
[1]
$ filter 'dfd == -100' syscalls:sys_enter_openat
error: the kernel holds 'dfd' as unsigned
  dfd == -100
         ^~~~
hint: write 0xffffffffffffff9c, or its low 32 bits: a caller may pass an int either way
[1]
$ filter 'filename.ustirng ~ "a"' syscalls:sys_enter_openat
error: a field has no suffix '.ustirng'
  filename.ustirng ~ "a"
          ^~~~~~~~
hint: did you mean '.ustring'?
[1]

# What it would take, and then count the wrong thing.
$ filter 'prio == 256 || prio == 255'
warning: 'prio' has 8 bits, so the kernel cuts this number short, or refuses it
  prio == 256 || prio == 255
          ^~~
#0 sched:switch  [filter prio == 256 || prio == 255] type=2 config=1 sample_period=1 sample_type=0x584
$ filter 'prev_comm == "kworker*"'
warning: == takes * for itself
  prev_comm == "kworker*"
               ^~~~~~~~~~
hint: ~ matches a glob
#0 sched:switch  [filter prev_comm == "kworker*"] type=2 config=1 sample_period=1 sample_type=0x584
$ filter 'prev_comm == "systemd-journald"'
warning: 'prev_comm' keeps only the first 15 bytes of a name
  prev_comm == "systemd-journald"
               ^~~~~~~~~~~~~~~~~~
#0 sched:switch  [filter prev_comm == "systemd-journald"] type=2 config=1 sample_period=1 sample_type=0x584
$ filter 'address == 1' sched:exec
warning: 'address' is an array, which the kernel does not compare element by element
  address == 1
  ^~~~~~~
#0 sched:exec  [filter address == 1] type=2 config=2 sample_period=1 sample_type=0x584
$ filter 'filename ~ "/etc/*"' syscalls:sys_enter_openat
warning: 'filename' points into user space, where the kernel looks only if told to
  filename ~ "/etc/*"
  ^~~~~~~~
hint: write filename.ustring
#0 syscalls:sys_enter_openat  [filter filename ~ "/etc/*"] type=2 config=3 sample_period=1 sample_type=0x584
$ filter 'filename.ustring ~ "/etc/*"' syscalls:sys_enter_openat
#0 syscalls:sys_enter_openat  [filter filename.ustring ~ "/etc/*"] type=2 config=3 sample_period=1 sample_type=0x584

# Probes.
$ attr kprobe:vfs_read,kretprobe:vfs_read:k,kprobe:vfs_read+0x10/name=in/,kprobe:0xffffffff81000000
#0 kprobe:vfs_read  [probe vfs_read] type=8 config=0 sample_period=1
#1 kretprobe:vfs_read:k  [probe vfs_read] type=8 config=1 sample_period=1 exclude_user=1 exclude_hv=1
#2 kprobe:vfs_read+0x10  [probe vfs_read] type=8 config=0 sample_period=1 config2=0x10
#3 kprobe:0xffffffff81000000  type=8 config=0 sample_period=1 config2=0xffffffff81000000
$ attr "{uprobe:/bin/sh:0x1000,uretprobe:'/a b:c':4096}"
#0 uprobe:/bin/sh:0x1000  [probe /bin/sh] [group as its leader] type=9 config=0 sample_period=1 config2=0x1000
#1 uretprobe:'/a b:c':0x1000  [probe /a b:c] [group led by #0] type=9 config=1 sample_period=1 config2=0x1000
$ attr uprobe:/bin/sh:main
#0 uprobe:/bin/sh:main  <not supported> a snapshot has no programs to look a function up in; give its offset in the file
$ evc --dump-ast uprobe:/lib/libc.so.6:memcpy@GLIBC_2.2.5+4:u
probe uprobe:/lib/libc.so.6:memcpy@GLIBC_2.2.5+0x4 [0,44)
  modifiers u [43,44)
$ attr uprobe:/bin/sh
error: this probe names no function
  uprobe:/bin/sh
  ^~~~~~~~~~~~~~
hint: write uprobe:/PATH/TO/FILE:FUNCTION
[1]
$ attr kretprobe:vfs_read+4
error: a return probe is set where its function begins
  kretprobe:vfs_read+4
                    ^~
hint: remove the offset
[1]
$ attr kprobe:vfs_read/retprobe/
error: a term makes this a return probe
  kprobe:vfs_read/retprobe/
  ^~~~~~~~~~~~~~~~~~~~~~~~~
hint: write kretprobe: instead
[1]
$ attr kprobe:vfs_read/config1=1/
error: config1 and config2 say where a probe is, so no term may set them
  kprobe:vfs_read/config1=1/
  ^~~~~~~~~~~~~~~~~~~~~~~~~~
[1]
$ pmus plain software/type:1
$ attr kprobe:vfs_read
#0 kprobe:vfs_read  <not supported> this target has no kprobe PMU, which needs Linux 4.17 with CONFIG_KPROBE_EVENTS

# libtraceevent would crash or leak on the fields of all but the first, which kernels do write.
$ pmus machine software/type:1
$ event odd/sound 1 'const char __attribute__((user)) * path' 8 0 'u8 ip[sizeof(struct in6_addr)]' 16 0
$ event odd/nameless 2 int 4 1
$ event odd/open 3 'a (' 4 1
$ event odd/stray 4 '* [' 4 1
$ event odd/wordy 5 'int a' four 1
$ evc list -v --target machine tracepoint
Tracepoints:
  odd:nameless                                  2:0x2
  odd:open                                      2:0x3
  odd:sound                                     2:0x1
      path                                      const char *
      ip                                        u8[sizeof(struct in6_addr)]
  odd:stray                                     2:0x4
  odd:wordy                                     2:0x5
$ attr -e odd:open --filter 'a > 1'
warning: the fields of odd:open cannot be read, so the filter is not checked against them
  odd:open
  ^~~~~~~~
#0 odd:open  [filter a > 1] type=2 config=3 sample_period=1 sample_type=0x584

# A filter goes to the kernel as it was typed, and to the terminal clean.
$ attr -e odd:sound --filter "$(printf 'comm ==\t"\033[2J\341"')"
#0 odd:sound  [filter comm ==?"?[2J?"] type=2 config=1 sample_period=1 sample_type=0x584
$ attr -e cs -G "$(printf 'a\tb')"
error: a cgroup's name must be text, and 'a?b' is not
[1]
