# These shares are constants, and hide the built-in ones, so that any machine gives these values.
$ dir=$(mktemp -d)
$ catalog() { { printf 'evc-catalog 2\n%s\n' "$1" && cat; } >"$dir/c"; }
$ anywhere() { catalog "$(printf 'model any test for *\npmu software')"; }
$ share() { printf 'metric tma_%s groups=%s scale=100 unit=%%25 = %s\nthreshold %s\n' "$@"; }
$ topdown() {
>   { share frontend_bound 'TopdownL1;Top' "$1" 'tma_frontend_bound > 0.15'
>     share backend_bound 'TopdownL1;Top' "$2" 'tma_backend_bound > 0.4'
>     share retiring 'TopdownL1;Top' "$3" 'tma_retiring > 0.5'
>     share bad_speculation 'TopdownL1;Top' 0 'tma_bad_speculation > 0.15'
>     share core_bound 'TopdownL2;tma_backend_bound_group' 0.15 'tma_core_bound > 0.1'
>     share memory_bound 'TopdownL2;tma_backend_bound_group' 'tma_backend_bound - 0.15' \
>       'tma_memory_bound > 0.2 & tma_backend_bound > 0.4'
>   } | anywhere
> }
$ run() { evc stat --catalog "$dir/c" --metric-only "$@" true 2>&1; }
$ table() { run "$@" | grep -E 'tma_|Bottleneck|_faults' | tr -s ' '; }
$ topdown 0.2 0.5 0.3; table -M Top
 20.00 % tma_frontend_bound (over threshold)
 50.00 % tma_backend_bound (over threshold)
 30.00 % tma_retiring
 0.00 % tma_bad_speculation
 Bottleneck: tma_backend_bound (50.0%), led by tma_memory_bound (35.0%)
$ table -M tma_memory_bound
 35.00 % tma_memory_bound (over threshold)
 Bottleneck: tma_backend_bound (50.0%), led by tma_memory_bound (35.0%)

# The largest share is no bottleneck if it is within its threshold, or is retiring.
$ topdown 0.2 0.35 0.45; table -M Top | grep Bottleneck
 Bottleneck: tma_frontend_bound (20.0%)
$ topdown 0.1 0.2 0.7; table -M Top
 10.00 % tma_frontend_bound
 20.00 % tma_backend_bound
 70.00 % tma_retiring (over threshold)
 0.00 % tma_bad_speculation

# A share with no value may be the largest.
$ topdown NaN 0.5 0.3; table -M Top | grep -c Bottleneck
0
[1]

# Programs and intervals get no such line.
$ topdown 0.2 0.5 0.3
$ for option in -x, -j -I1000; do run -M Top $option; done | grep -ciE 'bottleneck|threshold'
0
[1]
$ run -M Top --format json | grep -o '"over_threshold":[a-z]*'
"over_threshold":true
"over_threshold":true
"over_threshold":false
"over_threshold":false

# A threshold adds no event, and is unknown without it.
$ anywhere <<EOF
> metric some_faults = page-faults > 0
> threshold some_faults & task-clock > 0
> metric odd_faults = page-faults > 0
> threshold odd_faults >
> EOF
$ evc --dump-attr --catalog "$dir/c" -M some_faults | grep -E '^#|threshold'
#0 page-faults
  threshold some_faults & task-clock > 0
$ run -M some_faults,odd_faults --format json | grep -o '"over_threshold":[a-z]*'
"over_threshold":null
"over_threshold":null
$ table -M some_faults -e task-clock
 1.000 some_faults (over threshold)

# One bad metric does not take its group with it.
$ anywhere <<EOF
> metric good groups=Mixed = faults
> metric broken groups=Mixed = sqrt(faults)
> metric endless groups=Mixed = endless + 1
> EOF
$ show() { evc --dump-attr --catalog "$dir/c" "$@" | grep -E '^metric|unavail|input|estimate'; }
$ show -M Mixed
metric good
  input   faults = #0
metric broken
  <unavailable> the formula of broken cannot be read: there is no such function
metric endless
  <unavailable> endless is defined in terms of itself
$ show -M endless
error: 'endless' is defined in terms of itself
  endless + 1
  ^~~~~~~
[1]

# :R is the table's mean, and makes an estimate of all that refer to it.
$ catalog 'model x86 future' <<EOF
> cpu 1 GenuineIntel-77-1-0
> pmu core
> event split.loads event=0xd0,umask=0x41 retire-latency=12.5
> event split.stores event=0xd0,umask=0x42
> metric latency groups=Split = cpu@split.loads@R
> metric cost groups=Split = split.loads * (2 * latency)
> metric stores groups=Split = split.stores:R
> EOF
$ future='--target intel-sapphirerapids --cpuid GenuineIntel-77-1-0'
$ show $future -M Split
metric latency
  estimate a retire latency is the mean in the vendor's table
metric cost
  estimate a retire latency is the mean in the vendor's table
  input   split.loads = #0
metric stores
  <unavailable> split.stores:R: a retire latency has to be sampled, and the table has no mean for this one

# A CPU that only the catalog knows keeps the built-in TopDown.
$ show $future --topdown | grep ^metric
metric tma_backend_bound
metric tma_bad_speculation
metric tma_frontend_bound
metric tma_retiring
$ show $future --topdown --td-level 2 | grep -c ^metric
8

# So does a share whose imported formula the machine cannot have.
$ anywhere <<EOF
> metric retiring = #slots
> EOF
$ show --target amd-zen4 --topdown | grep -A1 'metric retiring'
metric retiring
  input   ex_ret_ops = #1

# AMD's name for a level stands in for TopDown's.
$ anywhere <<EOF
> metric deep groups=PipelineL3 = faults
> EOF
$ show --target amd-zen4 --topdown --td-level 3
metric deep
  input   faults = #0

# An = within an event needs no backslash, and a ? is each chip.
$ show --target intel-alderlake -M 'a=msr@tsc\,cpu=cpu_core@'
metric a
  input   msr/tsc,cpu=cpu_core/ = #0
$ pmu=/sys/bus/event_source/devices/hv_24x7
$ { evc snapshot --target power9
>   printf "$pmu/%s\n" type:40 format/chip:config:16-31 format/offset:config:32-63 \
>     interface/sockets:2
> } >"$dir/power"
$ show --target "$dir/power" -M 'a=hv_24x7@offset\=8\,chip\=?@'
metric a_0
  input   hv_24x7/offset=8,chip=0/ = #0
metric a_1
  input   hv_24x7/offset=8,chip=1/ = #1
$ run -M 'tma_a=#target_cpu,tma_b=aggr_nr(faults)' | grep tma_ | tr -s ' '
 0.000 tma_a
 1.000 tma_b
$ rm -r "$dir"
