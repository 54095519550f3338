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
