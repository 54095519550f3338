# What perf stat has and evc lacks is refused by name, however it is written.
$ evc stat -b 1 true
error: evc lacks perf stat's option -b, --bpf-prog
hint: evc counts with the kernel's counters alone, and loads no BPF program
[125]
$ evc stat --per-cache=L2 -a true
error: evc lacks perf stat's option --per-cache
hint: use --per-core, --per-die or --per-socket, or choose the CPUs with -C
[125]
$ evc stat --smi-cost true
error: evc lacks perf stat's option --smi-cost
hint: count msr/smi/, msr/aperf/ and cycles with -e
[125]
$ evc stat -a --for-each-cgroup '^web.*' true
error: evc lacks perf stat's patterns in --for-each-cgroup
hint: give the cgroups' names, with commas between them
[125]
$ evc stat record true
error: evc lacks `perf stat record`
hint: keep counts with --format json -o FILE; to run a program of that name, put -- before it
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
