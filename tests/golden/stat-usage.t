# What perf stat has and evc lacks is refused by name, however it is written.
$ evc stat -b 1 true
error: evc lacks perf stat's option -b, --bpf-prog
hint: evc counts with the kernel's counters alone, and loads no BPF program
[125]
$ evc stat --per-cache=L9 -a true
error: --per-cache takes a level from L1 to L4, not 'L9'
[125]
$ evc stat --smi-cost true
error: evc lacks perf stat's option --smi-cost
hint: count msr/smi/, msr/aperf/ and cycles with -e
[125]

# Options that contradict each other.
$ evc stat -e cs --per-core true
error: --per-core needs the whole machine to be counted
hint: add -a or -C
[125]
$ evc stat -e cs -a -A --per-socket true
error: --no-aggr and --per-socket exclude each other
hint: choose one
[125]
$ evc stat -e cs --per-thread true
error: --per-thread needs -p, -t or -a, and no -C
hint: the threads must exist when counting starts
[125]
$ evc stat -e cs -G web true
error: --cgroup needs the whole machine to be counted
hint: add -a or -C
[125]
$ evc stat -e cs --all-user --all-kernel true
error: --all-user and --all-kernel exclude each other
hint: with neither, both are counted
[125]
$ evc stat -e cs -a -G web --for-each-cgroup db true
error: --cgroup and --for-each-cgroup exclude each other
hint: choose one
[125]
$ evc stat -e cs -n true
error: --null counts no events, and some are given
hint: leave out one or the other
[125]
$ evc stat -e cs --interval-count 3 true
error: --interval-count needs intervals to count
hint: add -I, as in: -I 1000
[125]
$ evc stat -e cs -a -r 3
error: -r repeats a run, and nothing would end the first
hint: add a command or --timeout
[125]

# Bad values.
$ evc stat -e cs -I 1s true
error: --interval-print takes a whole number from 0 to 2147483647, and '1s' is not one
[125]
$ evc stat -e cs -D -2 true
error: --delay takes a whole number from -1 to 2147483647, and '-2' is not one
[125]
$ evc stat -e cs -r 99999999999 true
error: --repeat takes a whole number from 0 to 2147483647, and '99999999999' is not one
[125]
$ evc stat -e cs -p 12,x
error: -p takes ids such as 123,456, and '12,x' is no such list
[125]
$ evc stat -e cs -p ''
error: -p takes ids such as 123,456, and '' is no such list
[125]
$ evc stat -e cs --control pipe true
error: --control takes fifo:CTL[,ACK] or fd:CTL[,ACK], and not 'pipe'
[125]
$ evc stat --per true
error: --per is the start of several options, such as --per-core and --per-die
[125]

# Privilege levels.
$ on intel-skylakex
$ attr --all-user cycles,instructions:k
#0 cycles:u  type=0 config=0 exclude_kernel=1 exclude_hv=1
#1 instructions:k  type=0 config=1 exclude_user=1 exclude_hv=1
$ attr --all-kernel cycles,instructions:u
#0 cycles:k  type=0 config=0 exclude_user=1 exclude_hv=1
#1 instructions:u  type=0 config=1 exclude_kernel=1 exclude_hv=1

# --exact needs a command that it can run again, and counts that it can put together.
$ evc stat --exact -I 100 true
error: --exact and -I exclude each other
hint: the intervals of different runs do not line up
[125]
$ evc stat --exact -p 1 true
error: --exact and -p exclude each other
hint: a task that is running already cannot be run again
[125]
$ evc stat --exact -t 1
error: --exact and -t exclude each other
hint: a task that is running already cannot be run again
[125]
$ evc stat --exact -a --per-thread true
error: --exact and --per-thread exclude each other
hint: each run would have other threads
[125]
$ evc stat --exact -a
error: --exact runs a command several times, and there is none
hint: put one after --
[125]

$ evc stat --metric-only -e faults true
error: --metric-only would show nothing, as there is no metric
hint: add one with -M
[125]
$ evc stat --td-level 2 true
error: --td-level is the level of --topdown, which is not given
hint: add --topdown
[125]
$ evc stat -q --metric-no-threshold --td-level 1 -M one=1 true
$ evc --target intel-skylakex cycles -- true
error: only this machine can be counted
hint: use --target with --dump-attr, explain, list, decode or emit
[125]
$ evc explian cycles
error: there is no command to count
hint: put one after --, as in `evc page-faults -- make`; `evc --help` lists evc's own
[125]
$ evc --help | grep -e '^ *evc --dump'
       evc --dump-attr|--dump-ast [OPTIONS] EVENTS
