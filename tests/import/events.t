# What each key of an entry becomes.
$ put x86/mapfile.csv 'GenuineIntel-6-FE-1,v1,lake,core'
$ events() { put x86/lake/events.json "$@" && import x86 >out && tail -n +5 out; }

# Names are sorted and in lower case. Zeros and unknown keys leave no trace.
$ events '[{"EventName": "B.ALL", "EventCode": "0xB7, 0xBB", "UMask": "0x01", "Invert": "1",
>   "AnyThread": "1", "CounterMask": "16", "EdgeDetect": "1", "Equal": "1", "SampleAfterValue": "100003"},
>  {"EventName": "a", "EventCode": 209, "UMask": "0x00", "Invert": "0", "Future": [{"x": null}]},
>  {"EventName": "config", "ConfigCode": "0x2c"},
>  {"EventName": "extsel", "EventCode": "0x3", "ExtSel": "1"},
>  {"EventName": "node", "EventidCode": "0x1", "NodeType": "0x5"},
>  {"EventName": "amd", "RdWrMask": "0x2", "EnAllCores": "0x1", "EnAllSlices": "0x1", "SliceId": "0x3", "ThreadMask": "0x3"},
>  {"EventName": "wide", "EventCode": "0x35", "UMask": "0x01", "UMaskExt": "0xC816FE"},
>  {"EventName": "port", "EventCode": "0x83", "UMask": "0x4", "PortMask": "0x01", "FCMask": "0x07", "UMaskExt": "0x70010"},
>  {"EventName": "filter", "EventCode": "0x35", "Filter": "filter_opc=0x187, filter_nc=1"}]'
pmu core
event a event=0xd1
event amd event=0,rdwrmask=0x2,enallcores=1,enallslices=1,sliceid=0x3,threadmask=0x3
event b.all event=0xb7,any=1,cmask=16,edge=1,eq=1,inv=1,umask=0x1,period=100003
event config config=0x2c
event extsel event=0x103
event filter event=0x35,filter_opc=0x187,filter_nc=0x1
event node eventid=0x1,type=0x5
event port event=0x83,ch_mask=0x1,fc_mask=0x7,umask=0x4
event wide event=0x35,umask=0xc816fe01

# An extra register is a term. An event is left out rather than given a wrong encoding.
$ events '[{"EventName": "offcore", "EventCode": "0x2A,0x2B", "MSRIndex": "0x1a6, 0x1a7", "MSRValue": "0x3F803C0001"},
>  {"EventName": "latency", "EventCode": "0xcd", "MSRIndex": "0x3F6", "MSRValue": "0x80"},
>  {"EventName": "latency_0", "EventCode": "0xb", "MSRIndex": "0x3F6"},
>  {"EventName": "frontend", "EventCode": "0xc6", "MSRIndex": "0x3F7", "MSRValue": "0x11"},
>  {"EventName": "none", "EventCode": "0x1", "MSRIndex": "0x00", "MSRValue": "0x00"},
>  {"EventName": "future", "EventCode": "0x2", "MSRIndex": "0x999", "MSRValue": "0x1"},
>  {"EventName": "prose", "EventCode": "0x3", "Filter": "CBoFilter[22:18]"},
>  {"EventName": "NONE", "EventCode": "0x4"}]'
x86/lake/events.json:6: warning: no term is known for MSR 0x999, so future is left out
x86/lake/events.json:7: warning: Filter is not a list of TERM=NUMBER, so prose is left out
x86/lake/events.json:8: warning: none is defined again; the first one is kept
pmu core
event frontend event=0xc6,frontend=0x11
event latency event=0xcd,ldlat=0x80
event latency_0 event=0xb
event none event=0x1
event offcore event=0x2a,offcore_rsp=0x3f803c0001

# Fixed counters get their architectural numbers, however the table counts them.
$ events '[{"EventName": "INST_RETIRED.ANY", "Counter": "Fixed counter 1"},
>  {"EventName": "CPU_CLK_UNHALTED.THREAD", "UMask": "0x2", "Counter": "Fixed counter 2"},
>  {"EventName": "CPU_CLK_UNHALTED.REF_TSC", "UMask": "0x3", "Counter": "Fixed counter 3"},
>  {"EventName": "TOPDOWN.SLOTS", "UMask": "0x4", "Counter": "Fixed counter 3"},
>  {"EventName": "TOPDOWN_FE_BOUND.ALL", "UMask": "0x6", "Counter": "37"},
>  {"EventName": "some", "EventCode": "1", "Counter": "0,1,2,3,5,63"},
>  {"EventName": "clock", "EventCode": "0xff", "Counter": "FIXED"},
>  {"EventName": "odd", "EventCode": "2", "Counter": "Fixed counter 31"}]'
x86/lake/events.json:8: warning: Counter is not understood, so odd may use any counter
pmu core
event clock event=0xff fixed
event cpu_clk_unhalted.ref_tsc event=0,umask=0x3 fixed=2
event cpu_clk_unhalted.thread event=0x3c,period=2000003 fixed=1
event inst_retired.any event=0xc0,period=2000003 fixed=0
event odd event=0x2
event some event=0x1 counters=0-3,5,63
event topdown.slots event=0,umask=0x4 fixed=3
event topdown_fe_bound.all event=0,umask=0x6 fixed=5

$ events '[{"EventName": "a", "PEBS": "1", "Deprecated": "1"}, {"EventName": "b", "PEBS": "2", "Deprecated": "0"},
>  {"EventName": "c", "ScaleUnit": "7.11E-06Bytes", "PerPkg": "1"}, {"EventName": "d", "ScaleUnit": "100% of slots"}]'
pmu core
event a event=0 precise deprecated
event b event=0 precise-only
event c event=0 scale=7.11E-06 unit=Bytes per-pkg
event d event=0 scale=100 unit=%25%20of%20slots

# Units name PMUs, and counter.json counts their counters.
$ put x86/lake/counter.json '[{"Unit": "core", "CountersNumFixed": "3", "CountersNumGeneric": "8"},
>  {"Unit": "iMC", "CountersNumFixed": 1, "CountersNumGeneric": 4}]'
$ put x86/lake/metricgroups.json '{"Backend": "a group"}'
$ events '[{"EventName": "a"}, {"EventName": "a", "Unit": "cpu_atom"}, {"EventName": "b", "Unit": "iMC"},
>  {"EventName": "c", "Unit": "UPI LL"}, {"EventName": "d", "Unit": "L3PMC"},
>  {"EventName": "e", "Unit": "hisi_sccl,ddrc"}, {"EventName": "f", "Unit": "NEW LL"}]'
x86/lake/events.json:3: warning: no PMU is known for the unit 'NEW LL', so the entry is left out
pmu amd_l3
event d event=0
pmu core general=8 fixed=3
event a event=0
pmu cpu_atom
event a event=0
pmu hisi_sccl[0-9]*_ddrc[0-9]*
event e event=0
pmu uncore_imc general=4 fixed=1
event b event=0
pmu uncore_upi
event c event=0
$ rm x86/lake/counter.json

# ArchStdEvent takes from the files beside the mapfile whatever the entry does not say.
$ put x86/common.json '[{"EventName": "L1D", "EventCode": "0x04", "BriefDescription": "Common"},
>  {"EventName": "L2D", "EventCode": "0x16", "BriefDescription": "Common"},
>  {"EventName": "UNUSED", "EventCode": "0x17"}, {"MetricName": "ipc", "MetricExpr": "a / b"}]'
$ events '[{"ArchStdEvent": "l1d"}, {"ArchStdEvent": "L2D", "BriefDescription": "Its own"}, {"ArchStdEvent": "ipc"}]'
pmu core
event l1d event=0x4
about Common
event l2d event=0x16
about Its own
metric ipc = a / b

# Text stays on its line, and has no control characters.
$ events '[{"EventName": "a", "BriefDescription": " One\r\nevent b event=1\t\u001b[2J\u009b\u2028 50% é "},
>  {"EventName": "c", "BriefDescription": "", "PublicDescription": "The long one"},
>  {"EventName": "d", "ScaleUnit": "1B\nevent e event=1"},
>  {"EventName": "f event=1\n\u001b[2J"}]'
x86/lake/events.json:4: warning: the name 'f event=1 [2j' is not one word of ASCII, so the event is left out
pmu core
event a event=0
about One event b event=1 [2J 50% é
event c event=0
about The long one
event d event=0 scale=1 unit=B%20event%20e%20event=1
$ import --no-descriptions --source "$(printf 'one\nmodel x86 two')" x86 2>/dev/null
# Generated by evc-import from one model x86 two. Do not edit.
evc-catalog 1
model x86 lake
cpu 1 GenuineIntel-6-FE-1
pmu core
event a event=0
event c event=0
event d event=0 scale=1 unit=B%20event%20e%20event=1

# A byte order mark, CRLF and trailing blanks change nothing.
$ import x86 >clean 2>warnings
$ for file in x86/mapfile.csv x86/common.json x86/lake/events.json; do
>   { printf '\357\273\277' && awk '{ printf "%s \r\n", $0 }' $file; } >saved && mv saved $file
> done
$ import x86 2>again | cmp - clean && cmp again warnings && grep -c . clean
10
