# The best few, and how many more there are.
$ evc list --target arm64-neoverse-n1 --search 'cache misses'
  cache-misses                                  0:0x3
  L1-dcache-load-misses                         3:0x10000
  L1-icache-load-misses                         3:0x10001
  cache_miss_rate [metric]                      Share of cache references that missed; on most CPUs, of the last level
  LLC-load-misses                               3:0x10002
  armv8_pmuv3_0/l1d_cache_refill/ OR l1d_cache_refill  armv8_pmuv3_0/event=0x3/
  armv8_pmuv3_0/l1i_cache_refill/ OR l1i_cache_refill  armv8_pmuv3_0/event=0x1/
  armv8_pmuv3_0/l2d_cache_refill/ OR l2d_cache_refill  armv8_pmuv3_0/event=0x17/
  armv8_pmuv3_0/l3d_cache_refill/ OR l3d_cache_refill  armv8_pmuv3_0/event=0x2a/
  l1d_miss_rate [metric]                        Share of loads that missed the first-level data cache
and 26 more, which --all shows
$ evc list --target arm64-neoverse-n1 --search 'cache misses' --all | grep -c more
0
[1]

# Kinds, patterns, --pmu and the formats choose as in any listing.
$ evc list --target intel-haswell metric --search 'aborted transactions' --names
tx_abort_rate
tx_aborted_cycles_share
$ evc list --target arm64-neoverse-n1 --pmu arm_dsu --search 'LLC misses' --names
arm_dsu/l3d_cache_refill/
$ evc list --target arm64-neoverse-n1 --search 'page walks' --json itlb
[
{"name":"armv8_pmuv3_0/itlb_walk/","kind":"sysfs","aliases":["itlb_walk"],"pmu":"armv8_pmuv3_0","encoding":"armv8_pmuv3_0/event=0x35/"}
]

# A description counts, but less than a name.
$ evc list --target intel-haswell --search elided
  tx_mem.abort_hle_store_to_elided_lock         cpu/event=0x54,umask=0x4,period=2000003/
  cycles_per_transaction [metric]               Cycles in a transaction or an elided lock, on average
  el_abort_rate [metric]                        Share of elided locks that aborted

# The nearest answers, where none has every word.
$ evc list --target s390-z15 sysfs --search 'dtlb store misses' --names
warning: nothing matches all of the words; these match the most
cpum_cf/DTLB2_MISSES/
cpum_cf/L1C_TLB2_MISSES/
cpum_cf/DTLB2_WRITES/
cpum_cf/DTLB2_GPAGE_WRITES/
cpum_cf/DTLB2_HPAGE_WRITES/
cpum_cf/TLB2_CRSTE_WRITES/
cpum_cf/TLB2_PTE_WRITES/
$ evc list --target power9 --search bananas
error: nothing here is about 'bananas'
hint: try other words; `evc list` shows what there is
[1]
$ evc list --target power9 --search page walkers
error: nothing that matches 'walkers' is about 'page'
hint: to search for several words, put them in one pair of quotes
[1]
$ evc list --target power9 --search ' ?'
error: there is no word to search for
hint: give some, such as 'L3 miss'
[1]
$ evc list --target power9 --search "$(seq 33)"
error: a search takes at most 32 words
hint: keep those that matter
[1]
$ evc list --search miss --complete cyc
error: give only one of --search and --complete
[2]

# A pattern that matches nothing suggests a search.
$ evc list --target power9 'page walk'
error: nothing matches 'page walk'
hint: `evc list --search 'page walk'` finds events by meaning, and `evc list --help` has the kinds
[1]
