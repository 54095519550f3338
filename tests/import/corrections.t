# An error of Linux's tables is corrected on its own model and PMU, and only while it is there.
$ put x86/mapfile.csv 'GenuineIntel-6-CC,v1,pantherlake,core' 'GenuineIntel-6-55,v1,skylakex,core'
$ far='"EventName": "BR_INST_RETIRED.FAR_BRANCH", "EventCode": "0xc4"'
$ put x86/pantherlake/e.json "[{$far, \"Unit\": \"cpu_core\"}, {$far, \"Unit\": \"cpu_atom\"},
>  {\"EventName\": \"UOPS_RETIRED.X87\", \"EventCode\": \"0xc2\", \"UMask\": \"0x2\", \"Unit\": \"cpu_atom\"}]"
$ put x86/skylakex/e.json "[{$far, \"Unit\": \"cpu_core\"},"'
>  {"EventName": "UNC_CHA_TOR_A", "Unit": "CHA", "Filter": "config1=0x43C33"},
>  {"EventName": "UNC_CHA_TOR_B", "Unit": "CHA", "Filter": "config1=0x43C3300000000"}]'
$ import x86 | grep -e ^model -e ^pmu -e ^event
model x86 pantherlake
pmu cpu_atom
event br_inst_retired.far_branch event=0xc4
event uops_retired.x87 event=0xc2,umask=0x2
pmu cpu_core
event br_inst_retired.far_branch event=0xc4,umask=0x100
model x86 skylakex
pmu cpu_core
event br_inst_retired.far_branch event=0xc4
pmu uncore_cha
event unc_cha_tor_a event=0,config1=0x43c3300000000
event unc_cha_tor_b event=0,config1=0x43c3300000000

# A pattern that takes a whole family ends at the models of its core.
$ put x86/mapfile.csv 'AuthenticAMD-26-[[:xdigit:]]+,v1,amdzen5,core'
$ put x86/amdzen5/e.json '[{"EventName": "a"}]'
$ import x86 | grep ^cpu | xargs -n 4
cpu 1 AuthenticAMD-26-[0-9A-F] AuthenticAMD-26-[0-9A-F]-*
AuthenticAMD-26-[12467][0-9A-F] AuthenticAMD-26-[12467][0-9A-F]-* AuthenticAMD-26-D[0-7] AuthenticAMD-26-D[0-7]-*

# Retire latencies, and precise events in a table that has no PEBS key.
$ events() { put x86/amdzen5/e.json "$1" && import x86 2>&1 | grep -e ^event -e ^metric -e warning -e error; }
$ events '[{"EventName": "a", "RetirementLatencyMean": 63.76, "Data_LA": "1"},
>  {"EventName": "b", "RetirementLatencyMean": "19", "Precise": "1"},
>  {"EventName": "c", "RetirementLatencyMean": 0, "Precise": "0"},
>  {"EventName": "d", "MSRIndex": "0x3E0,0x3E1,0x3E2,0x3E3", "MSRValue": "0xED000400000001"},
>  {"EventName": "e", "LegacyConfigCode": "1"}]'
event a event=0 retire-latency=63.76 precise
event b event=0 retire-latency=19 precise
event c event=0
event d event=0,offcore_rsp=0xed000400000001
event e legacy-hardware-config=0x1
$ for mean in -1 '"slow"' '""' null; do events "[{\"EventName\": \"a\", \"RetirementLatencyMean\": $mean}]"; done
x86/amdzen5/e.json:1: error: RetirementLatencyMean must be a number of cycles, such as 6.5
x86/amdzen5/e.json:1: error: RetirementLatencyMean must be a number of cycles, such as 6.5
x86/amdzen5/e.json:1: error: RetirementLatencyMean must be a number of cycles, such as 6.5
x86/amdzen5/e.json:1: error: RetirementLatencyMean must be a number of cycles, such as 6.5

# A metric is in the group that perf shows it under. One that is repeated loses nothing.
$ events '[{"MetricName": "a", "MetricExpr": "1", "MetricGroup": "Default", "DefaultMetricgroupName": "TopdownL1"},
>  {"MetricName": "b", "MetricExpr": "1", "MetricGroup": "TopdownL1;Default", "DefaultMetricgroupName": "TopdownL1"},
>  {"MetricName": "c", "MetricExpr": "1", "BriefDescription": "One"}, {"MetricName": "c", "MetricExpr": "1"},
>  {"MetricName": "c", "MetricExpr": "12"}]'
x86/amdzen5/e.json:4: warning: c is defined again; the first one is kept
metric a groups=Default;TopdownL1 = 1
metric b groups=TopdownL1;Default = 1
metric c = 1
