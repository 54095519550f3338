# Each model of the release is still a model.
$ while read -r model; do
>   evc --dump-attr --target intel-skylakex --cpuid "$model" task-clock 2>&1 >/dev/null | grep -e 'neither' -e 'no catalog'
> done <"$RELEASED"/1/models; wc -l <"$RELEASED"/1/models
80

# Its events that Linux has dropped since are still known on their CPUs, whose PMUs these targets may lack.
$ while read -r target model event; do
>   evc --dump-attr --target "$target" --cpuid "$model" "$event" 2>&1 | grep -e 'error' -e 'exists on'
> done <"$RELEASED"/1/dropped-events; wc -l <"$RELEASED"/1/dropped-events
47

# A regeneration keeps what has gone, once, and does not keep an event that has only moved.
$ merge() { "$RELEASED"/../../scripts/merge-catalog "$@"; }
$ put old 'pmu cpu_atom' 'event a event=1' 'pmu cpu_core' 'event a event=1 precise' 'event b event=2 precise-only' \
>   'event gone event=3' 'pmu uncore_clock' 'event moved event=4'
$ put new 'pmu cpu_core general=8' 'event a event=5' 'event b event=2 precise' 'pmu uncore_cncu' 'event moved event=4'
$ merge old new | tee merged
pmu cpu_core general=8
event a event=5 precise
event b event=2 precise-only
event gone event=3 deprecated
pmu uncore_cncu
event moved event=4
pmu cpu_atom
event a event=1 deprecated
$ merge merged new | cmp - merged
