# Each model gets the memory controllers that Linux's uncore driver gives it, and their events.
$ box() {
>   pmu=/sys/bus/event_source/devices/$1 type=$((type + 1)) code=0
>   printf "$pmu/%s\n" type:$type cpumask:0 format/event:config:0-7 format/umask:config:8-15
>   shift
>   for event; do echo "$pmu/events/$event:event=$((code += 1))"; done
> }
$ machine() { type=20; on "$1"; echo /proc/sys/kernel/arch:x86_64; box cpu | grep -v cpumask; }
$ models() {
>   for model; do
>     echo "$model:" $(evc --dump-attr --strict --target "$target" --cpuid "$model" -M Bandwidth 2>&1 |
>       awk '/^#/ { print $2 } /^error/ { print } /^metric/ { n++ } END { print n + 0, "metrics" }')
>   done
> }

$ { machine client; box uncore_imc data_reads data_writes; } >client
$ models sandybridge ivybridge haswell broadwell skylake icelake rocketlake
sandybridge: uncore_imc/data_reads/ uncore_imc/data_writes/ 3 metrics
ivybridge: uncore_imc/data_reads/ uncore_imc/data_writes/ 3 metrics
haswell: uncore_imc/data_reads/ uncore_imc/data_writes/ 3 metrics
broadwell: uncore_imc/data_reads/ uncore_imc/data_writes/ 3 metrics
skylake: uncore_imc/data_reads/ uncore_imc/data_writes/ 3 metrics
icelake: uncore_imc/data_reads/ uncore_imc/data_writes/ 3 metrics
rocketlake: uncore_imc/data_reads/ uncore_imc/data_writes/ 3 metrics

# Arrow Lake is 6-C6, and has no table.
$ { machine later; box uncore_imc_0; box uncore_imc_free_running_0 data_read data_write; } >later
$ models tigerlake alderlake alderlaken meteorlake lunarlake GenuineIntel-6-C6-2
tigerlake: uncore_imc_free_running_0/data_read/ uncore_imc_free_running_0/data_write/ 3 metrics
alderlake: uncore_imc_free_running_0/data_read/ uncore_imc_free_running_0/data_write/ 3 metrics
alderlaken: uncore_imc_free_running_0/data_read/ uncore_imc_free_running_0/data_write/ 3 metrics
meteorlake: uncore_imc_free_running_0/data_read/ uncore_imc_free_running_0/data_write/ 3 metrics
lunarlake: uncore_imc_free_running_0/data_read/ uncore_imc_free_running_0/data_write/ 3 metrics
GenuineIntel-6-C6-2: uncore_imc_free_running_0/data_read/ uncore_imc_free_running_0/data_write/ 3 metrics

$ { machine xeon; box uncore_imc_0 cas_count_read cas_count_write; box uncore_imc_free_running_0 read write; } >xeon
$ models jaketown ivytown haswellx broadwellde broadwellx skylakex cascadelakex snowridgex icelakex sapphirerapids emeraldrapids
jaketown: uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ 3 metrics
ivytown: uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ 3 metrics
haswellx: uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ 3 metrics
broadwellde: uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ 3 metrics
broadwellx: uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ 3 metrics
skylakex: uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ 3 metrics
cascadelakex: uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ 3 metrics
snowridgex: uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ 3 metrics
icelakex: uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ 3 metrics
sapphirerapids: uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ 3 metrics
emeraldrapids: uncore_imc_0/cas_count_read/ uncore_imc_0/cas_count_write/ 3 metrics

$ { machine subchannels; box uncore_imc_0; } >subchannels
$ models graniterapids sierraforest grandridge
graniterapids: unc_m_cas_count_sch0.rd unc_m_cas_count_sch1.rd unc_m_cas_count_sch0.wr unc_m_cas_count_sch1.wr 3 metrics
sierraforest: unc_m_cas_count_sch0.rd unc_m_cas_count_sch1.rd unc_m_cas_count_sch0.wr unc_m_cas_count_sch1.wr 3 metrics
grandridge: unc_m_cas_count_sch0.rd unc_m_cas_count_sch1.rd unc_m_cas_count_sch0.wr unc_m_cas_count_sch1.wr 3 metrics
