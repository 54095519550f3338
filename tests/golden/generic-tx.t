# Only a target with an hw_transaction PMU gets the generic config, kind | reason << 8.
$ on generic-tx
$ attr 'transaction-start,transaction-commit,tx-aborts,tx-conflict,tx-capacity'
#0 transaction-start  type=6 config=0
#1 transaction-commit  type=6 config=1
#2 transaction-abort-all  type=6 config=2
#3 transaction-abort-conflict  type=6 config=0x102
#4 transaction-abort-capacity  type=6 config=0x202
$ attr 'elision-start,elision-commit,le-abort,le-conflict,le-capacity:u'
#0 elision-start  type=6 config=3
#1 elision-commit  type=6 config=4
#2 elision-abort-all  type=6 config=5
#3 elision-abort-conflict  type=6 config=0x105
#4 elision-abort-capacity:u  type=6 config=0x205 exclude_kernel=1 exclude_hv=1
$ attr '6:0x302,6:6'
#0 6:0x302  [is invalid-transaction] type=6 config=0x302
#1 6:0x6  [is invalid-transaction] type=6 config=6
