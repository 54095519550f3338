# The built-in tables have the corrections of Linux's errors.
$ table() { evc --dump-attr --json --target "$1" --cpuid "$2" "$3" 2>&1 | grep -o '"config1\?":"[^"]*"\|no catalog has' | uniq | xargs; }
$ table intel-skylakex cascadelakex unc_cha_tor_inserts.ia_miss_drd | cut -d ' ' -f 1,2
config:0x2135 config1:0x4043300000000
$ table intel-sapphirerapids graniterapids unc_cha_remote_sf.victim_shared
config:0x200000069

# Each AMD model has the table of its own core, and one that is not known has none.
$ for id in 23-1 23-50 23-31 23-A0 25-1 25-30 25-11 25-A0 25-B0 26-2 26-70 26-D7 26-50 26-D8 26-30 26-F0 27-1; do
>   evc list --target amd-zen4 --cpuid AuthenticAMD-$id-0 vendor --names >got 2>/dev/null
>   for zen in 1 2 3 4 5 6 none; do
>     [ $zen = none ] || evc list --target amd-zen4 --cpuid amdzen$zen vendor --names | cmp -s - got && break
>   done
>   echo $id $zen
> done
23-1 1
23-50 1
23-31 2
23-A0 2
25-1 3
25-30 3
25-11 4
25-A0 4
25-B0 none
26-2 5
26-70 5
26-D7 5
26-50 6
26-D8 6
26-30 none
26-F0 none
27-1 none

# Neoverse V3, V3AE, and Cobalt 100.
$ for midr in 410fd841 410fd830 6d0fd490; do table arm64-neoverse-n1 0x00000000$midr stall_slot_backend; done
config:0x3d
config:0x3d
config:0x3d
