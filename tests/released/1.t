# Snapshot 1, catalog 1 and evc's perf.data. The answers are those of the release that wrote them.
$ cp "$RELEASED"/1/* .

# Each PMU and each alias of the snapshot is there, with its encoding.
$ on alderlake.snapshot
$ evc list pmu --names --target alderlake.snapshot | sort | paste -s -d ' '
breakpoint cpu_atom cpu_core cstate_core cstate_pkg msr power software uncore_arb uncore_cbox uncore_clock uncore_imc uncore_imc_free_running
$ sed -n 's|.*/devices/\([^/]*\)/events/\([^:.]*\):.*|\1/\2/|p' alderlake.snapshot >aliases
$ encodings() { evc --dump-attr --json "$@" | jq -r '.spec + " " + ([.events[].attr | "\(.type):\(.config // 0):\(.config1 // 0)"] | join(" "))'; }
$ encodings --target alderlake.snapshot -f aliases
cpu_atom/branch-instructions/ 8:0xc4:0
cpu_atom/branch-misses/ 8:0xc5:0
cpu_atom/bus-cycles/ 8:0x13c:0
cpu_atom/cache-misses/ 8:0x412e:0
cpu_atom/cache-references/ 8:0x4f2e:0
cpu_atom/cpu-cycles/ 8:0x3c:0
cpu_atom/instructions/ 8:0xc0:0
cpu_atom/mem-loads/ 8:0x5d0:0x3
cpu_atom/mem-stores/ 8:0x6d0:0
cpu_atom/ref-cycles/ 8:0x13c:0
cpu_atom/topdown-bad-spec/ 8:0x73:0
cpu_atom/topdown-be-bound/ 8:0x74:0
cpu_atom/topdown-fe-bound/ 8:0x71:0
cpu_atom/topdown-retiring/ 8:0xc2:0
cpu_core/branch-instructions/ 4:0xc4:0
cpu_core/branch-misses/ 4:0xc5:0
cpu_core/bus-cycles/ 4:0x13c:0
cpu_core/cache-misses/ 4:0x412e:0
cpu_core/cache-references/ 4:0x4f2e:0
cpu_core/cpu-cycles/ 4:0x3c:0
cpu_core/instructions/ 4:0xc0:0
cpu_core/mem-loads/ 4:0x1cd:0x3
cpu_core/mem-loads-aux/ 4:0x8203:0
cpu_core/mem-stores/ 4:0x2cd:0
cpu_core/ref-cycles/ 4:0x13c:0
cpu_core/slots/ 4:0x400:0
cpu_core/topdown-bad-spec/ 4:0x400:0 4:0x8100:0
cpu_core/topdown-be-bound/ 4:0x400:0 4:0x8300:0
cpu_core/topdown-br-mispredict/ 4:0x400:0 4:0x8500:0
cpu_core/topdown-fe-bound/ 4:0x400:0 4:0x8200:0
cpu_core/topdown-fetch-lat/ 4:0x400:0 4:0x8600:0
cpu_core/topdown-heavy-ops/ 4:0x400:0 4:0x8400:0
cpu_core/topdown-mem-bound/ 4:0x400:0 4:0x8700:0
cpu_core/topdown-retiring/ 4:0x400:0 4:0x8000:0
cstate_core/c1-residency/ 20:0x0:0
cstate_core/c6-residency/ 20:0x2:0
cstate_core/c7-residency/ 20:0x3:0
cstate_pkg/c2-residency/ 21:0x0:0
cstate_pkg/c3-residency/ 21:0x1:0
cstate_pkg/c6-residency/ 21:0x2:0
cstate_pkg/c8-residency/ 21:0x4:0
cstate_pkg/c10-residency/ 21:0x6:0
msr/aperf/ 10:0x1:0
msr/mperf/ 10:0x2:0
msr/pperf/ 10:0x3:0
msr/smi/ 10:0x4:0
msr/tsc/ 10:0x0:0
power/energy-cores/ 9:0x1:0
power/energy-pkg/ 9:0x2:0
power/energy-ram/ 9:0x3:0
uncore_clock/clockticks/ 15:0xff:0
uncore_imc_free_running_0/data_read/ 18:0x20ff:0
uncore_imc_free_running_0/data_total/ 18:0x10ff:0
uncore_imc_free_running_0/data_write/ 18:0x30ff:0
uncore_imc_free_running_1/data_read/ 19:0x20ff:0
uncore_imc_free_running_1/data_total/ 19:0x10ff:0
uncore_imc_free_running_1/data_write/ 19:0x30ff:0
$ attr mem_load_retired.l3_miss
#0 mem_load_retired.l3_miss  [cpus 0-3] type=4 config=0x20d1 sample_period=50021

# So is each event of the catalog. Its model gets a name that no built-in table has.
$ sed 's/^model x86 amdzen2/model x86 stored/' amdzen2.catalog >stored.catalog
$ awk '$1 == "event" { print $2 }' stored.catalog >events
$ encodings --target amd-zen4 --catalog stored.catalog --cpuid stored -f events >encoded
$ wc -l <encoded; cksum <encoded; grep ex_ret_brn_misp encoded
219
519147196 8625
ex_ret_brn_misp 4:0xc3:0
$ evc --dump-attr --json --target amd-zen4 --catalog amdzen2.catalog --cpuid amdzen2 -M l2_cache,branch_prediction |
> jq -r '.metrics[] | "\(.name) = \(.formula)"'
all_l2_cache_accesses = l2_request_g1.all_no_prefetch + l2_pf_hit_l2 + l2_pf_miss_l2_hit_l3 + l2_pf_miss_l2_l3
all_l2_cache_hits = l2_cache_req_stat.ic_dc_hit_in_l2 + l2_pf_hit_l2
all_l2_cache_misses = l2_cache_req_stat.ic_dc_miss_in_l2 + l2_pf_miss_l2_hit_l3 + l2_pf_miss_l2_l3
ic_fetch_miss_ratio = d_ratio(l2_cache_req_stat.ic_access_in_l2, bp_l1_tlb_fetch_hit + bp_l1_tlb_miss_l2_hit + bp_l1_tlb_miss_l2_tlb_miss)
l2_cache_accesses_from_l2_hwpf = l2_pf_hit_l2 + l2_pf_miss_l2_hit_l3 + l2_pf_miss_l2_l3
l2_cache_misses_from_l2_hwpf = l2_pf_miss_l2_hit_l3 + l2_pf_miss_l2_l3
branch_misprediction_ratio = d_ratio(ex_ret_brn_misp, ex_ret_brn)

# The recordings have all of their samples, and their events have names.
$ evc mem -i loads.data --json | jq -c '[.samples, .weight, .lost], (.levels[] | [.level, .samples, .weight])'
[70,5380,0]
["L1 hit",35,1400]
["L2 hit",18,1080]
["L3 hit",9,900]
["RAM hit",8,2000]
$ evc mem -i faults.data --json | jq -c '[.samples, .lost, .addressed]'
[49,0,49]
$ evc decode --json faults.data | jq -r .name
minor-faults
dummy:u
