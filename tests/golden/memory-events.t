# A sample stands for its period, and different events are never added up.
$ record() { "$PROGRAMS/recording_events" "$@"; }
$ record cycles:u instructions:u idle >two.data <<'END'
> sample 0 1 1 0 0x10 0 10 0 0 9
> sample 0 1 1 0 0x20 0 810 0 0 1
> sample 1 1 1 0 0x30 0 5 0 0 2
> END
$ evc mem -i two.data
2 events, 0 lost

cycles:u: 10 samples
No sample says which level of memory served it.
Samples with no data address: 10

Code
   samples   share  function            object
         1   90.0%  0x20                [unknown]
         9   10.0%  0x10                [unknown]

instructions:u: 2 samples
No sample says which level of memory served it.
Samples with no data address: 2

Code
   samples   share  function            object
         2  100.0%  0x30                [unknown]
$ evc mem -i two.data --json -n 0
{"samples":10,"weight":0,"lost":0,"throttled":0,"addressed":0,"period":900,"scaled_weight":0,"event":"cycles:u","levels":[],"code_count":2,"code":[],"mappings_count":0,"mappings":[],"pages_count":0,"pages":[],"hitm_lines_count":0,"hitm_lines":[],"other_events":[{"samples":2,"weight":0,"addressed":0,"period":10,"scaled_weight":0,"event":"instructions:u","levels":[],"code_count":1,"code":[],"mappings_count":0,"mappings":[],"pages_count":0,"pages":[],"hitm_lines_count":0,"hitm_lines":[]}]}
$ evc mem -i two.data -e instructions -n 0
2 samples, 0 lost
No sample says which level of memory served it.
Samples with no data address: 2
$ evc mem -i two.data -e cycles:u --format folded
[unknown]+0x20 810
[unknown]+0x10 90
$ evc mem -i two.data --format folded
error: folded stacks are of one event, and there are samples of 'cycles:u' and 'instructions:u'
hint: choose one with -e
[1]
$ evc mem -i two.data -e branches
error: the recording has no event 'branches'
hint: it has cycles:u, instructions:u, idle
[1]
$ evc mem -i two.data -e cycles,branches
error: the recording has no event 'branches'
hint: it has cycles:u, instructions:u, idle
[1]

# One event on several types of core stays together, and so do loads and stores. Two events that
# could sample one load do not.
$ events() {
> 	for n in $(seq 0 $(($# - 1))); do echo "sample $n 1 1 0 0 0 1 0 0 1"; done | record "$@" >some.data
> 	evc mem -i some.data --json | grep -o '{"samples":[^{]*"event":"[^"]*"' |
> 		sed 's/{"samples":\([0-9]*\).*"event":"\(.*\)"/\1 \2/'
> }
$ events cpu_core/cycles/P cpu_atom/cycles/P cpu_atom/branches/ ibs_op// ibs_fetch//
2 cpu_core/cycles/P,cpu_atom/cycles/P
1 cpu_atom/branches/
1 ibs_op//
1 ibs_fetch//
$ events cpu/mem-loads,ldlat=30/P cpu/mem-stores/P cpu/mem-loads,ldlat=99/P
2 cpu/mem-loads,ldlat=30/P,cpu/mem-stores/P
1 cpu/mem-loads,ldlat=99/P
$ evc mem -i some.data -e cpu/mem-loads,ldlat=99/P -n 0 | sed 1q
1 sample, 0 lost
$ evc mem -i some.data -e ldlat-stores --json | grep -o '"event":"[^"]*"' | cut -d '"' -f 4
cpu/mem-stores/P

# False sharing: one thread writes a line, and another reads a different part of it.
$ record cpu/mem-loads/ cpu/mem-stores/ >shared.data <<'END'
> name 7 7 server
> name 7 8 reader
> name 7 9 writer
> code 7 0x1000 0x1000 0 [vdso]
> data 7 0x10000 0x1000 0 [heap]
> sample 0 7 8 0 0x1010 0x10048 100 200 0x668800842 3 0x1101 0x1201
> sample 0 7 8 0 0x1010 0x10048 100 10 0x268100142 2 0x1301
> sample 1 7 9 1 0x1020 0x10070 100 0 0x268080144 4
> sample 0 7 7 1 0x1030 0x10080 1000 8 0x268100142 1
> END
$ evc mem -i shared.data -g --sort thread,cpu
10 samples of total weight 628, 0 lost

Loads             samples  weight    p50    p90    p99    max
  L1 hit                3   14.3%     10     10     10     10  ###
  L3 hit                3   85.7%    200    200    200    200  #################

Stores            samples  weight
  L1 hit                4       -

Code
   samples  weight  function            object
         5   88.6%  0x1010              [vdso]
         3   85.7%    <- 0x1100
                      <- 0x1200
         2    2.9%    <- 0x1300
         1   11.4%  0x1030              [vdso]
         4       -  0x1020              [vdso]

Threads
   samples  weight  process             thread
         5   88.6%  7                   reader/8
         1   11.4%  7                   server/7
         4       -  7                   writer/9

CPUs
   samples  weight  cpu
         5   88.6%  0
         5   11.4%  1

Data mappings
   samples  weight  address             object
        10  100.0%  0x10000             [heap] (4 KiB) in server/7

Pages
   samples  weight  address             object
        10  100.0%  0x10000             [heap] in server/7

Cache lines with HitM
   samples  weight  address             object
         3   85.7%  0x10040             [heap] in server/7
         5   88.6%    +0x08 read    by reader/8 in 0x1010 at [vdso]
         4       -    +0x30 written by writer/9 in 0x1020 at [vdso]
$ evc mem -i shared.data -g --sort thread,cpu -n 1 --json | sed 's/.*"code_count"/"code_count"/; s/{"samples"/\n&/g'
"code_count":3,"code":[
{"samples":5,"weight":620,"remote":0,"address":"0x1010","object":"[vdso]","period":500,"scaled_weight":62000,"stacks":[
{"samples":3,"weight":600,"callers":[{"address":"0x1100","object":"[vdso]"},{"address":"0x1200","object":"[vdso]"}],"period":300,"scaled_weight":60000},
{"samples":2,"weight":20,"callers":[{"address":"0x1300","object":"[vdso]"}],"period":200,"scaled_weight":2000}]}],"mappings_count":1,"mappings":[
{"samples":10,"weight":628,"remote":0,"address":"0x10000","length":4096,"object":"[heap]","pid":7,"task":"server","period":1900,"scaled_weight":70000}],"pages_count":1,"pages":[
{"samples":10,"weight":628,"remote":0,"address":"0x10000","length":4096,"object":"[heap]","pid":7,"task":"server","period":1900,"scaled_weight":70000}],"hitm_lines_count":1,"hitm_lines":[
{"samples":3,"weight":600,"remote":0,"address":"0x10040","length":64,"object":"[heap]","pid":7,"task":"server","period":300,"scaled_weight":60000,"accesses":[
{"samples":5,"weight":620,"offset":8,"access":"load","address":"0x1010","object":"[vdso]","pid":7,"tid":8,"task":"reader","period":500,"scaled_weight":62000},
{"samples":4,"weight":0,"offset":48,"access":"store","address":"0x1020","object":"[vdso]","pid":7,"tid":9,"task":"writer","period":400,"scaled_weight":0}]}],"threads_count":3,"threads":[
{"samples":5,"weight":620,"remote":0,"pid":7,"tid":8,"task":"reader","period":500,"scaled_weight":62000}],"cpus_count":2,"cpus":[
{"samples":5,"weight":620,"remote":0,"cpu":0,"period":500,"scaled_weight":62000}]}
$ evc mem -i shared.data --format folded
[vdso]+0x1200;[vdso]+0x1100;[vdso]+0x1010 60000
[vdso]+0x1030 8000
[vdso]+0x1300;[vdso]+0x1010 2000

$ evc mem -i shared.data --sort colour
error: --sort takes line, thread and cpu, and not 'colour'
[2]
$ evc mem -i shared.data --format svg
error: --format is text, json or folded, and not 'svg'
[2]
$ evc mem -i shared.data --symfs missing
error: cannot use 'missing' for --symfs: No such file or directory
[1]
$ evc mem -i shared.data --timeout 5
error: -i samples nothing
hint: leave out --timeout
[2]
