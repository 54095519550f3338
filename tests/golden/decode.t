# What evc decode reads. `name` keeps the first line of each answer.
$ decode() { evc decode --target intel-skylakex "$@"; }
$ name() { decode "$@" >answer; set -- $?; grep -v '^ ' answer; return "$1"; }

# Typed fields.
$ decode type=4,config=0x1cd,config1=0x40,sample_period=1000
mem_trans_retired.load_latency_gt_64
  pmu     cpu
  terms   event = 0xcd
          umask = 1
          ldlat = 0x40
  besides sample_period = 1000
$ decode --json type=4,config=0x154,exclude_kernel=1 type=4,confg=1
{"spec":"type=4,config=0x154,exclude_kernel=1","name":"transaction-abort-conflict:uh","exact":true,"other_names":["elision-abort-conflict:uh","el-conflict:uh","cpu/tx-conflict/uh","tx_mem.abort_conflict:uh"],"pmu":"cpu","attr":{"type":4,"config":"0x154","exclude_kernel":1},"terms":{"event":84,"umask":1},"unexpressed":{}}
{"spec":"type=4,confg=1","error":{"message":"an attr has no field 'confg'","begin":7,"end":12,"hint":"did you mean 'config'?","code":"unknown-term"}}
[1]
$ name 'type = PERF_TYPE_SOFTWARE, config = 3' 'Type=1 Config=2' '{type=1, config=1}'
context-switches
page-faults
task-clock
$ printf 'type=1\nconfig=2\ntype=1,\nconfig=3\n' | name
page-faults
context-switches
$ printf 'type=1,config=2\n# a comment\ntype=x\ntype=1\n' | name -f -
error: 'x' is no constant of type
  type=x
       ^
hint: write its number, with 0x before hex
page-faults
cpu-clock
[1]
$ decode type=4,confg=1 type=4,config=1cd type=4,config= precise_ip=4 config=1,config=2
error: an attr has no field 'confg'
  type=4,confg=1
         ^~~~~
hint: did you mean 'config'?
error: '1cd' is not a number
  type=4,config=1cd
                ^~~
hint: write hex with 0x before it
error: a number or a constant must come here
  type=4,config=
                ^
error: precise_ip is 2 bits wide, and this value needs 3
  precise_ip=4
             ^
error: config is given twice
  config=1,config=2
           ^~~~~~
[1]
$ decode config=0x10000000000000000 'config=2<<63' '{type=1} x' cycles ''
error: this number needs more than 64 bits
  config=0x10000000000000000
         ^~~~~~~~~~~~~~~~~~~
error: this shift needs more than 64 bits
  config=2<<63
         ^~~~~
error: nothing may follow the '}'
  {type=1} x
           ^
error: there is no attr here
  cycles
  ^~~~~~
hint: give fields such as type=4,config=0x1cd, bytes in hex, a perf.data, or the output of strace, `perf stat -vv` or `perf evlist -v`
error: there is no attr here
hint: give fields such as type=4,config=0x1cd, bytes in hex, a perf.data, or the output of strace, `perf stat -vv` or `perf evlist -v`
[1]

# strace, abbreviated and with -v.
$ name '[pid  58] perf_event_open({type=PERF_TYPE_HW_CACHE, size=PERF_ATTR_SIZE_VER7, config=PERF_COUNT_HW_CACHE_RESULT_MISS<<16|PERF_COUNT_HW_CACHE_OP_READ<<8|PERF_COUNT_HW_CACHE_L1D, precise_ip=1 /* constant skid */, ...}, 59, 0, -1, 0) = 3'
L1-dcache-load-misses:p
$ name 'perf_event_open({type=PERF_TYPE_RAW, size=0x88 /* PERF_ATTR_SIZE_??? */, config=0x1cd, ...}, 0, -1, -1, 0) = 3'
warning: strace left out config1 and all after it, so this may be another event
hint: run strace with -v
cpu/mem-loads,ldlat=0/
$ name '58 12:00:01 perf_event_open({type=PERF_TYPE_BREAKPOINT, config=0, bp_type=HW_BREAKPOINT_RW, bp_addr=0x1000, bp_len=8},  <unfinished ...>'
mem:0x1000/8:rw
$ printf '%s\n' '7 perf_event_open( <unfinished ...>' '8 read(3,  <unfinished ...>' '7 <... perf_event_open resumed>{type=1, config=5}, 8, -1, -1, 0) = 3' | name -
minor-faults
$ evc decode --target intel-alderlake 'perf_event_open({type=PERF_TYPE_HARDWARE, config=0x4<<32|PERF_COUNT_HW_INSTRUCTIONS, ...}' | head -1
instructions/cpu=cpu_core/
$ decode 'perf_event_open({type=1, config=2, sample_type=PERF_SAMPLE_IP|PERF_SAMPLE_NEW, clockid=CLOCK_BOOTTIME, config9=0x5, other=0}'
page-faults
  also    faults
  pmu     software
  besides sample_type = 1 (IP)
          clockid = 7
  unknown sample_type = PERF_SAMPLE_NEW
          config9 = 0x5
$ decode 'perf_event_open({type=1, config=PERF_COUNT_SW_NEW}' 'perf_event_open({type=1, size=64' 'perf_event_open({type=1 /* x'
error: 'PERF_COUNT_SW_NEW' is no constant of config
  perf_event_open({type=1, config=PERF_COUNT_SW_NEW}
                                  ^~~~~~~~~~~~~~~~~
hint: write its number, with 0x before hex
error: this '{' has no '}'
  perf_event_open({type=1, size=64
                  ^
hint: the line is cut short
error: this comment has no end
  perf_event_open({type=1 /* x
                          ^~
[1]

# perf stat -vv: 6.1 leaves out a type of 0, and 6.12 adds remarks.
$ cat >blocks <<'EOF'
> Using CPUID GenuineIntel-6-55-4
> ------------------------------------------------------------
> perf_event_attr:
>   size                             128
>   config                           0x1
> the command says something
>   exclude_kernel                   1
>   exclude_hv                       1
> ------------------------------------------------------------
> sys_perf_event_open: pid 55  cpu -1  group_fd -1  flags 0x8 = 3
> ------------------------------------------------------------
> perf_event_attr:
>   type                             4 (cpu)
>   size                             136
>   config                           0x1cd (mem_trans_retired.load_latency_gt_16)
>   { sample_period, sample_freq }   4000
>   read_format                      TOTAL_TIME_ENABLED|TOTAL_TIME_RUNNING
>   { bp_addr, config1 }             0x40
> ------------------------------------------------------------
> EOF
$ decode <blocks
instructions:u
  pmu     cpu
mem_trans_retired.load_latency_gt_64
  pmu     cpu
  terms   event = 0xcd
          umask = 1
          ldlat = 0x40
  besides sample_period = 4000
          read_format = 3 (TOTAL_TIME_ENABLED|TOTAL_TIME_RUNNING)
$ name blocks "$(cat blocks)"
instructions:u
mem_trans_retired.load_latency_gt_64
instructions:u
mem_trans_retired.load_latency_gt_64
$ sed 's/$/\r/; s/^/> /' blocks | name -
instructions:u
mem_trans_retired.load_latency_gt_64
$ sed -n '13,18p' blocks | name
mem_trans_retired.load_latency_gt_64
$ sed -n '12,18p' blocks | tr '\n' ' ' | name
mem_trans_retired.load_latency_gt_64
$ decode perf_event_attr:
error: no fields follow this heading
  perf_event_attr:
  ^~~~~~~~~~~~~~~~
hint: give the whole block as one input
[1]

# perf evlist -v, from new to old.
$ decode 'cs:u: type: 1 (software), size: 136, config: 0x3 (PERF_COUNT_SW_CONTEXT_SWITCHES), { sample_period, sample_freq }: 4000, freq: 1, exclude_kernel: 1, exclude_hv: 1, clockid: -1'
context-switches:u
  also    cs:u
  called  cs:u
  pmu     software
  besides sample_freq = 4000
          freq = 1
          clockid = 0xffffffff
$ name 'cycles:pp: size: 112, sample_type: IP|TID, precise_ip: 2' 'faults: sample_freq=4000, type: 1, config: 2, size: 96'
cycles:pp
page-faults
$ name 'x: type: 4 (cpu_core), config: 0x3c' 'x: type: 4 (cpu, config: 0x3c'
warning: the input's PMU is cpu_core, but on this target that type is cpu
hint: run `evc snapshot` where it came from, and give that as --target
error: this '(' has no ')'
  x: type: 4 (cpu, config: 0x3c
             ^
cpu/cpu-cycles/
[1]

# Bytes. `attr_hex HEAD FLAGS ZEROS` is type, size and config, then the flags, then that many zeros.
$ attr_hex() { printf "%s%048d%s%0$(($3 * 2))d" "$1" 0 "$2" 0; }
$ little=$(attr_hex 01000000400000000500000000000000 6080000000000000 16)
$ name "$little" "0x$little" "$(echo "$little" | sed 's/../0x&, /g')" "$(echo "$little" | sed 's/../\\x&/g')"
minor-faults:up
minor-faults:up
minor-faults:up
minor-faults:up
$ name "$(attr_hex 00000001000000800000000000000005 0600800000000000 80)"
minor-faults:up
$ decode "$(attr_hex 01000000c00000000500000000000000 0000000000000000 136)00000000000000ff"
minor-faults
  pmu     software
  unknown bytes 184-191 = 00000000000000ff
$ unsized=$(attr_hex 01000000000000000500000000000000 0000000000000000 16)
$ name "$unsized"
error: this attr's size field is 0, so it does not tell the byte order
hint: say which it is, as with --byte-order little
[1]
$ name --byte-order little "$unsized"
minor-faults
$ name --byte-order big "$little"
error: this attr's size field is 1073741824, which no attr has
hint: it has the other byte order
[1]
$ name --byte-order middle "$little"
error: --byte-order takes little or big, and 'middle' is neither
[2]
$ name 0100000040000000 010000004 '01 00 0g' '0x01 0x0040' "$(attr_hex 01000000800000000500000000000000 0000000000000000 16)"
error: an attr has from 64 to 65535 bytes, and this has 8
error: a byte takes two hex digits, and here are 9
  010000004
  ^~~~~~~~~
error: a byte takes two hex digits, and here are 1
  01 00 0g
        ^
error: this is a number of several bytes, whose order is not known
  0x01 0x0040
       ^~~~~~
hint: dump single bytes, as gdb's x/128xb does
error: this attr is cut short: its size field is 128, and it has 64 bytes
[1]

# Recordings.
$ "$PROGRAMS/recording" little.data </dev/null && evc decode little.data
r01cd/config1=0x1e/uhpp
  called  cpu/mem-loads/
  pmu     cpu
  besides sample_period = 1
          sample_type = 0x1c08f (IP|TID|TIME|ADDR|CPU|WEIGHT|DATA_SRC|IDENTIFIER)
          sample_id_all = 1
$ "$PROGRAMS/recording" --big-endian --pipe big.data </dev/null && cat big.data | evc decode
r01cd/config1=0x1e/uhpp
  called  cpu/mem-loads/
  pmu     cpu
  besides sample_period = 1
          sample_type = 0x1c08f (IP|TID|TIME|ADDR|CPU|WEIGHT|DATA_SRC|IDENTIFIER)
          sample_id_all = 1
$ head -c 40 little.data >cut.data && evc decode cut.data
error: 'cut.data' is cut short within its header, and has no records
[1]
$ evc decode missing.data
error: cannot read missing.data: No such file or directory
[1]
$ printf 't\0y\0' | evc decode
error: the standard input is neither a perf.data nor UTF-8 text: it has a NUL byte
hint: save UTF-16 again as UTF-8, and pass an attr's bytes through `xxd -p`
[1]

# No term contradicts the name before it: not a latency, a counter mask or an offcore response.
$ name type=4,config=0x1cd,config1=30 type=4,config=0x50005a3 type=4,config=0x70005a3
cpu/mem-loads,ldlat=30/
cycle_activity.stalls_l2_miss
cpu/event=0xa3,umask=5,cmask=7/
$ name type=4,config=0x1b7,config1=0x12345
cpu/offcore_response,offcore_rsp=0x12345/
