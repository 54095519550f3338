# A transaction event is sampled precisely, with the reason and the cycles, and with no data address.
$ asks() { evc mem --dump-attr --target "$@" 2>&1 | grep -E '^(warning|error|hint)|(sample_type|precise_ip) ='; }
$ for event in tx-abort transaction-abort-all cpu/el-abort/ hle_retired.aborted r4c9; do
> asks skylakex -e $event; done | sort -u
          precise_ip = 2
          sample_type = 0x24187 (IP|TID|TIME|CPU|PERIOD|WEIGHT|TRANSACTION)
$ asks sapphirerapids -t store -e rtm_retired.aborted_mem,tx-conflict
          sample_type = 0x24187 (IP|TID|TIME|CPU|PERIOD|WEIGHT|TRANSACTION)
          precise_ip = 2
          sample_type = 0x24187 (IP|TID|TIME|CPU|PERIOD|WEIGHT|TRANSACTION)
          precise_ip = 2

# A typed precision stays, and so do other events.
$ asks skylakex -e tx-abort:p,cycles
          sample_type = 0x24187 (IP|TID|TIME|CPU|PERIOD|WEIGHT|TRANSACTION)
          precise_ip = 1
          sample_type = 0xc18f (IP|TID|TIME|ADDR|CPU|PERIOD|WEIGHT|DATA_SRC)

# The same code is another event on AMD.
$ asks zen4 -e rc9
          sample_type = 0xc18f (IP|TID|TIME|ADDR|CPU|PERIOD|WEIGHT|DATA_SRC)

# What cannot tell the reasons says why.
$ asks haswell -e tx-capacity
warning: this CPU's PEBS may give no samples of this event
hint: tx-abort and el-abort sample aborts of every reason
          sample_type = 0x24187 (IP|TID|TIME|CPU|PERIOD|WEIGHT|TRANSACTION)
          precise_ip = 2
$ asks power9 -e tx-abort
warning: the samples will have no abort reasons: Linux has those from Intel's PEBS alone
          sample_type = 0xc18f (IP|TID|TIME|ADDR|CPU|PERIOD|WEIGHT|DATA_SRC)
$ asks alderlake -e tx-abort
error: this CPU has no transaction counters; Intel CPUs with TSX enabled have them
$ evc snapshot --target skylakex >server
$ sed 's/max_precise:3/max_precise:0/' server >guest && asks ./guest -e tx-abort
warning: the samples will have no abort reasons: cpu has no PEBS, as is usual in a virtual machine
hint: count tx-conflict and tx-capacity for totals by reason
          sample_type = 0xc18f (IP|TID|TIME|ADDR|CPU|PERIOD|WEIGHT|DATA_SRC)
$ sed '/events\/[te][xl]-/d' server >no-tsx && asks ./no-tsx -e rtm_retired.aborted
warning: TSX is off on this CPU, so expect no samples
          sample_type = 0x24187 (IP|TID|TIME|CPU|PERIOD|WEIGHT|TRANSACTION)
          precise_ip = 2

# Reasons go by cycles lost, and a sample stands for its period: 10 short conflicts at a period of
# 1000 cost more than 20 long overflows at a period of 1.
$ cat >aborts <<'END'
> code 7 0x400000 0x1000 0 /no/such/server
> abort 7 0x400010 1000 100 0x3a 10
> abort 7 0x400020 1 5000 0x86 20
> abort 7 0x400020 100 2000 0x46
> abort 7 0x400030 500 50 0xff00000006 2
> abort 7 0x400030 500 70 0x2a00000006
> abort 7 0x400010 50 300 0x5
> END
$ report() { "$PROGRAMS/recording" --transaction $1 tx.data && evc mem -i tx.data $2 2>&1 | sed '/^warning/d'; }
$ report <aborts | tee little
35 samples of total weight 103470, 0 lost

Aborts
   samples  weight  aborts  cycles  reason
        10   71.4%   85.7%     100  transaction: conflict, async, retry possible
         1   14.3%    0.9%    2000  transaction: capacity on write, sync
        20    7.1%    0.2%    5000  transaction: capacity on read, sync
         2    3.6%    8.6%      50  transaction: explicit 0xff, sync
         1    2.5%    4.3%      70  transaction: explicit 0x2a, sync
         1    1.1%    0.4%     300  elision: sync

Code
   samples  weight  function            object
        11   72.5%  0x10                /no/such/server
        10   71.4%    transaction: conflict, async, retry possible
         1    1.1%    elision: sync
        21   21.4%  0x20                /no/such/server
         1   14.3%    transaction: capacity on write, sync
        20    7.1%    transaction: capacity on read, sync
         3    6.1%  0x30                /no/such/server
         2    3.6%    transaction: explicit 0xff, sync
         1    2.5%    transaction: explicit 0x2a, sync
$ report --big-endian <aborts | cmp - little
$ sed -n '1p;5p' aborts | report '' --json | sed 's/,"warnings".*/}/'
{"samples":2,"weight":100,"lost":0,"throttled":0,"addressed":0,"period":1000,"scaled_weight":50000,"event":"cpu/mem-loads/","levels":[],"aborts":[{"reason":"transaction: explicit 0xff, sync","flags":["transaction","sync"],"abort_code":255,"samples":2,"weight":100,"period":1000,"scaled_weight":50000}],"code_count":1,"code":[{"samples":2,"weight":100,"address":"0x30","object":"/no/such/server","period":1000,"scaled_weight":50000,"aborts":[{"reason":"transaction: explicit 0xff, sync","flags":["transaction","sync"],"abort_code":255,"samples":2,"weight":100,"period":1000,"scaled_weight":50000}]}],"mappings_count":0,"mappings":[],"pages_count":0,"pages":[],"hitm_lines_count":0,"hitm_lines":[]}

# Odd words keep their rows, and without a weight the shares are of the aborts.
$ report '' -n0 <<'END'
> abort 7 0x400010 4 0 0
> abort 7 0x400010 3 0 0x2
> abort 7 0x400010 2 0 0x10123
> abort 7 0x400010 1 0 0x20
> END
4 samples, 0 lost

Aborts
   samples   share  aborts  cycles  reason
         1   40.0%   40.0%       -  N/A
         1   30.0%   30.0%       -  transaction: no reason given
         1   20.0%   20.0%       -  transaction and elision: conflict, unknown bits 0x10100
         1   10.0%   10.0%       -  unknown kind: conflict

# Samples that never aborted make no table.
$ echo 'abort 7 0x400010 1 0 0 3' | report '' -n0
3 samples, 0 lost
No sample says which level of memory served it.
Samples with no data address: 3
