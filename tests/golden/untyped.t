# Only what was typed is underlined. A message about any other event or metric names it.
$ evc --dump-attr --target intel-skylakex --topdown --td-level 3
error: there is no metric or group called 'TopdownL3'
hint: that level of TopDown is not built in for this CPU; evc-import brings it into a catalog
[1]
$ evc explain --target intel-skylakex -M TopdownL3
error: there is no metric or group called 'TopdownL3'
  TopdownL3
  ^~~~~~~~~
hint: that level of TopDown is not built in for this CPU; evc-import brings it into a catalog
[1]
$ evc explain --target power9 --strict --topdown
error: TopdownL1 is for neoverse-n2-v2, neoverse-v1, neoverse-n3 and 36 more, and not for this target
[1]
$ evc explain --target amd-zen4 --strict -T
warning: this target has no transaction counters, so only the rest is counted
error: tx-abort: this CPU has no transaction counters; Intel CPUs with TSX enabled have them
[1]
$ evc explain --target amd-zen4 --strict -ddd >/dev/null
[1]
$ evc --dump-attr --target intel-skylakex --topdown --td-level 3 --json
{"spec":"TopdownL3","error":{"message":"there is no metric or group called 'TopdownL3'","begin":0,"end":0,"hint":"that level of TopDown is not built in for this CPU; evc-import brings it into a catalog","code":"unknown-metric"}}
[1]

# A machine with no core PMU.
$ pmus none software/type:1
$ for option in --default -d -T --topdown; do
> 	evc --dump-attr --target none $option
> 	evc --dump-attr --target none $option --strict
> 	evc explain --target none $option --strict
> 	evc emit --target none $option --strict
> done 2>&1 | grep -c '^ *^'
0
[1]
$ evc --dump-attr --target none -d cycles 2>&1 >/dev/null
warning: there is no core PMU to count this, as is usual in a virtual machine
  cycles
  ^~~~~~

# A recipe whose PMU lacks one of its terms.
$ evc snapshot --target intel-skylakex | grep -v 'format/ldlat' >old
$ evc mem --target old --dump-attr -t load
error: cpu has no term 'ldlat': it is an Intel term, for CPUs with PEBS
hint: its fields are any, cmask, edge, event, frontend, in_tx, in_tx_cp, inv, offcore_rsp, pc and umask
[1]
