# Loads from L1, RAM, local and remote PMEM and another core's cache, and stores with no weight.
$ cat >samples <<'END'
> code 7 0x400000 0x1000 0 /no/such/server
> data 7 0x10000000 0x100000 0 /mnt/pmem0/table
> data 7 0x20000000 0x100000 0 /mnt/pmem1/table
> data 7 0x30000000 0x2000 0 [heap]
> sample 7 7 0x400010 0x30000000 5 0x268100142 98
> sample 7 7 0x400010 0x30000000 9 0x268100142
> sample 7 7 0x400010 0x30000000 70 0x268100142
> sample 7 8 0x400020 0x30001000 200 0x1a68101042 5
> sample 7 8 0x400030 0x10000000 400 0x1c68080042 6 2048
> sample 7 8 0x400040 0x20000000 900 0x3c68080042 3 8
> sample 7 8 0x400040 0x20000000 5003 0x3c68080042
> sample 7 7 0x400050 0x30000048 120 0x668800842 4 8
> sample 7 7 0x400060 0x30000040 0 0x268080144 20
> lost 3
> END
$ record() { "$PROGRAMS/recording" "$@"; }
$ record pmem.data <samples && evc mem -i pmem.data 2>&1 | sed '/^warning/d'
139 samples of total weight 12152, 3 lost

Loads               samples  weight    p50    p90    p99    max
  L1 hit                100    4.7%      5      5      9     70  #
  L3 hit                  4    3.9%    120    120    120    120  #
  RAM hit                 5    8.2%    200    200    200    200  ##
  PMEM hit                6   19.7%    400    400    400    400  ####
  Remote PMEM hit         4   63.4%    900   5000   5000   5003  #############

Stores              samples  weight
  L1 hit                 20       -

Code
   samples  weight  function            object
         4   63.4%  0x40                /no/such/server, 4 remote
         6   19.7%  0x30                /no/such/server
         5    8.2%  0x20                /no/such/server
       100    4.7%  0x10                /no/such/server
         4    3.9%  0x50                /no/such/server
        20       -  0x60                /no/such/server

Data mappings
   samples  weight  address             object
         4   63.4%  0x20000000          /mnt/pmem1/table (1024 KiB) in process 7, 4 remote
         6   19.7%  0x10000000          /mnt/pmem0/table (1024 KiB) in process 7
       129   16.9%  0x30000000          [heap] (8 KiB) in process 7

Pages
   samples  weight  address             object
         4   63.4%  0x20000000          /mnt/pmem1/table in process 7, 4 remote
       124    8.6%  0x30000000          [heap] in process 7
         5    8.2%  0x30001000          [heap] in process 7
         2    6.6%  0x10000000          /mnt/pmem0/table in process 7
         2    6.6%  0x10001000          /mnt/pmem0/table in process 7
         2    6.6%  0x10002000          /mnt/pmem0/table in process 7

Cache lines with HitM
   samples  weight  address             object
         4    3.9%  0x30000040          [heap] in process 7
         1    1.0%    +0x08 read    by thread 7 in 0x50 at /no/such/server
         1    1.0%    +0x10 read    by thread 7 in 0x50 at /no/such/server
         1    1.0%    +0x18 read    by thread 7 in 0x50 at /no/such/server
         1    1.0%    +0x20 read    by thread 7 in 0x50 at /no/such/server
        20       -    +0x00 written by thread 7 in 0x60 at /no/such/server
$ evc mem -i pmem.data --json --rows 1 | sed 's/},{"level/},\n{"level/g; s/],"/],\n"/g'
{"samples":139,"weight":12152,"lost":3,"throttled":0,"addressed":139,"period":139,"scaled_weight":12152,"event":"cpu/mem-loads/","levels":[{"level":"L1 hit","samples":120,"weight":569,"period":120,"scaled_weight":569,"p50":5,"p90":5,"p99":9,"max":70,"loads":{"samples":100,"weight":569,"period":100,"scaled_weight":569,"p50":5,"p90":5,"p99":9,"max":70},"stores":{"samples":20,"weight":0,"period":20,"scaled_weight":0}},
{"level":"L3 hit","samples":4,"weight":480,"period":4,"scaled_weight":480,"p50":120,"p90":120,"p99":120,"max":120,"loads":{"samples":4,"weight":480,"period":4,"scaled_weight":480,"p50":120,"p90":120,"p99":120,"max":120},"stores":{"samples":0,"weight":0,"period":0,"scaled_weight":0}},
{"level":"RAM hit","samples":5,"weight":1000,"period":5,"scaled_weight":1000,"p50":200,"p90":200,"p99":200,"max":200,"loads":{"samples":5,"weight":1000,"period":5,"scaled_weight":1000,"p50":200,"p90":200,"p99":200,"max":200},"stores":{"samples":0,"weight":0,"period":0,"scaled_weight":0}},
{"level":"PMEM hit","samples":6,"weight":2400,"period":6,"scaled_weight":2400,"p50":400,"p90":400,"p99":400,"max":400,"loads":{"samples":6,"weight":2400,"period":6,"scaled_weight":2400,"p50":400,"p90":400,"p99":400,"max":400},"stores":{"samples":0,"weight":0,"period":0,"scaled_weight":0}},
{"level":"Remote PMEM hit","samples":4,"weight":7703,"period":4,"scaled_weight":7703,"p50":900,"p90":5000,"p99":5000,"max":5003,"loads":{"samples":4,"weight":7703,"period":4,"scaled_weight":7703,"p50":900,"p90":5000,"p99":5000,"max":5003},"stores":{"samples":0,"weight":0,"period":0,"scaled_weight":0}}],
"code_count":6,"code":[{"samples":4,"weight":7703,"remote":4,"address":"0x40","object":"/no/such/server","period":4,"scaled_weight":7703}],
"mappings_count":3,"mappings":[{"samples":4,"weight":7703,"remote":4,"address":"0x20000000","length":1048576,"object":"/mnt/pmem1/table","pid":7,"period":4,"scaled_weight":7703}],
"pages_count":6,"pages":[{"samples":4,"weight":7703,"remote":4,"address":"0x20000000","length":4096,"object":"/mnt/pmem1/table","pid":7,"period":4,"scaled_weight":7703}],
"hitm_lines_count":1,"hitm_lines":[{"samples":4,"weight":480,"remote":0,"address":"0x30000040","length":64,"object":"[heap]","pid":7,"period":4,"scaled_weight":480,"accesses":[{"samples":1,"weight":120,"offset":8,"access":"load","address":"0x50","object":"/no/such/server","pid":7,"tid":7,"period":1,"scaled_weight":120},{"samples":1,"weight":120,"offset":16,"access":"load","address":"0x50","object":"/no/such/server","pid":7,"tid":7,"period":1,"scaled_weight":120},{"samples":1,"weight":120,"offset":24,"access":"load","address":"0x50","object":"/no/such/server","pid":7,"tid":7,"period":1,"scaled_weight":120},{"samples":1,"weight":120,"offset":32,"access":"load","address":"0x50","object":"/no/such/server","pid":7,"tid":7,"period":1,"scaled_weight":120},{"samples":20,"weight":0,"offset":0,"access":"store","address":"0x60","object":"/no/such/server","pid":7,"tid":7,"period":20,"scaled_weight":0}]}],
"warnings":[{"message":"the functions of /no/such/server are not named: No such file or directory","begin":0,"end":0,"code":"no-detail"}]}

# Byte order and format make no difference.
$ evc mem -i pmem.data --json --rows all >expected
$ record --big-endian --pipe other.data <samples && evc mem -i - --json --rows all <other.data | cmp - expected

# The other layout is never guessed.
$ echo 'sample 1 1 0 0 300 0x1268080042' | record lvlx.data
$ evc mem -i lvlx.data -n 0 --layout lvlx
1 sample of total weight 300, 0 lost
Samples with no data address: 1

Loads               samples  weight    p50    p90    p99    max
  Remote PMEM hit         1  100.0%    300    300    300    300  ####################
$ evc mem -i lvlx.data -n 0
1 sample of total weight 300, 0 lost
Samples with no data address: 1

Loads             samples  weight    p50    p90    p99    max
  CXL hit               1  100.0%    300    300    300    300  ####################

# Samples with no level are given none. A mapping covers those before it, from then on.
$ record faults.data <<END
> code 1 0x1000 0x3000 0 [vdso]
> data 1 0x10000 0x3000 0 /old
> sample 1 1 0x1000 0x10000 0 0x1e05080021 3 0x1000
> data 1 0x11000 0x1000 0 /new$(printf '\033')[2J"
> sample 1 1 0x1000 0x10000 0 0x1e05080021 4 0x1000
> sample 2 2 0x1000 0x10000 0 0x1e05080021
> END
$ evc mem -i faults.data
8 samples, 0 lost
No sample says which level of memory served it.

Code
   samples   share  function            object
         7   87.5%  0x1000              [vdso]
         1   12.5%  0x1000              [unknown]

Data mappings
   samples   share  address             object
         4   50.0%  0x10000             /old (12 KiB) in process 1
         1   12.5%  -                   [unknown] in process 1
         1   12.5%  -                   [unknown] in process 2
         1   12.5%  0x11000             /new?[2J" (4 KiB) in process 1
         1   12.5%  0x12000             /old (4 KiB) in process 1

Pages
   samples   share  address             object
         2   25.0%  0x10000             /old in process 1
         2   25.0%  0x12000             /old in process 1
         1   12.5%  0x10000             [unknown] in process 2
         1   12.5%  0x11000             /old in process 1
         1   12.5%  0x11000             /new?[2J" in process 1
         1   12.5%  0x13000             [unknown] in process 1
$ evc mem -i faults.data --json -n 0
{"samples":8,"weight":0,"lost":0,"throttled":0,"addressed":8,"period":8,"scaled_weight":0,"event":"cpu/mem-loads/","levels":[],"code_count":2,"code":[],"mappings_count":5,"mappings":[],"pages_count":6,"pages":[],"hitm_lines_count":0,"hitm_lines":[]}

$ record empty.data </dev/null && evc mem -i empty.data
0 samples, 0 lost
$ evc mem -i missing.data
error: cannot read 'missing.data': No such file or directory
[1]
